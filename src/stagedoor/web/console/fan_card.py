"""What an operator does on a fan's card."""

from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from stagedoor.domain.fields import Identifier
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.operations import export, facts, fans, sales, telegram
from stagedoor.web.console.inbox import FAN
from stagedoor.web.console.pages import HEADERS, done, redirect, with_toast
from stagedoor.web.console.session import SignedIn, SignedInAdmin
from stagedoor.web.context import CurrentRuntime

router = APIRouter(prefix=FAN)


async def _typed(request: Request, *optional: str) -> dict[str, Any]:
    """The form's fields. An `optional` one that is left empty becomes None."""
    fields = {
        name: str(value).replace("\r\n", "\n") for name, value in (await request.form()).items() if name != "csrf"
    }
    return {name: (value.strip() or None) if name in optional else value for name, value in fields.items()}


@router.patch("")
async def change_fan(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier
) -> Response:
    """Each field has a form of its own, so that saving one never undoes a change to another."""
    values = await _typed(request, "name", "timezone", "language", "mode")
    if "tags" in values:
        values["tags"] = [tag for tag in values["tags"].split(",") if tag.strip()]
    # A page left open must not bring back a fan who was erased meanwhile.
    await fans.get_fan(runtime, creator, fan)
    await fans.change_fan(runtime, creator, fan, parse(fans.FanChange, values), actor.name)
    return with_toast(request, Phrase("Saved."))


@router.post("/facts")
async def add_fact(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier
) -> Response:
    await facts.add_fact(runtime, creator, fan, parse(facts.FactChange, await _typed(request, "on")), actor.name)
    return done()


@router.patch("/facts/{fact}")
async def edit_fact(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, fact: Identifier
) -> Response:
    await facts.edit_fact(runtime, creator, fan, fact, parse(facts.FactChange, await _typed(request, "on")), actor.name)
    return done()


@router.delete("/facts/{fact}")
async def delete_fact(
    runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, fact: Identifier
) -> Response:
    await facts.delete_fact(runtime, creator, fan, fact, actor.name)
    return done()


@router.post("/offers/{offer}/payment")
async def mark_paid(
    runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, offer: Identifier
) -> Response:
    await sales.confirm_payment(runtime, creator, fan, offer, actor.name)
    return done()


@router.post("/offers/{offer}/refund")
async def mark_refunded(
    runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier, offer: Identifier
) -> Response:
    await sales.record_a_refund(runtime, creator, fan, offer, actor.name)
    return done()


@router.post("/offers/{offer}/refund-stars")
async def refund_stars(
    runtime: CurrentRuntime, actor: SignedInAdmin, creator: Identifier, fan: Identifier, offer: Identifier
) -> Response:
    await telegram.refund_stars(runtime, creator, fan, offer, actor.name)
    return done()


@router.post("/export")
async def export_fan(runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier) -> Response:
    headers = HEADERS | {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(fan, safe='')}.json"}
    return JSONResponse(await export.export_fan(runtime, creator, fan, actor.name), headers=headers)


@router.delete("")
async def erase_fan(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, creator: Identifier, fan: Identifier
) -> Response:
    await fans.erase_fan(runtime, creator, fan, actor.name)
    return redirect(request, "/console", Phrase("The fan and all their messages were erased."))
