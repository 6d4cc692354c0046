"""Style rules, measured on the creator's own messages. A rule holds figures, emoji and stock words: no fan's detail."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import quantiles

from stagedoor.domain.phrase import Phrase
from stagedoor.operations.proposals.past import PastChat

Rule = tuple[Phrase, Phrase]
"""What to do, and the evidence for it."""

_FEWEST_MESSAGES = 10
_FEWEST_TIMES = 3
_A_HABIT, _RARELY, _OFTEN, _MOSTLY = 0.02, 0.1, 0.35, 0.8

_PICTURE = "[\U0001f300-\U0001faff\u2600-\u27bf\u2b50][\ufe0f\U0001f3fb-\U0001f3ff]*"
_EMOJI = re.compile(f"{_PICTURE}(?:\u200d{_PICTURE})*")
_TU = re.compile(r"(?i)\b(?:tu|toi|te|tes|ta|t['’](?:as|es|inquiète|aime))\b")
_VOUS = re.compile(r"(?i)(?<!rendez-)\b(?:vous|votre|vos)\b")
_GREETING = re.compile(r"(?i)^\W*(hi|hey+|hello|hiya|yo|good morning|salut|coucou|cc|bonjour|bonsoir)\b")
_FAREWELL = re.compile(
    r"(?i)\b(xoxo|xx+|take care|talk soon|see you|cheers|hugs|bisous?|bises?|biz|à bientôt|à plus|à très vite"
    r"|prends soin de toi|belle journée|bonne journée)\W*$"
)
_LAUGH = re.compile(r"(?i)\b(haha|hehe|hihi|ahah|lol|lmao|mdr|ptdr)(?:ha|he|hi|ah|r)*\b")


def style_rules(chats: Sequence[PastChat]) -> list[Rule]:
    texts = [m.text for chat in chats for m in chat.messages if m.author == "creator" and m.text.strip()]
    prose = [text for text in texts if any(map(str.isalpha, text))]
    if len(prose) < _FEWEST_MESSAGES:
        return []
    return [*_length(prose), *_emoji(texts), *_case(prose), *_punctuation(prose), *_address(prose), *_habits(prose)]


def _seen_in(count: int, texts: Sequence[str]) -> Phrase:
    return Phrase("True of {count} messages out of {total}.", count=count, total=len(texts))


def _length(texts: Sequence[str]) -> Iterator[Rule]:
    lengths = [sum(any(map(str.isalnum, word)) for word in text.split()) for text in texts]
    deciles = quantiles(lengths, n=10, method="inclusive")
    usual, most = round(deciles[4]), round(deciles[8])
    rule = Phrase("Write about {usual} words a message, and seldom more than {most}.", usual=usual, most=most)
    yield rule, _seen_in(sum(length <= most for length in lengths), texts)


def _emoji(texts: Sequence[str]) -> Iterator[Rule]:
    used = [dict.fromkeys(_EMOJI.findall(text)) for text in texts]
    count = sum(map(bool, used))
    if count <= _RARELY * len(texts):
        yield Phrase("Use hardly any emoji."), _seen_in(len(texts) - count, texts)
        return
    favourites = " ".join(emoji for emoji, _ in Counter(emoji for found in used for emoji in found).most_common(4))
    if count > len(texts) / 2:
        yield Phrase("Put an emoji in most messages, such as {emoji}", emoji=favourites), _seen_in(count, texts)
    else:
        yield Phrase("Use an emoji now and then, such as {emoji}", emoji=favourites), _seen_in(count, texts)


def _case(texts: Sequence[str]) -> Iterator[Rule]:
    lower = sum(next(filter(str.isalpha, text)).islower() for text in texts)
    if lower >= _MOSTLY * len(texts):
        yield Phrase("Start messages in lower case."), _seen_in(lower, texts)
    elif lower <= _RARELY * len(texts):
        yield Phrase("Start messages with a capital letter."), _seen_in(len(texts) - lower, texts)


def _punctuation(texts: Sequence[str]) -> Iterator[Rule]:
    stops = sum(bool(re.search(r"(?<!\.)\.\s*$", _EMOJI.sub("", text))) for text in texts)
    if stops <= _RARELY * len(texts):
        yield Phrase("Leave out the full stop at the end of a message."), _seen_in(len(texts) - stops, texts)
    exclaimed = sum("!" in text for text in texts)
    if exclaimed >= _OFTEN * len(texts):
        yield Phrase("Use exclamation marks freely."), _seen_in(exclaimed, texts)
    asked = sum("?" in text for text in texts)
    if asked >= _OFTEN * len(texts):
        yield Phrase("Often ask the fan a question."), _seen_in(asked, texts)


def _address(texts: Sequence[str]) -> Iterator[Rule]:
    addressed = [text for text in texts if _TU.search(text) or _VOUS.search(text)]
    for pronoun, pattern in (("tu", _TU), ("vous", _VOUS)):
        count = sum(bool(pattern.search(text)) for text in addressed)
        if count >= max(_FEWEST_TIMES, _MOSTLY * len(addressed)):
            yield Phrase("In French, say “{pronoun}” to fans.", pronoun=pronoun), _seen_in(count, addressed)
            return


def _habits(texts: Sequence[str]) -> Iterator[Rule]:
    if greeting := _favourite(_GREETING, texts):
        yield Phrase("Greet with “{words}”.", words=greeting[0]), greeting[1]
    if farewell := _favourite(_FAREWELL, texts):
        yield Phrase("Say goodbye with “{words}”.", words=farewell[0]), farewell[1]
    if laugh := _favourite(_LAUGH, texts):
        yield Phrase("Laugh with “{words}”.", words=laugh[0]), laugh[1]


def _favourite(pattern: re.Pattern[str], texts: Sequence[str]) -> tuple[str, Phrase] | None:
    uses = Counter(found[1].lower() for text in texts if (found := pattern.search(text)))
    for words, count in uses.most_common(1):
        if count >= max(_FEWEST_TIMES, _A_HABIT * len(texts)):
            return words, _seen_in(count, texts)
    return None
