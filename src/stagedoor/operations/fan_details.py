"""Takes one fan's details out of words that other fans will be sent, or matched against."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self
from zoneinfo import ZoneInfo

from stagedoor.domain.conversation import Message
from stagedoor.engine.agents.fact_rules import find_facts
from stagedoor.engine.agents.fact_rules.statements import is_common_word
from stagedoor.engine.agents.fact_rules.vocabulary import JOB, PASTIME
from stagedoor.jobs.fact_book import current_facts
from stagedoor.jobs.transaction import Chat
from stagedoor.language.paraphrase import has_subject
from stagedoor.language.wording import fold, words
from stagedoor.safety.guards.contacts import Contact, contacts_in
from stagedoor.safety.guards.text import visible

_UTC = ZoneInfo("UTC")
_WORD = re.compile(r"@?[^\W_]+(?:[_-][^\W_]+)*")
_SENTENCE = re.compile(r"(?:[^.!?…\n]|[.!?…]+(?=[\w/=&]))+[.!?…]*[^\w\n@(\"«“]*|\n+|[.!?…]+")
_CLAUSE_BREAK = re.compile(r"(?:[,;]| -| (?:and|but|so|et|mais|donc)(?= (?:i\b|j'|je\b|my\b|mon\b|ma\b))) ")
_GREETED = re.compile(
    r"(?i)\b(?:hi+|hey+|hello|dear|thanks|thank you|welcome|bye|salut|coucou|bonjour|bonsoir|merci|bienvenue|bisous"
    r"|bravo),? ([^\W\d_]{2,})(?= ?(?:[^\w\s'’]|$))"
)
_CALLED = re.compile(r", ([^\W\d_]{2,})(?= ?(?:[^\w\s,'’]|$))")
_ABOUT_ONESELF = re.compile(r"\b(?:i|im|my|me|mine|we|our|j|je|jai|moi|mon|ma|mes|nous|notre)\b")
_EVERYDAY = re.compile(rf"{PASTIME}|{JOB}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|runners?|fans?|girl|boy|man")
_MADE_FOR_ONE_FAN = re.compile(r"[?&](?:fan|offer|token)=|(?=[a-zA-Z_-]*\d)\w{20,}")
_LONG_NUMBER = re.compile(r"\b(?!20\d\d\b)\d{4,}\b")
_AGE = re.compile(r"\b(?:i'?m|i am|j'?ai) \d\d\b")


@dataclass(frozen=True)
class FanDetails:
    names: frozenset[str]
    """Folded words that the fan goes by."""
    others: frozenset[str]
    """Folded words that tell where they live, or name someone in their life."""
    contacts: frozenset[Contact]

    @classmethod
    def of_chat(cls, chat: Chat, messages: Sequence[Message]) -> Self:
        facts = [(fact.kind, fact.text) for fact in current_facts(chat)]
        return cls.of(chat.fan.name or "", messages, facts, creator_name=chat.document.name)

    @classmethod
    def of(
        cls, name: str, messages: Sequence[Message], facts: Iterable[tuple[str, str]] = (), *, creator_name: str = ""
    ) -> Self:
        said = [message for message in messages if message.author == "fan"]
        known = [*facts, *((found.kind, found.text) for message in said for found in find_facts(message, _UTC))]
        names = {word for text in (name, *(text for kind, text in known if kind == "name")) for word in words(text)}
        others = {word for kind, text in known if kind in ("place", "pet", "event") for word in _proper_words(text)}
        for message in said:
            others.update(_LONG_NUMBER.findall(message.text))
            for clause in (clause for sentence in _sentences(message.text) for clause in _CLAUSE_BREAK.split(sentence)):
                if _ABOUT_ONESELF.search(fold(clause)) and "?" not in clause:
                    others.update(_proper_words(clause.strip().partition(" ")[2]))
        contacts = frozenset(contact for message in said for contact in contacts_in(visible(message.text)))
        names = {word for word in names if len(word) > 1}
        return cls(frozenset(names), frozenset(others - names - set(words(creator_name))), contacts)

    def answer_without(self, text: str) -> str:
        """The fan's name goes, and so does each sentence that holds another detail. The creator's own links stay."""
        text = self._unaddressed("".join(part for part in _sentences(text) if not self._holds_own_contact(part)))
        return _tidied("".join(part for part in _sentences(text) if self.others.isdisjoint(words(part))))

    def question_without(self, text: str, source: Message) -> str:
        """What the fan asks, without what they tell of themselves."""
        sentences = _sentences(" ".join(text.split()))
        kept = []
        for sentence in [sentence for sentence in sentences if "?" in sentence] or sentences:
            clauses = _CLAUSE_BREAK.split(sentence)
            general = [clause for clause in clauses if not self._is_personal(clause, source)]
            kept.append(sentence if general == clauses else ", ".join(general) + " ")
        return _tidied(_WORD.sub(self._unless_a_detail, self._unaddressed("".join(kept))))

    def _holds_own_contact(self, sentence: str) -> bool:
        return any(
            found in self.contacts or self.names & set(words(found.words)) or _MADE_FOR_ONE_FAN.search(found.words)
            for found in contacts_in(visible(sentence))
        )

    def _is_personal(self, clause: str, source: Message) -> bool:
        plain = fold(clause)
        if any(contacts_in(visible(clause))) or _AGE.search(plain):
            return True
        if "?" in clause or not _ABOUT_ONESELF.search(plain):
            return False
        told = find_facts(Message(source.id, "fan", clause, source.sent_at), _UTC)
        is_named = not (self.names | self.others).isdisjoint(words(clause))
        return is_named or any(found.kind != "interest" for found in told) or bool(re.search(r"\d", clause))

    def _unless_a_detail(self, found: re.Match[str]) -> str:
        is_mine = found[0].istitle() and re.search(r"(?i)\b(?:my|mon|ma) \w+ $", found.string[: found.start()])
        return (
            "" if is_mine or not self.others.isdisjoint(words(found[0])) or re.search(r"\d{4}", found[0]) else found[0]
        )

    def _unaddressed(self, text: str) -> str:
        """A nickname that is on no card is still known by its place: "Hi Sammy!", "well done, Sammy"."""
        text = unicodedata.normalize("NFC", text)
        called = (*_GREETED.finditer(text), *_CALLED.finditer(text))
        spots = {found.start(1) for found in called if _is_a_vocative(found)}

        def unless_a_name(found: re.Match[str]) -> str:
            start, word = found.start(), found[0]
            # A fan may go by Will or by Trail Runner, so an everyday word must also stand where a name would.
            is_placed = any(start == call.start(1) for call in called) or (word.istitle() and _is_inside(text, start))
            is_name = self.names.issuperset(words(word)) and (is_placed or not _is_everyday(word))
            return "\0" if start in spots or is_name else word

        def opening(found: re.Match[str]) -> str:
            return found[1] + (found[2] if text.islower() else found[2].upper())

        marked = re.sub(r"(?:^|(?<=[.!?\n]))( ?)(?:\0 ?)+[,!:]* *(\w?)", opening, _WORD.sub(unless_a_name, text))
        return re.sub(r",? ?\0(?:['’]s)?", "", marked)


def is_uncommon(word: str) -> bool:
    return has_subject(word) and not is_common_word(word)


def _is_a_vocative(found: re.Match[str]) -> bool:
    # After a comma, a capital may as well end a list: "Paris, Lyon, Nantes".
    before = found.string[: found.start()].rsplit(maxsplit=1)[1:]
    ends_a_list = found.re is _CALLED and bool(before) and before[0].istitle()
    return found[1].istitle() and is_uncommon(found[1]) and not ends_a_list


def _is_everyday(word: str) -> bool:
    return not is_uncommon(word) or bool(_EVERYDAY.fullmatch(fold(word)))


def _is_inside(text: str, position: int) -> bool:
    """Of a sentence, where only a name takes a capital."""
    return text[:position].rstrip(" ")[-1:].isalnum()


def _proper_words(text: str) -> list[str]:
    proper = (word for word in _WORD.findall(text) if word[0].isupper() and not word.isupper())
    return [part for word in proper for part in words(word) if len(part) > 2 and not _is_everyday(part)]


def _sentences(text: str) -> list[str]:
    """Each with the emoji and spaces that follow it, so that joining them gives the text back."""
    return _SENTENCE.findall(text)


def _tidied(text: str) -> str:
    text = re.sub(r" +(?=[,.](?:\s|$))", "", re.sub(r" {2,}", " ", text)).strip(" ,;\n")
    return text if any(map(str.isalnum, text)) else ""
