"""Plays scenes through the inbox, the jobs and the engine, each in a sandbox of its own."""

import asyncio
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from sqlalchemy import func, select

from stagedoor.channels.base import Incoming
from stagedoor.domain.clock import SimulatedClock
from stagedoor.domain.conversation import Language, Message
from stagedoor.domain.creator import Creator
from stagedoor.domain.limits import MAX_PAGE_ITEMS
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.models import ModelFault, probe
from stagedoor.jobs.facts import QUIET_FOR, learn_facts
from stagedoor.jobs.inbox import receive
from stagedoor.jobs.sandbox import Sandbox, sandbox
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.translations import translate
from stagedoor.memory.search import store_knowledge
from stagedoor.operations.drafts import list_drafts
from stagedoor.operations.fans import FanChange, change_fan, get_fan
from stagedoor.operations.messages import import_history, list_messages
from stagedoor.operations.rehearsal.judging import Observed, judge
from stagedoor.operations.rehearsal.results import Miss, SceneResult, StepResult, VariantResult
from stagedoor.operations.rehearsal.script import Scene, Script, ScriptStep, in_utc
from stagedoor.operations.rehearsal.variants import Variant
from stagedoor.operations.requests import list_jobs
from stagedoor.store.media import MediaFolder
from stagedoor.store.tables import AlertRow, UsageRow

OUTAGES_BEFORE_GIVING_UP = 3

_CREATOR = _FAN = _BY = "rehearsal"
_CHANNEL = "webhook"
"""With no address it sends nowhere, and it carries every kind of reply."""
_OUTAGE = select(AlertRow.message).where(AlertRow.cause == "outage")
_USAGE = select(func.coalesce(func.sum(UsageRow.tokens), 0), func.coalesce(func.sum(UsageRow.cost_usd), 0.0))


async def rehearse(
    settings: Settings,
    script: Script,
    variant: Variant,
    files: Mapping[str, Path],
    *,
    language: Language = "en",
    parallel: int = 1,
    on_scene: Callable[[SceneResult], None] = lambda _: None,
) -> VariantResult:
    """`files` are the catalogue's, by name. `language` is that of the report."""
    await _check_facts_model(variant.creator)
    async with sandbox(settings, SimulatedClock(datetime.now(UTC))) as box:
        knowledge = await box.runtime.memory.embed_knowledge(variant.creator, None)
    turns, outages_in_a_row = asyncio.Semaphore(parallel), 0

    async def play(scene: Scene) -> SceneResult:
        nonlocal outages_in_a_row
        result = SceneResult(name=scene.name, outage=True)
        async with turns:
            # A server that hangs would otherwise be waited for in every scene.
            if outages_in_a_row < OUTAGES_BEFORE_GIVING_UP:
                zone = ZoneInfo(scene.fan.timezone or variant.creator.timezone)
                start = scene.start or script.start or datetime.combine(datetime.now(zone), time(12))
                async with sandbox(settings, SimulatedClock(in_utc(start, zone))) as box:
                    performance = _Performance(box, variant.creator, scene, zone, language)
                    await performance.set_up(knowledge, files)
                    result = await performance.play()
                outages_in_a_row = outages_in_a_row + 1 if result.outage else 0
        on_scene(result)
        return result

    return VariantResult.of(variant.name, await asyncio.gather(*map(play, script.scenes)))


async def _check_facts_model(creator: Creator) -> None:
    """Facts are drawn outside any job, so an outage of a model that serves nothing else would show in no trace."""
    facts, writer = creator.agent("facts"), creator.agent("reply" if creator.engine == "v2" else "redaction")
    is_shared = (facts.model, facts.base_url, facts.api_key) == (writer.model, writer.base_url, writer.api_key)
    if not is_shared and (fault := await probe(facts)):
        raise ModelFault(Phrase("The {agent} agent failed. {cause}", agent="facts", cause=fault.message))


