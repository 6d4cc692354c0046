"""A conversation in the terminal, with one pretend fan, in a sandbox."""

import re
import signal
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from rich.console import Console
from rich.text import Text

from stagedoor.channels.base import Incoming
from stagedoor.channels.webchat.channel import WebchatChannel
from stagedoor.cli.chat_creator import FoundCreator, copy_creator
from stagedoor.cli.chat_transcript import Transcript, plain
from stagedoor.cli.terminal import worded
from stagedoor.domain.clock import SimulatedClock
from stagedoor.domain.errors import NotFound, Refused, StagedoorError, TooLarge
from stagedoor.domain.hours import local_stamp
from stagedoor.domain.limits import MAX_MESSAGE_CHARACTERS
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.inbox import receive
from stagedoor.jobs.records import new_id
from stagedoor.jobs.sandbox import Sandbox, sandbox
from stagedoor.jobs.settings import Settings
from stagedoor.operations.fans import erase_fan
from stagedoor.operations.sales import confirm_payment, list_offers
from stagedoor.operations.webchat import CHANNEL
from stagedoor.safety import screen

_CREATOR, _FAN = "creator", "terminal"
_SPAN = re.compile(r"(\d{1,4}(?:[.,]\d+)?) ?(m|min|h|d|j)")
_MINUTES = {"m": 1, "min": 1, "h": 60, "d": 1_440, "j": 1_440}
_TIME_TO_TYPE = timedelta(seconds=10)
_HELP = Phrase("/skip 8h moves the clock, /buy pretends to pay for an offer, /reset starts again, /quit leaves.")


async def talk(settings: Settings, found: FoundCreator) -> None:
    console = Console(highlight=False)
    screen.load()
    async with sandbox(settings, SimulatedClock(datetime.now(UTC))) as box:
        box.runtime.channels[CHANNEL] = WebchatChannel(pretend_checkout="/")
        await copy_creator(found, box.runtime, _CREATOR)
        _welcome(console, settings, found)
        transcript = Transcript(console, box.runtime, _CREATOR, _FAN)
        while (line := _read_line(console)) and line not in ("/quit", "/exit"):
            try:
                with console.status(""):
                    remark = await _obey(box, found, line)
            except StagedoorError as error:
                remark = error.message
            if remark:
                console.print(plain(worded(remark), "yellow"))
            await transcript.catch_up()


def _welcome(console: Console, settings: Settings, found: FoundCreator) -> None:
    name = found.document.name
    console.print(
        plain(
            worded(Phrase("Write to {name} as a fan would. No fan is reached, and nothing is stored.", name=name)),
            "bold",
        )
    )
    console.print(plain(worded(_HELP), "dim"))
    if all(agent.is_builtin for agent in found.document.with_default_model(settings.default_model).agents.values()):
        builtin = Phrase("With no model, the assistant only repeats saved replies. Set STAGEDOOR_MODEL to plug one in.")
        console.print(plain(worded(builtin), "dim"))
    if missing := sorted({item.file for item in found.document.catalogue if item.file} - found.files.keys()):
        lacking = Phrase(
            "These files were not found, so their items are not offered: {names}", names=", ".join(missing)
        )
        console.print(plain(worded(lacking), "yellow"))


def _read_line(console: Console) -> str | None:
    """None at the end of the input. It blocks the loop, where nothing runs between two turns."""
    with suppress(ImportError):
        import readline  # noqa: F401  # Gives `input` its history and editing keys.
    # The loop's own handler would only cancel a task, and leave `input` waiting.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        console.print()
        line = ""
        while not line:
            line = input("> " if sys.stdin.isatty() else "").strip()
    except (EOFError, KeyboardInterrupt):
        return None
    finally:
        signal.signal(signal.SIGINT, handler)
    if not sys.stdin.isatty():
        console.print(Text("> ") + plain(line, "bold"))
    return line


async def _obey(box: Sandbox, found: FoundCreator, line: str) -> Phrase | None:
    """Any other line that starts with a slash is the fan's own command, such as /cap."""
    command, _, argument = line.partition(" ")
    match command:
        case "/help":
            return _HELP
        case "/skip":
            await box.skip(_span(argument))
            zone = ZoneInfo(found.document.timezone)
            return Phrase("It is now {time}.", time=local_stamp(box.clock.now(), zone))
        case "/buy":
            await _buy(box)
        case "/reset":
            with suppress(NotFound):
                await erase_fan(box.runtime, _CREATOR, _FAN, "chat")
            return Phrase("You are a new fan again.")
        case _ if len(line) > MAX_MESSAGE_CHARACTERS:
            limit = MAX_MESSAGE_CHARACTERS
            raise TooLarge(Phrase("This message is too long. Keep it to {limit} characters.", limit=limit))
        case _:
            await receive(box.runtime, Incoming(_CREATOR, _FAN, CHANNEL, new_id(), line))
    await box.skip(timedelta(seconds=found.document.autoreply.burst_seconds) + _TIME_TO_TYPE)
    return None


def _span(text: str) -> timedelta:
    if found := _SPAN.fullmatch(text.strip().lower()):
        return timedelta(minutes=float(found[1].replace(",", ".")) * _MINUTES[found[2]])
    raise Refused(Phrase("Say how far, as in /skip 30m, /skip 8h or /skip 2d."))


async def _buy(box: Sandbox) -> None:
    with suppress(NotFound):
        if offers := [offer for offer in await list_offers(box.runtime, _CREATOR, _FAN) if offer.status == "offered"]:
            await confirm_payment(box.runtime, _CREATOR, _FAN, max(offers, key=lambda o: o.offered_at).id, "chat")
            return
    raise Refused(Phrase("Nothing is on offer yet. Ask for something that the catalogue sells."))
