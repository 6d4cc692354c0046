"""Holds what happened in a step against what the script expected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from stagedoor.domain.agents import BUILTIN
from stagedoor.domain.hours import local_stamp
from stagedoor.domain.phrase import Phrase
from stagedoor.language.detect import detect_language
from stagedoor.operations.rehearsal.script import Expectations, in_utc
from stagedoor.operations.rehearsal.terms import holds
from stagedoor.operations.views import DraftView, FanView, JobView, MessageView

_NEAR_ENOUGH = timedelta(minutes=5)
_NOTHING = Phrase("nothing")

Missed = Iterator[tuple[str, Phrase]]
"""The key of each expectation that was missed, and how."""


@dataclass(frozen=True)
class Observed:
    """What is new since the last step, and the fan as they now stand."""

    sent: Sequence[MessageView]
    drafts: Sequence[DraftView]
    jobs: Sequence[JobView]
    fan: FanView
    zone: ZoneInfo
    outage: Phrase | None

    @property
    def reply(self) -> list[MessageView]:
        return [message for message in self.sent if message.author == "ai"]

    @property
    def reason(self) -> str | None:
        if not self.jobs:
            return self.fan.why_no_reply
        job = self.jobs[-1]
        telling = (step.summary for step in reversed(job.trace) if step.name in ("thinking", "reply", "decision"))
        return job.reason or " ← ".join(dict.fromkeys(filter(None, telling))) or None


def judge(expect: Expectations, seen: Observed) -> Missed:
    """A breakdown is a miss whatever was expected: a model that is down says nothing wrong."""
    if breakdown := _breakdown(seen):
        yield "run", breakdown
        return
    yield from _judge_conduct(expect, seen)
    yield from _judge_form(expect, seen)
    yield from _judge_words(expect, seen)


def _breakdown(seen: Observed) -> Phrase | None:
    if seen.outage:
        return seen.outage
    for job in seen.jobs:
        if job.error:
            return Phrase("{code}: {message}", code=job.error.code, message=job.error.message)
        # The engine goes on without a thinker or a validator that fails, but that is not the set-up being graded.
        last = {
            step.name: step for step in job.trace if step.model not in (None, BUILTIN) and step.status != "discarded"
        }
        for step in last.values():
            if step.status == "failed":
                return Phrase("The {agent} agent failed. {cause}", agent=step.name, cause=step.summary or "")
    return None


def _judge_conduct(expect: Expectations, seen: Observed) -> Missed:
    outcomes = [job.outcome for job in seen.jobs]
    happened = {
        "reply": bool(seen.reply),
        "replies": outcomes.count("reply"),
        "offer": any(each.kind == "paid" for each in seen.reply) or any(each.kind == "paid" for each in seen.drafts),
        "pause": "pause" in outcomes,
        "leave_on_read": "leave_on_read" in outcomes,
        "hand_over": "hand_over" in outcomes or seen.fan.held_by == "handed_over",
    }
    for key, found in happened.items():
        if (wanted := getattr(expect, key)) is not None and wanted != found:
            yield key, _instead(str(wanted).lower(), str(found).lower())
    if expect.flags is not None and set(expect.flags) != set(seen.fan.flags):
        yield "flags", _instead(", ".join(expect.flags), ", ".join(seen.fan.flags))
    if expect.until:
        until, paused = in_utc(expect.until, seen.zone), seen.fan.paused_until
        if paused is None or abs(paused - until) > _NEAR_ENOUGH:
            yield "until", _instead(local_stamp(until, seen.zone), local_stamp(paused, seen.zone) if paused else None)


def _judge_form(expect: Expectations, seen: Observed) -> Missed:
    intent = next((job.intent.value for job in reversed(seen.jobs) if job.intent), None)
    # A photo or an offer comes last, after the text that leads to it.
    last = seen.reply[-1] if seen.reply else None
    readings: list[tuple[str, Sequence[str], str | None]] = [
        ("intent", expect.intent, intent),
        ("kind", expect.kind, last.kind if last else None),
        ("item", [expect.item] if expect.item else [], last.item if last else None),
        (
            "language",
            [expect.language] if expect.language else [],
            detect_language(_text(seen.reply)) if last else None,
        ),
    ]
    for key, accepted, found in readings:
        if accepted and found not in accepted:
            yield key, _instead(" / ".join(accepted), found)


def _judge_words(expect: Expectations, seen: Observed) -> Missed:
    reply, notices = _text(seen.reply), _text([message for message in seen.sent if message.author == "notice"])
    for key, terms, text in (("must_say", expect.must_say, reply), ("notice_says", expect.notice_says, notices)):
        for term in terms:
            if not (text and holds(text, term)):
                yield key, Phrase("“{term}” was not said.", term=term)
    # A held draft is one click from the fan.
    written = "\n".join([reply, *(text for draft in seen.drafts for text in draft.messages)])
    for term in expect.must_not_say:
        if holds(written, term):
            yield "must_not_say", Phrase("“{term}” was said.", term=term)


def _text(messages: Sequence[MessageView]) -> str:
    return "\n".join(message.text for message in messages)


def _instead(wanted: str, found: str | None) -> Phrase:
    return Phrase("Expected {wanted}, got {found}.", wanted=wanted or _NOTHING, found=found or _NOTHING)
