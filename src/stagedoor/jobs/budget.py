"""When a conversation may use hosted models, and what they have cost."""

from datetime import date

from sqlalchemy import bindparam, select, update

from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import alert_creator
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.store.creators import StoredCreator
from stagedoor.store.database import insert_if_new
from stagedoor.store.tables import UsageRow

_TODAYS = (UsageRow.creator_pk == bindparam("creator"), UsageRow.day == bindparam("today"))
_USED = select(UsageRow.cost_usd, UsageRow.tokens).where(*_TODAYS)
_ADD = (
    update(UsageRow)
    .where(*_TODAYS)
    .values(tokens=UsageRow.tokens + bindparam("more_tokens"), cost_usd=UsageRow.cost_usd + bindparam("more_cost"))
)


def why_builtin(chat: Chat) -> Phrase | None:
    """Why this conversation must do without the creator's hosted models for now."""
    if all(agent.is_builtin for agent in chat.creator.effective.agents.values()):
        return None
    if not chat.fan.hosted_models_allowed:
        return Phrase("The fan has not agreed to hosted models, so builtin answers.")
    budget = chat.document.budget
    today = {"creator": chat.creator.pk, "today": _today(chat.tx, chat.creator)}
    cost, tokens = chat.session.connection().execute(_USED, today).first() or (0, 0)
    used = ((cost, budget.daily_usd), (tokens, budget.daily_tokens))
    if not any(limit is not None and amount >= limit for amount, limit in used):
        return None
    reason = Phrase("Today's model budget is spent, so builtin answers until midnight. Raise the budget to go on.")
    alert_creator(chat.tx, chat.creator.pk, "budget", reason)
    return reason


def record_usage(tx: Transaction, creator: StoredCreator, tokens: int, cost_usd: float) -> None:
    if not tokens and not cost_usd:
        return
    connection, day = tx.session.connection(), _today(tx, creator)
    more = {"creator": creator.pk, "today": day, "more_tokens": tokens, "more_cost": cost_usd}
    if not connection.execute(_ADD, more).rowcount:
        first = {"creator_pk": creator.pk, "day": day, "tokens": 0, "cost_usd": 0}
        connection.execute(insert_if_new(tx.session, UsageRow), first)
        connection.execute(_ADD, more)


def _today(tx: Transaction, creator: StoredCreator) -> date:
    return tx.now.astimezone(creator.zone).date()
