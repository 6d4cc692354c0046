"""A conversation with a copy of a creator, on a clock that can be moved. It reaches no fan and sends no alert."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from sqlalchemy import func, select

from stagedoor.channels.base import Incoming
from stagedoor.channels.webchat.channel import WebchatChannel
from stagedoor.domain.agents import Budget
from stagedoor.domain.channel_settings import Channels
from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Alerts, Creator
from stagedoor.domain.errors import NotFound, Refused, StagedoorError
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.budget import record_usage
from stagedoor.jobs.inbox import receive
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sandbox import Sandbox
from stagedoor.jobs.transaction import Transaction
from stagedoor.memory.search import store_knowledge
from stagedoor.operations.creators import get_creator
from stagedoor.operations.drafts import approve_draft, list_drafts
from stagedoor.operations.fans import get_fan
from stagedoor.operations.files import voice_file
from stagedoor.operations.messages import list_messages
from stagedoor.operations.requests import list_jobs
from stagedoor.operations.views import DraftView, FanView, JobView, MessageView
from stagedoor.store.creators import StoredCreator
from stagedoor.store.media import MediaFolder
from stagedoor.store.tables import UsageRow

log = logging.getLogger(__name__)

_FAN = "playground"


@dataclass(frozen=True)
class Scene:
    now: datetime
    fan: FanView | None
    messages: list[MessageView]
    drafts: list[DraftView]
    jobs: list[JobView]
    busy: bool
    problem: Phrase | None


class _BorrowedUploads(MediaFolder):
    """Reads the real creator's files where they are, since a catalogue may hold gigabytes."""

    def __init__(self, root: Path, real: MediaFolder, creator_pk: int) -> None:
        super().__init__(root)
        self._real, self._creator_pk = real, creator_pk

    def upload_path(self, creator_pk: int, name: str) -> Path | None:
        return self._real.upload_path(self._creator_pk, name)


class Playground:
    """One thing happens at a time, in the background, so that its trace can be watched."""

    def __init__(self, real: Runtime, box: Sandbox, creator: StoredCreator) -> None:
        self._real, self._box, self._creator_id = real, box, creator.id
        box.runtime.media = _BorrowedUploads(box.runtime.media.root, real.media, creator.pk)
        box.runtime.channels["webchat"] = WebchatChannel(pretend_checkout=real.settings.public_url)
        self._ids = count(1)
        self._copied: tuple[int, bool] | None = None
        self._charged = (0, 0.0)
        self._work: asyncio.Task[None] | None = None
        self._problem: Phrase | None = None

    @property
    def busy(self) -> bool:
        return self._work is not None and not self._work.done()

    def say(self, text: str) -> None:
        incoming = Incoming(self._creator_id, _FAN, "webchat", f"m{next(self._ids)}", text)
        self._start(lambda: receive(self._box.runtime, incoming))

    def skip(self, span: timedelta) -> None:
        self._start(lambda: self._box.skip(span))

    async def skip_to_follow_up(self) -> None:
        scene = await self.scene()
        if not (scene.fan and scene.fan.follow_ups):
            raise Refused(Phrase("No follow-up is waiting."))
        self.skip(min(follow_up.at for follow_up in scene.fan.follow_ups) - scene.now)

    def approve(self, draft_id: str, by: str) -> None:
        self._start(lambda: approve_draft(self._box.runtime, self._creator_id, _FAN, draft_id, by))

    async def finish(self, seconds: float | None = None) -> None:
        if self._work:
            await asyncio.wait([self._work], timeout=seconds)

    async def scene(self, language: Language = "en") -> Scene:
        # Read first: work that ends during the queries must not leave a half-finished scene marked as final.
        busy, where = self.busy, (self._box.runtime, self._creator_id, _FAN)
        try:
            fan = await get_fan(*where, language)
            messages = await list_messages(*where, language=language)
            drafts, jobs = await list_drafts(*where, language), await list_jobs(*where, limit=20, language=language)
        except NotFound:
            return Scene(self._box.clock.now(), None, [], [], [], busy, self._problem)
        return Scene(self._box.clock.now(), fan, messages, drafts, jobs, busy, self._problem)

    async def voice_note(self, name: str) -> Path:
        chat = await self._box.runtime.read(lambda tx: tx.chat(self._creator_id, _FAN))
        return voice_file(self._box.runtime, chat.fan.pk, name)

    def _start(self, action: Callable[[], Awaitable[object]]) -> None:
        if self.busy:
            raise Refused(Phrase("The assistant is still at work. Wait for its answer."))
        self._problem = None
        self._work = asyncio.create_task(self._run(action))

    async def _run(self, action: Callable[[], Awaitable[object]]) -> None:
        try:
            await self._copy_creator()
            try:
                await action()
                await self._box.settle()
            finally:
                await self._charge()
        except StagedoorError as error:
            self._problem = error.message
        except Exception:
            log.exception("The playground failed")
            self._problem = Phrase("Something went wrong. Try again in a moment.")

    async def _copy_creator(self) -> None:
        """Before each step, so that a setting can be changed and tried in the same conversation."""
        creator = await get_creator(self._real, self._creator_id)
        spent = await self._real.read(lambda tx: _budget_is_spent(tx, creator))
        if self._copied == (creator.version, spent):
            return
        copy = _harmless(creator.document, budget_spent=spent)
        vectors = await self._real.memory.embed_knowledge(copy, creator)

        def save(tx: Transaction) -> None:
            store_knowledge(tx.session, tx.runtime.creators.save(tx.session, creator.id, copy, _FAN, tx.now), vectors)

        await self._box.runtime.write(save)
        self._copied = (creator.version, spent)

    async def _charge(self) -> None:
        sums = select(func.coalesce(func.sum(UsageRow.tokens), 0), func.coalesce(func.sum(UsageRow.cost_usd), 0.0))
        tokens, cost = await self._box.runtime.read(lambda tx: tx.session.execute(sums).one())
        if (tokens, cost) != self._charged:
            more = (tokens - self._charged[0], cost - self._charged[1])
            await self._real.write(lambda tx: record_usage(tx, tx.creator(self._creator_id), *more))
            self._charged = (tokens, cost)


def _budget_is_spent(tx: Transaction, creator: StoredCreator) -> bool:
    usage, budget = (
        tx.session.get(UsageRow, (creator.pk, tx.now.astimezone(creator.zone).date())),
        creator.document.budget,
    )
    used = ((usage.cost_usd if usage else 0, budget.daily_usd), (usage.tokens if usage else 0, budget.daily_tokens))
    return any(limit is not None and amount >= limit for amount, limit in used)


def _harmless(creator: Creator, *, budget_spent: bool) -> Creator:
    """With no way out, no waiting, and no need to approve each reply. Moving the clock must not refill the budget."""
    limit = 0 if budget_spent else None
    changes = {
        "channels": Channels(),
        "alerts": Alerts(),
        "budget": Budget(daily_usd=limit, daily_tokens=limit),
        "mode": "assisted" if creator.mode == "assisted" else "auto",
        "autoreply": creator.autoreply.model_copy(update={"burst_seconds": 0.0, "typing": False}),
    }
    return creator.model_copy(update=changes)
