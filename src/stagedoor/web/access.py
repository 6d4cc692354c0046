"""Who is calling, and what they may touch."""

import hmac
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from stagedoor.domain.errors import StagedoorError
from stagedoor.domain.phrase import Phrase
from stagedoor.web.context import runtime_of

_bearer = HTTPBearer(auto_error=False)


class NotSignedIn(StagedoorError):
    code = "not_signed_in"


class Forbidden(StagedoorError):
    code = "forbidden"


@dataclass(frozen=True)
class Actor:
    name: str
    is_admin: bool = False
    creators: frozenset[str] = frozenset()

    def may_see(self, creator_id: str) -> bool:
        return self.is_admin or creator_id in self.creators


async def _member(request: Request, key: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Actor:
    expected = (await runtime_of(request)).settings.api_key
    if not (key and expected and hmac.compare_digest(key.credentials.encode(), expected.encode())):
        raise NotSignedIn(Phrase("Send a valid API key, as the header Authorization: Bearer KEY."))
    return Actor("api", is_admin=True)


Member = Annotated[Actor, Depends(_member)]
"""Anyone who may see the creator in the route's path."""


async def _admin(actor: Member) -> Actor:
    if not actor.is_admin:
        raise Forbidden(Phrase("Only an admin can do this."))
    return actor


Admin = Annotated[Actor, Depends(_admin)]
