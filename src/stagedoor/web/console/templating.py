"""One Jinja environment for each language, with what its templates may call."""

import hashlib
import json
import re
from datetime import date, datetime, timedelta, tzinfo
from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

from babel import Locale, dates, numbers
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.language.translations import translate
from stagedoor.operations.conversation import time_of
from stagedoor.safety.notices import notice
from stagedoor.web.console import labels
from stagedoor.web.console.layout import continues, milliseconds_of, suggested_follow_up

_HERE = Path(__file__).parent
STATIC_FOLDERS = [folder for folder in (_HERE / "static", _HERE / "admin" / "static") if folder.is_dir()]


def path_to(*parts: object) -> str:
    """An address under /console. Ids are other people's strings, so each part is quoted."""
    return "/".join(["/console", *(quote(str(part), safe="") for part in parts)])


@cache
def _static(name: str) -> str:
    """The address changes with the content, so browsers may keep the file."""
    content = next(folder / name for folder in STATIC_FOLDERS if (folder / name).is_file()).read_bytes()
    return f"/console/static/{name}?v={hashlib.sha256(content).hexdigest()[:10]}"


class _Wording:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._locale = Locale.parse(language)

    def text(self, template: str, /, **values: str | int | float | Phrase) -> str:
        return self.say(Phrase(template, **values))

    def say(self, phrase: Phrase | str | None) -> str:
        return translate(phrase, self._language) if isinstance(phrase, Phrase) else phrase or ""

    def fan_name(self, name_or_id: str) -> str:
        """A web chat visitor has only a long random id until they give a name."""
        visitor = re.fullmatch(r"web-([0-9a-f]{4})[0-9a-f]{16}", name_or_id)
        return self.say(Phrase("Visitor {code}", code=visitor[1].upper())) if visitor else name_or_id

    def number(self, value: float, pattern: str | None = None) -> str:
        return numbers.format_decimal(value, pattern, self._locale)

    def duration(self, milliseconds: float) -> str:
        return (
            f"{round(milliseconds)}\xa0ms" if milliseconds < 1000 else f"{self.number(milliseconds / 1000, '0.0')}\xa0s"
        )

    def money(self, amount: float, currency: str, *, exact: bool = False) -> str:
        """`exact` keeps fractions of a cent, which is what a model call costs."""
        return numbers.format_currency(round(amount, 4), currency, locale=self._locale, decimal_quantization=not exact)

    @pass_context
    def date(self, context: Context, day: date) -> str:
        return dates.format_date(day, "medium", context["locale"])

    @pass_context
    def clock(self, context: Context, moment: datetime) -> str:
        return dates.format_time(moment, "short", context["zone"], context["locale"])

    @pass_context
    def day(self, context: Context, moment: datetime) -> str:
        zone: tzinfo = context["zone"]
        day, today = moment.astimezone(zone).date(), context["now"].astimezone(zone).date()
        near = {0: Phrase("Today"), -1: Phrase("Yesterday"), 1: Phrase("Tomorrow")}
        return self.say(near.get((day - today).days)) or self.date(context, day)

    @pass_context
    def moment(self, context: Context, moment: datetime) -> str:
        return f"{self.day(context, moment)}, {self.clock(context, moment)}"

    @pass_context
    def until(self, context: Context, moment: datetime) -> str:
        """A moment that can stand inside a sentence."""
        day, today = (instant.astimezone(context["zone"]).date() for instant in (moment, context["now"]))
        clock = self.clock(context, moment)
        return clock if day == today else f"{self.date(context, day)}, {clock}"

    @pass_context
    def ago(self, context: Context, moment: datetime) -> str:
        span: timedelta = context["now"] - moment
        if span < timedelta(minutes=1):
            return self.say(Phrase("just now"))
        return dates.format_timedelta(span, threshold=1, format="short", locale=self._locale)


@cache
def environment(language: Language) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader([_HERE / "templates", _HERE / "admin" / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    wording = _Wording(language)
    jinja.globals |= {"_": wording.text, "language": language, "static": _static, "path_to": path_to}
    jinja.globals |= {"labels": labels, "time_of": time_of, "continues": continues, "milliseconds_of": milliseconds_of}
    jinja.globals |= {"suggested_follow_up": suggested_follow_up, "notice": notice}
    jinja.filters["json"] = partial(json.dumps, ensure_ascii=False, indent=2)
    for name in ("say", "fan_name", "number", "duration", "money", "date", "clock", "day", "moment", "until", "ago"):
        jinja.filters[name] = getattr(wording, name)
    return jinja
