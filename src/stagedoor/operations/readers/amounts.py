"""Prices as people write them."""

import re
import unicodedata
from decimal import Decimal

from babel.numbers import get_currency_precision, is_currency

from stagedoor.domain.fields import BadValue
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers.sheets import Cell
from stagedoor.operations.readers.tables import quoted

_DOLLAR = "$"
_DOLLARS = frozenset({"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"})
_SIGNS = {
    **dict.fromkeys(("€", "EURO", "EUROS"), "EUR"),
    **dict.fromkeys(("£", "POUND", "POUNDS"), "GBP"),
    **dict.fromkeys(("$", "DOLLAR", "DOLLARS"), _DOLLAR),
    **dict.fromkeys(("US$", "$US"), "USD"),
    **dict.fromkeys(("CA$", "C$", "$CA", "$CAN"), "CAD"),
    **dict.fromkeys(("AU$", "A$", "$AU"), "AUD"),
    "R$": "BRL",
    "¥": "JPY",
    "₹": "INR",
}
_AMOUNT = re.compile(r"(?P<before>[^\d.,+−-]*)(?P<number>[.,]?\d(?:[\d.,'’ ]*\d)?)(?:[.,]-)?(?P<after>[^\d]*)")
_NUMBER = re.compile(
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<group>[.,'’ ])\d{3}(?:(?P=group)\d{3})*)(?:(?!(?P=group))[.,](?P<part>\d+))?"
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def currency_of(text: str) -> str | None:
    """The code that a sign or a name stands for. A bare dollar stays `$` until `settle_currency`."""
    name = _plain(text).upper().replace(" ", "").rstrip(".")
    if name in _SIGNS:
        return _SIGNS[name]
    code = name.strip("$€£")
    return code if is_currency(code) else None


def currency_in(text: str) -> str | None:
    """The currency that a heading or a workbook's number format mentions."""
    text = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r" \1 ", text)
    words = re.findall(r"[A-Za-z]*\$ ?[A-Z]{2,3}\b|[A-Za-z]*\$|[€£¥₹]|[A-Za-z]+", text)
    return next(filter(None, (currency_of(word) or currency_of(re.sub(r"[\w ]", "", word)) for word in words)), None)


def settle_currency(*mentions: str | None) -> str | None:
    codes = set(filter(None, mentions))
    if _DOLLAR in codes:
        codes = codes - {_DOLLAR} if codes & _DOLLARS else codes - {_DOLLAR} | {"USD"}
    if len(codes) > 1:
        raise BadValue(Phrase("The price is given in several currencies: {codes}.", codes=", ".join(sorted(codes))))
    return next(iter(codes), None)


def read_price(cell: Cell) -> tuple[Decimal, str | None]:
    """An amount, and the currency written with it."""
    if cell.number is not None and cell.number >= 0 and not cell.text.endswith("%"):
        return cell.number, currency_in(cell.number_format)
    text = re.sub(r"^(\d+) ?€ ?(\d\d)$", r"\1,\2 €", _plain(cell.text).removeprefix("'"))
    if re.fullmatch(r"\d[.,]\d{1,15}[eE][+-]?\d\d?", text):
        return Decimal(text.replace(",", ".")), None
    if len(text) < 60 and (found := _AMOUNT.fullmatch(text)):
        sign = (found["before"] + found["after"]).strip()
        currency = currency_of(sign)
        if (currency or not sign) and (amount := _number(found["number"])) is not None:
            return amount, currency
    raise BadValue(Phrase("“{text}” is not a price. Write one such as 29.90 or 29,90 €.", text=quoted(cell.text)))


def check_precision(amount: Decimal, currency: str) -> None:
    in_smallest_unit = amount.scaleb(get_currency_precision(currency))
    if in_smallest_unit != in_smallest_unit.to_integral_value():
        raise BadValue(Phrase("{amount} has too many decimals for {code}.", amount=format(amount, "f"), code=currency))


def read_count(cell: Cell) -> int:
    """A whole number. Here `1,000` can only be a thousand."""
    text = re.sub(r"(?i)⭐\ufe0f?|★|stars?|étoiles?|xtr", "", _plain(cell.text)).strip()
    found = _NUMBER.fullmatch(text) if len(text) < 30 else None
    if cell.number is None and _THOUSANDS_OR_DECIMALS.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if not found or not found["whole"] or int(found["part"] or 0):
        raise BadValue(Phrase("“{text}” is not a whole number.", text=quoted(cell.text)))
    return int(re.sub(r"\D", "", found["whole"]))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _number(text: str) -> Decimal | None:
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        message = Phrase(
            "“{text}” can be read in two ways. Write {whole} for thousands, or use two decimals at most.",
            text=text,
            whole=re.sub(r"\D", "", text),
        )
        raise BadValue(message)
    found = _NUMBER.fullmatch(text)
    return Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["part"] or "0")) if found else None
