"""Saved replies, from the answers that the creator gave to several fans.

Rules take out the details that they recognise. The safeguard against all others is that a proposal may hold no word
that belongs to one chat alone.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from stagedoor.domain.conversation import Message
from stagedoor.domain.creator import Creator, SavedReply
from stagedoor.language.embeddings import embed
from stagedoor.language.wording import words
from stagedoor.operations.corrections import LONGEST_EXAMPLE, why_unsendable
from stagedoor.operations.fan_details import FanDetails, is_uncommon
from stagedoor.operations.grouping import gist, group_by_meaning
from stagedoor.operations.proposals.past import PastChat
from stagedoor.safety.guards.contacts import contacts_in
from stagedoor.safety.guards.text import visible

_SAME_ANSWER = 0.85
_RELATED_QUESTION = 0.5
_MOST_COMPARED = 100
_MOST_TRIED = 200
_SEVERAL_FANS = 3
_FEW_CHATS = 6
"""With fewer than this, two fans are enough."""
_FEWEST_WORDS = 4
_LONGEST_ANSWER = 2_000
_MOST_ANSWERS = 4_000
_MOST_PROPOSED = 30
_MOST_EXAMPLES = 5
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class _Answer:
    chat: int
    asked: Message
    say: str
    details: FanDetails


@dataclass(frozen=True)
class _Past:
    answers: list[_Answer]
    chats_using: Counter[str]
    """For each folded word, in how many chats it is written."""
    fans_details: frozenset[str]


async def recurring_replies(chats: Sequence[PastChat], creator: Creator) -> list[tuple[SavedReply, int]]:
    """Each with the number of fans who were given it, the most first."""
    several = _SEVERAL_FANS if len(chats) >= _FEW_CHATS else 2
    past = await asyncio.to_thread(_read, chats, creator.name)
    gists = await asyncio.to_thread(lambda: [gist(answer.say) for answer in past.answers])
    groups = await asyncio.to_thread(group_by_meaning, gists, await embed(gists, bulk=True), _SAME_ANSWER)
    by_reach = sorted(([past.answers[index] for index in group] for group in groups), key=_fans, reverse=True)
    proposed: list[tuple[SavedReply, int]] = []
    for group in by_reach[:_MOST_TRIED]:
        if _fans(group) < several or len(proposed) == _MOST_PROPOSED:
            break
        on_topic = await _to_related_questions(group[:_MOST_COMPARED])
        reply = await asyncio.to_thread(_reply, group, on_topic, past, several) if _fans(on_topic) >= several else None
        if reply and not await why_unsendable(reply, creator):
            proposed.append((reply, _fans(group)))
    return proposed


async def _to_related_questions(group: Sequence[_Answer]) -> list[_Answer]:
    """Those that answer the most usual question. "Thank you so much" recurs too, but answers anything."""
    vectors = await embed([gist(answer.asked.text) for answer in group], bulk=True)
    related = vectors @ vectors.T >= _RELATED_QUESTION
    usual = related[related.sum(axis=1).argmax()]
    return [answer for answer, is_related in zip(group, usual, strict=True) if is_related]


def _fans(group: Sequence[_Answer]) -> int:
    return len({answer.chat for answer in group})


def _read(chats: Sequence[PastChat], creator_name: str) -> _Past:
    answers, chats_using, fans_details = [], Counter[str](), set()
    for number, chat in enumerate(chats):
        details = FanDetails.of(chat.name, chat.messages, chat.facts, creator_name=creator_name)
        fans_details |= {word for word in details.names | details.others if is_uncommon(word)}
        chats_using.update({word for message in chat.messages for word in words(message.text)})
        for asked, text in _exchanges(chat.messages):
            if len(words(say := details.answer_without(text))) >= _FEWEST_WORDS:
                answers.append(_Answer(number, asked, say, details))
    # Where there are too many, those repeated word for word come first, then the latest.
    repeats = Counter(answer.say for answer in answers)
    answers.sort(key=lambda answer: (repeats[answer.say], answer.asked.sent_at), reverse=True)
    return _Past(answers[:_MOST_ANSWERS], chats_using, frozenset(fans_details - set(words(creator_name))))


def _exchanges(messages: Sequence[Message]) -> Iterator[tuple[Message, str]]:
    """A fan's question, and the creator's first message of any length after it."""
    turns = [list(turn) for _, turn in groupby(messages, lambda message: message.author)]
    for asking, answering in pairwise(turns):
        if asking[0].author == "fan" and answering[0].author == "creator":
            asked = max(asking[-3:], key=lambda message: ("?" in message.text, len(message.text)))
            texts = (message.text for message in answering[:3] if message.kind == "text")
            text = next((text for text in texts if len(words(text)) >= _FEWEST_WORDS), "")
            if asked.text.strip() and 0 < len(text) <= _LONGEST_ANSWER:
                yield asked, text


def _reply(group: Sequence[_Answer], on_topic: Sequence[_Answer], past: _Past, several: int) -> SavedReply | None:
    told = {(answer.chat, word) for answer in group for word in words(answer.say)}
    fans_told = Counter(word for _, word in told)
    for answer in on_topic:
        is_shared = all(fans_told[word] >= several or not _is_telling(word) for word in words(answer.say))
        # A link that several fans were given, and that none of them wrote, is the creator's own.
        has_contact = any(contact.kind != "link" for contact in contacts_in(visible(answer.say)))
        if is_shared and not has_contact and not _names_a_fan(answer.say, past, fans_told, _fans(group)):
            wordings = {text.casefold(): text for each in on_topic if (text := _general_question(each, past))}
            when = list(wordings.values())[:_MOST_EXAMPLES]
            return SavedReply(when=when, say=answer.say) if when else None
    return None


def _names_a_fan(say: str, past: _Past, fans_told: Counter[str], fans: int) -> bool:
    """One fan's town may be the creator's too: then everybody was told it."""
    return any(word in past.fans_details and fans_told[word] < fans for word in words(say))


def _general_question(answer: _Answer, past: _Past) -> str:
    """Without its rare words, if they are few enough for the question to survive."""
    text = answer.details.question_without(answer.asked.text, answer.asked)
    if len(text) > LONGEST_EXAMPLE or any(map(str.isdigit, text)):
        return ""

    def is_private(token: str) -> bool:
        own = (word for word in words(token) if _is_telling(word))
        return any(past.chats_using[word] < 2 or word in past.fans_details for word in own)

    tokens = _WORD.findall(text)
    if sum(map(is_private, tokens)) > len(tokens) / 5:
        return ""
    return " ".join(_WORD.sub(lambda found: "" if is_private(found[0]) else found[0], text).split())


def _is_telling(word: str) -> bool:
    return word.isalnum() and is_uncommon(word)
