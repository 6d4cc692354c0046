"""Who is at the console. These dependencies also check the CSRF token and the creator in the route's path."""

import hmac
from typing import Annotated

from fastapi import Depends, Request

from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.workplace import Workplace, workplace_of
from stagedoor.web.access import Actor, Forbidden, NotSignedIn, require_admin, require_creator
from stagedoor.web.console.cookies import csrf_token, session_of
from stagedoor.web.context import CurrentRuntime, preferred_language


def language_of(request: Request) -> Language:
    workplace: Workplace | None = getattr(request.state, "workplace", None)
    return (workplace.actor.language if workplace else None) or preferred_language(request)


async def check_csrf(request: Request) -> None:
    if request.method in ("GET", "HEAD"):
        return
    session = session_of(request)
    sent = request.headers.get("x-csrf-token") or (await request.form()).get("csrf")
    # A neighbouring host can plant a cookie whose token it knows, but cannot forge the browser's word on the origin.
    from_here = request.headers.get("sec-fetch-site", "same-origin") in ("same-origin", "none")
    if not (session and from_here and hmac.compare_digest(str(sent).encode(), csrf_token(session).encode())):
        raise Forbidden(Phrase("This page is out of date. Reload it and try again."))


async def _workplace(request: Request, runtime: CurrentRuntime) -> Workplace:
    session = session_of(request)
    if not session or (workplace := await workplace_of(runtime, session)) is None:
        raise NotSignedIn(Phrase("You are signed out. Sign in again to go on."))
    request.state.workplace = workplace
    await check_csrf(request)
    require_creator(workplace.actor, request.path_params.get("creator"))
    return workplace


CurrentWorkplace = Annotated[Workplace, Depends(_workplace)]


async def signed_in(workplace: CurrentWorkplace) -> Actor:
    return workplace.actor


async def _admin(workplace: CurrentWorkplace) -> Actor:
    require_admin(workplace.actor)
    return workplace.actor


async def _language(request: Request, _: CurrentWorkplace) -> Language:
    return language_of(request)


SignedIn = Annotated[Actor, Depends(signed_in)]
SignedInAdmin = Annotated[Actor, Depends(_admin)]
ConsoleLanguage = Annotated[Language, Depends(_language)]
