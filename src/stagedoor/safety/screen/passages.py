"""Cuts a message into passages short enough that one telling sentence is not drowned by the rest."""

import re

from stagedoor.language.wording import fold, sentences

WHOLE_WORDS = 30
"""A sentence of up to this many words is read in one piece."""

_MESSAGE_WORDS = 60  # A message of up to this many is also read whole, for the context that its parts lack.
_WINDOW_WORDS = 14
_FEWEST_WORDS = 5
_MAX_CHARACTERS = 400  # Of a passage: a "word" may be a wall of emoji.
_OPENS_A_CLAUSE = re.compile(
    r"(?:and|but|so|anyway|also|btw|because|honestly|i|im|ive|please|pls|are|is|can"
    r"|et|mais|donc|bref|sinon|parce|franchement|je|j|jai|jsuis|jveux|est-ce|t'es|c'est|arretez?)\b"
)


def passages(text: str) -> list[str]:
    """A short message comes first and unchanged, so that its embedding is shared with the other readers."""
    whole = [text] if len(text.split()) <= _MESSAGE_WORDS and len(text) <= _MAX_CHARACTERS else []
    parts = _sentences(text)
    if whole and len(parts) <= 1 and len(text.split()) <= WHOLE_WORDS:
        return whole
    pieces = [piece[:_MAX_CHARACTERS] for part in parts for piece in _pieces(part)]
    return list(dict.fromkeys(whole + pieces))


def _sentences(text: str) -> list[str]:
    """A lone word stays with its neighbour: "Stop! You're making me blush" is one thought."""
    joined: list[str] = []
    for sentence in sentences(text):
        if joined and 1 in (len(_words(joined[-1])), len(_words(sentence))):
            joined[-1] += f" {sentence}"
        else:
            joined.append(sentence)
    return joined


def _words(text: str) -> list[str]:
    return [word for word in text.split() if any(map(str.isalnum, word))]


def _pieces(sentence: str) -> list[str]:
    """Overlapping runs of a run-on sentence, which start and end where a clause seems to."""
    words = _words(sentence)
    if len(words) <= WHOLE_WORDS and len(sentence) <= _MAX_CHARACTERS:
        return [sentence]
    starts = [0]
    for at in range(1, len(words)):
        opens = words[at - 1][-1] in ",;:" or words[at].istitle() or _OPENS_A_CLAUSE.match(fold(words[at]))
        if opens or at - starts[-1] >= _WINDOW_WORDS // 2:
            starts.append(at)
    runs = []
    for index, start in enumerate(starts):
        ends = [*starts[index + 1 : index + 1 + _WINDOW_WORDS], len(words)]
        near = next((end for end in ends if end - start >= _FEWEST_WORDS), len(words))
        far = max(end for end in ends if end - start <= _WINDOW_WORDS or end == near)
        runs += [" ".join(words[start:end]) for end in (near, far)]
    return runs
