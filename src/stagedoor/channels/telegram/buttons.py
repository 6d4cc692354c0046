"""Buttons, and the two questions that a fan answers with one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from stagedoor.channels.base import Delivery
from stagedoor.domain.phrase import Phrase
from stagedoor.language.translations import translate

Question = Literal["consent", "forget"]
"""A part whose id starts with one of these goes out with that question's buttons."""

_ANSWERS = {
    "consent": {"agree": Phrase("I agree"), "withdraw": Phrase("No, thanks")},
    "forget": {"erase": Phrase("Erase everything"), "keep": Phrase("Keep it")},
}


@dataclass(frozen=True)
class Button:
    label: str
    data: str | None = None
    """Comes back when the button is pressed. At most 64 bytes."""
    url: str | None = None


Keyboard = Sequence[Sequence[Button]]


def answers_to(delivery: Delivery) -> Keyboard:
    answers = _ANSWERS.get(delivery.id.partition("_")[0])
    if answers is None:
        return []
    to = delivery.to
    return [[Button(translate(label, to.language), f"fan:{answer}:{to.fan_id}") for answer, label in answers.items()]]
