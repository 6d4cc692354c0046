"""The pages that lead to the others: creators, one creator's settings, their agents."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.creators import delete_creator
from stagedoor.operations.editing import last_change
from stagedoor.web.console.admin.menu import SETTINGS, PathCreator, settings_page
from stagedoor.web.console.admin.sections import agents, behaviour
from stagedoor.web.console.pages import redirect, render
from stagedoor.web.console.session import SignedInAdmin
from stagedoor.web.context import CurrentRuntime

router = APIRouter()

_MODES = {choice.value: choice.label for choice in behaviour.MODES}


@router.get("/admin")
async def creators_page(request: Request) -> Response:
    return render(request, "admin/creators.html", modes=_MODES)


@router.get(SETTINGS)
async def settings_home(request: Request, runtime: CurrentRuntime, stored: PathCreator) -> Response:
    return settings_page(request, "home", stored, None, modes=_MODES, change=await last_change(runtime, stored.id))


@router.get(f"{SETTINGS}/agents")
async def agents_page(request: Request, runtime: CurrentRuntime, _: SignedInAdmin, stored: PathCreator) -> Response:
    change = await last_change(runtime, stored.id, "agents", "fallback", "budget")
    return settings_page(request, "agents", stored, agents.AGENTS, roles=agents.ROLES, change=change)


@router.post(f"{SETTINGS}/delete")
async def delete(
    request: Request,
    runtime: CurrentRuntime,
    actor: SignedInAdmin,
    stored: PathCreator,
    confirmation: Annotated[str, Form()] = "",
) -> Response:
    if confirmation.strip().casefold() != stored.document.name.casefold():
        raise InvalidInput.at("confirmation", Phrase("To confirm, type “{name}”.", name=stored.document.name))
    await delete_creator(runtime, stored.id, actor.name)
    return redirect(request, "/console/admin", Phrase("Deleted."))
