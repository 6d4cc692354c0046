"""The chat page reads the stored conversation, so stored means delivered."""

from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from stagedoor.channels.base import Channel, Delivery, Recipient
from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.creator import Creator


class WebchatChannel(Channel):
    def __init__(self, pretend_checkout: str | None = None) -> None:
        """`pretend_checkout` stands in for a creator who has none, where no real fan is reached.

        It may hold `{creator}`.
        """
        self._pretend_checkout = pretend_checkout

    async def send(self, delivery: Delivery) -> None:
        return

    def carries(self, item: CatalogueItem, creator: Creator) -> bool:
        return item.kind != "paid" or bool(_own_checkout(item, creator) or self._pretend_checkout)

    def checkout_link(self, to: Recipient, offer_id: str, item: CatalogueItem) -> str | None:
        """Where the fan pays. The offer holds a copy of its item, but the checkout may have moved since."""
        checkout = _own_checkout(to.creator.item(item.id) or item, to.creator)
        if checkout is None and self._pretend_checkout:
            checkout = self._pretend_checkout.format(creator=quote(to.creator_id, safe=""))
        if checkout is None:
            return None
        parts, ours = urlsplit(checkout), {"offer": offer_id, "item": item.id, "fan": to.fan_id}
        theirs = [(name, value) for name, value in parse_qsl(parts.query, keep_blank_values=True) if name not in ours]
        return parts._replace(query=urlencode([*theirs, *ours.items()])).geturl()


def _own_checkout(item: CatalogueItem, creator: Creator) -> str | None:
    return item.checkout_url or creator.sales.checkout_url
