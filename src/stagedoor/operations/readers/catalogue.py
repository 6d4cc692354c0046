"""The catalogue from a table."""

from decimal import Decimal
from functools import partial

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.fields import BadValue
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers import amounts
from stagedoor.operations.readers.tables import Layout, Record, quoted, read_table
from stagedoor.operations.readers.text import fold

_LAYOUT = Layout(
    headings={
        "id": "id, item id, identifier, identifiant, ref, reference, sku",
        "kind": "kind, type",
        "description": "description, descriptif, desc",
        "price": "price, unit price, prix, prix unitaire, prix de vente, tarif",
        "currency": "currency, devise, monnaie",
        "stars": "stars, telegram stars, price stars, price in stars, etoiles, etoiles telegram, prix stars, "
        "prix etoiles, prix en stars, prix en etoiles",
        "file": "file, filename, file name, fichier, nom du fichier, nom de fichier",
        "url": "url, link, lien",
        "checkout_url": "checkout url, checkouturl, checkout, checkout link, payment link, lien de paiement, "
        "url de paiement",
    },
    fallbacks={
        "id": "code, name, nom",
        "kind": "genre, nature, sorte",
        "description": "title, titre, libelle, designation, name, nom",
        "price": "amount, montant",
        "file": "photo, image, media",
    },
    required=("id", "description"),
)
_FREE = ("free", "gratuit", "gratuite", "offert", "offerte")
_KINDS = {
    **dict.fromkeys(("photo", "photos", "image", "picture", *_FREE), "photo"),
    **dict.fromkeys(("paid", "paid content", "payant", "payante", "paye", "contenu payant", "ppv"), "paid"),
}
_NOTHING = ("", "n a", "na", "null", "none", "aucun", "aucune")


def read_catalogue(content: bytes, filename: str) -> list[CatalogueItem]:
    """One item for each row of a CSV, TSV or XLSX file. Whether its file has been uploaded is not checked here."""
    return read_table(content, filename, _LAYOUT, partial(_item, rows_by_id={}))


def _item(record: Record, rows_by_id: dict[str, int]) -> CatalogueItem:
    with record.reading("id") as cell:
        first = rows_by_id.setdefault(cell.text, record.row.number)
        if first != record.row.number:
            raise BadValue(Phrase("Row {row} already has the id “{id}”.", row=first, id=quoted(cell.text)))
    price, currency = _price(record)
    with record.reading("stars") as cell:
        stars = amounts.read_count(cell) if _is_filled(cell.text) else None
    fields = {name: record.text(name) for name in ("file", "url", "checkout_url") if _is_filled(record.text(name))}
    return CatalogueItem.model_validate(
        {
            "id": record.text("id"),
            "kind": _kind(record, price),
            "description": record.text("description"),
            "price": float(price) if price else None,
            "currency": currency,
            "stars": stars or None,
            **fields,
        }
    )


def _is_filled(text: str) -> bool:
    return fold(text) not in _NOTHING


def _price(record: Record) -> tuple[Decimal | None, str]:
    with record.reading("currency") as cell:
        stated = amounts.currency_of(cell.text)
        if not stated and _is_filled(cell.text):
            raise BadValue(Phrase("“{code}” is not a currency. Use a code such as EUR or USD.", code=quoted(cell.text)))
    with record.reading("price") as cell:
        amount, written = None, None
        if fold(cell.text) in _FREE:
            amount = Decimal(0)
        elif _is_filled(cell.text):
            amount, written = amounts.read_price(cell)
        currency = amounts.settle_currency(stated, written, amounts.currency_in(record.heading("price")))
        currency = currency or CatalogueItem.model_fields["currency"].default
        if amount:
            amounts.check_precision(amount, currency)
    return amount, currency


def _kind(record: Record, price: Decimal | None) -> str:
    with record.reading("kind") as cell:
        if kind := _KINDS.get(fold(cell.text)):
            return kind
        if cell.text:
            raise BadValue(Phrase("“{text}” is not a kind. Write photo or paid.", text=quoted(cell.text)))
        # A forgotten price must not give paid content away.
        if price is None:
            raise BadValue(Phrase("Give a kind (photo or paid), or a price (0 for a free photo)."))
    return "paid" if price else "photo"
