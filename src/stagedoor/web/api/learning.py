"""Facts, corrections and imports."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from stagedoor.domain.errors import NotFound
from stagedoor.domain.fields import Identifier, Line, Name, Strict
from stagedoor.domain.phrase import Phrase
from stagedoor.operations import corrections, facts, imports, proposals, questions, telegram_import
from stagedoor.web.access import Admin, Member
from stagedoor.web.api.shapes import CREATOR, FAN, Items, Limit, WrittenText
from stagedoor.web.context import CurrentRuntime, ReaderLanguage

router = APIRouter(tags=["learning"])

_FILE = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}}


class Correction(Strict):
    keep: corrections.Keep


class Answer(Strict):
    say: WrittenText


class Approval(Strict):
    text: Line | None = None
    """The rule or the reply, if it was edited."""


@router.get(FAN + "/facts")
async def list_facts(runtime: CurrentRuntime, _: Member, creator: Identifier, fan: Identifier) -> Items[facts.FactView]:
    return Items(items=await facts.list_facts(runtime, creator, fan))


@router.post(FAN + "/facts", status_code=201)
async def add_fact(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, body: facts.FactChange
) -> facts.FactView:
    return await facts.add_fact(runtime, creator, fan, body, actor.name)


@router.patch(FAN + "/facts/{fact}")
async def edit_fact(
    runtime: CurrentRuntime,
    actor: Member,
    creator: Identifier,
    fan: Identifier,
    fact: Identifier,
    body: facts.FactChange,
) -> facts.FactView:
    """The facts agent never overwrites a fact that a person has edited."""
    return await facts.edit_fact(runtime, creator, fan, fact, body, actor.name)


@router.delete(FAN + "/facts/{fact}", status_code=204)
async def delete_fact(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, fact: Identifier
) -> None:
    await facts.delete_fact(runtime, creator, fan, fact, actor.name)


@router.post(FAN + "/drafts/{draft}/keep")
async def keep_draft(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, draft: Identifier, body: Correction
) -> corrections.Kept:
    """Turn an approved draft, as it was edited, into a saved reply or a style example."""
    return await corrections.keep_draft(runtime, creator, fan, draft, body.keep, actor.name)


@router.post(FAN + "/messages/{message}/keep")
async def keep_message(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, message: Identifier, body: Correction
) -> corrections.Kept:
    """Turn a message that a person wrote or approved into a saved reply or a style example."""
    return await corrections.keep_message(runtime, creator, fan, message, body.keep, actor.name)


@router.get(CREATOR + "/questions")
async def list_questions(
    runtime: CurrentRuntime, _: Member, creator: Identifier, limit: Limit = 100
) -> Items[questions.Question]:
    """The questions that found no answer, grouped by meaning, the most frequent first."""
    return Items(items=await questions.unanswered_questions(runtime, creator, limit))


@router.post(CREATOR + "/questions/{question}/answer")
async def answer_question(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, question: Identifier, body: Answer
) -> corrections.Kept:
    """Save a reply for next time. Nothing is sent to those who asked."""
    return await questions.answer_question(runtime, creator, question, body.say, actor.name)


@router.delete(CREATOR + "/questions/{question}", status_code=204)
async def dismiss_question(runtime: CurrentRuntime, actor: Member, creator: Identifier, question: Identifier) -> None:
    await questions.dismiss_question(runtime, creator, question, actor.name)


@router.post(CREATOR + "/imports/telegram/chats", openapi_extra=_FILE)
async def list_exported_chats(
    runtime: CurrentRuntime, _: Member, request: Request, creator: Identifier
) -> Items[telegram_import.ChatSummary]:
    """The body is Telegram Desktop's `result.json`. Nothing is stored."""
    return Items(items=await telegram_import.list_exported_chats(runtime, creator, await request.body()))


@router.post(CREATOR + "/imports/telegram", status_code=202, openapi_extra=_FILE)
async def import_telegram(
    runtime: CurrentRuntime,
    actor: Member,
    request: Request,
    creator: Identifier,
    chat: Annotated[list[Identifier], Query()],
) -> telegram_import.ImportProgress:
    """The body is `result.json`. Repeat `chat` for each chat to import."""
    return await telegram_import.start_telegram_import(runtime, creator, await request.body(), chat, actor.name)


@router.get(CREATOR + "/imports/telegram")
async def follow_import(
    runtime: CurrentRuntime, _: Member, language: ReaderLanguage, creator: Identifier
) -> telegram_import.ImportProgress:
    if progress := await telegram_import.latest_import(runtime, creator, language):
        return progress
    raise NotFound(Phrase("No export has been imported for this creator."))


@router.post(CREATOR + "/imports/{section}", openapi_extra=_FILE)
async def import_file(
    runtime: CurrentRuntime,
    actor: Member,
    request: Request,
    creator: Identifier,
    section: Literal["replies", "catalogue", "knowledge"],
    filename: Name | None = None,
    replace: bool = False,
) -> imports.Imported:
    """The body is the file. With `replace`, what the file does not hold is removed from that section."""
    arguments = runtime, creator, await request.body(), filename or section, actor.name
    if section == "catalogue":
        return await imports.import_catalogue(*arguments, replace=replace, is_admin=actor.is_admin)
    importer = imports.import_saved_replies if section == "replies" else imports.import_knowledge
    return await importer(*arguments, replace=replace)


@router.put(CREATOR + "/document", status_code=204, openapi_extra=_FILE)
async def import_creator(runtime: CurrentRuntime, actor: Admin, request: Request, creator: Identifier) -> None:
    """Create or replace the creator. The body is their document as a YAML file."""
    await imports.import_creator(runtime, creator, await request.body(), actor.name)


@router.get(CREATOR + "/document", response_class=Response, responses={200: {"content": {"application/yaml": {}}}})
async def export_creator(runtime: CurrentRuntime, _: Member, creator: Identifier) -> Response:
    """The creator document as YAML, without its secrets."""
    return Response(await imports.export_creator(runtime, creator), media_type="application/yaml")


@router.get(CREATOR + "/proposals")
async def list_proposals(
    runtime: CurrentRuntime, _: Member, language: ReaderLanguage, creator: Identifier
) -> Items[proposals.Proposal]:
    """Style rules and saved replies drawn from imported chats, which wait for a decision."""
    return Items(items=await proposals.list_proposals(runtime, creator, language))


@router.post(CREATOR + "/proposals/{proposal}/approve", status_code=204)
async def approve_proposal(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, proposal: Identifier, body: Approval | None = None
) -> None:
    await proposals.approve_proposal(runtime, creator, proposal, actor.name, body.text if body else None)


@router.delete(CREATOR + "/proposals/{proposal}", status_code=204)
async def dismiss_proposal(runtime: CurrentRuntime, actor: Member, creator: Identifier, proposal: Identifier) -> None:
    await proposals.dismiss_proposal(runtime, creator, proposal, actor.name)