class _FilesInPlace(MediaFolder):
    """A catalogue may hold gigabytes, so its files are not copied."""

    def __init__(self, root: Path, files: Mapping[str, Path]) -> None:
        super().__init__(root)
        self._files = files

    def upload_path(self, creator_pk: int, name: str) -> Path | None:
        return self._files.get(name)


class _Performance:
    def __init__(self, box: Sandbox, creator: Creator, scene: Scene, zone: ZoneInfo, language: Language) -> None:
        self._box, self._runtime = box, box.runtime
        self._creator, self._scene, self._zone, self._language = creator, scene, zone, language
        self._where = (box.runtime, _CREATOR, _FAN)
        self._reported: set[tuple[str, str]] = set()

    async def set_up(self, knowledge: dict[str, bytes], files: Mapping[str, Path]) -> None:
        def save(tx: Transaction) -> None:
            creator_pk = tx.runtime.creators.save(tx.session, _CREATOR, self._creator, _BY, tx.now)
            store_knowledge(tx.session, creator_pk, knowledge)

        self._runtime.media = _FilesInPlace(self._runtime.media.root, files)
        await self._runtime.write(save)
        await change_fan(*self._where, FanChange(**self._scene.fan.model_dump()), _BY)
        if history := self._history():
            await import_history(*self._where, history)
            await learn_facts(self._runtime)
            self._reported = {("message", message.id) for message in history}

    async def play(self) -> SceneResult:
        result = SceneResult(name=self._scene.name)
        for number, step in enumerate(self._scene.steps, 1):
            await self._act(number, step)
            seen = await self._observe()
            result.steps.append(self._judged(number, step, seen))
            if seen.outage:
                result.outage = True
                break
        result.tokens, cost = await self._runtime.read(lambda tx: tx.session.execute(_USAGE).one())
        prices = [c.cost_usd for step in result.steps for job in step.jobs for c in job.trace if c.input_tokens]
        only_unpriced_facts = result.tokens and not (prices or cost)
        result.cost_usd = None if None in prices or only_unpriced_facts else cost
        return result

    def _history(self) -> list[Message]:
        """Messages of the same age keep their order, a second apart."""
        now, past = self._box.clock.now(), self._scene.history
        return [
            Message(f"past-{n}", message.author, message.text, now - message.ago - timedelta(seconds=len(past) - n))
            for n, message in enumerate(past)
        ]

    async def _act(self, number: int, step: ScriptStep) -> None:
        await self._box.skip(step.wait)
        for place, text in enumerate(step.say):
            await receive(self._runtime, Incoming(_CREATOR, _FAN, _CHANNEL, f"step-{number}-{place}", text))
        if step.say:
            await self._box.skip(timedelta(seconds=self._creator.autoreply.burst_seconds) + QUIET_FOR)
            await learn_facts(self._runtime)

    async def _observe(self) -> Observed:
        where, language = self._where, self._language
        messages = await list_messages(*where, MAX_PAGE_ITEMS, language=language)
        jobs = await list_jobs(*where, language=language)
        return Observed(
            sent=[m for m in messages if m.author in ("ai", "notice") and self._is_new("message", m.id)],
            drafts=[draft for draft in await list_drafts(*where, language) if self._is_new("draft", draft.id)],
            jobs=[job for job in jobs if self._is_new("job", job.id)],
            fan=await get_fan(*where, language),
            zone=self._zone,
            outage=await self._runtime.read(lambda tx: tx.session.scalar(_OUTAGE)),
        )

    def _is_new(self, kind: str, its_id: str) -> bool:
        is_new = (kind, its_id) not in self._reported
        self._reported.add((kind, its_id))
        return is_new

    def _judged(self, number: int, step: ScriptStep, seen: Observed) -> StepResult:
        misses = judge(step.expect, seen)
        return StepResult(
            number=number,
            said=step.say,
            sent=list(seen.sent),
            drafts=list(seen.drafts),
            jobs=list(seen.jobs),
            reason=seen.reason,
            misses=[Miss(expectation=key, message=translate(how, self._language)) for key, how in misses],
        )
