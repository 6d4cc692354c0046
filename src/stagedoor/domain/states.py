"""What happens next in a conversation, as one pure function of its state and the time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Literal

from stagedoor.domain.conversation import LIFTED_BY_A_PERSON, Flag
from stagedoor.domain.creator import AutoReply
from stagedoor.domain.hours import next_occurrence
from stagedoor.domain.phrase import Phrase

PATIENCE = timedelta(seconds=30)
"""Once the oldest unanswered message is this old, newer ones no longer delay the reply."""
LONG_SUSPENSION = timedelta(days=1)
WINDOW_MARGIN = timedelta(minutes=15)
"""Time to write and send a follow-up before a reply window closes."""

Hold = Literal["stopped", "opt_out", "crisis", "minor", "off", "taken_over", "handed_over", "suspended"]
Takeover = Literal["taken_over", "handed_over"]

HOLD_REASONS: dict[Hold, Phrase] = {
    "stopped": Phrase("All sending is stopped. An admin can turn it back on."),
    "opt_out": Phrase("The fan asked for no more messages. Only they can start again."),
    "crisis": Phrase("The fan may be in crisis. The AI is stopped until a person lifts the flag."),
    "minor": Phrase("The fan may be a minor. The AI is stopped until a person lifts the flag."),
    "off": Phrase("AutoReply is off for this fan or this creator."),
    "taken_over": Phrase("A person has taken the chat over."),
    "handed_over": Phrase("The chat was handed over and waits for a person."),
    "suspended": Phrase("Replies are paused for now."),
}
REFUSES_REQUESTS: frozenset[Hold] = frozenset({"stopped", "opt_out", "crisis", "minor"})


@dataclass(frozen=True)
class FollowUp:
    id: int
    at: datetime
    origin: Literal["suspension", "rule", "operator"]
    named_time: bool = False
    """The fan or an operator chose `at`, so it is never moved."""
    fan_wrote_since: bool = False


@dataclass(frozen=True)
class ConversationState:
    settings: AutoReply
    timezone: tzinfo = UTC
    stopped: bool = False
    flags: frozenset[Flag] = frozenset()
    off: bool = False
    takeover: Takeover | None = None
    takeover_until: datetime | None = None
    """None after a hand-over, until a person has written."""
    paused_until: datetime | None = None
    oldest_waiting: datetime | None = None
    """When the oldest unanswered message arrived."""
    newest_waiting: datetime | None = None
    has_request: bool = False
    """An operator's manual request waits."""
    follow_ups: Sequence[FollowUp] = ()
    follow_ups_unanswered: int = 0
    window_closes: datetime | None = None
    """When the channel stops accepting replies, if it ever does."""


@dataclass(frozen=True)
class Wait:
    until: datetime | None = None


@dataclass(frozen=True)
class Run:
    trigger: Literal["message", "manual", "follow_up"]
    follow_up: FollowUp | None = None


@dataclass(frozen=True)
class EndTakeover:
    pass


@dataclass(frozen=True)
class EndSuspension:
    pass


@dataclass(frozen=True)
class SettleMessages:
    """The unanswered messages will get no AI reply."""

    fate: Literal["flagged", "left"]
    reason: Phrase


@dataclass(frozen=True)
class RefuseRequest:
    reason: Phrase


@dataclass(frozen=True)
class MoveFollowUp:
    follow_up: FollowUp
    to: datetime
    reason: Phrase


@dataclass(frozen=True)
class DropFollowUp:
    follow_up: FollowUp
    reason: Phrase
    needs_attention: bool = False


Chore = EndTakeover | EndSuspension | SettleMessages | RefuseRequest | MoveFollowUp | DropFollowUp
"""A change to the state that needs no model. Apply it, then ask again."""


def hold(state: ConversationState) -> Hold | None:
    """The strongest thing that holds the conversation back."""
    if state.stopped:
        return "stopped"
    for flag in ("opt_out", "crisis", "minor"):
        if flag in state.flags:
            return flag
    if state.off:
        return "off"
    return state.takeover or ("suspended" if state.paused_until else None)


