"""The limits on selling to one fan."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import Literal

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase

HARDSHIP_PAUSE = timedelta(days=30)
UNASKED_OFFER_GAP = timedelta(days=1)
DEFAULT_CAP_EUR = 100

OfferStatus = Literal["sent", "offered", "paid", "refunded"]
"""A free photo is `sent`. A paid item is `offered`, then perhaps `paid` and `refunded`."""

# Round figures, good enough for a cap and never used for a price. Any other currency counts as the euro.
_UNITS_PER_EURO = {
    "AED": 4, "AUD": 1.6, "BRL": 6, "CAD": 1.5, "CNY": 8, "COP": 4_500, "CZK": 25, "DKK": 7.5, "DZD": 150,
    "GBP": 0.85, "HKD": 9, "HUF": 400, "IDR": 18_000, "ILS": 4, "INR": 100, "JPY": 160, "KRW": 1_500, "MAD": 11,
    "MXN": 20, "NGN": 1_700, "NOK": 11, "NZD": 1.8, "PHP": 65, "PLN": 4.3, "RON": 5, "SEK": 11, "SGD": 1.5,
    "THB": 38, "TND": 3.4, "TRY": 45, "XAF": 650, "XOF": 650, "XPF": 120, "ZAR": 20,
}  # fmt: skip


@dataclass(frozen=True)
class Offer:
    """A catalogue item as it was put to one fan."""

    id: str
    item: CatalogueItem
    status: OfferStatus
    offered_at: datetime
    paid_at: datetime | None = None
    unasked: bool = False

    @property
    def is_unlocked(self) -> bool:
        return self.status in ("sent", "paid")


def currency_of(creator: Creator) -> str:
    return next((item.currency for item in creator.catalogue if item.kind == "paid"), "EUR")


@dataclass(frozen=True)
class Account:
    """What one fan has had from one creator, and what may still be offered."""

    creator: Creator
    offers: Sequence[Offer]
    timezone: tzinfo
    now: datetime
    own_cap: float | None = None
    in_hardship: bool = False

    @property
    def currency(self) -> str:
        return currency_of(self.creator)

    @property
    def cap(self) -> float:
        cap = self.creator.sales.monthly_cap or DEFAULT_CAP_EUR * _UNITS_PER_EURO.get(self.currency, 1)
        return cap if self.own_cap is None else min(cap, self.own_cap)

    @property
    def spent(self) -> float:
        return round(sum(self._value(offer.item) for offer in self.offers if offer.status == "paid"), 2)

    @property
    def spent_this_month(self) -> float:
        start = self.now.astimezone(self.timezone).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        paid = (o for o in self.offers if o.status == "paid" and o.paid_at and o.paid_at >= start)
        return round(sum(self._value(offer.item) for offer in paid), 2)

    def why_not(self, item: CatalogueItem) -> Phrase | None:
        """Why `item` may not go to this fan now."""
        if any(offer.item.id == item.id and offer.is_unlocked for offer in self.offers):
            return Phrase("The fan already has “{item}”.", item=item.id)
        if item.kind == "photo":
            return None
        if self.in_hardship:
            return Phrase("The fan mentioned money trouble, so there are no offers for 30 days.")
        if round(self.spent_this_month + self._value(item), 2) > self.cap:
            return Phrase("This offer would take the fan past their monthly cap.")
        return None

    def why_not_at_this_hour(self) -> Phrase | None:
        quiet = self.creator.autoreply.quiet
        if quiet and quiet.contain(self.now, self.timezone):
            return Phrase("An offer that the fan did not ask for never goes in quiet hours.")
        return None

    def why_not_unasked(self) -> Phrase | None:
        if reason := self.why_not_at_this_hour():
            return reason
        if any(o.item.kind == "paid" and self.now - o.offered_at < UNASKED_OFFER_GAP for o in self.offers):
            return Phrase("The fan did not ask, and has had an offer in the last 24 hours.")
        return None

    def _value(self, item: CatalogueItem) -> float:
        price = item.price or 0
        if item.currency == self.currency:
            return price
        return price / _UNITS_PER_EURO.get(item.currency, 1) * _UNITS_PER_EURO.get(self.currency, 1)
