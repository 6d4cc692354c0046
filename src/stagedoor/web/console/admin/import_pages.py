"""Files in, the creator document out, and past Telegram chats with what they suggest."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, Response

from stagedoor.domain.errors import InvalidInput, Refused, TooLarge
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations import imports, proposals, telegram_import
from stagedoor.operations.readers import MAX_EXPORT_BYTES, MAX_FILE_BYTES
from stagedoor.store.creators import StoredCreator
from stagedoor.web.access import Actor
from stagedoor.web.console.admin.menu import SETTINGS, PathCreator, address, settings_page
from stagedoor.web.console.admin.sections.content import IMPORTS, TELEGRAM_IMPORT
from stagedoor.web.console.admin.uploads import read_upload
from stagedoor.web.console.pages import HEADERS, redirect, render
from stagedoor.web.console.session import ConsoleLanguage, SignedIn, SignedInAdmin
from stagedoor.web.context import CurrentRuntime

router = APIRouter(prefix=f"{SETTINGS}/{IMPORTS.slug}")

_SHOWN_PROBLEMS = 20


@router.get("")
async def imports_page(request: Request, stored: PathCreator) -> Response:
    return settings_page(request, "imports", stored, IMPORTS, telegram=TELEGRAM_IMPORT)


@router.post("/saved-replies")
async def saved_replies(request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
    return await _import(request, runtime, actor, stored, imports.import_saved_replies)


@router.post("/knowledge")
async def knowledge(request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
    return await _import(request, runtime, actor, stored, imports.import_knowledge)


@router.post("/catalogue")
async def catalogue(request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
    return await _import(request, runtime, actor, stored, partial(imports.import_catalogue, is_admin=actor.is_admin))


@router.post("/document")
async def document_in(request: Request, runtime: CurrentRuntime, actor: SignedInAdmin, stored: PathCreator) -> Response:
    try:
        content, _ = await read_upload((await request.form()).get("upload"), MAX_FILE_BYTES)
        await imports.import_creator(runtime, stored.id, content, actor.name)
    except (InvalidInput, TooLarge) as error:
        return _refusal(request, error)
    return redirect(request, address(stored.id), Phrase("The settings were replaced."))


@router.get("/document")
async def document_out(runtime: CurrentRuntime, _: SignedInAdmin, stored: PathCreator) -> Response:
    download = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(stored.id, safe='')}.yaml"}
    return Response(await imports.export_creator(runtime, stored.id), 200, HEADERS | download, "application/yaml")


@router.get("/telegram")
async def telegram_page(
    request: Request, runtime: CurrentRuntime, stored: PathCreator, language: ConsoleLanguage
) -> Response:
    progress = await telegram_import.latest_import(runtime, stored.id, language)
    waiting = await proposals.list_proposals(runtime, stored.id, language)
    return settings_page(request, "telegram_import", stored, TELEGRAM_IMPORT, progress=progress, proposals=waiting)


@router.post("/telegram/chats")
async def telegram_chats(request: Request, runtime: CurrentRuntime, stored: PathCreator) -> Response:
    try:
        content, _ = await read_upload((await request.form()).get("upload"), MAX_EXPORT_BYTES)
        chats = await telegram_import.list_exported_chats(runtime, stored.id, content)
    except (InvalidInput, TooLarge) as error:
        return _refusal(request, error)
    return render(request, "admin/telegram_chats.html", chats=chats)


@router.post("/telegram/start")
async def telegram_start(request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
    sent = await request.form()
    # One field for them all, as a form may hold only a thousand.
    picked = [chat for field in sent.getlist("chats") for chat in str(field).split()]
    if not picked:
        raise Refused(Phrase("Tick at least one chat."))
    content, _ = await read_upload(sent.get("upload"), MAX_EXPORT_BYTES)
    await telegram_import.start_telegram_import(runtime, stored.id, content, picked, actor.name)
    return redirect(request, address(stored.id, TELEGRAM_IMPORT))


@router.post("/telegram/proposals/{proposal}/approve")
async def approve(
    request: Request,
    runtime: CurrentRuntime,
    actor: SignedIn,
    stored: PathCreator,
    proposal: str,
    text: Annotated[str, Form()] = "",
) -> Response:
    await proposals.approve_proposal(runtime, stored.id, proposal, actor.name, text.replace("\r\n", "\n"))
    return render(request, "admin/verdict.html", problem=None, passed=Phrase("Saved."))


@router.post("/telegram/proposals/{proposal}/dismiss")
async def dismiss(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator, proposal: str
) -> Response:
    await proposals.dismiss_proposal(runtime, stored.id, proposal, actor.name)
    return render(request, "admin/verdict.html", problem=None, passed=Phrase("Set aside."))


async def _import(
    request: Request,
    runtime: Runtime,
    actor: Actor,
    creator: StoredCreator,
    operation: Callable[..., Awaitable[imports.Imported]],
) -> Response:
    sent = await request.form()
    try:
        content, filename = await read_upload(sent.get("upload"), MAX_FILE_BYTES)
        imported = await operation(runtime, creator.id, content, filename, actor.name, replace="replace" in sent)
    except (InvalidInput, TooLarge) as error:
        return _refusal(request, error)
    return render(request, "admin/imported.html", imported=imported, home=address(creator.id))


def _refusal(request: Request, error: InvalidInput | TooLarge) -> Response:
    causes = [error.message]
    if isinstance(error, InvalidInput):
        causes = [
            p.message
            if p.field in ("upload", "file")
            else Phrase("{field}: {message}", field=p.field, message=p.message)
            for p in error.problems
        ]
    shown = causes[:_SHOWN_PROBLEMS]
    return render(request, "admin/refused.html", status_code=422, causes=shown, more=len(causes) - len(shown))
