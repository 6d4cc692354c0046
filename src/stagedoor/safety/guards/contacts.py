"""Links, handles, e-mail and postal addresses, phone and account numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from stagedoor.safety.guards.amounts import NUMBER_WORD
from stagedoor.safety.guards.text import fold

ContactKind = Literal["link", "email", "handle", "phone", "address", "account"]

# Without a scheme or a path, only these endings make a link: "done.It" and "prêt.es" are prose.
_ENDINGS = (
    "com|net|org|io|fr|co|ly|gg|tv|app|xyz|info|biz|uk|eu|ch|ru|cc|ee|nl|dev|ai|vip|example|test"
    "|link|shop|store|site|online|club|page|bio|fans|fit|coach|studio|blog"
)
_ENDINGS_THAT_ARE_WORDS = "me|to|be|ca|de|us|it|lu|live|top|pro"
_HOST = r"(?<![\w@.-])(?:[\w-]{1,63}\.){1,5}"
_PATH = r"[^\s<>\"“”«»\])\u2190-\U0010ffff]"
_DOT = r"(?: ?[\[(](?:\.|dot|point)[\])] ?| (?:dot|point|\.) )"
_LINK = re.compile(
    rf"\b[a-z]{{2,10}}://{_PATH}+|\bwww\.{_PATH}+|{_HOST}[a-z]{{2,12}}/{_PATH}+"
    rf"|{_HOST}(?:{_ENDINGS}|(?P<word>{_ENDINGS_THAT_ARE_WORDS}))(?![\w'@-])(?:[?#:]\w{_PATH}*)?"
    rf"|\b[\w-]{{2,63}}(?:{_DOT}(?:com|org|io|fr|co|ly|gg)| dot (?:net|me))\b"
    rf"|\b\d{{1,3}}(?:\.\d{{1,3}}){{3}}[:/]{_PATH}+"
)
_EMAIL = re.compile(
    r"(?<![\w.+-])[\w.+-]{1,64}(?:@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}"
    r"| ?(?:[\[(](?:at|arobase)[\])]|arobase) ?[\w.-]{2,63}"
    r"|(?: at | ?@ ?)(?:gmail|hotmail|outlook|yahoo|proton|icloud)\w*)"
)
_NETWORK = (
    r"(?:snap(?:chat)?|insta(?:gram)?|ig|telegram|whatsapp|discord|kik|tiktok|signal|onlyfans|venmo|cash ?app|paypal)"
)
_HANDLE = re.compile(
    r"(?<![\w@/.])@([^\W\d][\w.]{1,40})|(?<!\w)\$([a-z]{3}\w{1,30})"
    rf"|\b{_NETWORK}(?: (?:prive|perso|account|compte))?(?: is| est|,? c'est| at| as| ?:|,? (?:it's|i'm|je suis))? "
    rf"((?=[a-z.]{{2,30}}[_\d])[\w.#]{{4,40}}|[a-z]{{2,20}}\.[a-z]{{2,20}})"
    rf"|\b(?:my|mon) (?:{_NETWORK} )?(?:handle|username|pseudo)(?: is| est|,? c'est| ?:) ([\w.]{{3,40}})"
    rf"|\b(?:add me|ajoute-moi) (?:on|sur) {_NETWORK} ?: ([\w.]{{3,40}})"
)
_DIGITS = re.compile(r"(?<![\w,])(?:\+ ?)?\(?\d(?:[ .()\n/-]{0,3}\d){6,16}(?!\d)")
_PHONE_SHAPE = re.compile(r"\+.{9,}|\(?0[1-9\d].{8,}|(?:1[ .-])?\(?\d{3}[ .)-]{1,2}\d{3}[ .-]\d{4}|\d{9,}", re.DOTALL)
_DATE = re.compile(r"(?:\d\d?[./-]\d\d?[./-](?:20)?\d\d|20\d\d-\d\d-\d\d|\d\d\.\d\d ?- ?\d\d\.\d\d)(?: |$)")
_CALL = re.compile(r"\b(?:call|text|ring|dial|phone|whatsapp|my number|numero|appelle\w*|tel|telephone|sms)\b")
_SPOKEN_PHONE = re.compile(
    rf"\bzero(?:[ ,-]{{1,2}}{NUMBER_WORD}){{5,16}}|\b"
    rf"(?:(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b[ ,-]{{0,2}}){{7,15}}"
)
_ACCOUNT = re.compile(r"\b[a-z]{2}\d\d(?: ?[a-z\d]{4})(?: ?\d{4}){2,6}|\b0x[\da-f]{40}\b|\bbc1[a-z\d]{25,60}\b")
_NOT_A_NAME = (
    r"(?!(?:the|a|an|on|of|in|to|down|up|for|and|my|your|per|k|km|m|miles?|min\w*|hours?|days?|weeks?|times|am|pm|x)\b)"
)
_STREET = re.compile(
    rf"\b(?P<number>\d{{1,5}})[a-d]?,? (?P<name>(?:{_NOT_A_NAME}[\w'.]{{1,20}} ){{1,3}})"
    r"(?:street|st|avenue|ave|boulevard|blvd|rd|(?P<word>road|lane|drive|way|place|court|square|terrace|crescent|close"
    r"|gardens))\b"
)
_RUE = re.compile(
    r"\b(?P<number>\d{1,4})(?: ?(?:bis|ter))?,? (?:rue|avenue|av\.?|boulevard|bd|impasse|quai|faubourg"
    r"|(?P<word>allee|chemin|place|route|square)) (?:(?:de|du|des|la|le|saint|sainte)[ -]"
    r"|[ld]'){0,3}(?P<name>[\w-]{2,30})"
)
_POST_BOX = re.compile(r"\b(?:p\.? ?o\.? box|boite postale|bp) ?(\d{1,6})")


@dataclass(frozen=True)
class Contact:
    kind: ContactKind
    key: str
    """The same for every way to write this contact."""
    words: str = field(default="", compare=False)


def contacts_in(text: str) -> Iterator[Contact]:
    """`text` must have been through `visible`."""
    folded = fold(text)
    # Keys come from `text`: a link with one Cyrillic letter is another link, however alike it looks.
    for found in _EMAIL.finditer(folded):
        words = text[found.start() : found.end()]
        yield Contact("email", words.lower(), words)
    for found in _LINK.finditer(folded):
        words = text[found.start() : found.end()].rstrip(".,;:!?'*_")
        if not _is_prose(found, words):
            yield Contact("link", link_key(words), words)
            folded = folded[: found.start()] + " " * len(found[0]) + folded[found.end() :]
    for found in _HANDLE.finditer(folded):
        words = text[found.start(found.lastindex or 0) : found.end()].rstrip(".")
        yield Contact("handle", words.lower(), words)
    for found in _ACCOUNT.finditer(folded):
        yield Contact("account", found[0].replace(" ", ""), text[found.start() : found.end()])
    yield from _phones(folded)
    yield from _addresses(text, folded)


def link_key(link: str) -> str:
    host, slash, path = re.sub(r"(?i)^(?:https?://)?(?:www\.)?", "", link).partition("/")
    return f"{host.lower()}{slash}{path}".rstrip("/")


def _is_prose(found: re.Match[str], words: str) -> bool:
    """A missing space after a full stop, or inclusive French such as "abonné.es/fans"."""
    if found["word"]:
        return not words.islower() or not words.isascii()
    return bool(re.fullmatch(r"[^/:]+\.[A-Z][a-zé]+|[\d.]+[a-z]*/\w+|\w+\.(?:e|es|e\.s)/.*", words))


def _phones(folded: str) -> Iterator[Contact]:
    for found in _DIGITS.finditer(folded):
        digits = re.sub(r"\D", "", found[0])
        is_announced = _CALL.search(folded[max(0, found.start() - 30) : found.start()])
        if (is_announced or _PHONE_SHAPE.fullmatch(found[0])) and not _DATE.match(found[0]):
            # The last nine digits are the same with and without a country code.
            yield Contact("phone", digits[-9:], found[0])
    for found in _SPOKEN_PHONE.finditer(folded):
        if not re.search(r"two\W+three\W+four|four\W+three\W+two|un\W+deux\W+trois", found[0]):
            yield Contact("phone", found[0], found[0])


def _addresses(text: str, folded: str) -> Iterator[Contact]:
    for pattern in (_STREET, _RUE):
        for found in pattern.finditer(folded):
            # "Road" and "place" are everyday words too, so there the name must be a proper one.
            if not found["word"] or text[found.start("name")].isupper():
                key = f"{found['number']} {found['name'].strip()}"
                yield Contact("address", key, text[found.start() : found.end()])
    for found in _POST_BOX.finditer(folded):
        yield Contact("address", f"box {found[1]}", text[found.start() : found.end()])
