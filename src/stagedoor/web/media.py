"""Photos, purchases and voice notes. Each address holds a secret that only its fan is given."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

from stagedoor.domain.fields import Identifier
from stagedoor.operations import files
from stagedoor.store.media import media_type
from stagedoor.web.context import CurrentRuntime

router = APIRouter(prefix="/media", include_in_schema=False)

_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "private, no-cache", "Referrer-Policy": "no-referrer"}


def file_response(path: Path, name: str) -> FileResponse:
    kind = media_type(name)
    disposition = "attachment" if kind == "application/octet-stream" else "inline"
    return FileResponse(path, headers=_HEADERS, media_type=kind, filename=name, content_disposition_type=disposition)


@router.get("/items/{token}")
async def item(runtime: CurrentRuntime, token: Identifier) -> FileResponse:
    return file_response(*await files.unlocked_file(runtime, token))


@router.get("/voice/{fan_pk}/{name}")
async def voice(runtime: CurrentRuntime, fan_pk: int, name: Identifier) -> FileResponse:
    return file_response(files.voice_file(runtime, fan_pk, name), name)
