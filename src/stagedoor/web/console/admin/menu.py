"""The settings pages in their order, and the frame that they share."""

from typing import Annotated, Any

from fastapi import Depends, Request, Response, params

from stagedoor.domain.fields import Identifier
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.creators import get_creator
from stagedoor.store.creators import StoredCreator
from stagedoor.web.access import require_admin
from stagedoor.web.console.admin.screens import Screen
from stagedoor.web.console.admin.sections import agents, behaviour, connections, content, profile
from stagedoor.web.console.pages import render
from stagedoor.web.console.session import SignedIn
from stagedoor.web.console.templating import path_to
from stagedoor.web.context import CurrentRuntime

SETTINGS = "/creators/{creator}/settings"

MENU: list[tuple[Phrase, list[Screen]]] = [
    (Phrase("How it replies"), [agents.AGENTS, behaviour.AUTOREPLY, behaviour.STRATEGY, connections.VOICE]),
    (
        Phrase("What it says"),
        [content.PERSONA, content.KNOWLEDGE, content.SAVED_REPLIES, content.QUESTIONS, content.IMPORTS],
    ),
    (Phrase("What it sells"), [content.CATALOGUE, content.SALES]),
    (Phrase("The creator"), [connections.CHANNELS, connections.ALERTS, profile.SAFETY, profile.PROFILE]),
]


async def _creator(runtime: CurrentRuntime, _: SignedIn, creator: Identifier) -> StoredCreator:
    return await get_creator(runtime, creator)


PathCreator = Annotated[StoredCreator, Depends(_creator)]


def guard(screen: Screen) -> list[params.Depends]:
    async def check(actor: SignedIn) -> None:
        if screen.admin:
            require_admin(actor)

    return [Depends(check)]


def address(creator_id: str, screen: Screen | None = None) -> str:
    return path_to("creators", creator_id, "settings") + (f"/{screen.slug}" if screen else "")


def settings_page(
    request: Request, template: str, creator: StoredCreator, screen: Screen | None, /, **context: Any
) -> Response:
    context |= {"creator": creator, "screen": screen, "menu": MENU}
    return render(
        request, f"admin/{template}.html", home=address(creator.id), here=address(creator.id, screen), **context
    )
