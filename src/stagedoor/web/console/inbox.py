"""The inbox, and a conversation opened in it."""

from dataclasses import replace
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from stagedoor.domain.fields import Identifier, Text
from stagedoor.domain.problems import parse
from stagedoor.operations import alerts, conversation, files
from stagedoor.operations.inbox import Filter, InboxQuery, read_inbox
from stagedoor.web.access import require_creator
from stagedoor.web.console.pages import from_htmx, redirect, render
from stagedoor.web.console.session import ConsoleLanguage, CurrentWorkplace
from stagedoor.web.console.templating import path_to
from stagedoor.web.context import CurrentRuntime
from stagedoor.web.media import file_response

router = APIRouter()

FAN = "/creators/{creator}/fans/{fan}"


class Selection(BaseModel):
    """What the list shows. It travels in the address, from one conversation to the next."""

    show: Filter = "all"
    q: Annotated[Text, Field(max_length=100)] = ""
    creator: str = ""
    everything: bool = False
    page: int = Field(1, ge=1, le=1_000_000)

    def link(self, **changes: object) -> str:
        return "?" + urlencode(self.model_copy(update=changes).model_dump(exclude_defaults=True))


async def _listing(request: Request, runtime: CurrentRuntime, workplace: CurrentWorkplace) -> dict[str, Any]:
    selection = parse(Selection, dict(request.query_params))
    require_creator(workplace.actor, selection.creator or None)
    creators = [creator for creator in workplace.creators if selection.creator in ("", creator.id)]
    query = InboxQuery(selection.show, selection.q.strip(), selection.everything, selection.page)
    return {"selection": selection, "inbox": await read_inbox(runtime, creators, query)}


Listing = Annotated[dict[str, Any], Depends(_listing)]


@router.get("")
async def inbox_page(request: Request, workplace: CurrentWorkplace, listing: Listing) -> Response:
    if workplace.actor.is_admin and not workplace.creators:
        return redirect(request, "/console/setup")
    return render(request, "inbox/page.html", chat=None, **listing)


@router.get(FAN)
async def conversation_page(
    request: Request,
    runtime: CurrentRuntime,
    workplace: CurrentWorkplace,
    language: ConsoleLanguage,
    listing: Listing,
    creator: Identifier,
    fan: Identifier,
    job: str = "",
) -> Response:
    chat = await conversation.read_conversation(runtime, creator, fan, language, job)
    # A page that refreshes itself may have nobody in front of it, and must not silence an alert.
    if chat.unseen_alerts and not from_htmx(request):
        await alerts.mark_conversation_seen(runtime, creator, fan)
        request.state.workplace = replace(workplace, unseen_alerts=max(workplace.unseen_alerts - chat.unseen_alerts, 0))
    here = path_to("creators", creator, "fans", fan)
    return render(request, "conversation/page.html", chat=chat, history=chat.history, here=here, **listing)


@router.get(FAN + "/history")
async def older_messages(
    request: Request,
    runtime: CurrentRuntime,
    language: ConsoleLanguage,
    creator: Identifier,
    fan: Identifier,
    before: Identifier,
) -> Response:
    history = await conversation.read_history(runtime, creator, fan, language, before)
    return render(request, "conversation/history.html", history=history, here=path_to("creators", creator, "fans", fan))


@router.get("/creators/{creator}/previews/{name}")
async def preview_of_an_item(runtime: CurrentRuntime, creator: Identifier, name: Identifier) -> Response:
    return file_response(await files.uploaded_file(runtime, creator, name), name)
