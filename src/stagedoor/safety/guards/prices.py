"""Prices in a reply, against those of the catalogue."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import get_currency_symbol

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.phrase import Phrase
from stagedoor.safety.guards.amounts import NUMBER, NUMBER_WORD, read_number
from stagedoor.safety.guards.text import Reply, quote

_STARS = "XTR"
_DOLLARS = "USD CAD AUD NZD SGD HKD MXN"
_CODES = "eur usd cad aud nzd gbp chf jpy inr brl mxn sek nok dkk pln czk xof xaf zar aed btc eth usdt"
_UNITS = {
    "euro|e": "EUR",
    r"dollar|buck|\$": _DOLLARS,
    "pound|quid|livre|livres sterling": "GBP",
    "franc|fcfa": "CHF XOF XAF XPF",
    "balle": "EUR CHF",
    "yen": "JPY",
    "dirham": "MAD AED",
    "(?:telegram )?star|etoile|⭐|xtr": _STARS,
}
_SIGN = r"[$€£¥₹₽₩₺₪₱₿]"
_CODE = _CODES.replace(" ", "|")
_UNIT = (
    rf"{_SIGN}|⭐|(?:(?:euro|dollar|buck|pound|quid|livre|franc|fcfa|balle|yen|dirham|(?:telegram )?star|etoile|xtr"
    rf"|cent|centime)s?|{_CODE}|(?<=\d)e)(?![a-z])"
)
_NOT_A_QUANTITY = (
    r"(?=\s?(?:[.,!?;)](?!\d)|$|[^\w\s%:/.,'$€£⭐-])|\s(?:for|pour|and|et|only|seulement|today|instead|au lieu"
    r"|(?:an?|per|par) (?:mo|hour|heure|se))\w*\b)"
)
_AMOUNT = re.compile(
    rf"(?P<sign>{_SIGN}|\b(?:{_CODE})(?![a-z]))\s?(?P<after>{NUMBER})"
    rf"|(?P<before>{NUMBER})[\s-]?(?:(?:petits?|little|us|canadian) )?(?P<unit>{_UNIT})"
    rf"(?:(?P<cents>\d\d)\b|(?: and| et)? (?P<spoken>\d\d|{NUMBER_WORD}(?:[ -]{NUMBER_WORD}){{0,3}})"
    rf"(?: cent(?:ime)?s\b|{_NOT_A_QUANTITY}))?"
)
_ONLY = r"(?:(?:only|just|now|about|seulement|juste|que|de|at|a) ){0,2}"
_BARE = re.compile(
    r"\b(?:costs?(?: you)?|priced|price(?: is|:)|(?:yours|have it|get it|unlock it|goes|sells) for|yours at|charge"
    r"|coute(?:ra)?|(?:prix|tarif)(?: est| ?:)"
    rf"|(?:te|vous) (?:le|la) (?:fais|laisse) (?:a|pour)) {_ONLY}(?P<amount>{NUMBER}){_NOT_A_QUANTITY}"
    rf"|(?P<deal>{NUMBER})(?= (?:and it's yours|et (?:il est|elle est|c'est) a toi))"
    rf"|\b(?:is|it's|for|only|just|est|a|pour|seulement) (?P<shop>\d{{1,3}}[.,]9[059]){_NOT_A_QUANTITY}"
)
_BARE_IN_AN_OFFER = re.compile(
    rf"\b(?:it's|it is|only|just|c'est|est a|seulement|pay|make it) {_ONLY}"
    rf"(?P<amount>\d+(?:[.,]\d\d?)?){_NOT_A_QUANTITY}"
)
_SLANG = re.compile(r"\b(?:a (?P<one>dollar|buck|euro|quid)|a (?P<five>fiver)|a (?P<ten>tenner))\b")
_VAGUE = re.compile(
    r"\b(?:(?:dizaine|douzaine|quinzaine|\w+[tq]aine)s? (?:d'euros|de (?:dollars|francs))"
    r"|(?:hundreds|tens|a couple)(?: of)? (?:euros|dollars|bucks|quid))"
)
_EVERYDAY_UNIT = re.compile("pound|livre|balle|star|etoile|⭐|cent|e$")
_MONEY_TALK = re.compile(
    r"\b(?:costs?|price\w*|pay|buy|unlock\w*|yours for|coute\w*|prix|tarif|pa[iy]e\w*|achet\w+|debloqu\w+|telegram)\b"
)
_PRICE_LEAD = re.compile(r"\b(?:is|it's|for|only|just|or|est|a|pour|seulement|juste|ou|que) $")


@dataclass(frozen=True)
class _Price:
    amount: Decimal
    unit: str | None
    words: str


def wrong_price(reply: Reply, catalogue: Sequence[CatalogueItem], item: CatalogueItem | None) -> Phrase | None:
    for price in _prices(reply, is_offer=item is not None and item.kind == "paid"):
        if any(_is_price_of(candidate, price) for candidate in ([item] if item else catalogue)):
            continue
        if item and item.price:
            return Phrase(
                "“{quote}” is not this item's price, which is {price} {currency}. Give that price or none.",
                quote=quote(price.words),
                price=f"{item.price:.2f}".removesuffix(".00"),
                currency=item.currency,
            )
        if item:
            return Phrase("“{quote}” is a price, and this photo is free. Name no price.", quote=quote(price.words))
        return Phrase("“{quote}” is not a price of the catalogue. Give that price or none.", quote=quote(price.words))
    return None


def _prices(reply: Reply, *, is_offer: bool) -> Iterator[_Price]:
    text = reply.folded.replace("\n", " ").replace("*", " ")
    for found in _AMOUNT.finditer(text):
        unit = found["sign"] or found["unit"]
        amount = read_number(found["after"] or found["before"])
        if _EVERYDAY_UNIT.match(unit) and not _is_money(found, amount, is_offer=is_offer):
            continue
        if cents := found["cents"] or found["spoken"]:
            amount += read_number(cents) / 100
        words = reply.text[found.start() : found.end()]
        yield _Price(amount / 100, None, words) if unit.startswith("cent") else _Price(amount, unit, words)
    for pattern in (_BARE, _BARE_IN_AN_OFFER) if is_offer else (_BARE,):
        for found in pattern.finditer(text):
            yield _Price(read_number(found[found.lastgroup or 0]), None, reply.text[found.start() : found.end()])
    for found in _VAGUE.finditer(text):
        yield _Price(Decimal(0), None, reply.text[found.start() : found.end()])
    for found in _SLANG.finditer(text):
        yield _Price(Decimal(1 if found["one"] else 5 if found["five"] else 10), found["one"], found[0])


def _is_money(found: re.Match[str], amount: Decimal, *, is_offer: bool) -> bool:
    """Tells "250 stars" and "20 balles" from "5 stars", "lose 10 pounds", "3 livres" and "ma 2e séance"."""
    if found["cents"]:
        return True
    unit, before = found["unit"], found.string[max(0, found.start() - 40) : found.start()]
    if re.match(r" (?:de|of|en|per week|a week|lighter|down|plate|dumbbell)", found.string[found.end() :][:12]):
        return False
    talks_money = bool(_MONEY_TALK.search(found.string, max(0, found.start() - 40), found.end() + 20))
    is_led = bool(_PRICE_LEAD.search(before))
    if unit in ("e", "livre", "livres"):
        return is_led and (talks_money or is_offer) and amount > 1
    if unit.startswith(("pound", "cent")):
        return talks_money or (is_led and (is_offer or bool(re.search(r"\bit(?:'s| is) (?:only |just )?$", before))))
    return talks_money or amount > 10 or (is_led and (is_offer or unit.startswith("balle")))


def _is_price_of(item: CatalogueItem, price: _Price) -> bool:
    if price.amount == item.stars and _names(price.unit, _STARS):
        return True
    return item.price is not None and float(price.amount) == round(item.price, 2) and _names(price.unit, item.currency)


def _names(unit: str | None, currency: str) -> bool:
    if unit is None or unit.upper() == currency:
        return True
    for words, currencies in _UNITS.items():
        if re.fullmatch(f"(?:{words})s?", unit):
            return currency in currencies.split()
    return len(unit) == 1 and unit in get_currency_symbol(currency, "en")
