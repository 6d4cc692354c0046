"""Routes about a conversation's messages."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Base64Bytes, BaseModel, Field, ValidationInfo, field_validator

from stagedoor.channels.base import Incoming
from stagedoor.domain.conversation import Message
from stagedoor.domain.fields import BadValue, Identifier, Moment, Strict
from stagedoor.domain.limits import MAX_HISTORY_ITEMS
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.inbox import receive
from stagedoor.operations import messages
from stagedoor.operations.views import MessageView, UnsentView
from stagedoor.web.access import Member
from stagedoor.web.api.shapes import FAN, Items, Limit, MessageText
from stagedoor.web.context import CurrentRuntime, ReaderLanguage

router = APIRouter(prefix=FAN, tags=["messages"])

MessageId = Annotated[MessageText, Field(min_length=1, max_length=200)]


class NewMessage(Strict):
    id: MessageId
    author: Literal["fan", "creator"] = "fan"
    sent_at: Moment | None = None
    kind: Literal["text", "photo", "voice", "sticker", "file"] = "text"
    audio: Base64Bytes | None = None
    """A voice note to transcribe."""
    text: MessageText
    """For media, the caption, which may be empty."""

    @field_validator("text")
    @classmethod
    def _says_something(cls, text: str, others: ValidationInfo) -> str:
        if not text.strip() and others.data.get("kind") == "text" and not others.data.get("audio"):
            raise BadValue(Phrase("Give a text, or the kind of media that the fan sent."))
        return text


class PastMessage(Strict):
    id: MessageId
    text: MessageText
    author: Literal["fan", "creator", "operator", "ai"] = "fan"
    sent_at: Moment


class History(Strict):
    items: list[PastMessage] = Field(max_length=MAX_HISTORY_ITEMS)


class Receipt(BaseModel):
    id: str
    repeated: bool


class Imported(BaseModel):
    added: int


class Found(BaseModel):
    id: str
    text: str
    score: float


@router.post("/messages", status_code=202)
async def post_message(
    runtime: CurrentRuntime, _: Member, creator: Identifier, fan: Identifier, body: NewMessage
) -> Receipt:
    """Answered once the message is stored. A repeated `id` is accepted and ignored."""
    kind = "voice" if body.audio else body.kind
    incoming = Incoming(creator, fan, "webhook", body.id, body.text, body.author, kind, body.sent_at, body.audio)
    return Receipt(id=body.id, repeated=not await receive(runtime, incoming))


@router.get("/messages")
async def list_messages(
    runtime: CurrentRuntime,
    _: Member,
    language: ReaderLanguage,
    creator: Identifier,
    fan: Identifier,
    limit: Limit = 100,
    before: MessageId | None = None,
    after: MessageId | None = None,
) -> Items[MessageView]:
    """To poll, pass the last id that you have as `after`."""
    return Items(items=await messages.list_messages(runtime, creator, fan, limit, before, after, language))


@router.post("/history")
async def import_history(
    runtime: CurrentRuntime, _: Member, creator: Identifier, fan: Identifier, body: History
) -> Imported:
    """Past messages: stored and searchable, never answered."""
    past = [Message(item.id, item.author, item.text, item.sent_at) for item in body.items]
    return Imported(added=await messages.import_history(runtime, creator, fan, past))


@router.get("/outbox")
async def list_unsent(
    runtime: CurrentRuntime, _: Member, language: ReaderLanguage, creator: Identifier, fan: Identifier
) -> Items[UnsentView]:
    """What is on its way, what failed, and what may or may not have arrived."""
    return Items(items=await messages.list_unsent(runtime, creator, fan, language))


@router.get("/memory")
async def search_memory(
    runtime: CurrentRuntime,
    _: Member,
    creator: Identifier,
    fan: Identifier,
    q: Annotated[MessageText, Query()],
    limit: Limit = 10,
) -> Items[Found]:
    """What `search_rag` finds, best first."""
    hits = await messages.search_memory(runtime, creator, fan, q, limit)
    return Items(items=[Found(id=hit.id, text=hit.text, score=hit.score) for hit in hits])
