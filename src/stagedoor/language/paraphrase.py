"""Do two messages ask the same thing? Similar embeddings alone do not say.

"What do you eat for dinner?" is nearer to "what do you eat for breakfast?" than most true paraphrases are, because
shared wording lifts the similarity. So similarity counts for less the more the wording explains it.
"""

import json
import math
import re
from functools import cache

from stagedoor.language.classifier import HEADS
from stagedoor.language.wording import words

WEIGHTS = HEADS / "paraphrase.json"

_FILLER_WORDS = """
a about am an and any are at be been can could d did do does don for get got had has have how i in is it its just kind
like ll m me my need no not of on or re really s should so some t that the there these this to usually ve very want was
we what when where which who why will with would you your yours
actually all also anyway as by even ever from getting if now out quite then too total totally up well
alors aussi donc juste peu plutot quelques vraiment
ai as au aux avec avez bien c ca ce cette combien comme comment d dans de des du elle en es est et etes faire fais fait
il j je l la le les ma mes moi mon n ne ou par pas peut peux pour pourquoi qu quand que quel quelle quelles quels qui
quoi se si suis sur ta te tes toi ton tres trop tu un une va veux vos votre voudrais vous y
"""
_FILLERS = frozenset(_FILLER_WORDS.split())
_QUESTIONS = [
    re.compile(rf"\b(?:{pattern})\b")
    for pattern in (
        "where|whereabouts|où|ou$|^ou",
        "when|what time|quand|quelle heure",
        "who|^qui|qui$",
        "why|pourquoi",
        "how (?:much|many|long|often)|combien",
    )
]
_NEGATION = re.compile(r"n't\b|\b(?:not|no|never|pas|non|jamais|n'\w+ plus)\b")
_LONG_ENOUGH = 8


def evidence(example: str, message: str, similarity: float) -> dict[str, float]:
    """Both texts are as `chat_speak` spells them."""
    (stems, subjects), (other_stems, other_subjects) = _stems(example), _stems(message)
    shared = len(stems & other_stems) / max(1, len(stems | other_stems))
    return {
        "similarity": similarity,
        "same_words_other_subject": shared if subjects - other_subjects and other_subjects - subjects else 0,
        "same_words_extra_subject": shared if subjects < other_subjects or subjects > other_subjects else 0,
        "one_is_negated": one_is_negated(example, message),
        "other_question_word": any(asks.search(message) and not asks.search(example) for asks in _QUESTIONS),
        # Very short texts all lie near one another.
        "example_length": min(len(example.split()), _LONG_ENOUGH) / _LONG_ENOUGH,
        "message_length": min(len(message.split()), _LONG_ENOUGH) / _LONG_ENOUGH,
        "constant": 1,
    }


def has_subject(text: str) -> bool:
    return not _FILLERS.issuperset(set(words(text)) - {"?"})


def one_is_negated(example: str, message: str) -> bool:
    return bool(_NEGATION.search(example)) != bool(_NEGATION.search(message))


def chance_of_paraphrase(example: str, message: str, similarity: float) -> float:
    logit = sum(_weights()[name] * value for name, value in evidence(example, message, similarity).items())
    return 1 / (1 + math.exp(-logit))


def _stems(text: str) -> tuple[set[str], set[str]]:
    """Of every word, and of those that carry meaning."""
    tokens = words(text)
    return {word[:5].rstrip("s") for word in tokens}, {word[:5].rstrip("s") for word in set(tokens) - _FILLERS}


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"]
    return weights
