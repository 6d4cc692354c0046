"""What each of the screen's flags does. None of it is a setting."""

from collections.abc import Set
from datetime import timedelta
from typing import Literal

from stagedoor.domain.conversation import LIFTED_BY_A_PERSON, STOPPING_FLAGS, Flag
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import HOLD_REASONS
from stagedoor.jobs.attention import alert_about_fan, ask_attention
from stagedoor.jobs.control import active_jobs, hand_over, lower_flag, stop_everything, supersede
from stagedoor.jobs.erasure import flags_before_erasure
from stagedoor.jobs.outgoing import cancel_parts, forget_noticed, is_time_for, queue_notice, unsent_parts
from stagedoor.jobs.records import add_note, settle
from stagedoor.jobs.transaction import Chat
from stagedoor.safety.notices import NoticeKind
from stagedoor.safety.screen import Screening, asks_to_start_again
from stagedoor.store.tables import MessageRow

_REPEAT_GAP = timedelta(minutes=30)


def act_on_screening(chat: Chat, message: MessageRow, screening: Screening | None) -> None:
    flags = screening.flags if screening else frozenset()
    if "opt_out" in chat.flags and "opt_out" not in flags and asks_to_start_again(message.text):
        _start_again(chat, message)
    already_stopped = chat.flags & LIFTED_BY_A_PERSON
    raise_flags(chat, flags)
    if already_stopped and not (flags & LIFTED_BY_A_PERSON) - already_stopped:
        _say_unread(chat, in_crisis_again="crisis" in flags)
    only_asks_if_bot = screening and "bot_question" in flags and not screening.has_more
    if only_asks_if_bot and message.fate == "waiting" and _may_speak(chat):
        settle([message], "answered")


def raise_flags(chat: Chat, flags: Set[Flag]) -> None:
    if not flags:
        return
    new = flags - chat.flags
    chat.fan.flags = chat.fan.flags | dict.fromkeys(flags, chat.now.isoformat())
    if "opt_out" in new:
        _opt_out(chat)
    if "minor" in flags:
        _stop_for_a_person(chat, "minor", is_new="minor" in new)
    if "crisis" in flags:
        _stop_for_a_person(chat, "crisis", is_new="crisis" in new)
    if "bot_question" in flags:
        _say_who_answers(chat)
    if "wants_human" in flags:
        _call_a_person(chat, is_new="wants_human" in new)
    if "hardship" in new:
        _stop_offers(chat)


def restore_flags(chat: Chat) -> None:
    """Call once a fan's message is stored. Erasing oneself and writing again must not lift a flag."""
    raise_flags(chat, flags_before_erasure(chat))


def resume_handover(chat: Chat) -> None:
    """Call once a stopping flag is lifted: a fan who asked for a person, before it or under it, still waits for one."""
    if chat.fan.takeover == "handed_over":
        hand_over(chat, Phrase("A conversation waits for a person."))
    elif "wants_human" in chat.flags and not chat.fan.takeover:
        raise_flags(chat, {"wants_human"})


def _may_speak(chat: Chat) -> bool:
    return chat.mode != "off" and "opt_out" not in chat.flags


def _say(chat: Chat, kind: NoticeKind, not_within: timedelta | None = None) -> None:
    if _may_speak(chat):
        queue_notice(chat, kind, not_within=not_within)


def _say_who_answers(chat: Chat) -> None:
    if chat.fan.takeover != "taken_over":
        _say(chat, "bot_question")
        return
    _say(chat, "bot_question_taken_over")
    # The fan now expects a person, so the AI must introduce itself again before it next writes.
    forget_noticed(chat, "ai:")


def _call_a_person(chat: Chat, *, is_new: bool) -> None:
    reason = Phrase("The fan asked for a person.")
    if not chat.flags & STOPPING_FLAGS:
        if is_new or chat.fan.takeover != "handed_over":
            _say(chat, "wants_human")
        hand_over(chat, reason)
    elif is_new and not chat.flags & LIFTED_BY_A_PERSON:
        # Nobody may write to a fan who opted out, but the team may know another way to reach them.
        ask_attention(chat, reason)


def _opt_out(chat: Chat) -> None:
    add_note(chat, HOLD_REASONS["opt_out"])
    stop_everything(chat, HOLD_REASONS["opt_out"])
    cancel_parts(chat, ("notice", "person"))
    if chat.mode != "off":
        queue_notice(chat, "opt_out", "farewell")


def _start_again(chat: Chat, message: MessageRow) -> None:
    lower_flag(chat, "opt_out")
    add_note(chat, Phrase("The fan asked to start again."))
    if chat.flags & LIFTED_BY_A_PERSON:
        return
    if _may_speak(chat):
        settle([message], "answered")
    if "wants_human" in chat.flags and chat.fan.takeover != "taken_over":
        _call_a_person(chat, is_new=True)
    else:
        _say(chat, "started_again")


def _stop_for_a_person(chat: Chat, flag: Literal["crisis", "minor"], *, is_new: bool) -> None:
    reason = HOLD_REASONS["crisis" if "crisis" in chat.flags else "minor"]
    chat.fan.attention = reason
    alert_about_fan(chat, flag, HOLD_REASONS[flag])
    if not is_new:
        return
    add_note(chat, HOLD_REASONS[flag])
    stop_everything(chat, reason)
    if flag == "crisis":
        queue_notice(chat, "crisis", "crisis")
    else:
        _say(chat, "minor")


def _say_unread(chat: Chat, *, in_crisis_again: bool) -> None:
    a_person_is_here = chat.fan.takeover == "taken_over"
    if "crisis" in chat.flags and not a_person_is_here and is_time_for(chat, "crisis_alert", _REPEAT_GAP):
        # Whoever saw the last alert has left, and the fan is still writing.
        alert_about_fan(chat, "crisis", HOLD_REASONS["crisis"])
    if _may_speak(chat) and not a_person_is_here:
        _say(chat, "crisis_unread" if "crisis" in chat.flags else "minor_unread", _REPEAT_GAP)
    elif in_crisis_again:
        queue_notice(chat, "crisis", "crisis", not_within=_REPEAT_GAP)


def _stop_offers(chat: Chat) -> None:
    reason = Phrase("The fan mentioned money trouble, so there are no offers for 30 days.")
    add_note(chat, reason)
    if any(part.kind == "paid" and part.purpose == "reply" for part in unsent_parts(chat)):
        cancel_parts(chat, ("reply",))
    for job in active_jobs(chat):
        if job.status == "running":
            supersede(chat, job, reason)
