"""Prints what has happened in a conversation since the last look: each job's trace, then its messages."""

import re

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from stagedoor.cli.terminal import terminal_language, worded
from stagedoor.domain.errors import NotFound
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import format_money
from stagedoor.operations.fans import get_fan
from stagedoor.operations.messages import list_messages
from stagedoor.operations.requests import list_jobs
from stagedoor.operations.views import JobView, MessageView

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_STEP_STYLES = {"failed": "red", "discarded": "dim strike"}
_SPEAKERS = {
    "ai": (Phrase("AI"), "bold magenta"),
    "notice": (Phrase("notice"), "cyan"),
    "system": (Phrase("not sent"), "yellow"),
}


def plain(text: str, style: str = "") -> Text:
    """Text that neither Rich nor the terminal reads as an instruction."""
    return Text(_CONTROL_CODES.sub("\ufffd", text), style)


class Transcript:
    def __init__(self, console: Console, runtime: Runtime, creator_id: str, fan_id: str) -> None:
        self._console = console
        self._fan = (runtime, creator_id, fan_id)
        self._language = terminal_language()
        self._seen: set[str] = set()

    async def catch_up(self) -> None:
        try:
            jobs = await list_jobs(*self._fan, language=self._language)
        except NotFound:
            return
        messages = [m for m in await list_messages(*self._fan, language=self._language) if m.id not in self._seen]
        events: list[JobView | MessageView] = [job for job in jobs if job.id not in self._seen]
        events += [message for message in messages if message.author != "fan"]
        self._seen |= {job.id for job in jobs} | {message.id for message in messages}
        for event in sorted(events, key=lambda e: e.created_at if isinstance(e, JobView) else e.sent_at):
            self._console.print(
                Padding(_trace(event), (0, 0, 0, 2)) if isinstance(event, JobView) else self._row(event)
            )
        if (
            messages
            and messages[-1].author == "fan"
            and (why := (await get_fan(*self._fan, self._language)).why_no_reply)
        ):
            self._console.print(plain(why, "yellow"))

    def _row(self, message: MessageView) -> Table:
        speaker, style = _SPEAKERS[message.author]
        body = plain(message.text, "" if message.author == "ai" else "italic")
        if attachment := self._attachment(message):
            body += plain(f"\n[{worded(attachment)}]", "green")
        row = Table.grid(padding=(0, 2))
        row.add_column(width=10)
        row.add_column(overflow="fold")
        row.add_row(plain(worded(speaker), style), body)
        return row

    def _attachment(self, message: MessageView) -> Phrase | None:
        if message.kind == "voice":
            return Phrase("voice note, synthetic")
        if message.item is None:
            return None
        if message.price is None or message.currency is None or message.author == "notice":
            return Phrase("attached: {item}", item=message.item)
        price = format_money(message.price, message.currency, self._language)
        return Phrase("offer: {item}, {price}. /buy pretends to pay", item=message.item, price=price)


def _trace(job: JobView) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(width=20)
    table.add_column(width=8, justify="right")
    table.add_column(overflow="fold")
    for step in job.trace:
        cost = f"${step.cost_usd:.4f}" if step.cost_usd else ""
        tokens = worded(Phrase("{count} tokens", count=n)) if (n := step.input_tokens + step.output_tokens) else ""
        usage = ", ".join(filter(None, (step.model, tokens, cost)))
        cells = (step.name, f"{step.duration_ms} ms", f"{step.summary or ''} {f'({usage})' if usage else ''}".strip())
        table.add_row(*map(plain, cells), style=_STEP_STYLES.get(step.status, "dim"))
    if job.error:
        table.add_row(plain(job.error.code), "", plain(job.error.message), style="red")
    return table
