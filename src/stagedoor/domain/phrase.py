"""Sentences for people, kept untranslated until the reader's language is known."""

from collections.abc import Callable, Mapping
from typing import Any, Self


class Phrase:
    """An English template with its values.

    The template is the key of the French catalogue, so it must be a literal. Values are never read as templates.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: "str | int | float | Phrase") -> None:
        self.template = template
        self.values = values

    @classmethod
    def verbatim(cls, text: str) -> Self:
        """Wrap words that are not ours to translate, such as a model's reason."""
        return cls("{text}", text=text)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        values = {name: cls.from_json(v) if isinstance(v, Mapping) else v for name, v in stored["values"].items()}
        return cls(stored["template"], **values)

    def to_json(self) -> dict[str, Any]:
        values = {name: v.to_json() if isinstance(v, Phrase) else v for name, v in self.values.items()}
        return {"template": self.template, "values": values}

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {name: v.render(translate) if isinstance(v, Phrase) else v for name, v in self.values.items()}
        return translate(self.template).format_map(values)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Phrase({self.render()!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)
