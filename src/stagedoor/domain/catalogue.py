"""The part of the creator document that lists photos and paid content."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from stagedoor.domain.fields import BadValue, Currency, Identifier, Line, Strict, WebAddress
from stagedoor.domain.phrase import Phrase

Price = Annotated[float, Field(gt=0, le=100_000_000)]


class CatalogueItem(Strict):
    id: Identifier
    kind: Literal["photo", "paid"]
    description: Line
    price: Price | None = None
    currency: Currency = "EUR"
    stars: int | None = Field(None, ge=1, le=25_000)
    """The price on Telegram, where digital goods are sold for Stars only."""
    file: Identifier | None = None
    """The name of a file uploaded for this creator."""
    url: WebAddress | None = None
    checkout_url: WebAddress | None = None
    """Where this item is paid for, if not at the creator's `sales.checkout_url`."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.kind == "paid" and self.price is None:
            raise BadValue(Phrase("A paid item needs a price."))
        if self.kind == "photo" and (self.price or self.stars):
            raise BadValue(Phrase("A photo is free. Remove its price, or make its kind paid."))
        if self.kind == "photo" and not (self.file or self.url):
            raise BadValue(Phrase("A photo needs a file or a url."))
        if self.file and self.url:
            raise BadValue(Phrase("Give a file or a url, not both."))
        return self


class Sales(Strict):
    monthly_cap: Price | None = None
    """What one fan may spend in a calendar month, in the catalogue's currency. Unset, about 100 EUR."""
    checkout_url: WebAddress | None = None
    """The creator's own payment page. It is given `offer`, `item` and `fan` in its query."""
