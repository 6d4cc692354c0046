"""The fixed texts that fans read. No model writes or rewords them."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Creator

NoticeKind = Literal[
    "ai_first",
    "ai_reminder",
    "bot_question",
    "bot_question_taken_over",
    "wants_human",
    "opt_out",
    "started_again",
    "minor",
    "minor_unread",
    "crisis",
    "crisis_unread",
    "team_will_answer",
    "media_received",
    "voice_unheard",
    "team_label",
    "voice_label",
    "purchase",
    "refund",
    "spending",
    "cap_lowered",
    "cap_not_raised",
    "privacy",
    "crisis_statement",
]

# The creator document asks only for the word AI, which "this is not an AI" holds too.
_DENIAL = re.compile(
    r"(?:\b(?:not|no|never|without|pas|aucune|jamais|sans)|n['’]t)\s(?:(?:an?|une|talking to an)\s|d['’])?"
    r"(?:AI|IA|(?:ro|chat)?bot|artificial intelligence|intelligence artificielle)\b",
    re.IGNORECASE,
)


def notice(kind: NoticeKind, creator: Creator, language: Language, **values: str) -> str:
    """The plain text of one notice.

    `purchase` and `refund` take `item`; `spending` takes `spent` and `cap`; `cap_lowered` and `cap_not_raised` take
    `cap`. Amounts come formatted, with their currency.
    """
    texts = _texts(language)
    name = " ".join(creator.name.split())
    names = {"name": name, "of_name": _of(name)}
    contact = creator.safety.contact
    parts = {
        "introduction": _own_introduction(creator, language) or texts["introduction"].format_map(names),
        "help_lines": "\n".join([*creator.safety.help_lines.get(language, ()), texts["stock_help_lines"]]),
        "retention": _retention(creator.safety.retention_days, texts),
        "contact": texts["contact"].format(contact=contact) if contact else "",
    }
    return texts[kind].format_map(values | names | parts).strip()


@cache
def _texts(language: Language) -> dict[str, str]:
    return tomllib.loads((files("stagedoor.safety") / "notice_texts" / f"{language}.toml").read_text("utf-8"))


def _of(name: str) -> str:
    """French elides "de" before a vowel. An initial H or Y may go either way, and "de" is never wrong there."""
    return f"d'{name}" if re.match("[aeiouàâäéèêëîïôöùûüæœ]", name.lower()) else f"de {name}"


def _own_introduction(creator: Creator, language: Language) -> str | None:
    wording = creator.safety.notice.get(language)
    if wording is None or _DENIAL.search(wording):
        return None
    return f"{wording}." if wording[-1].isalnum() else wording


def _retention(days: int | None, texts: dict[str, str]) -> str:
    if days is None:
        return texts["kept_until_erased"]
    return texts["kept_for_a_day"] if days == 1 else texts["kept_for_days"].format(days=days)
