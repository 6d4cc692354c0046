"""What the one process that holds a bot does for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

from sqlalchemy.exc import OperationalError

from stagedoor.channels.base import SendPostponed, SendRefused
from stagedoor.channels.telegram.faults import FAULTS, BadToken
from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import StagedoorError
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.translations import translate
from stagedoor.operations.telegram.bot import Bot, locked_row, open_bot
from stagedoor.operations.telegram.cards import show_drafts
from stagedoor.operations.telegram.commands import MENU
from stagedoor.operations.telegram.news import send_digest_if_due
from stagedoor.operations.telegram.polling import Poller
from stagedoor.operations.telegram.stars import reconcile, statement_topic
from stagedoor.operations.telegram.state import report
from stagedoor.operations.telegram.updates import forget_old_updates
from stagedoor.operations.telegram.webhook import set_webhook
from stagedoor.store.creators import StoredCreator

log = logging.getLogger(__name__)

BACKOFF_SECONDS = 1.0
WEBHOOK_CHECK_SECONDS = 300.0
_LONGEST_BACKOFF_SECONDS = 60
_FAILURES_BEFORE_ALERT = 5
_MENUS: dict[Language | None, Language] = {None: "en", "fr": "fr"}


async def serve_bot(runtime: Runtime, creator: StoredCreator) -> None:
    """Until it is cancelled."""
    chores: list[tuple[Callable[[Bot], Awaitable[None]], float, list[str]]] = [
        (show_drafts, 5, ["drafts"]),
        (send_digest_if_due, 60, ["creators"]),
        (reconcile, 600, [statement_topic(creator.pk)]),
        (forget_old_updates, 3_600, []),
    ]
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_Listener(runtime, creator.id).run())
        for chore, seconds, topics in chores:
            tasks.create_task(_repeat(runtime, creator.id, chore, seconds, topics))


class _Listener:
    """Keeps updates coming, and says why when they do not."""

    def __init__(self, runtime: Runtime, creator_id: str) -> None:
        self._runtime, self._creator_id = runtime, creator_id
        self._failures = 0

    async def run(self) -> None:
        async with aclosing(Poller()) as poller:
            while True:
                try:
                    await self._listen(poller)
                except FAULTS as fault:
                    await self._failed(fault)
                except Exception as error:
                    log.exception("A Telegram bot failed in an unforeseen way")
                    await self._failed(
                        StagedoorError(Phrase("The channel failed ({cause}).", cause=type(error).__name__))
                    )

    async def _listen(self, poller: Poller) -> None:
        bot = await open_bot(self._runtime, self._creator_id)
        username = await bot.client.username()
        polls = bot.settings.updates == "polling"
        await (bot.client.use_polling() if polls else set_webhook(bot))
        await self._introduce(bot, username)
        while True:
            if polls:
                await poller.poll(bot)
            elif cause := await bot.client.webhook_error():
                raise SendPostponed(Phrase("Telegram cannot reach the webhook: {cause}", cause=cause))
            if self._failures:
                self._failures = 0
                await report(self._runtime, self._creator_id, None)
            await asyncio.sleep(0 if polls else WEBHOOK_CHECK_SECONDS)

    async def _introduce(self, bot: Bot, username: str) -> None:
        def run(tx: Transaction) -> bool:
            row = locked_row(tx, self._creator_id)
            first, row.username = row.username is None, username
            row.problem = row.problem if self._failures else None
            tx.topics.add(f"creator:{row.creator_pk}")
            return first

        if await self._runtime.write(run):
            with suppress(*FAULTS):  # The commands work without their menu.
                for code, language in _MENUS.items():
                    await bot.client.list_commands({name: translate(MENU[name], language) for name in MENU}, code)

    async def _failed(self, fault: StagedoorError) -> None:
        self._failures += 1
        lasting = isinstance(fault, BadToken | SendRefused) or self._failures >= _FAILURES_BEFORE_ALERT
        with suppress(OperationalError):
            await report(self._runtime, self._creator_id, fault.message, alert=lasting)
        backoff = min(BACKOFF_SECONDS * 2 ** min(self._failures - 1, 10), _LONGEST_BACKOFF_SECONDS)
        await asyncio.sleep(max(backoff, _asked_wait(fault)))


async def _repeat(
    runtime: Runtime, creator_id: str, chore: Callable[[Bot], Awaitable[None]], seconds: float, topics: list[str]
) -> None:
    with runtime.changes.watch(*topics) as watch:
        while True:
            try:
                await chore(await open_bot(runtime, creator_id))
            except FAULTS as fault:
                log.info("Telegram put off %s: %s", chore.__name__, type(fault).__name__)
                await asyncio.sleep(_asked_wait(fault) or BACKOFF_SECONDS * 30)
                if isinstance(fault, SendPostponed):
                    continue
            except Exception:
                log.exception("%s failed", chore.__name__)
                await asyncio.sleep(BACKOFF_SECONDS)
            await watch.wait(seconds)


def _asked_wait(fault: StagedoorError) -> float:
    return (fault.retry_after or 0) if isinstance(fault, SendPostponed) else 0
