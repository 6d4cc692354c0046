"""The rows of a CSV file or a workbook, before anything is known of their meaning."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from stagedoor.domain.errors import InvalidInput, StagedoorError, TooLarge
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers.text import check_size, decode, tidy, unfenced

MAX_ROWS = 20_000
MAX_COLUMNS = 100
MAX_UNPACKED_BYTES = 50_000_000
_MAX_CELLS = 5_000_000


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    number: Decimal | None = None
    """Set where a workbook holds a true number, which no separator makes ambiguous."""
    number_format: str = ""
    fault: Phrase | None = None


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it: a cell of several lines is still one row."""
    cells: list[Cell]


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    """Without the empty ones."""
    fault: Phrase | None = None
    """Why the reading stopped early."""


_EMPTY = Cell()


def at_row(row: int, cause: Phrase) -> Phrase:
    return Phrase("Row {row}: {cause}", row=row, cause=cause)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def text_sheets(content: bytes, filename: str) -> Iterator[Sheet]:
    """One reading for each separator that the file may use. The one whose headings make sense is the right one."""
    text = unfenced(decode(content, filename))
    separators = ";\t,|"
    if declared := re.match(r'(?i)"?sep=([^"\n])"?[;,\t ]*\n', text):
        separators, text = declared[1], text[declared.end() :]
    for separator in separators:
        yield _split(text, separator)


def _split(text: str, separator: str) -> Sheet:
    rows: list[Row] = []
    number = 0
    reader = csv.reader(io.StringIO(_unpad(text, separator)), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, values in enumerate(reader, 1):
            if any(values):
                _keep(rows, Row(number, [_text_cell(value) for value in values[:MAX_COLUMNS]]))
    except csv.Error:
        cause = Phrase(
            "A quotation mark is not closed, or a cell is far too long. Inside quotes, write each quotation mark twice."
        )
        return Sheet("", rows, at_row(number + 1, cause))
    except TooLarge as error:
        return Sheet("", rows, error.message)
    return Sheet("", rows)


def _unpad(text: str, separator: str) -> str:
    """Drop the spaces that follow a quoted cell, which a strict reader takes for a broken quote."""
    edge = re.escape(separator) + r"\n"
    return re.sub(rf'(?<![^{edge}]) *+("(?:[^"]++|"")*+") *+(?![^{edge}])', r"\1", text)


def _text_cell(value: str) -> Cell:
    # `="007"` is how exports keep a spreadsheet from dropping the zeros.
    protected = re.fullmatch(r'="([^"]*)"', value)
    return Cell(tidy(protected[1] if protected else value)) if value else _EMPTY


def _keep(rows: list[Row], row: Row) -> None:
    if any(cell.text or cell.fault for cell in row.cells):
        rows.append(row)
    if len(rows) > MAX_ROWS:
        raise TooLarge(Phrase("This table has over {limit} rows. Split it.", limit=MAX_ROWS))


def workbook_sheets(content: bytes, filename: str) -> list[Sheet]:
    """The visible sheets of an XLSX file."""
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    check_size(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # `zipfile` stops at a member's declared size, so the declared sizes can be trusted.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 1_000_000
                raise TooLarge(Phrase("This workbook unpacks to over {limit} MB. Save the table as CSV.", limit=limit))
        with (
            closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as values,
            closing(load_workbook(io.BytesIO(content), read_only=True)) as formulas,
        ):
            visible = (sheet for sheet in values.worksheets if sheet.sheet_state == "visible")
            return [_read_sheet(sheet, formulas[sheet.title]) for sheet in visible]
    except StagedoorError:
        raise
    except Exception:  # openpyxl lets through whatever its ZIP and XML parsers raise.
        message = Phrase(
            "This workbook is damaged, has a password, or is not in XLSX format. Save it again as XLSX or CSV."
        )
        raise InvalidInput.at(filename, message) from None


def _read_sheet(values: Any, formulas: Any) -> Sheet:
    # Some programs declare a size that leaves rows out.
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows: list[Row] = []
    # A few bytes can place a cell a million rows down or 16,000 columns across, and every gap is filled in.
    cells_seen = 0
    for number, (cells, sources) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        cells_seen += len(cells) or 1
        if cells_seen > _MAX_CELLS:
            raise TooLarge(Phrase("This sheet has too many cells. Save the table as CSV."))
        if cells:
            _keep(rows, Row(number, list(map(_workbook_cell, cells[:MAX_COLUMNS], sources))))
    return Sheet(values.title, rows)


def _workbook_cell(cell: Any, source: Any) -> Cell:
    value = cell.value
    if cell.data_type == "e":
        return Cell(fault=Phrase("The cell holds the error {error}.", error=str(value)))
    if value is None:
        if source.data_type == "f" and cell.data_type == "n":
            return Cell(fault=Phrase("The formula has no result. Open the file in a spreadsheet and save it again."))
        return _EMPTY
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = Decimal(f"{value:.15g}")
        return Cell(_as_shown(number, cell.number_format), number, cell.number_format)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    text = re.sub(r"(?:_x000D_|\r)+\n?", "\n", str(value))
    return Cell(tidy(text))


def _as_shown(number: Decimal, number_format: str) -> str:
    if number_format.endswith("%"):
        return f"{(number * 100).normalize():f}%"
    return f"{number:f}".zfill(len(number_format) if re.fullmatch("0+", number_format) else 0)
