"""Finds the table in a sheet by its headings, and turns its rows into checked values."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from stagedoor.domain.errors import InvalidInput, Problem
from stagedoor.domain.fields import BadValue
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers.sheets import Cell, Row, Sheet, at_row, is_workbook, text_sheets, workbook_sheets
from stagedoor.operations.readers.text import fold

Value = TypeVar("Value")

_ROWS_ABOVE_HEADINGS = 50
_PROBLEMS_SHOWN = 20


@dataclass(frozen=True)
class Layout:
    headings: Mapping[str, str]
    """For each field, the headings that mean it, folded and separated by commas."""
    required: Collection[str]
    repeatable: Collection[str] = ()
    fallbacks: Mapping[str, str] | None = None
    """Headings that mean a field only in a table that has no better one."""

    @cached_property
    def fields(self) -> dict[str, str]:
        return {heading: field for field, headings in self.headings.items() for heading in headings.split(", ")}

    def columns(self, row: Row) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        names = [_name(cell.text) for cell in row.cells]
        for index, (cell, name) in enumerate(zip(row.cells, names, strict=True)):
            if field := self.fields.get(fold(cell.text[:100])) or self.fields.get(name):
                columns.setdefault(field, []).append(index)
        for field, headings in (self.fallbacks or {}).items():
            if found := [names.index(heading) for heading in headings.split(", ") if heading in names]:
                columns.setdefault(field, found[:1])
        return columns


class _BadRow(Exception):
    def __init__(self, *messages: Phrase) -> None:
        self.messages = messages


@dataclass(frozen=True)
class Record:
    """One row, by field. A column that the table lacks reads as an empty cell."""

    row: Row
    header: Row
    columns: Mapping[str, list[int]]

    def cells(self, field: str) -> list[Cell]:
        return [self.row.cells[index] for index in self.columns.get(field, ()) if index < len(self.row.cells)]

    def cell(self, field: str) -> Cell:
        return next(iter(self.cells(field)), Cell())

    def text(self, field: str) -> str:
        return self.cell(field).text

    def heading(self, field: str) -> str:
        return self.header.cells[self.columns[field][0]].text if field in self.columns else ""

    def locate(self, field: str, cause: Phrase) -> Phrase:
        if column := self.heading(field):
            return Phrase("Row {row}, column “{column}”: {cause}", row=self.row.number, column=column, cause=cause)
        return at_row(self.row.number, cause)

    @contextmanager
    def reading(self, field: str) -> Iterator[Cell]:
        """A `BadValue` raised inside is reported at this field's cell."""
        try:
            yield self.cell(field)
        except BadValue as error:
            raise _BadRow(self.locate(field, error.message)) from None


def read_table(content: bytes, filename: str, layout: Layout, build: Callable[[Record], Value]) -> list[Value]:
    """A value for each row under the headings, or one error that lists the rows at fault."""
    sheet, header = _find_table(content, filename, layout)
    columns = layout.columns(header)
    if problem := _heading_problem(header, columns, layout):
        raise InvalidInput.at(filename, at_row(header.number, problem))
    values: list[Value] = []
    problems: list[Phrase] = []
    for row in sheet.rows:
        if row.number > header.number and not _is_furniture(row, columns, layout) and len(problems) < _PROBLEMS_SHOWN:
            try:
                values.append(_build(Record(row, header, columns), layout, build))
            except _BadRow as error:
                problems += error.messages
    if sheet.fault:
        problems.append(sheet.fault)
    if problems:
        raise InvalidInput(*(Problem(filename, problem) for problem in problems))
    if not values:
        raise InvalidInput.at(filename, at_row(header.number, Phrase("There is nothing under the headings.")))
    return values


def quoted(text: str) -> str:
    """A cell's text, short enough for a message."""
    return text if len(text) <= 60 else f"{text[:59]}…"


def _name(heading: str) -> str:
    """A heading without its remark, unit or number: `Prix TTC (€)` is `prix`, and `Question 2` is `question`."""
    name = fold(re.sub(r"[(\[].*?[)\]]", " ", heading[:100]))
    return re.sub(r"(?: ?\d+| ttc| (?:en |in )?(?:eur|euros?|usd|cad|aud|gbp|chf|dollars?))+$", "", name)


