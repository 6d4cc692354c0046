"""The chat page's routes, and the public privacy page."""

from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.staticfiles import StaticFiles
from pydantic import Field, ValidationError, WrapValidator
from pydantic_core import from_json

from stagedoor.domain.errors import InvalidInput, NotFound, TooLarge
from stagedoor.domain.fields import Identifier, Strict, Text, Zone
from stagedoor.domain.limits import MAX_PAGE_ITEMS
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations import webchat
from stagedoor.operations.creators import get_creator
from stagedoor.operations.webchat import ShownMessage, Visitor
from stagedoor.web.chat.live import Scene, live_response
from stagedoor.web.chat.pages import missing_page, page, render
from stagedoor.web.chat.throttle import Action, Throttle, address_of, throttle_of
from stagedoor.web.chat.visitors import CurrentVisitor, newcomer, page_language, recognise, remember
from stagedoor.web.context import CurrentRuntime

MAX_CHARACTERS = 2_000
MAX_VOICE_BYTES = 2_000_000
_MAX_JSON_BYTES = 32_000
_FIRST_PAGE = 100
_ALWAYS_HEARD = {"STOP", "HUMAN", "HUMAIN", "/FORGET"}
"""Counted apart, so that a fan who has written too much can still stop or reach a person."""

router = APIRouter(include_in_schema=False)

Body = TypeVar("Body", bound=Strict)


def _or_none(value: Any, check: Any) -> Any:
    try:
        return check(value)
    except ValidationError:
        return None


class _Envelope(Strict):
    id: str = Field(pattern=r"^web_[0-9a-z]{1,64}$")
    """Chosen by the page, so that sending again after a lost answer stores nothing twice."""
    timezone: Annotated[Zone | None, WrapValidator(_or_none)] = None
    """A browser's odd time zone is no reason to lose a message."""


class _Message(_Envelope):
    text: Text


class _Cap(Strict):
    amount: float = Field(ge=0)


def install_chat(app: FastAPI) -> None:
    app.state.chat_throttle = Throttle()
    app.state.chat_template = "chat.html"
    app.include_router(router)
    app.mount("/chat-assets", StaticFiles(packages=[("stagedoor.web.chat", "static")]))


@router.get("/chat/{creator}")
async def chat_page(request: Request, runtime: CurrentRuntime, creator: Identifier) -> Response:
    try:
        stored = await webchat.open_creator(runtime, creator)
    except NotFound:
        return missing_page(page_language(request))
    visitor = recognise(request, runtime, stored) or newcomer(request, stored)
    html = render(
        request.app.state.chat_template,
        visitor.language,
        stored,
        document=stored.effective,
        chat=await webchat.show_chat(runtime, visitor, _FIRST_PAGE),
        limits={"page": _FIRST_PAGE, "messages": MAX_PAGE_ITEMS},
    )
    response = page(html, image_urls=(i.url for i in stored.document.catalogue if i.url and i.kind == "photo"))
    remember(response, runtime, visitor)
    return response


@router.get("/chat/{creator}/events")
async def events(
    request: Request,
    runtime: CurrentRuntime,
    visitor: CurrentVisitor,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE_ITEMS)] = _FIRST_PAGE,
) -> Response:
    async def look(visitor: Visitor) -> Scene:
        state = dict(vars(await webchat.show_chat(runtime, visitor, limit)))
        return Scene({message.id: message for message in state.pop("messages")}, state)

    def draw(visitor: Visitor, message: ShownMessage) -> str:
        return render("message.html", visitor.language, visitor.creator, message=message)

    return live_response(request, runtime, visitor, look, draw)


@router.post("/chat/{creator}/messages", status_code=204)
async def send_message(request: Request, runtime: CurrentRuntime, visitor: CurrentVisitor) -> None:
    too_long = Phrase("This message is too long. Keep it to {limit} characters.", limit=MAX_CHARACTERS)
    message = await _json(request, _Message, too_long)
    text = message.text.strip()
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(too_long)
    if not text:
        raise InvalidInput.at("text", Phrase("This message is empty."))
    await _admit(request, runtime, visitor, "menu" if text.upper() in _ALWAYS_HEARD else "message")
    await webchat.write(runtime, visitor, message.id, text, message.timezone)


@router.post("/chat/{creator}/voice", status_code=204)
async def send_voice(request: Request, runtime: CurrentRuntime, visitor: CurrentVisitor) -> None:
    envelope = parse(_Envelope, {name: request.query_params.get(name) for name in _Envelope.model_fields})
    await _admit(request, runtime, visitor, "voice")
    audio = await _body(request, MAX_VOICE_BYTES, Phrase("This voice note is too long. Record a shorter one."))
    if not audio:
        raise InvalidInput.at("body", Phrase("This message is empty."))
    await webchat.write(runtime, visitor, envelope.id, "", envelope.timezone, audio)


@router.put("/chat/{creator}/cap", status_code=204)
async def lower_cap(request: Request, runtime: CurrentRuntime, visitor: CurrentVisitor) -> None:
    cap = await _json(request, _Cap, Phrase("This request is too large."))
    await _admit(request, runtime, visitor, "menu")
    await webchat.lower_own_cap(runtime, visitor, cap.amount)


@router.delete("/chat/{creator}/conversation", status_code=204)
async def erase_conversation(runtime: CurrentRuntime, visitor: CurrentVisitor) -> None:
    await webchat.forget(runtime, visitor)


@router.get("/privacy/{creator}")
async def privacy_page(request: Request, runtime: CurrentRuntime, creator: Identifier) -> Response:
    try:
        stored = await get_creator(runtime, creator)
    except NotFound:
        return missing_page(page_language(request))
    language = page_language(request, stored.document.language)
    return page(render("privacy.html", language, stored, has_chat=webchat.has_chat_page(stored)))


async def _admit(request: Request, runtime: Runtime, visitor: Visitor, action: Action) -> None:
    is_new = await webchat.fan_key(runtime, visitor) is None
    actions: tuple[Action, ...] = (action, "new_fan") if is_new else (action,)
    throttle_of(request).admit(address_of(request), visitor.fan_id, *actions)


async def _json(request: Request, shape: type[Body], too_large: Phrase) -> Body:
    try:
        data = from_json(await _body(request, _MAX_JSON_BYTES, too_large))
    except ValueError:
        raise InvalidInput.at("body", Phrase("This request could not be read. Reload the page.")) from None
    return parse(shape, data)


async def _body(request: Request, limit: int, too_large: Phrase) -> bytes:
    """Read here and not by FastAPI, which would take in any amount before it looked at the cookie."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise TooLarge(too_large)
    return bytes(body)
