"""Takes expired messages out of the traces of later jobs, whose prompts and searches quoted them."""

import json
import re
from collections.abc import Iterable
from typing import Any

from sqlalchemy import select, update

from stagedoor.engine.prompts.quoting import quoted
from stagedoor.jobs.transaction import Chat
from stagedoor.store.tables import JobRow

# A quotation is a JSON string, known by its start since a long one is cut in the middle.
_OPENING = re.compile(r'"(?=((?:[^"\\]|\\.){1,40}))')


def remove_from_traces(chat: Chat, texts: Iterable[str]) -> None:
    """A step that quotes one of these loses its input and output, and keeps its summary and its cost."""
    forms = (form for text in texts for form in (quoted(text), _as_json(text)))
    openings = {found[1] for found in map(_OPENING.match, forms) if found}
    if not openings:
        return

    def cleared(step: dict[str, Any]) -> dict[str, Any]:
        shown = _OPENING.findall(step["input"] + _as_json(step["output"]))
        return step if openings.isdisjoint(shown) else step | {"input": "", "output": {}}

    for pk, trace in chat.session.execute(select(JobRow.pk, JobRow.trace).where(JobRow.fan_pk == chat.fan.pk)).all():
        if (steps := list(map(cleared, trace))) != trace:
            chat.session.execute(update(JobRow).where(JobRow.pk == pk).values(trace=steps))


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
