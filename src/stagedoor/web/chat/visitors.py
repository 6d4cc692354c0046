"""Who is on the chat page. There is no account: a signed cookie holds the fan's id."""

import secrets
from hashlib import sha256
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request, Response
from itsdangerous import BadSignature, Signer

from stagedoor.domain.conversation import Language
from stagedoor.domain.fields import Identifier
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations.webchat import Visitor, open_creator
from stagedoor.store.creators import StoredCreator
from stagedoor.web.access import Forbidden
from stagedoor.web.context import CurrentRuntime, preferred_language

_COOKIE_SECONDS = 400 * 24 * 3_600
"""The longest that browsers allow. Each visit renews it."""


class NoCookie(Forbidden):
    code = "no_cookie"


def page_language(request: Request, default: Language = "en") -> Language:
    asked = request.query_params.get("lang")
    return "fr" if asked == "fr" else "en" if asked == "en" else preferred_language(request, default)


def recognise(request: Request, runtime: Runtime, creator: StoredCreator) -> Visitor | None:
    try:
        fan_id = _signer(runtime, creator).unsign(request.cookies.get(_cookie_name(creator), "")).decode()
    except BadSignature:
        return None
    return Visitor(creator, fan_id, page_language(request, creator.document.language))


def newcomer(request: Request, creator: StoredCreator) -> Visitor:
    return Visitor(creator, f"web-{secrets.token_hex(10)}", page_language(request, creator.document.language))


def remember(response: Response, runtime: Runtime, visitor: Visitor) -> None:
    # With `strict`, a fan who came back by a link on another site would look new, and lose their conversation.
    response.set_cookie(
        _cookie_name(visitor.creator),
        _signer(runtime, visitor.creator).sign(visitor.fan_id).decode(),
        max_age=_COOKIE_SECONDS,
        path="/chat",
        secure=runtime.settings.public_url.startswith("https://"),
        httponly=True,
        samesite="lax",
    )


async def _visitor(request: Request, runtime: CurrentRuntime, creator: Identifier) -> Visitor:
    if request.method != "GET" and _is_cross_site(request, runtime):
        raise Forbidden(Phrase("This request came from another site, so it was refused."))
    if visitor := recognise(request, runtime, await open_creator(runtime, creator)):
        return visitor
    raise NoCookie(Phrase("This chat needs a cookie to recognise you. Allow cookies, then reload the page."))


CurrentVisitor = Annotated[Visitor, Depends(_visitor)]


def _is_cross_site(request: Request, runtime: Runtime) -> bool:
    """Browsers send one of these headers with every post. Any other client has no fan's cookie to misuse."""
    if site := request.headers.get("sec-fetch-site"):
        return site != "same-origin"
    origin = request.headers.get("origin")
    own_hosts = (request.headers.get("host"), urlsplit(runtime.settings.public_url).netloc)
    return origin is not None and origin.partition("://")[2] not in own_hosts


def _cookie_name(creator: StoredCreator) -> str:
    return f"stagedoor_fan_{creator.pk}"


def _signer(runtime: Runtime, creator: StoredCreator) -> Signer:
    return Signer(runtime.vault.derive("webchat"), salt=creator.id, digest_method=sha256)
