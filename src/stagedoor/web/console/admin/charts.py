"""The dashboard's figures as bar charts, worded for one language."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import floor, log10

from babel import dates, numbers, units

from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.dashboard import STARS, Figures, Report

NOTHING = "–"
_ROUND_WAITS = (2, 10, 30, 60, 120, 600, 1_200, 3_600, 7_200, 21_600, 43_200, 86_400)


@dataclass(frozen=True)
class Bar:
    day: str
    text: str
    share: float
    """Of the chart's height."""


@dataclass(frozen=True)
class Chart:
    title: Phrase
    hint: Phrase
    total: str
    bars: list[Bar]
    scale: tuple[str, str]
    """At the top and half-way."""

    @property
    def is_empty(self) -> bool:
        return not any(bar.share for bar in self.bars)


def charts(report: Report, language: Language) -> list[Chart]:
    by_day = report.by_day
    whole = Figures.total(by_day)
    days = [dates.format_skeleton("MMMd", day, locale=language) for day in report.days]

    def chart(
        title: Phrase,
        hint: Phrase,
        value: Callable[[Figures], float | None],
        write: Callable[[float], str],
        ceiling: Callable[[float], float] = _round_up,
    ) -> Chart:
        def text(amount: float | None) -> str:
            return NOTHING if amount is None else write(amount)

        values = [value(figures) for figures in by_day]
        top = ceiling(max(filter(None, values), default=1))
        bars = [Bar(day, text(amount), (amount or 0) / top) for day, amount in zip(days, values, strict=True)]
        return Chart(title, hint, text(value(whole)), bars, (_round(write(top)), _round(write(top / 2))))

    def revenue(currency: str) -> Chart:
        title = Phrase("Revenue ({currency})", currency="Stars" if currency == STARS else currency)
        hint = Phrase("Purchases less refunds, before fees.")
        return chart(title, hint, lambda day: day.revenue.get(currency, 0), partial(_money, currency, language))

    def count(value: float) -> str:
        return numbers.format_decimal(value, locale=language)

    return [
        chart(Phrase("Replies"), Phrase("AI replies that reached a fan."), lambda day: day.replies, count, _even),
        chart(
            Phrase("Median wait"),
            Phrase("From a fan's message to the AI's reply, approval included."),
            lambda day: day.median_wait,
            partial(_duration, language),
            lambda longest: next((wait for wait in _ROUND_WAITS if wait >= longest), longest),
        ),
        chart(Phrase("Hand-overs"), Phrase("Chats passed to a person."), lambda day: day.hand_overs, count, _even),
        chart(
            Phrase("Draft edit rate"),
            Phrase("The share of sent drafts that a person changed first."),
            lambda day: day.edit_rate,
            lambda rate: numbers.format_percent(rate, locale=language),
            lambda _: 1,
        ),
        *map(revenue, report.currencies or _listed_currencies(report)),
        chart(
            Phrase("Model cost"),
            Phrase("At list prices, playground included. Models of unknown price count as free."),
            lambda day: day.cost_usd,
            partial(_money, "USD", language),
        ),
    ]


def _listed_currencies(report: Report) -> list[str]:
    items = (item for creator, _ in report.creators for item in creator.document.catalogue)
    return [next((item.currency for item in items if item.kind == "paid"), "EUR")]


def _round_up(value: float) -> float:
    unit = 10.0 ** floor(log10(value))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10, 20) if step * unit >= value)


def _round(label: str) -> str:
    """An axis has no room for cents that are zero."""
    return re.sub(r"[.,]00(?!\d)", "", label)


def _even(value: float) -> float:
    return max(_round_up(value), 2)


def _money(currency: str, language: Language, amount: float) -> str:
    if currency == STARS:
        return f"{numbers.format_decimal(amount, locale=language)} ★"
    tiny = 0 < amount < 0.01
    return numbers.format_currency(round(amount, 4), currency, locale=language, decimal_quantization=not tiny)


def _duration(language: Language, seconds: float) -> str:
    unit, size = ("hour", 3_600) if seconds >= 3_600 else ("minute", 60) if seconds >= 60 else ("second", 1)
    return units.format_unit(round(seconds / size, 1), f"duration-{unit}", "short", locale=language)
