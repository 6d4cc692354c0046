"""Alerts, and the switch that stops all sending."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from stagedoor.domain.fields import Identifier
from stagedoor.operations import alerts, control
from stagedoor.operations.workplace import alerts_for
from stagedoor.web.console.pages import done, redirect, render
from stagedoor.web.console.session import CurrentWorkplace, SignedIn, SignedInAdmin
from stagedoor.web.context import CurrentRuntime

router = APIRouter()


@router.get("/alerts")
async def alerts_page(request: Request, runtime: CurrentRuntime, workplace: CurrentWorkplace) -> Response:
    return render(request, "alerts.html", alerts=await alerts_for(runtime, workplace))


@router.put("/creators/{creator}/alerts/{alert}/seen")
async def mark_seen(
    request: Request,
    runtime: CurrentRuntime,
    actor: SignedIn,
    creator: Identifier,
    alert: Identifier,
    to_inbox: bool = False,
) -> Response:
    await alerts.mark_alert_seen(runtime, creator, alert, actor.name)
    return redirect(request, "/console?show=attention") if to_inbox else done()


@router.put("/stop")
async def stop_sending(runtime: CurrentRuntime, actor: SignedInAdmin) -> Response:
    await control.stop_sending(runtime, actor.name)
    return done()


@router.delete("/stop")
async def resume_sending(request: Request, runtime: CurrentRuntime, actor: SignedInAdmin) -> Response:
    """The banner that asks for this is on every page, live or not, so it is sent back as it now stands."""
    await control.resume_sending(runtime, actor.name)
    return render(request, "stop_banner.html", workplace=replace(request.state.workplace, stopped_by=None))
