"""Which photo or paid item goes with a reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.conversation import Intent
from stagedoor.domain.decision import Reply
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.turn import Turn
from stagedoor.engine.words import fold, mentions
from stagedoor.language.matching import closest

SHOWN_TO_A_MODEL = 12
NO_ITEM = "none"
"""What a model names when nothing in the catalogue fits."""

_RELATED = 0.4
"""How near a photo's description must be to the subject that the fan named. Paraphrases score far higher."""
_SUBJECT = re.compile(
    r"\b(?:photo|pic|picture|selfie|image|shot|snap)s? "
    r"(?:of|from|with|at|in|de|du|des|avec|au|[aà]|en|dans|d(?=['’]))\b"
    r"(?P<subject>[^.,!?]{1,80})",
    re.IGNORECASE,
)
_NO_SUBJECT = re.compile(
    r"you|your|yours|yourself|her|him|the|please|pls|plz|now|right|today|for|and|with|too|all|any|thanks|day"
    r"|toi|vous|ton|tes|votre|vos|elle|lui|les|des|une|stp|svp|plait|merci|pour|moi|avec|dans|jour|aujourd|hui"
)


@dataclass(frozen=True)
class Shelf:
    """The items of one kind that this reply may carry."""

    items: Sequence[CatalogueItem] = ()
    why_empty: Phrase | None = None
    unasked: bool = False


@dataclass(frozen=True)
class Parcel:
    """The form that a reply takes once the catalogue and the channel have had their say."""

    kind: Intent
    item: CatalogueItem | None = None
    unasked_offer: bool = False
    missing: Phrase | None = None
    """Why it is text, when something else was wanted."""

    def around(self, messages: Sequence[str]) -> Reply:
        return Reply(messages, self.kind, self.item, self.unasked_offer)


def shelf_for(turn: Turn, kind: Intent, asked: Intent) -> Shelf:
    allowance = turn.snapshot.allowance
    if kind not in ("photo", "paid"):
        return Shelf()
    unasked = kind == "paid" and asked != "paid"
    if kind == "paid" and "hardship" in turn.flags:
        return Shelf(why_empty=Phrase("The fan speaks of money trouble, so nothing is offered."))
    if kind == "paid" and (limit := allowance.no_offer or (allowance.no_unasked_offer if unasked else None)):
        return Shelf(why_empty=limit)
    if items := [item for item in allowance.items if item.kind == kind]:
        return Shelf(items, unasked=unasked)
    return Shelf(why_empty=Phrase("The catalogue holds nothing of this kind that can go to this fan."))


async def shortlist(turn: Turn, shelf: Shelf) -> Sequence[CatalogueItem]:
    """As many items as a prompt can hold, the nearest to the conversation."""
    if len(shelf.items) <= SHOWN_TO_A_MODEL:
        return shelf.items
    return (await _ranked(turn.topic, shelf.items))[:SHOWN_TO_A_MODEL]


async def pack(turn: Turn, kind: Intent, shelf: Shelf, named: str = "", directive: str = "") -> Parcel:
    """`named` is the id that a model gave, if it gave one."""
    if kind == "voice" and (no_voice := turn.snapshot.allowance.no_voice):
        return Parcel("text", missing=no_voice)
    if kind in ("text", "voice"):
        return Parcel(kind)
    if item := await _choose(turn, shelf.items, named, directive):
        return Parcel(kind, item, shelf.unasked)
    return Parcel("text", missing=shelf.why_empty or Phrase("No item fits what the fan asked for."))


def note_parcel(turn: Turn, wanted: Intent, parcel: Parcel) -> None:
    if parcel.missing:
        summary = Phrase("The reply goes as text. {reason}", reason=parcel.missing)
        turn.trace.note("speech" if wanted == "voice" else "catalogue", summary)
    elif item := parcel.item:
        summary = Phrase("{id}: {description}", id=item.id, description=item.description)
        turn.trace.note("catalogue", summary, item=item.id, unasked_offer=parcel.unasked_offer)


async def _choose(turn: Turn, items: Sequence[CatalogueItem], named: str, directive: str) -> CatalogueItem | None:
    if item := next((item for item in items if item.id == named), None):
        return item
    if not items or named.lower() == NO_ITEM:
        return None
    orders = fold(f"{directive}\n{turn.snapshot.request.instruction}")
    if cited := [item for item in items if mentions(orders, item.id) or mentions(orders, item.description)]:
        return (await _ranked(orders, cited))[0]
    if items[0].kind == "photo" and (subject := _subject(turn.topic)):
        return await _photo_of(subject, items)
    return (await _ranked(turn.topic or directive, items))[0]


def _subject(request: str) -> str:
    """What a photo should show: "your dog" in "a pic of your dog", and nothing in "send me a pic of you"."""
    subject = " ".join(match["subject"].strip("'’ ") for match in _SUBJECT.finditer(request))
    return subject if _keywords(subject) else ""


def _keywords(subject: str) -> list[str]:
    return [word for word in re.findall(r"\w{3,}", fold(subject)) if not _NO_SUBJECT.fullmatch(word)]


async def _photo_of(subject: str, photos: Sequence[CatalogueItem]) -> CatalogueItem | None:
    for match in await closest(subject, [[photo.description] for photo in photos]):
        description = fold(photos[match.index].description)
        if match.score >= _RELATED or any(mentions(description, word) for word in _keywords(subject)):
            return photos[match.index]
    return None


async def _ranked(text: str, items: Sequence[CatalogueItem]) -> Sequence[CatalogueItem]:
    if len(items) == 1 or not text.strip():
        return items
    return [items[match.index] for match in await closest(text, [[item.description] for item in items])] or items
