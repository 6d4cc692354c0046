"""Finds words in a column whatever their case and accents, with no extension to either database."""

import re
import unicodedata
from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, and_, type_coerce
from sqlalchemy.orm import Session

from stagedoor.store.tables.base import SafeText

_FAMILIES = ("aàâäáã", "cç", "eéèêë", "iîïí", "nñ", "oôöóõ", "uùûüú", "yÿ", "'’")
_FAMILY_OF = {letter: family for family in _FAMILIES for letter in family}


def mentions(session: Session, column: SQLColumnExpression[Any], words: str) -> ColumnElement[bool]:
    text = type_coerce(column, SafeText)
    spellings = [_spellings(character) for character in unicodedata.normalize("NFC", words)]
    if session.get_bind().dialect.name != "sqlite":
        return text.regexp_match("".join(f"[{re.escape(choices)}]" for choices in spellings))
    # LIKE is quick but knows ASCII only, so it sifts and GLOB decides.
    sieve = "".join(c[0] if c.isascii() else "_" for c in spellings).replace("%", "_")
    exact = "".join(f"[{c}]" if len(c) > 1 or c in "*?[" else c for c in spellings)
    return and_(text.like(f"%{sieve}%"), text.op("GLOB", is_comparison=True)(f"*{exact}*"))


def _spellings(character: str) -> str:
    family = _FAMILY_OF.get(character.lower(), character)
    cases = (case for letter in family for case in (letter, letter.lower(), letter.upper()) if len(case) == 1)
    return "".join(dict.fromkeys(cases))
