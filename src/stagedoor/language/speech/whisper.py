"""Transcription on this machine, by faster-whisper."""

from pathlib import Path
from typing import TYPE_CHECKING, get_args

import numpy as np

from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.language.speech.audio import Samples, decode
from stagedoor.language.speech.errors import SpeechUnavailable
from stagedoor.language.speech.loading import LazyModel
from stagedoor.language.speech.whisper_weights import REPOSITORY, converted

if TYPE_CHECKING:
    from faster_whisper import WhisperModel

MAX_SECONDS = 180
CUT_MARK = "[…]"
_RATE = 16_000
_SURE_OF_LANGUAGE = 0.8


def _load(folder: Path) -> "WhisperModel":
    from faster_whisper import WhisperModel

    return WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=1)


MODEL = LazyModel(REPOSITORY, converted, _load)


def write_down(model: "WhisperModel", recording: bytes, expected: Language | None) -> str:
    """The words of the first `MAX_SECONDS`, followed by `CUT_MARK` if there is more. Blocks."""
    samples, is_cut = decode(recording, _RATE, MAX_SECONDS)
    try:
        speech = _speech_in(samples)
        words = _words(model, speech, expected) if speech.size else []
    except (RuntimeError, ValueError) as error:
        raise SpeechUnavailable(Phrase("The transcription failed ({error}).", error=type(error).__name__)) from None
    return " ".join([*words, CUT_MARK] if is_cut and words else words)


def _speech_in(samples: Samples) -> Samples:
    """Whisper invents sentences for silence and noise, so it hears only the stretches with a voice."""
    from faster_whisper.vad import get_speech_timestamps

    stretches = get_speech_timestamps(samples) if samples.size else []
    return np.concatenate([samples[:0], *(samples[stretch["start"] : stretch["end"]] for stretch in stretches)])


def _words(model: "WhisperModel", speech: Samples, expected: Language | None) -> list[str]:
    segments, _ = model.transcribe(
        speech,
        language=_language(model, speech, expected),
        beam_size=3,
        # Each further temperature is another pass over a stretch that came out badly.
        temperature=[0.0, 0.4],
        condition_on_previous_text=False,
    )
    return [word for segment in segments for word in segment.text.split()]


def _language(model: "WhisperModel", speech: Samples, expected: Language | None) -> str:
    # Told the wrong language, Whisper translates or rambles; left alone, it misjudges a note of two words.
    heard, probability, ranking = model.detect_language(speech)
    if probability >= _SURE_OF_LANGUAGE:
        return str(heard)
    return expected or next(str(code) for code, _ in ranking if code in get_args(Language))
