"""The playground."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from stagedoor.domain.errors import NotFound
from stagedoor.domain.fields import Identifier, Line
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.playground import Playground
from stagedoor.operations.playgrounds import Playgrounds
from stagedoor.store.creators import StoredCreator
from stagedoor.store.media import media_type
from stagedoor.web.console.admin.menu import PathCreator, address
from stagedoor.web.console.pages import redirect, render
from stagedoor.web.console.session import CurrentWorkplace, SignedIn, language_of
from stagedoor.web.console.templating import path_to
from stagedoor.web.context import CurrentRuntime
from stagedoor.web.media import file_response

router = APIRouter()

_PLAYGROUND = "/creators/{creator}/playground"
_QUICK_SECONDS = 0.4
"""What ends this soon is shown at once. The page polls for the rest."""


async def _playgrounds(request: Request, runtime: CurrentRuntime) -> Playgrounds:
    if not hasattr(request.app.state, "playgrounds"):
        request.app.state.playgrounds = Playgrounds(runtime)
    playgrounds: Playgrounds = request.app.state.playgrounds
    return playgrounds


OpenPlaygrounds = Annotated[Playgrounds, Depends(_playgrounds)]


async def _running(playgrounds: OpenPlaygrounds, actor: SignedIn, stored: PathCreator) -> Playground:
    if playground := playgrounds.find(actor.name, stored):
        return playground
    raise NotFound(Phrase("This playground was closed while idle. Write a message to start again."))


Running = Annotated[Playground, Depends(_running)]


@router.get("/playground")
async def choose(request: Request, workplace: CurrentWorkplace, of: str = "") -> Response:
    if not workplace.creators:
        return redirect(request, "/console/setup" if workplace.actor.is_admin else "/console/admin")
    chosen = next((creator for creator in workplace.creators if creator.id == of), workplace.creators[0])
    return redirect(request, path_to("creators", chosen.id, "playground"))


@router.get(_PLAYGROUND)
async def playground_page(
    request: Request, playgrounds: OpenPlaygrounds, actor: SignedIn, stored: PathCreator, guide: bool = False
) -> Response:
    return await _show(request, stored, playgrounds.find(actor.name, stored), "playground", guide=guide)


@router.get(f"{_PLAYGROUND}/scene")
async def scene(request: Request, playgrounds: OpenPlaygrounds, actor: SignedIn, stored: PathCreator) -> Response:
    return await _show(request, stored, playgrounds.find(actor.name, stored))


@router.post(f"{_PLAYGROUND}/say")
async def say(
    request: Request, playgrounds: OpenPlaygrounds, actor: SignedIn, stored: PathCreator, text: Annotated[Line, Form()]
) -> Response:
    playground = await playgrounds.open(actor.name, stored)
    playground.say(text)
    return await _show(request, stored, playground)


@router.post(f"{_PLAYGROUND}/skip")
async def skip(
    request: Request, stored: PathCreator, playground: Running, hours: Annotated[int, Form(ge=0, le=24 * 31)] = 0
) -> Response:
    if hours:
        playground.skip(timedelta(hours=hours))
    else:
        await playground.skip_to_follow_up()
    return await _show(request, stored, playground)


@router.post(f"{_PLAYGROUND}/approve")
async def approve(
    request: Request, actor: SignedIn, stored: PathCreator, playground: Running, draft: Annotated[Identifier, Form()]
) -> Response:
    playground.approve(draft, actor.name)
    return await _show(request, stored, playground)


@router.post(f"{_PLAYGROUND}/restart")
async def restart(request: Request, playgrounds: OpenPlaygrounds, actor: SignedIn, stored: PathCreator) -> Response:
    await playgrounds.close(actor.name, stored)
    return await _show(request, stored, None)


@router.get(f"{_PLAYGROUND}/voice")
async def voice(playground: Running, name: Identifier) -> Response:
    return file_response(await playground.voice_note(name), name)


async def _show(
    request: Request, creator: StoredCreator, playground: Playground | None, template: str = "scene", **context: bool
) -> Response:
    if playground:
        await playground.finish(_QUICK_SECONDS)
    return render(
        request,
        f"admin/{template}.html",
        creator=creator,
        scene=await playground.scene(language_of(request)) if playground else None,
        here=path_to("creators", creator.id, "playground"),
        home=address(creator.id),
        media_type=media_type,
        # The pretend fan has no time zone, so quiet hours and "back at six" go by the creator's.
        zone=creator.zone,
        **context,
    )
