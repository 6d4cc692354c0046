"""Reading alerts, and saying that they have been seen."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import select

from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import NotFound
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.alerts import notify
from stagedoor.jobs.attention import mark_alerts_seen
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.translations import translate
from stagedoor.operations.creators import get_creator
from stagedoor.operations.lookups import key_of
from stagedoor.store.tables import AlertRow, FanRow
from stagedoor.store.tables.creators import AlertCause


class AlertView(BaseModel):
    id: str
    cause: AlertCause
    message: str
    fan: str | None
    raised_at: datetime
    seen_at: datetime | None


async def list_alerts(
    runtime: Runtime, creator_id: str, limit: int = 100, language: Language = "en"
) -> list[AlertView]:
    def run(tx: Transaction) -> list[AlertView]:
        query = select(AlertRow, FanRow.id).outerjoin(FanRow).where(AlertRow.creator_pk == tx.creator(creator_id).pk)
        return [
            AlertView(
                id=str(alert.pk),
                cause=alert.cause,
                message=translate(alert.message, language),
                fan=fan_id,
                raised_at=alert.raised_at,
                seen_at=alert.seen_at,
            )
            for alert, fan_id in tx.session.execute(query.order_by(AlertRow.pk.desc()).limit(limit)).all()[::-1]
        ]

    return await runtime.read(run)


async def mark_alert_seen(runtime: Runtime, creator_id: str, alert_id: str, by: str) -> None:
    def run(tx: Transaction) -> None:
        creator, alert = tx.creator(creator_id), tx.session.get(AlertRow, key_of(alert_id) or 0)
        if alert is None or alert.creator_pk != creator.pk:
            raise NotFound(Phrase("There is no such alert."))
        alert.seen_at, alert.send_at = alert.seen_at or tx.now, None
        tx.audit(by, "see_alert", creator_id, alert.cause)
        tx.topics.add(f"creator:{creator.pk}")

    await runtime.write(run)


async def mark_conversation_seen(runtime: Runtime, creator_id: str, fan_id: str) -> None:
    """A person has opened the conversation, so its alerts stop repeating."""
    await runtime.write(lambda tx: mark_alerts_seen(tx.chat(creator_id, fan_id)))


async def send_test_alert(runtime: Runtime, creator_id: str) -> bool:
    """False if there is no alert URL, or none could be reached."""
    creator = await get_creator(runtime, creator_id)
    text = translate(Phrase("This is a test. Alerts reach you here."), creator.document.language)
    return bool(creator.document.alerts.urls) and await notify(creator, text)