def next_step(state: ConversationState, now: datetime) -> Wait | Run | Chore:
    if state.takeover and state.takeover_until and state.takeover_until <= now:
        return EndTakeover()
    if state.paused_until and (state.paused_until <= now or _a_message_resumes(state, state.paused_until)):
        return EndSuspension()

    held = hold(state)
    if state.has_request:
        return RefuseRequest(HOLD_REASONS[held]) if held and held in REFUSES_REQUESTS else Run("manual")
    if held == "stopped":
        return Wait()

    steps: list[Wait | Run | Chore] = [_for_messages(state, held, now)]
    steps += [_for_follow_up(follow_up, state, held, now) for follow_up in state.follow_ups]
    if chore := next((step for step in steps if not isinstance(step, Wait | Run)), None):
        return chore
    if run := next((step for step in steps if isinstance(step, Run)), None):
        return run
    moments = [state.takeover_until, state.paused_until, *(step.until for step in steps if isinstance(step, Wait))]
    return Wait(min((moment for moment in moments if moment and moment > now), default=None))


def may_supersede(oldest_waiting: datetime | None, now: datetime) -> bool:
    """Whether a new message replaces the job in flight. If it always did, a fan who never stops would get nothing."""
    return oldest_waiting is None or now - oldest_waiting < PATIENCE


def _a_message_resumes(state: ConversationState, paused_until: datetime) -> bool:
    if state.oldest_waiting is None:
        return False
    return state.settings.resume_on_message or paused_until - state.oldest_waiting > LONG_SUSPENSION


def _for_messages(state: ConversationState, held: Hold | None, now: datetime) -> Wait | Run | SettleMessages:
    if state.oldest_waiting is None or state.newest_waiting is None:
        return Wait()
    if held in LIFTED_BY_A_PERSON:
        return SettleMessages("flagged", HOLD_REASONS[held])
    if held in ("opt_out", "off"):
        return SettleMessages("left", HOLD_REASONS[held])
    if held:
        return Wait()
    if state.window_closes and state.window_closes <= now:
        return SettleMessages("flagged", Phrase("The channel's reply window has closed."))
    burst = timedelta(seconds=state.settings.burst_seconds)
    start = min(state.newest_waiting + burst, state.oldest_waiting + max(PATIENCE, burst))
    # With no burst wait, a clock that runs behind another machine's must not delay the job.
    return Run("message") if start <= now or not burst else Wait(start)


def _for_follow_up(
    follow_up: FollowUp, state: ConversationState, held: Hold | None, now: datetime
) -> Wait | Run | MoveFollowUp | DropFollowUp:
    if follow_up.origin != "operator":
        if follow_up.fan_wrote_since and held != "suspended":
            return DropFollowUp(follow_up, Phrase("The fan has written since."))
        if move := _to_meet_the_window(follow_up, state, now):
            return move
    if follow_up.at > now:
        return Wait(follow_up.at)
    if held and held != "suspended":
        return DropFollowUp(follow_up, HOLD_REASONS[held])
    if state.window_closes and state.window_closes <= now:
        return DropFollowUp(follow_up, Phrase("The channel's reply window has closed."), needs_attention=True)
    if follow_up.origin == "operator":
        return Run("follow_up", follow_up)
    return Wait() if held else _for_due_automatic(follow_up, state, now)


def _for_due_automatic(
    follow_up: FollowUp, state: ConversationState, now: datetime
) -> Run | MoveFollowUp | DropFollowUp:
    if state.follow_ups_unanswered >= state.settings.max_follow_ups:
        return DropFollowUp(follow_up, Phrase("The fan has had all the follow-ups allowed without answering."))
    quiet = state.settings.quiet
    if quiet is None or follow_up.named_time or not quiet.contain(now, state.timezone):
        return Run("follow_up", follow_up)
    morning = quiet.first_moment_outside(now, state.timezone)
    if state.window_closes and morning > state.window_closes - WINDOW_MARGIN:
        reason = Phrase("The channel's reply window closes during the fan's quiet hours.")
        return DropFollowUp(follow_up, reason, needs_attention=True)
    return MoveFollowUp(follow_up, morning, Phrase("It fell in the fan's quiet hours."))


def _to_meet_the_window(follow_up: FollowUp, state: ConversationState, now: datetime) -> MoveFollowUp | None:
    """Bring a follow-up forward to the last moment that is inside the reply window and outside quiet hours."""
    if state.window_closes is None or follow_up.named_time:
        return None
    quiet, zone = state.settings.quiet, state.timezone
    latest = state.window_closes - WINDOW_MARGIN
    if (quiet.first_moment_outside(follow_up.at, zone) if quiet else follow_up.at) <= latest:
        return None
    if quiet and quiet.contain(latest, zone):
        latest = next_occurrence(quiet.start, latest - timedelta(days=1), zone) - WINDOW_MARGIN
    if not now < latest < follow_up.at:
        return None
    return MoveFollowUp(follow_up, latest, Phrase("It would have missed the channel's reply window."))