def _find_table(content: bytes, filename: str, layout: Layout) -> tuple[Sheet, Row]:
    sheets = workbook_sheets(content, filename) if is_workbook(content) else list(text_sheets(content, filename))
    candidates = [(sheet, row, layout.columns(row)) for sheet in sheets for row in sheet.rows[:_ROWS_ABOVE_HEADINGS]]
    tables: dict[str, tuple[Sheet, Row]] = {}
    # A title such as "Questions, answers" can pass for headings, but the rows under it do not have its shape.
    candidates.sort(key=lambda found: (len(found[2]), _fit(*found[:2]) if found[2] else 0), reverse=True)
    for sheet, row, columns in candidates:
        if all(field in columns for field in layout.required):
            tables.setdefault(sheet.name, (sheet, row))
    if len(tables) > 1:
        message = Phrase("Several sheets hold such a table: {names}. Hide all but one.", names=", ".join(tables))
        raise InvalidInput.at(filename, message)
    if tables:
        return next(iter(tables.values()))
    _, closest, found = candidates[0] if candidates else (None, None, {})
    missing = ", ".join(field for field in layout.required if field not in found)
    message = Phrase("These column headings are missing: {names}. Add them above the first row.", names=missing)
    if closest and found:
        message = at_row(closest.number, Phrase("These column headings are missing: {names}.", names=missing))
    elif sheets and all(sheet.fault for sheet in sheets):
        message = sheets[0].fault or message
    raise InvalidInput.at(filename, message)


def _fit(sheet: Sheet, header: Row) -> int:
    # A workbook has no separator to get wrong.
    return 0 if sheet.name else sum(len(row.cells) == len(header.cells) for row in sheet.rows)


def _is_furniture(row: Row, columns: Mapping[str, list[int]], layout: Layout) -> bool:
    """A rule of dashes, a line of totals, or the headings again where two tables were pasted end to end."""
    if any(cell.fault for cell in row.cells):
        return False
    texts = [cell.text for cell in row.cells if cell.text]
    if all(re.fullmatch(":?-{3,}:?", text) for text in texts):
        return True
    record = Record(row, row, columns)
    if fold(texts[0][:100]) in ("total", "totals", "totaux"):
        return not all(record.text(field) for field in layout.required)
    return layout.columns(row) == columns


def _heading_problem(header: Row, columns: Mapping[str, list[int]], layout: Layout) -> Phrase | None:
    for field, indexes in columns.items():
        if len(indexes) > 1 and field not in layout.repeatable:
            first, second = (header.cells[index].text for index in indexes[:2])
            return Phrase("The columns “{first}” and “{second}” mean the same. Keep one.", first=first, second=second)
    # Other columns are the creator's own notes, but a misspelt heading would lose its column in silence.
    used = {index for indexes in columns.values() for index in indexes}
    unused = [heading for heading, field in layout.fields.items() if field not in columns]
    for index, cell in enumerate(header.cells):
        if index not in used and (close := get_close_matches(_name(cell.text), unused, 1, cutoff=0.82)):
            return Phrase("The heading “{name}” is unknown. Did you mean “{close}”?", name=cell.text, close=close[0])
    return None


def _build(record: Record, layout: Layout, build: Callable[[Record], Value]) -> Value:
    width = max(index for index, cell in enumerate(record.header.cells) if cell.text) + 1
    if stray := next((cell.text for cell in record.row.cells[width:] if cell.text), None):
        cause = Phrase(
            "“{text}” is under no heading. Put quotes around a cell that holds the separator, or name the column.",
            text=quoted(stray),
        )
        raise _BadRow(at_row(record.row.number, cause))
    for field in record.columns:
        cells = record.cells(field)
        if fault := next((cell.fault for cell in cells if cell.fault), None):
            raise _BadRow(record.locate(field, fault))
        if field in layout.required and not any(cell.text for cell in cells):
            raise _BadRow(record.locate(field, Phrase("The cell is empty.")))
    try:
        return build(record)
    except ValidationError as error:
        located = (record.locate(str(d["loc"][0]) if d["loc"] else "", _cause(d)) for d in error.errors())
        raise _BadRow(*located) from None


def _cause(detail: ErrorDetails) -> Phrase:
    context = detail.get("ctx", {})
    if isinstance(context.get("error"), BadValue):
        message: Phrase = context["error"].message
        return message
    if detail["type"] == "string_too_long":
        return Phrase("The text is over {limit} characters long.", limit=context["max_length"])
    if detail["type"] == "less_than_equal":
        return Phrase("The number is over {limit}.", limit=int(context["le"]))
    if detail["type"] in ("too_short", "string_too_short"):
        return Phrase("The cell is empty.")
    return Phrase.verbatim(detail["msg"])
