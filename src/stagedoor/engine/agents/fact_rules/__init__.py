"""The `builtin` form of the facts agent: rules for French and English that would rather miss a fact than invent one.

`statements` keeps the clauses that a fan asserts; `person`, `places` and `events` each read one subject in them.
"""

from zoneinfo import ZoneInfo

from stagedoor.domain.conversation import Message
from stagedoor.engine.agents.fact_findings import Finding
from stagedoor.engine.agents.fact_rules import events, person, places
from stagedoor.engine.agents.fact_rules.statements import statements

__all__ = ["find_facts"]

_RULES = (*person.RULES, *places.RULES, *events.RULES)


def find_facts(message: Message, zone: ZoneInfo) -> list[Finding]:
    """What a fan's message says of them, sensitive or not. `zone` settles which day "tomorrow" is."""
    return [finding for statement in statements(message, zone) for rule in _RULES for finding in rule(statement)]
