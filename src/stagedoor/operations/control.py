"""People in charge: taking over, writing, lifting flags, and the switch that stops all sending."""

from sqlalchemy import delete, update

from stagedoor.domain.conversation import FLAG_LABELS, LIFTED_BY_A_PERSON, Flag
from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import HOLD_REASONS
from stagedoor.jobs import control
from stagedoor.jobs.attention import clear_attention, mark_alerts_seen
from stagedoor.jobs.outgoing import queue_text, withdraw_notices
from stagedoor.jobs.progress import situation
from stagedoor.jobs.records import add_note
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.screening import resume_handover
from stagedoor.jobs.transaction import RECHECK_AFTER, STOP_SWITCH, Chat, Transaction
from stagedoor.store.database import insert
from stagedoor.store.tables import FanRow, SettingRow


async def take_over(runtime: Runtime, creator_id: str, fan_id: str, by: str, *, force: bool = False) -> None:
    """`force` takes the chat from a colleague who holds it."""

    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        if not force:
            refuse_if_a_colleague_holds(chat, by)
        control.take_over(chat, by)
        mark_alerts_seen(chat)
        chat.audit(by, "take_over")

    await runtime.write(run)


async def hand_back(runtime: Runtime, creator_id: str, fan_id: str, by: str) -> None:
    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        if chat.fan.takeover:
            _hand_back(chat, by)
            chat.audit(by, "hand_back")

    await runtime.write(run)


async def write_to_fan(runtime: Runtime, creator_id: str, fan_id: str, text: str, by: str) -> None:
    """Send `text` as from the team. This takes the chat over."""

    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        if chat.stopped or "opt_out" in chat.flags:
            raise Refused(HOLD_REASONS["stopped" if chat.stopped else "opt_out"])
        refuse_if_the_window_is_closed(chat)
        refuse_if_a_colleague_holds(chat, by)
        control.person_wrote(chat, by)
        queue_text(chat, "person", "operator", text, written_by=by)
        chat.audit(by, "write")

    await runtime.write(run)


async def lift_flag(runtime: Runtime, creator_id: str, fan_id: str, flag: Flag, by: str) -> None:
    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        if flag not in chat.flags:
            return
        if flag == "opt_out":
            raise Refused(HOLD_REASONS["opt_out"])
        control.lower_flag(chat, flag)
        add_note(chat, Phrase("{name} lifted the flag “{flag}”.", name=by, flag=FLAG_LABELS[flag]))
        if flag == "minor":
            withdraw_notices(chat, "minor", "minor_unread")
            mark_alerts_seen(chat, flag)
        elif flag == "crisis":
            withdraw_notices(chat, "crisis_unread")
            mark_alerts_seen(chat, flag)
        if flag == "wants_human" and chat.fan.takeover == "handed_over":
            _hand_back(chat, by)
        elif flag in LIFTED_BY_A_PERSON and not chat.flags & LIFTED_BY_A_PERSON:
            clear_attention(chat)
            resume_handover(chat)
        chat.audit(by, "lift_flag", flag)

    await runtime.write(run)


async def is_stopped(runtime: Runtime) -> bool:
    return await runtime.read(lambda tx: tx.session.get(SettingRow, STOP_SWITCH) is not None)


async def stop_sending(runtime: Runtime, by: str) -> None:
    """Messages are still stored and screened, and alerts still go out."""

    def run(tx: Transaction) -> None:
        tx.session.execute(insert(tx.session, SettingRow).values(name=STOP_SWITCH, value=by).on_conflict_do_nothing())
        tx.audit(by, "stop_sending")
        tx.topics.add("creators")

    await runtime.write(run)


async def resume_sending(runtime: Runtime, by: str) -> None:
    def run(tx: Transaction) -> None:
        tx.session.execute(delete(SettingRow).where(SettingRow.name == STOP_SWITCH))
        # Whatever the switch held has been looking again at each recheck, so its timer is that close.
        for timer in (FanRow.reply_at, FanRow.send_at):
            tx.session.execute(update(FanRow).where(timer <= tx.now + RECHECK_AFTER).values({timer: tx.now}))
        tx.audit(by, "resume_sending")
        tx.topics.add("creators")

    await runtime.write(run)


def refuse_if_the_window_is_closed(chat: Chat) -> None:
    if (closes := situation(chat).state.window_closes) and closes <= chat.now:
        raise Refused(Phrase("The channel's reply window has closed."))


def refuse_if_a_colleague_holds(chat: Chat, by: str) -> None:
    fan = chat.fan
    holding = fan.takeover == "taken_over" and fan.takeover_until and fan.takeover_until > chat.now
    if holding and fan.takeover_by and fan.takeover_by != by:
        raise Refused(Phrase("{name} is answering this fan. Take the chat over first.", name=fan.takeover_by))


def _hand_back(chat: Chat, by: str) -> None:
    control.end_takeover(chat, Phrase("{name} handed the chat back to the AI.", name=by))
    if not chat.flags & LIFTED_BY_A_PERSON:
        clear_attention(chat)
