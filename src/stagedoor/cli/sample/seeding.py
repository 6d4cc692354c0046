"""Fills a new data folder by playing the sample conversations through the engine, on a clock set in the past."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from filelock import FileLock
from pydantic import TypeAdapter
from ruamel.yaml import YAML

from stagedoor.channels.base import Incoming
from stagedoor.channels.webchat.channel import WebchatChannel
from stagedoor.cli.sample import FOLDER, SAMPLE_ID
from stagedoor.domain.clock import SimulatedClock
from stagedoor.domain.conversation import Language, Mode
from stagedoor.domain.errors import SetupError
from stagedoor.domain.fields import Strict
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.inbox import receive
from stagedoor.jobs.records import new_id
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sandbox import Sandbox
from stagedoor.jobs.settings import Settings
from stagedoor.operations import control, drafts, sales
from stagedoor.operations.creators import put_creator
from stagedoor.operations.fans import FanChange, change_fan
from stagedoor.operations.files import upload_file
from stagedoor.operations.readers import read_document
from stagedoor.operations.webchat import CHANNEL
from stagedoor.safety import screen

_BY = "sample"
_BETWEEN_STEPS = timedelta(minutes=2)


class _Step(Strict):
    fan: str | None = None
    team: str | None = None
    pay: bool = False
    approve: bool | list[str] = False


class _Visit(Strict):
    days_ago: int = 0
    at: time | None = None
    minutes_ago: int = 0
    steps: list[_Step]

    def start(self, now: datetime, zone: ZoneInfo) -> datetime:
        if self.at is None:
            return now - timedelta(minutes=self.minutes_ago)
        return datetime.combine(now.astimezone(zone).date() - timedelta(days=self.days_ago), self.at, zone)


class _Fan(Strict):
    id: str
    name: str
    language: Language
    timezone: str
    mode: Mode | None = None
    visits: list[_Visit]


async def seed(home: Path) -> None:
    """`home` appears only once it is whole, so a run that is interrupted leaves the next one a clean start."""
    unfinished = home.with_suffix(".unfinished")
    try:
        home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        place = {"path": str(home), "cause": error.strerror or ""}
        raise SetupError(
            Phrase("The data folder {path} cannot be made: {cause}. Set STAGEDOOR_HOME.", **place)
        ) from None
    screen.load()
    with FileLock(home.with_suffix(".lock")):
        if not home.exists():  # noqa: ASYNC240
            shutil.rmtree(unfinished, ignore_errors=True)
            await _play(Settings(unfinished), datetime.now(UTC))
            unfinished.rename(home)


async def _play(settings: Settings, now: datetime) -> None:
    script = sorted(_script(now), key=lambda entry: entry[0])
    box = Sandbox(settings, SimulatedClock(script[0][0]))
    box.runtime.channels[CHANNEL] = WebchatChannel(pretend_checkout="/")
    try:
        await put_creator(box.runtime, SAMPLE_ID, read_document((FOLDER / "creator.yaml").read_bytes()), _BY)
        for file in sorted((FOLDER / "media").iterdir()):
            await upload_file(box.runtime, SAMPLE_ID, file.name, file.read_bytes(), _BY)
        for moment, fan, step in script:
            await box.skip(moment - box.clock.now())
            await _act(box.runtime, fan, step)
        await box.skip(now - box.clock.now())
    finally:
        await box.close()


def _script(now: datetime) -> Iterator[tuple[datetime, _Fan, _Step]]:
    for fan in TypeAdapter(list[_Fan]).validate_python(YAML(typ="safe").load(FOLDER / "conversations.yaml")):
        for visit in fan.visits:
            start = visit.start(now, ZoneInfo(fan.timezone))
            yield from ((start + index * _BETWEEN_STEPS, fan, step) for index, step in enumerate(visit.steps))


async def _act(runtime: Runtime, fan: _Fan, step: _Step) -> None:
    if step.fan:
        # With no consent, even a follow-up that falls due later stays off the user's paid model.
        message = Incoming(SAMPLE_ID, fan.id, CHANNEL, new_id(), step.fan, needs_consent=True)
        await receive(runtime, replace(message, name=fan.name, language=fan.language, timezone=fan.timezone))
        if fan.mode:
            await change_fan(runtime, SAMPLE_ID, fan.id, FanChange(mode=fan.mode), _BY)
    if step.team:
        await control.write_to_fan(runtime, SAMPLE_ID, fan.id, step.team, _BY)
    if step.pay:
        for offer in await sales.list_offers(runtime, SAMPLE_ID, fan.id):
            if offer.status == "offered":
                await sales.confirm_payment(runtime, SAMPLE_ID, fan.id, offer.id, _BY, f"pretend-{offer.id}")
    if step.approve:
        edited = None if step.approve is True else step.approve
        for draft in await drafts.list_drafts(runtime, SAMPLE_ID, fan.id):
            await drafts.approve_draft(runtime, SAMPLE_ID, fan.id, draft.id, _BY, edited)
