"""A script as a voice can read it."""

import re
import unicodedata

from stagedoor.domain.phrase import Phrase
from stagedoor.language.speech.errors import SpeechUnavailable

MAX_CHARACTERS = 2_000

# Voices read these out by name. Doubled square brackets would give Piper raw phonemes.
_EMOJI = re.compile("[\u2190-\u21ff\u2300-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff\ufe0e\ufe0f\u20e3\u2139]")
_EMOTICON = re.compile(r"(?<!\S)(?:[:;]['-]?[()DPp]+|<3+|\^\^|[xX]D)(?![^\s.,!?])")
_MARKUP = re.compile(r"[*_~`\[\]]")


def speakable(script: str) -> str:
    """The script without emoji, emoticons, markup and invisible characters."""
    text = _MARKUP.sub(" ", _EMOTICON.sub(" ", _EMOJI.sub(" ", script)))
    text = "".join(letter for letter in text if letter.isspace() or unicodedata.category(letter)[0] != "C")
    text = re.sub(r" ([.,])(?!\w)", r"\1", " ".join(text.split()))
    if not any(letter.isalnum() for letter in text):
        raise SpeechUnavailable(Phrase("The script has no words to say."))
    if len(text) > MAX_CHARACTERS:
        raise SpeechUnavailable(Phrase("The script is over {limit} characters long.", limit=MAX_CHARACTERS))
    return text
