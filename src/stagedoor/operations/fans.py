"""A fan's card."""

from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select

from stagedoor.domain import states
from stagedoor.domain.conversation import Language, Mode
from stagedoor.domain.fields import Name, Strict, Text, Zone
from stagedoor.domain.hours import local_stamp
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import clear_attention
from stagedoor.jobs.control import pending_drafts, stop_everything
from stagedoor.jobs.erasure import erase
from stagedoor.jobs.fan_commands import lower_cap
from stagedoor.jobs.outgoing import unsent_parts
from stagedoor.jobs.progress import Situation, pending_follow_ups, situation
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import account_of
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.operations.views import FanSummary, FanView, FollowUpView, said
from stagedoor.store.messages import latest_without_notices
from stagedoor.store.tables import FanRow


class FanChange(Strict):
    """Only the keys that are given change."""

    name: Name | None = None
    auto_reply: bool = True
    timezone: Zone | None = None
    language: Language | None = None
    mode: Mode | None = None
    """Replaces the creator's mode for this fan."""
    tags: list[Name] = Field(default_factory=list, max_length=100)
    notes: Annotated[Text, Field(max_length=10_000)] = ""


async def get_fan(runtime: Runtime, creator_id: str, fan_id: str, language: Language = "en") -> FanView:
    return await runtime.read(lambda tx: fan_view(tx.chat(creator_id, fan_id), language))


async def list_fans(runtime: Runtime, creator_id: str, limit: int, before: str | None = None) -> list[FanSummary]:
    def run(tx: Transaction) -> list[FanSummary]:
        query = select(FanRow).where(FanRow.creator_pk == tx.creator(creator_id).pk)
        if before is not None:
            query = query.where(FanRow.pk < tx.chat(creator_id, before).fan.pk)
        return [
            FanSummary(
                id=fan.id,
                name=fan.name,
                channel=fan.channel,
                needs_attention=fan.attention is not None,
                flags=sorted(fan.flags_at(tx.now)),
                last_message_at=fan.last_message_at,
            )
            for fan in tx.session.scalars(query.order_by(FanRow.pk.desc()).limit(limit)).all()[::-1]
        ]

    return await runtime.read(run)


async def change_fan(runtime: Runtime, creator_id: str, fan_id: str, change: FanChange, by: str) -> None:
    """Creates the fan if need be."""

    def run(tx: Transaction) -> None:
        chat = tx.chat_or_new(creator_id, fan_id)
        values: dict[str, Any] = change.model_dump(exclude_unset=True)
        for name, value in values.items():
            setattr(chat.fan, name, list(dict.fromkeys(value)) if name == "tags" else value)
        if values.get("auto_reply") is False or values.get("mode") == "off":
            stop_everything(chat, states.HOLD_REASONS["off"])
        chat.audit(by, "change_fan", ", ".join(values))

    await runtime.write(run)


async def dismiss_attention(runtime: Runtime, creator_id: str, fan_id: str, by: str) -> None:
    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        clear_attention(chat)
        chat.audit(by, "dismiss_attention")

    await runtime.write(run)


async def lower_own_cap(runtime: Runtime, creator_id: str, fan_id: str, amount: float) -> bool:
    """At the fan's request. False if `amount` is above the cap in force."""
    return await runtime.write(lambda tx: lower_cap(tx.chat(creator_id, fan_id), amount))


async def erase_fan(runtime: Runtime, creator_id: str, fan_id: str, by: str) -> None:
    await erase(runtime, creator_id, fan_id, by=by)


def fan_view(chat: Chat, language: Language) -> FanView:
    fan, current, account = chat.fan, situation(chat), account_of(chat)
    contact_time = chat.tx.runtime.habits.contact_time(chat.session, chat.creator, fan, chat.now)
    return FanView(
        **{name: getattr(fan, name) for name in (*FanChange.model_fields, "id", "channel", "plan", "paused_until")},
        needs_attention=fan.attention is not None,
        attention_reason=said(fan.attention, language),
        flags=sorted(chat.flags),
        held_by=states.hold(current.state),
        why_no_reply=said(_why_no_reply(chat, current), language),
        taken_over_by=fan.takeover_by,
        contact_time=contact_time.strftime("%H:%M") if contact_time else None,
        follow_ups=[FollowUpView.of(row) for row in pending_follow_ups(chat)],
        spent_this_month=account.spent_this_month,
        monthly_cap=account.cap,
        currency=account.currency,
    )


def _why_no_reply(chat: Chat, current: Situation) -> Phrase | None:
    """In one sentence. None when nothing is held back and the fan's last message has had its answer."""
    held = states.hold(current.state)
    if held == "suspended" and chat.fan.paused_until:
        return Phrase("Replies are paused until {time}.", time=local_stamp(chat.fan.paused_until, chat.zone))
    if held:
        return states.HOLD_REASONS[held]
    if current.running_pk or current.request_pk or current.state.oldest_waiting:
        return Phrase("A reply is being prepared.")
    if pending_drafts(chat):
        return Phrase("A draft waits for approval.")
    if error := next((part.error for part in unsent_parts(chat) if part.error), None):
        return Phrase("A message is waiting to be sent again. {reason}", reason=error)
    latest = [m for m in latest_without_notices(chat.session, chat.fan.pk, 10) if m.author != "system"]
    return latest[-1].reason if latest else None
