"""Routes about the AI's work: jobs, follow-ups and drafts."""

from fastapi import APIRouter
from pydantic import Field

from stagedoor.domain.conversation import Intent
from stagedoor.domain.fields import Identifier, Moment, Strict
from stagedoor.operations import drafts, requests
from stagedoor.operations.views import DraftView, FollowUpView, JobView
from stagedoor.web.access import Member
from stagedoor.web.api.shapes import FAN, Items, Limit, MessageText, WrittenText
from stagedoor.web.context import CurrentRuntime, ReaderLanguage

router = APIRouter(prefix=FAN, tags=["jobs and drafts"])


class ManualRequest(Strict):
    intent: Intent | None = None
    instruction: MessageText | None = None


class NewFollowUp(Strict):
    at: Moment
    instruction: WrittenText
    thinking: bool = True


class Approval(Strict):
    messages: list[WrittenText] | None = Field(None, min_length=1, max_length=10)


@router.post("/jobs", status_code=202)
async def request_reply(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, body: ManualRequest | None = None
) -> JobView:
    """Ask for a reply now. 409 while sending is stopped, or the fan has opted out or is flagged `minor` or `crisis`."""
    body = body or ManualRequest()
    return await requests.request_reply(runtime, creator, fan, actor.name, body.intent, body.instruction or "")


@router.get("/jobs")
async def list_jobs(
    runtime: CurrentRuntime,
    _: Member,
    language: ReaderLanguage,
    creator: Identifier,
    fan: Identifier,
    limit: Limit = 100,
    before: Identifier | None = None,
) -> Items[JobView]:
    return Items(items=await requests.list_jobs(runtime, creator, fan, limit, before, language))


@router.get("/jobs/{job}")
async def get_job(
    runtime: CurrentRuntime, _: Member, language: ReaderLanguage, creator: Identifier, fan: Identifier, job: Identifier
) -> JobView:
    return await requests.get_job(runtime, creator, fan, job, language)


@router.post("/follow-ups", status_code=201)
async def schedule_follow_up(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, body: NewFollowUp
) -> FollowUpView:
    return await requests.schedule_follow_up(
        runtime, creator, fan, body.at, body.instruction, actor.name, thinking=body.thinking
    )


@router.delete("/follow-ups/{follow_up}", status_code=204)
async def cancel_follow_up(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, follow_up: Identifier
) -> None:
    await requests.cancel_follow_up(runtime, creator, fan, follow_up, actor.name)


@router.get("/drafts")
async def list_drafts(
    runtime: CurrentRuntime, _: Member, language: ReaderLanguage, creator: Identifier, fan: Identifier
) -> Items[DraftView]:
    return Items(items=await drafts.list_drafts(runtime, creator, fan, language))


@router.post("/drafts/{draft}/approve", status_code=204)
async def approve_draft(
    runtime: CurrentRuntime,
    actor: Member,
    creator: Identifier,
    fan: Identifier,
    draft: Identifier,
    body: Approval | None = None,
) -> None:
    await drafts.approve_draft(runtime, creator, fan, draft, actor.name, body.messages if body else None)


@router.post("/drafts/{draft}/reject", status_code=204)
async def reject_draft(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, draft: Identifier
) -> None:
    await drafts.reject_draft(runtime, creator, fan, draft, actor.name)
