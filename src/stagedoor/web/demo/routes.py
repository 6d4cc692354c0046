"""The demo's routes. They sit under the chat's own path, so each visitor reaches their own conversation only."""

from typing import Annotated

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles

from stagedoor.channels.webchat.channel import WebchatChannel
from stagedoor.domain.errors import NotFound
from stagedoor.domain.fields import Identifier
from stagedoor.jobs.sales import format_money
from stagedoor.operations.requests import list_jobs
from stagedoor.operations.sales import confirm_payment, list_offers
from stagedoor.operations.views import JobView
from stagedoor.operations.webchat import CHANNEL, Visitor
from stagedoor.web.chat.live import Scene, live_response
from stagedoor.web.chat.pages import chat_path, missing_page, page, render
from stagedoor.web.chat.visitors import CurrentVisitor
from stagedoor.web.context import CurrentRuntime

_JOBS_SHOWN = 10

router = APIRouter(prefix="/chat/{creator}", include_in_schema=False)

OfferId = Annotated[Identifier, Query()]


def install_demo(app: FastAPI) -> None:
    """`stagedoor serve` never calls this."""
    app.state.runtime.channels[CHANNEL] = WebchatChannel(pretend_checkout="/chat/{creator}/checkout")
    app.state.chat_template = "demo.html"
    app.include_router(router)
    app.mount("/demo-assets", StaticFiles(packages=[("stagedoor.web.demo", "static")]))


@router.get("/trace")
async def trace(request: Request, runtime: CurrentRuntime, visitor: CurrentVisitor) -> Response:
    async def look(visitor: Visitor) -> Scene:
        try:
            jobs = await list_jobs(runtime, visitor.creator.id, visitor.fan_id, _JOBS_SHOWN, language=visitor.language)
        except NotFound:
            jobs = []
        return Scene({job.id: job for job in jobs})

    def draw(visitor: Visitor, job: JobView) -> str:
        return render("job.html", visitor.language, visitor.creator, job=job)

    return live_response(request, runtime, visitor, look, draw)


@router.get("/checkout")
async def checkout(runtime: CurrentRuntime, visitor: CurrentVisitor, offer: OfferId) -> Response:
    try:
        offers = await list_offers(runtime, visitor.creator.id, visitor.fan_id)
    except NotFound:
        offers = []
    found = next((candidate for candidate in offers if candidate.id == offer), None)
    if found is None or found.price is None:
        return missing_page(visitor.language)
    price = format_money(found.price, found.currency, visitor.language)
    return page(render("checkout.html", visitor.language, visitor.creator, offer=found, price=price))


@router.post("/checkout")
async def pretend_to_pay(runtime: CurrentRuntime, visitor: CurrentVisitor, offer: OfferId) -> Response:
    await confirm_payment(runtime, visitor.creator.id, visitor.fan_id, offer, "demo", f"pretend-{offer}")
    return RedirectResponse(f"{chat_path(visitor.creator.id)}?lang={visitor.language}", 303)
