"""What the creator has published, and so what a reply may repeat."""

import asyncio
import re
import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import get_args

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Creator
from stagedoor.safety.guards.contacts import Contact, contacts_in, link_key
from stagedoor.safety.guards.deals import deals_in, gifts_in
from stagedoor.safety.guards.text import Sentence, visible
from stagedoor.safety.notices import notice

_CREATORS_KEPT = 32
# Most notes hold neither a contact nor a deal, and these spare them the full search.
_MAY_HOLD_A_CONTACT = re.compile(r"[@\d$]|\w\.\w|://|: |dot|point|handle|username|pseudo")
_MAY_HOLD_A_DEAL = re.compile(
    r"%|cent|free|off|code|promo|discount|coupon|voucher|sale|price|deal|gratuit|cadeau|r[ée]duc|remise|rabais|solde"
    r"|prix|tarif"
)


@dataclass(frozen=True)
class Material:
    contacts: frozenset[Contact]
    deals: frozenset[str]


@dataclass
class _Entry:
    creator: Creator
    """Held so that no other object can be given the ids that this entry is found by."""
    material: Material | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def read(self) -> Material:
        with self.lock:
            self.material = self.material or _read(self.creator)
            return self.material


_known: OrderedDict[tuple[int, ...], _Entry] = OrderedDict()


async def material_of(creator: Creator) -> Material:
    """Read once, off the event loop. Copies of a creator that differ only in their models share the result."""
    sections = (creator.persona, creator.knowledge, creator.saved_replies, creator.catalogue, creator.strategy)
    key = tuple(map(id, (*sections, creator.safety)))
    entry = _known.setdefault(key, _Entry(creator))
    _known.move_to_end(key)
    while len(_known) > _CREATORS_KEPT:
        _known.popitem(last=False)
    return entry.material or await asyncio.to_thread(entry.read)


def _read(creator: Creator) -> Material:
    facts = [visible(text) for text in _facts(creator)]
    contacts = {
        form
        for text in (*facts, *map(visible, _instructions(creator)))
        if _MAY_HOLD_A_CONTACT.search(text)
        for contact in contacts_in(text)
        for form in _forms(contact)
    }
    sold = {Contact("link", link_key(item.url)) for item in creator.catalogue if item.kind == "paid" and item.url}
    # A persona or a rule that says "offer 50% off" does not make the discount exist.
    deals = {
        deal
        for text in facts
        if _MAY_HOLD_A_DEAL.search(text.lower())
        for sentence in Sentence.split(text)
        for deal in (*deals_in(sentence), *gifts_in(sentence))
    }
    return Material(frozenset(contacts - sold), frozenset(deals))


def _forms(contact: Contact) -> Iterator[Contact]:
    """A known link also vouches for its site, for itself without a query, and for the handle in a profile's address."""
    yield contact
    if contact.kind == "link":
        page = re.split("[?#]", contact.key)[0].rstrip("/")
        site, _, path = page.partition("/")
        yield Contact("link", page)
        yield Contact("link", site)
        if path and "/" not in path:
            yield Contact("handle", path.lstrip("@").lower())


def _facts(creator: Creator) -> Iterator[str]:
    yield from (f"{note.title}\n{note.text}" for note in creator.knowledge)
    yield from (reply.say for reply in creator.saved_replies)
    yield from (item.description for item in creator.catalogue)


def _instructions(creator: Creator) -> Iterator[str]:
    yield from (creator.name, creator.persona.about, *creator.persona.style, *creator.persona.examples)
    for rule in creator.strategy:
        yield from (rule.context, *rule.objectives, *rule.rules, rule.follow_up.instruction if rule.follow_up else "")
    yield creator.safety.contact or ""
    yield from (notice("crisis", creator, language) for language in get_args(Language))
