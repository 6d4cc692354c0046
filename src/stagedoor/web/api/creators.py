"""Routes about a creator as a whole."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from fastapi.responses import FileResponse
from pydantic import BaseModel, SkipValidation

from stagedoor.domain.agents import AgentName
from stagedoor.domain.creator import Creator
from stagedoor.domain.document import public_document
from stagedoor.domain.fields import Identifier, Moment, Strict, Zone
from stagedoor.operations import alerts, creators, files, messages
from stagedoor.operations.views import said
from stagedoor.web.access import Admin, Member
from stagedoor.web.api.shapes import CREATOR, Items, Limit, MessageText
from stagedoor.web.context import CurrentRuntime, ReaderLanguage
from stagedoor.web.media import file_response

router = APIRouter(tags=["creators"])

_RAW_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}


class CreatorSummary(BaseModel):
    id: str
    name: str


class Trial(BaseModel):
    ok: bool
    problem: str | None = None


class ToAnalyze(Strict):
    text: MessageText
    at: Moment | None = None
    timezone: Zone | None = None


@router.get("/creators")
async def list_creators(runtime: CurrentRuntime, actor: Member) -> Items[CreatorSummary]:
    visible = (creator for creator in await creators.list_creators(runtime) if actor.may_see(creator.id))
    return Items(items=[CreatorSummary(id=creator.id, name=creator.document.name) for creator in visible])


@router.put(CREATOR)
async def put_creator(
    runtime: CurrentRuntime,
    actor: Admin,
    creator: Identifier,
    document: Annotated[SkipValidation[Creator], Body()],
    test_models: bool = False,
) -> dict[str, Any]:
    """Create or replace the creator. A secret that is left out is kept. `test_models` calls each model first."""
    saved = await creators.put_creator(runtime, creator, document, actor.name, test_models=test_models)
    return public_document(saved.document)


@router.get(CREATOR)
async def get_creator(runtime: CurrentRuntime, _: Member, creator: Identifier) -> dict[str, Any]:
    """The creator document, without its secrets."""
    return public_document((await creators.get_creator(runtime, creator)).document)


@router.delete(CREATOR, status_code=204)
async def delete_creator(runtime: CurrentRuntime, actor: Admin, creator: Identifier) -> None:
    """Erase the creator and all their fans."""
    await creators.delete_creator(runtime, creator, actor.name)


@router.post(CREATOR + "/agents/{agent}/test")
async def test_agent(
    runtime: CurrentRuntime, _: Admin, language: ReaderLanguage, creator: Identifier, agent: AgentName
) -> Trial:
    problem = await creators.try_agent(runtime, creator, agent)
    return Trial(ok=problem is None, problem=said(problem, language))


@router.post(CREATOR + "/analyze")
async def analyze(runtime: CurrentRuntime, _: Member, creator: Identifier, body: ToAnalyze) -> messages.Analysis:
    """How the built-in models read one message. Nothing is stored."""
    return await messages.analyze(runtime, creator, body.text, body.at, body.timezone)


@router.get(CREATOR + "/files")
async def list_files(runtime: CurrentRuntime, _: Member, creator: Identifier) -> Items[str]:
    return Items(items=await files.list_files(runtime, creator))


@router.put(CREATOR + "/files/{name}", status_code=204, openapi_extra=_RAW_BODY)
async def upload_file(
    runtime: CurrentRuntime, actor: Member, request: Request, creator: Identifier, name: Identifier
) -> None:
    """The body is the file. A catalogue item refers to it by `name`."""
    await files.upload_file(runtime, creator, name, await request.body(), actor.name)


@router.get(CREATOR + "/files/{name}")
async def download_file(runtime: CurrentRuntime, _: Member, creator: Identifier, name: Identifier) -> FileResponse:
    return file_response(await files.uploaded_file(runtime, creator, name), name)


@router.delete(CREATOR + "/files/{name}", status_code=204)
async def delete_file(runtime: CurrentRuntime, actor: Member, creator: Identifier, name: Identifier) -> None:
    await files.delete_file(runtime, creator, name, actor.name)


@router.get(CREATOR + "/alerts")
async def list_alerts(
    runtime: CurrentRuntime, _: Member, language: ReaderLanguage, creator: Identifier, limit: Limit = 100
) -> Items[alerts.AlertView]:
    return Items(items=await alerts.list_alerts(runtime, creator, limit, language))


@router.post(CREATOR + "/alerts/test")
async def test_alerts(runtime: CurrentRuntime, _: Admin, creator: Identifier) -> Trial:
    return Trial(ok=await alerts.send_test_alert(runtime, creator))


@router.put(CREATOR + "/alerts/{alert}/seen", status_code=204)
async def mark_alert_seen(runtime: CurrentRuntime, actor: Member, creator: Identifier, alert: Identifier) -> None:
    await alerts.mark_alert_seen(runtime, creator, alert, actor.name)
