"""Matching the creator's rules against a conversation, and the brief that results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from stagedoor.domain.conversation import Intent
from stagedoor.domain.decision import HandOver, IntentReading, PlannedFollowUp
from stagedoor.domain.hours import Hours
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.strategy import Conditions, StrategyRule
from stagedoor.engine.catalogue import Shelf, shelf_for
from stagedoor.engine.turn import Turn
from stagedoor.engine.words import fold, mentions
from stagedoor.language.matching import closest

_TEXTS_COMPARED = 10


@dataclass(frozen=True)
class Brief:
    """What the agents are asked to do. Equal briefs give equal prompts, which is what speculation relies on."""

    asked: Intent
    kind: Intent
    """What the reply is to be. It differs from `asked` when a rule reroutes."""
    rules: Sequence[StrategyRule]
    shelf: Shelf
    intent: IntentReading = field(compare=False)


async def draw_up_brief(turn: Turn, reading: IntentReading) -> Brief:
    """Has no effect, so it can be given a mere guess."""
    rules = await _matching_rules(turn, reading.value)
    reroute = next((rule.reroute for rule in rules if rule.reroute), reading.value)
    rerouted = reroute != reading.value and reading.origin != "forced"
    intent = replace(reading, value=reroute, origin="rerouted") if rerouted else reading
    return Brief(reading.value, intent.value, rules, shelf_for(turn, intent.value, reading.value), intent)


def adopt_brief(turn: Turn, brief: Brief) -> HandOver | None:
    """Make the rules' actions part of the decision."""
    trigger, rules = turn.snapshot.request.trigger, brief.rules
    turn.intent = brief.intent
    turn.tags = list(dict.fromkeys(tag for rule in rules for tag in rule.tag if tag not in turn.snapshot.fan.tags))
    # A follow-up that scheduled another would never end.
    if trigger != "follow_up":
        turn.follow_ups = [
            PlannedFollowUp(turn.now() + timedelta(minutes=wish.after_minutes), wish.instruction, wish.thinking)
            for rule in rules
            if (wish := rule.follow_up)
        ]
    names = [rule.name for rule in rules]
    turn.trace.note("strategy", _summary(brief), rules=names, intent=brief.kind, origin=brief.intent.origin)
    if trigger != "manual" and (rule := next((rule for rule in rules if rule.hand_over), None)):
        return HandOver(Phrase("The rule “{name}” hands this chat to a person.", name=rule.name))
    return None


def _summary(brief: Brief) -> Phrase:
    names = ", ".join(rule.name for rule in brief.rules)
    if brief.kind != brief.asked:
        return Phrase("Rules: {names}. Rerouted from {old} to {new}.", names=names, old=brief.asked, new=brief.kind)
    return Phrase("Rules: {names}.", names=names) if names else Phrase("No rule matches.")


async def _matching_rules(turn: Turn, intent: Intent) -> list[StrategyRule]:
    said = fold("\n".join(turn.fan_texts))
    rules = [rule for rule in turn.creator.strategy if _holds(rule.when, turn, intent, said)]
    topical = [place for place, rule in enumerate(rules) if rule.when.about]
    on_topic: set[int] = set()
    for text in turn.fan_texts[-_TEXTS_COMPARED:] if topical else ():
        matches = await closest(text, [rules[place].when.about for place in topical])
        on_topic.update(topical[match.index] for match in matches if match.close)
    return [rule for place, rule in enumerate(rules) if not rule.when.about or place in on_topic]


def _holds(when: Conditions, turn: Turn, intent: Intent, said: str) -> bool:
    """Every condition but `about`, which needs the embedding model."""
    fan = turn.snapshot.fan
    return (
        when.intent in (None, intent)
        and when.language in (None, fan.language)
        and _within(fan.message_count, when.min_messages, when.max_messages)
        and _within(fan.spent, when.min_spent, when.max_spent)
        and set(map(fold, when.tags)) <= set(map(fold, fan.tags))
        and (not when.hours or Hours.parse(when.hours).contain(turn.now(), fan.timezone))
        and (not when.mentions or any(mentions(said, word) for word in when.mentions))
    )


def _within(value: float, least: float | None, most: float | None) -> bool:
    return (least is None or value >= least) and (most is None or value <= most)
