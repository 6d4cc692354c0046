"""When a conversation may use hosted models, and what they have cost."""

from datetime import date

from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import alert_creator
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.store.creators import StoredCreator
from stagedoor.store.database import insert
from stagedoor.store.tables import UsageRow


def why_builtin(chat: Chat) -> Phrase | None:
    """Why this conversation must do without the creator's hosted models for now."""
    if all(agent.is_builtin for agent in chat.creator.effective.agents.values()):
        return None
    if not chat.fan.hosted_models_allowed:
        return Phrase("The fan has not agreed to hosted models, so builtin answers.")
    budget = chat.document.budget
    usage = chat.session.get(UsageRow, (chat.creator.pk, _today(chat.tx, chat.creator)))
    cost, tokens = (usage.cost_usd, usage.tokens) if usage else (0, 0)
    used = ((cost, budget.daily_usd), (tokens, budget.daily_tokens))
    if not any(limit is not None and amount >= limit for amount, limit in used):
        return None
    reason = Phrase("Today's model budget is spent, so builtin answers until midnight. Raise the budget to go on.")
    alert_creator(chat.tx, chat.creator.pk, "budget", reason)
    return reason


def record_usage(tx: Transaction, creator: StoredCreator, tokens: int, cost_usd: float) -> None:
    if not tokens and not cost_usd:
        return
    first = insert(tx.session, UsageRow).values(
        creator_pk=creator.pk, day=_today(tx, creator), tokens=tokens, cost_usd=cost_usd
    )
    more = {"tokens": UsageRow.tokens + tokens, "cost_usd": UsageRow.cost_usd + cost_usd}
    tx.session.execute(first.on_conflict_do_update(index_elements=["creator_pk", "day"], set_=more))


def _today(tx: Transaction, creator: StoredCreator) -> date:
    return tx.now.astimezone(creator.zone).date()
