"""The files behind the catalogue."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from stagedoor.domain.errors import InvalidInput, Refused
from stagedoor.domain.fields import Identifier
from stagedoor.domain.phrase import Phrase
from stagedoor.operations import files
from stagedoor.store.media import MAX_UPLOAD_BYTES, media_type
from stagedoor.web.console.admin.menu import SETTINGS, PathCreator, address, settings_page
from stagedoor.web.console.admin.paging import Page
from stagedoor.web.console.admin.sections.content import FILES
from stagedoor.web.console.admin.uploads import read_upload
from stagedoor.web.console.pages import redirect
from stagedoor.web.console.session import SignedIn
from stagedoor.web.context import CurrentRuntime
from stagedoor.web.media import file_response

router = APIRouter(prefix=f"{SETTINGS}/{FILES.slug}")


@router.get("")
async def files_page(request: Request, runtime: CurrentRuntime, stored: PathCreator, page: int = 1) -> Response:
    names = await files.list_files(runtime, stored.id)
    used = {item.file for item in stored.document.catalogue if item.file}
    return settings_page(
        request,
        "files",
        stored,
        FILES,
        page=Page.of(names, page),
        files={name: media_type(name) for name in names},
        used=used,
        missing=sorted(used.difference(names)),
    )


@router.post("")
async def upload(request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
    refused = []
    for sent in (await request.form()).getlist("upload") or [""]:
        try:
            content, name = await read_upload(sent, MAX_UPLOAD_BYTES)
            await files.upload_file(runtime, stored.id, name, content, actor.name)
        except InvalidInput as error:
            label = getattr(sent, "filename", None)
            cause = error.problems[0].message
            refused.append(Phrase("{field}: {message}", field=label, message=cause) if label else cause)
    # One bad file does not hold back the others, so the list is shown again either way.
    toast = Phrase("Not uploaded: {count}. {reason}", count=len(refused), reason=refused[0]) if refused else None
    return redirect(request, address(stored.id, FILES), toast or Phrase("Uploaded."))


@router.get("/view")
async def view(runtime: CurrentRuntime, stored: PathCreator, name: Identifier) -> Response:
    return file_response(await files.uploaded_file(runtime, stored.id, name), name)


@router.post("/delete")
async def delete(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator, name: Annotated[Identifier, Form()]
) -> Response:
    if item := next((item for item in stored.document.catalogue if item.file == name), None):
        raise Refused(Phrase("“{item}” delivers this file. Change or delete that item first.", item=item.id))
    await files.delete_file(runtime, stored.id, name, actor.name)
    return redirect(request, address(stored.id, FILES), Phrase("Deleted."))
