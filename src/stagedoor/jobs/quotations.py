"""Takes expired messages out of the traces of later jobs, whose prompts and searches quoted them."""

import json
import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select, update

from stagedoor.engine.prompts.quoting import quoted
from stagedoor.jobs.transaction import Chat
from stagedoor.store.tables import JobRow

_START = 40
"""A quotation is known by this many characters, since a long one is cut in the middle."""
_OPENING = re.compile(rf'"(?=((?:[^"\\]|\\.){{1,{_START}}}))')


def remove_from_traces(chat: Chat, texts: Sequence[str]) -> None:
    """A step that quotes one of these loses its input and output, and keeps its summary and its cost."""
    if not texts:
        return
    forms = (form for text in texts for form in (quoted(text), _as_json(text)))
    openings = {found[1] for found in map(_OPENING.match, forms) if found}
    # A search or a built-in agent records the message bare, on lines of its own.
    first_lines = {text.strip().partition("\n")[0][:_START] for text in texts} - {""}

    def cleared(step: dict[str, Any]) -> dict[str, Any]:
        shown = _OPENING.findall(step["input"] + _as_json(step["output"]))
        lines = (line.strip()[:_START] for line in step["input"].split("\n"))
        quotes = openings.intersection(shown) or first_lines.intersection(lines)
        return step | {"input": "", "output": {}} if quotes else step

    for pk, trace in chat.session.execute(select(JobRow.pk, JobRow.trace).where(JobRow.fan_pk == chat.fan.pk)).all():
        if (steps := list(map(cleared, trace))) != trace:
            chat.session.execute(update(JobRow).where(JobRow.pk == pk).values(trace=steps))


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
