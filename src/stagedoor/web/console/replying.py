"""What an operator does in a conversation."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import AfterValidator, NaiveDatetime

from stagedoor.domain.conversation import Flag, Intent
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.fields import Identifier
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.operations import control, corrections, drafts, fans, requests
from stagedoor.web.api.shapes import MessageText, WrittenText
from stagedoor.web.api.work import Approval, NewFollowUp
from stagedoor.web.console.inbox import FAN
from stagedoor.web.console.pages import done, with_toast, zone_of
from stagedoor.web.console.session import SignedIn
from stagedoor.web.context import CurrentRuntime

router = APIRouter(prefix=FAN)


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n")


@router.post("/messages")
async def write(
    runtime: CurrentRuntime,
    actor: SignedIn,
    creator: Identifier,
    fan: Identifier,
    text: Annotated[WrittenText, AfterValidator(_plain_line_ends), Form()],
) -> Response:
    await control.write_to_fan(runtime, creator, fan, text, actor.name)
    return done()


@router.put("/takeover")
async def take_over(
    runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, force: bool = False
) -> Response:
    await control.take_over(runtime, creator, fan, actor.name, force=force)
    return done()


@router.delete("/takeover")
async def hand_back(runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier) -> Response:
    await control.hand_back(runtime, creator, fan, actor.name)
    return done()


@router.delete("/flags/{flag}")
async def lift_flag(
    runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, flag: Flag
) -> Response:
    await control.lift_flag(runtime, creator, fan, flag, actor.name)
    return done()


@router.delete("/attention")
async def mark_handled(runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier) -> Response:
    await fans.dismiss_attention(runtime, creator, fan, actor.name)
    return done()


@router.post("/drafts/{draft}/approve")
async def approve_draft(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, draft: Identifier
) -> Response:
    """Emptying one of a draft's boxes leaves that message out."""
    boxes = [_plain_line_ends(str(text)) for text in (await request.form()).getlist("messages")]
    written = [text for text in boxes if text.strip()]
    if not written:
        raise InvalidInput.at("messages", Phrase("The draft is empty. Write something, or reject it."))
    await drafts.approve_draft(
        runtime, creator, fan, draft, actor.name, parse(Approval, {"messages": written}).messages
    )
    return done()


@router.post("/drafts/{draft}/reject")
async def reject_draft(
    runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, draft: Identifier
) -> Response:
    await drafts.reject_draft(runtime, creator, fan, draft, actor.name)
    return done()


@router.post("/jobs")
async def request_reply(
    runtime: CurrentRuntime,
    actor: SignedIn,
    creator: Identifier,
    fan: Identifier,
    intent: Annotated[Intent | None, Form()] = None,
    instruction: Annotated[MessageText, Form()] = "",
) -> Response:
    await requests.request_reply(runtime, creator, fan, actor.name, intent, instruction.strip())
    return done()


@router.post("/follow-ups")
async def schedule_follow_up(
    request: Request,
    runtime: CurrentRuntime,
    actor: SignedIn,
    creator: Identifier,
    fan: Identifier,
    at: Annotated[NaiveDatetime, Form()],
    instruction: Annotated[str, Form()],
    thinking: Annotated[bool, Form()] = False,
) -> Response:
    """`at` is on the operator's own clock."""
    new = parse(NewFollowUp, {"at": at.replace(tzinfo=zone_of(request)), "instruction": instruction})
    if new.at < runtime.clock.now().replace(second=0, microsecond=0):
        raise InvalidInput.at("at", Phrase("This time has passed. Choose a later one."))
    await requests.schedule_follow_up(runtime, creator, fan, new.at, new.instruction, actor.name, thinking=thinking)
    return with_toast(request, Phrase("Follow-up scheduled."))


@router.delete("/follow-ups/{follow_up}")
async def cancel_follow_up(
    runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, follow_up: Identifier
) -> Response:
    await requests.cancel_follow_up(runtime, creator, fan, follow_up, actor.name)
    return done()


@router.post("/messages/{message}/keep")
async def keep_message(
    request: Request,
    runtime: CurrentRuntime,
    actor: SignedIn,
    creator: Identifier,
    fan: Identifier,
    message: Identifier,
    keep: corrections.Keep,
) -> Response:
    kept = await corrections.keep_message(runtime, creator, fan, message, keep, actor.name)
    if not kept.added:
        return with_toast(request, Phrase("This answer is already kept."))
    if keep == "saved_reply":
        return with_toast(request, Phrase("New saved reply: “{text}”", text=kept.say[:200]))
    return with_toast(request, Phrase("New style example: “{text}”", text=kept.say[:200]))
