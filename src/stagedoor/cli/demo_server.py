"""Serves the demo: the usual server, on the sample's own data, with the trace and a pretend checkout."""

import asyncio
import logging
import socket
import threading
from dataclasses import replace

from stagedoor.cli.running import own_url, serve_until_stopped
from stagedoor.cli.sample.seeding import seed
from stagedoor.cli.services import services
from stagedoor.cli.terminal import say
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.settings import Settings
from stagedoor.language import speech
from stagedoor.language.matching import closest
from stagedoor.operations.accounts import sign_in_link
from stagedoor.operations.creators import list_creators
from stagedoor.operations.webchat import has_chat_page
from stagedoor.web.app import create_app
from stagedoor.web.chat.pages import chat_path
from stagedoor.web.demo.routes import install_demo


async def serve_demo(listener: socket.socket) -> None:
    url = own_url(listener)
    real = Settings.from_environment(url)
    settings = replace(real, home=real.home / "demo", database_url=None, secret_key=None, public_url=url)
    if not settings.home.exists():
        say(Phrase("First run: playing the sample conversations through the engine…"))
        await seed(settings.home)
    async with services(settings) as runtime:
        app = create_app(runtime)
        install_demo(app)
        await _announce(runtime)
        # The chat works meanwhile, and Ctrl+C does not wait for a download.
        threading.Thread(target=_prepare_voice, daemon=True).start()
        warming = asyncio.create_task(_read_saved_replies(runtime))
        await serve_until_stopped(app, listener)
        warming.cancel()


async def _announce(runtime: Runtime) -> None:
    settings = runtime.settings
    say(Phrase("The Stagedoor demo is ready, with its data in {home}", home=str(settings.home)))
    print()
    for creator in filter(has_chat_page, await list_creators(runtime)):
        say(Phrase("  Chat as a fan:     {url}", url=settings.public_url + chat_path(creator.id)))
    say(Phrase("  Open the console:  {url}", url=await sign_in_link(runtime)))
    print()
    if settings.default_model.is_builtin:
        say(Phrase("With no model, the assistant only repeats saved replies. Set STAGEDOOR_MODEL to plug one in."))
    say(Phrase("Press Ctrl+C to stop."))


def _prepare_voice() -> None:
    # The line below says it, so the log need not.
    thread = threading.current_thread().name
    logging.getLogger("stagedoor.language.speech.loading").addFilter(lambda record: record.threadName != thread)
    if lacking := speech.prepare(("en", "fr")):
        say(Phrase("Where a voice is missing, the demo answers in text. {reason}", reason=lacking[0]))


async def _read_saved_replies(runtime: Runtime) -> None:
    """So that the first reply does not wait for their embeddings."""
    for creator in await list_creators(runtime):
        if replies := creator.document.saved_replies:
            await closest("hello", [reply.when for reply in replies])
