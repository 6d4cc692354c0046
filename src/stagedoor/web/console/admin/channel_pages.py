"""The state of each channel, linking the creator's own Telegram, and the test of alerts."""

from fastapi import APIRouter, Request, Response

from stagedoor.domain.phrase import Phrase
from stagedoor.operations import telegram
from stagedoor.operations.alerts import send_test_alert
from stagedoor.web.console.admin.menu import SETTINGS, PathCreator, address, guard, settings_page
from stagedoor.web.console.admin.sections.connections import CHANNELS, TELEGRAM, WEBCHAT, WEBHOOK
from stagedoor.web.console.pages import redirect, render
from stagedoor.web.console.session import ConsoleLanguage, SignedIn
from stagedoor.web.context import CurrentRuntime

router = APIRouter(prefix=SETTINGS, dependencies=guard(CHANNELS))


@router.get("/channels")
async def channels_page(
    request: Request, runtime: CurrentRuntime, stored: PathCreator, language: ConsoleLanguage
) -> Response:
    status = await telegram.status(runtime, stored.id, language)
    return settings_page(request, "channels", stored, CHANNELS, screens=(WEBCHAT, TELEGRAM, WEBHOOK), telegram=status)


@router.get("/channels/telegram/status")
async def telegram_status(
    request: Request, runtime: CurrentRuntime, stored: PathCreator, language: ConsoleLanguage
) -> Response:
    status = await telegram.status(runtime, stored.id, language)
    return render(request, "admin/telegram_status.html", status=status, here=address(stored.id, TELEGRAM))


@router.post("/channels/telegram/test")
async def test_telegram(request: Request, runtime: CurrentRuntime, stored: PathCreator) -> Response:
    problem = await telegram.check_bot(runtime, stored.id)
    if stored.document.channels.telegram is None:
        problem = Phrase("Paste the token that BotFather gave you.")
    return render(request, "admin/verdict.html", problem=problem, passed=Phrase("Telegram knows this bot."))


@router.post("/channels/telegram/link")
async def link_telegram(request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
    return render(request, "admin/telegram_link.html", url=await telegram.link_url(runtime, stored.id, actor.name))


@router.post("/channels/telegram/unlink")
async def unlink_telegram(request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
    await telegram.unlink(runtime, stored.id, actor.name)
    return redirect(request, address(stored.id, TELEGRAM), Phrase("Disconnected."))


@router.post("/alerts/test")
async def test_alerts(request: Request, runtime: CurrentRuntime, stored: PathCreator) -> Response:
    failed = Phrase("The test reached nobody. Check the addresses, save, and try again.")
    problem = None if await send_test_alert(runtime, stored.id) else failed
    return render(request, "admin/verdict.html", problem=problem, passed=Phrase("The test alert was sent."))
