"""What checking a directive or a reply comes to."""

from dataclasses import dataclass, replace

from stagedoor.domain.creator import Creator
from stagedoor.domain.decision import Reply
from stagedoor.domain.phrase import Phrase


@dataclass(frozen=True)
class Refusal:
    attempt: str
    reason: Phrase


@dataclass(frozen=True)
class Unverified:
    """The check could not be made."""

    reason: Phrase


Verdict = Refusal | Unverified | None
"""None is an approval."""


def with_doubt(reply: Reply, doubt: Phrase | None, creator: Creator) -> Reply:
    """An unverified reply is held for a person if the creator wants that, and always if it asks for money."""
    if doubt is None:
        return reply
    must_hold = creator.autoreply.when_unverified == "hold" or reply.kind == "paid"
    return replace(reply, doubt=reply.doubt or doubt, hold=reply.hold or (doubt if must_hold else None))
