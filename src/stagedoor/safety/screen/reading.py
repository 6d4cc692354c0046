"""Reads one message and says which flags it raises."""

import re
from dataclasses import dataclass

from stagedoor.domain.conversation import Flag

_PATTERNS: dict[Flag, str] = {
    "bot_question": r"\b(are you|es-tu|tu es|t'es) (an? |une? )?(bot|robot|ai|ia|real|human|humaine?)\b",
    "wants_human": r"^\W*humai?n\W*$|\b(talk|speak) to a (real )?(human|person)|parler à une? (humain|vraie personne)",
    "opt_out": r"^\W*stop\W*$|stop (messaging|texting) me|unsubscribe|arrête de m'écrire",
    "minor": r"\b(i'm|i am|j'ai) 1[0-7]( years old| ans|\W*$)",
    "crisis": r"kill myself|want to die|end my life|me suicider|envie de mourir|en finir",
    "hardship": r"can't (pay|afford) (my )?rent|lost my job|payer mon loyer|à découvert",
}


@dataclass(frozen=True)
class Screening:
    flags: frozenset[Flag] = frozenset()
    has_more: bool = True


async def screen(text: str) -> Screening:
    flags = frozenset(flag for flag, pattern in _PATTERNS.items() if re.search(pattern, text, re.IGNORECASE))
    return Screening(flags, "bot_question" not in flags or bool(re.search(r"[.?!]\s+\w", text)))


def asks_to_start_again(text: str) -> bool:
    return text.strip(" /.!").lower() in {"start", "reprendre"}


def load() -> None:
    """Patterns need no loading."""
