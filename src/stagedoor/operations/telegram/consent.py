"""Telegram's terms let a chat reach a hosted model only with the fan's agreement."""

from sqlalchemy import select

from stagedoor.channels.telegram.buttons import Question
from stagedoor.domain.conversation import STOPPING_FLAGS
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.control import active_jobs, supersede
from stagedoor.jobs.outgoing import queue_text
from stagedoor.jobs.records import add_note, new_id, reopen
from stagedoor.jobs.transaction import Chat
from stagedoor.language.translations import translate
from stagedoor.store.tables import JobRow
from stagedoor.store.tables.conversations import Purpose
from stagedoor.store.tables.telegram import TelegramConsentRow

_QUESTION = Phrase(
    "This chat is answered by an AI assistant. It can write better replies if your messages, past ones included,"
    " are sent to a company that hosts AI models. Do you agree? If not, you get prepared replies, or an answer from"
    " the team. You can change your mind at any time with /agree or /withdraw. More in /privacy."
)


def queue_phrase(chat: Chat, phrase: Phrase, purpose: Purpose = "notice", question: Question | None = None) -> None:
    """Through the outbox, like every notice. Nothing is said where AutoReply is off."""
    if chat.mode != "off":
        last = queue_text(chat, purpose, "notice", translate(phrase, chat.language))[-1]
        last.id = new_id(question) if question else last.id


def consent_of(chat: Chat) -> TelegramConsentRow:
    """A fan starts without, even one who was first imported or made through the API."""
    consent = chat.session.get(TelegramConsentRow, chat.fan.pk)
    if consent is None:
        consent = TelegramConsentRow(fan_pk=chat.fan.pk)
        chat.session.add(consent)
        chat.fan.hosted_models_allowed = False
    return consent


def ask_consent_once(chat: Chat) -> None:
    """Only when the answer matters, and never in the middle of a crisis or of a talk with a person."""
    if all(agent.is_builtin for agent in chat.creator.effective.agents.values()):
        return
    consent = consent_of(chat)
    if consent.asked_at or chat.mode == "off" or chat.flags & STOPPING_FLAGS or chat.fan.takeover:
        return
    consent.asked_at = chat.now
    queue_phrase(chat, _QUESTION, question="consent")


def agree(chat: Chat) -> None:
    consent = consent_of(chat)
    if chat.fan.hosted_models_allowed:
        return
    consent.asked_at, consent.agreed_at, consent.refused_at = consent.asked_at or chat.now, chat.now, None
    chat.fan.hosted_models_allowed = True
    add_note(chat, Phrase("The fan agreed to hosted models."))
    queue_phrase(chat, Phrase("Thank you. Write /withdraw if you change your mind."))
    _answer_what_builtin_could_not(chat)


def withdraw(chat: Chat) -> None:
    consent = consent_of(chat)
    if consent.refused_at:
        return
    consent.asked_at, consent.refused_at = consent.asked_at or chat.now, chat.now
    reason = Phrase("The fan does not agree to hosted models.")
    if chat.fan.hosted_models_allowed:
        for job in active_jobs(chat):
            if job.status == "running":
                supersede(chat, job, reason)
    chat.fan.hosted_models_allowed = False
    add_note(chat, reason)
    queue_phrase(chat, Phrase("Understood: your messages will not go to a hosted model. Write /agree to change that."))


def _answer_what_builtin_could_not(chat: Chat) -> None:
    last = chat.session.scalar(select(JobRow).where(JobRow.fan_pk == chat.fan.pk).order_by(JobRow.pk.desc()).limit(1))
    if last and last.outcome == "no_answer" and chat.fan.attention == last.reason:
        chat.fan.attention = None
        reopen(chat, last.pk)
