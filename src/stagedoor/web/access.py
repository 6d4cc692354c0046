"""Who is calling, and what they may touch."""

import hmac
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from stagedoor.domain.errors import StagedoorError
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.accounts import ENVIRONMENT_KEY, actor_with_key
from stagedoor.operations.tokens import Actor
from stagedoor.web.context import runtime_of

__all__ = ["Actor", "Admin", "Forbidden", "Member", "NotSignedIn", "require_admin", "require_creator"]

_bearer = HTTPBearer(auto_error=False)


class NotSignedIn(StagedoorError):
    code = "not_signed_in"


class Forbidden(StagedoorError):
    code = "forbidden"


def require_creator(actor: Actor, creator_id: str | None) -> None:
    """The answer is the same whether or not the creator exists."""
    if creator_id is not None and not actor.may_see(creator_id):
        raise Forbidden(Phrase("You do not work for this creator. An admin can give you access."))


def require_admin(actor: Actor) -> None:
    if not actor.is_admin:
        raise Forbidden(Phrase("Only an admin can do this."))


async def _member(request: Request, key: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Actor:
    runtime = await runtime_of(request)
    expected = runtime.settings.api_key
    if key and expected and hmac.compare_digest(key.credentials.encode(), expected.encode()):
        return Actor(ENVIRONMENT_KEY, is_admin=True)
    if key is None or (actor := await actor_with_key(runtime, key.credentials)) is None:
        raise NotSignedIn(Phrase("Send a valid API key, as the header Authorization: Bearer KEY."))
    require_creator(actor, request.path_params.get("creator"))
    return actor


Member = Annotated[Actor, Depends(_member)]
"""Anyone who may see the creator in the route's path."""


async def _admin(actor: Member) -> Actor:
    require_admin(actor)
    return actor


Admin = Annotated[Actor, Depends(_admin)]
