"""What the assistant did for some creators, day by day."""

import csv
import io
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from statistics import median

from sqlalchemy import func, select

from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.translations import translate
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import AlertRow, DraftRow, FanRow, JobRow, MessageRow, OfferRow, UsageRow

STARS = "XTR"
# Also after a separator, where a spreadsheet that expects another dialect starts a new cell.
_BEFORE_A_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=["\s]*[=+\-@＝＋－＠])""")


@dataclass
class Figures:
    replies: int = 0
    """AI replies that reached a fan. A reply in several messages counts once."""
    waits: list[float] = field(default_factory=list)
    hand_overs: int = 0
    drafts: Counter[str] = field(default_factory=Counter)
    """By what became of them."""
    revenue: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """By currency, less refunds."""
    cost_usd: float = 0
    tokens: int = 0

    @property
    def median_wait(self) -> float | None:
        return median(self.waits) if self.waits else None

    @property
    def drafts_sent(self) -> int:
        return self.drafts["approved"] + self.drafts["edited"]

    @property
    def edit_rate(self) -> float | None:
        return self.drafts["edited"] / self.drafts_sent if self.drafts_sent else None

    @classmethod
    def total(cls, parts: Iterable["Figures"]) -> "Figures":
        whole = cls()
        for part in parts:
            whole.replies += part.replies
            whole.waits += part.waits
            whole.hand_overs += part.hand_overs
            whole.drafts += part.drafts
            whole.cost_usd += part.cost_usd
            whole.tokens += part.tokens
            for currency, amount in part.revenue.items():
                whole.revenue[currency] += amount
        return whole


@dataclass(frozen=True)
class Report:
    days: list[date]
    """Each creator's day runs from their own midnight."""
    creators: list[tuple[StoredCreator, list[Figures]]]

    @property
    def by_day(self) -> list[Figures]:
        return [Figures.total(days[number] for _, days in self.creators) for number in range(len(self.days))]

    @property
    def currencies(self) -> list[str]:
        return sorted({currency for _, days in self.creators for day in days for currency in day.revenue})


async def report(runtime: Runtime, creators: Sequence[StoredCreator], length: int) -> Report:
    """The last `length` days, today included."""
    now = runtime.clock.now()
    today = max((now.astimezone(creator.zone).date() for creator in creators), default=now.date())
    days = [today - timedelta(days=back) for back in reversed(range(length))]
    return await runtime.read(lambda tx: Report(days, [(c, _Tally(tx, c, days).count()) for c in creators]))


class _Tally:
    """Rows are put in their day here: the two databases share no way to do it across clock changes."""

    def __init__(self, tx: Transaction, creator: StoredCreator, days: list[date]) -> None:
        self._run = tx.session.connection().execute
        self._creator, self._days = creator, days
        self._midnights = [datetime.combine(day, time(), creator.zone) for day in days]
        self._figures = [Figures() for _ in days]
        self._since = self._midnights[0]
        self._own = FanRow.creator_pk == creator.pk

    def count(self) -> list[Figures]:
        for part in (self._replies, self._hand_overs, self._drafts, self._revenue, self._usage):
            part()
        return self._figures

    def _on(self, moment: datetime) -> Figures:
        return self._figures[bisect_right(self._midnights, moment) - 1]

    def _replies(self) -> None:
        delivered = (
            select(MessageRow.job_pk, func.min(MessageRow.sent_at).label("at"))
            .join(FanRow)
            .where(self._own, MessageRow.author == "ai", MessageRow.sent_at >= self._since)
            .group_by(MessageRow.job_pk)
            .subquery()
        )
        jobs = select(delivered.c.at, JobRow.ended_at, JobRow.waited_seconds).join(
            JobRow, JobRow.pk == delivered.c.job_pk
        )
        for sent_at, ended_at, waited in self._run(jobs):
            day = self._on(sent_at)
            day.replies += 1
            # The fan also waits while a draft does. A follow-up answers nobody, so it has no wait.
            if waited is not None and ended_at is not None:
                day.waits.append(waited + max((sent_at - ended_at).total_seconds(), 0))

    def _hand_overs(self) -> None:
        raised = (
            AlertRow.creator_pk == self._creator.pk,
            AlertRow.cause == "handover",
            AlertRow.raised_at >= self._since,
        )
        for (raised_at,) in self._run(select(AlertRow.raised_at).where(*raised)):
            self._on(raised_at).hand_overs += 1

    def _drafts(self) -> None:
        drafts = select(DraftRow.created_at, DraftRow.status).join(FanRow)
        for created_at, status in self._run(drafts.where(self._own, DraftRow.created_at >= self._since)):
            self._on(created_at).drafts[status] += 1

    def _revenue(self) -> None:
        offers = select(OfferRow.paid_at, OfferRow.item, FanRow.channel).join(FanRow)
        paid = offers.where(self._own, OfferRow.status == "paid", OfferRow.paid_at >= self._since)
        for paid_at, item, channel in self._run(paid):
            in_stars = channel == "telegram" and item.get("stars")
            currency, amount = (STARS, item["stars"]) if in_stars else (item["currency"], item["price"])
            self._on(paid_at or self._since).revenue[currency] += amount

    def _usage(self) -> None:
        usage = select(UsageRow.day, UsageRow.cost_usd, UsageRow.tokens).where(UsageRow.creator_pk == self._creator.pk)
        for day, cost, tokens in self._run(usage.where(UsageRow.day.between(self._days[0], self._days[-1]))):
            figures = self._figures[(day - self._days[0]).days]
            figures.cost_usd, figures.tokens = cost, tokens


def as_csv(figures: Report, language: Language) -> bytes:
    """One row for each creator and day, in the dialect that a spreadsheet in `language` opens as it is."""
    separator, point = (";", ",") if language == "fr" else (",", ".")
    currencies = figures.currencies
    headings = [
        Phrase("Day"),
        Phrase("Creator"),
        Phrase("Replies"),
        Phrase("Median wait (seconds)"),
        Phrase("Hand-overs"),
        Phrase("Drafts sent"),
        Phrase("Drafts edited"),
        Phrase("Drafts rejected"),
        Phrase("Tokens"),
        Phrase("Model cost (USD)"),
        *(Phrase("Revenue ({currency})", currency=currency) for currency in currencies),
    ]

    def number(value: float | None) -> str:
        return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".").replace(".", point)

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(translate(heading, language) for heading in headings)
    for creator, days in figures.creators:
        for day, of in zip(figures.days, days, strict=True):
            drafts = (of.drafts_sent, of.drafts["edited"], of.drafts["rejected"])
            revenue = (of.revenue.get(currency, 0) for currency in currencies)
            values = (of.replies, of.median_wait, of.hand_overs, *drafts, of.tokens, of.cost_usd, *revenue)
            writer.writerow([day.isoformat(), _as_text(creator.document.name), *map(number, values)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub(r"\1'", cell)
