"""Speech made on this machine, by Piper."""

import io
import json
import re
import wave
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Voice
from stagedoor.domain.phrase import Phrase
from stagedoor.language import downloads
from stagedoor.language.speech.errors import SpeechUnavailable
from stagedoor.language.speech.loading import LazyModel

if TYPE_CHECKING:
    from piper import PiperVoice

REPOSITORY = "rhasspy/piper-voices"
# Creators earn money, and many Piper voices come from recordings that forbid it. These two corpora allow it.
DEFAULTS: dict[Language, str] = {"en": "en_US-ljspeech-medium", "fr": "fr_FR-siwis-medium"}

_NAME = re.compile(r"(?P<locale>(?P<family>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>x_low|low|medium|high)")
_SENTENCE_PAUSE_SECONDS = 0.25


def chosen(voice: Voice, language: Language) -> str:
    return voice.voices.get(language, DEFAULTS[language])


def why_not(name: str) -> Phrase | None:
    if not _NAME.fullmatch(name):
        return Phrase("“{name}” is not a Piper voice. Use a name such as en_US-ljspeech-medium.", name=name)
    return model(name).recent_failure()


@lru_cache(maxsize=12)
def model(name: str) -> "LazyModel[PiperVoice]":
    return LazyModel(name, partial(_fetch, name), _load)


def record(speaker: "PiperVoice", words: str) -> bytes:
    """A WAV recording. Blocks."""
    rate = speaker.config.sample_rate
    try:
        sentences = [sentence.audio_int16_bytes for sentence in speaker.synthesize(words)]
    except Exception as error:  # ONNX Runtime's errors share no other class, and their text may quote the script.
        raise SpeechUnavailable(Phrase("Piper failed to speak ({error}).", error=type(error).__name__)) from None
    output = io.BytesIO()
    with wave.open(output, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(bytes(2 * int(rate * _SENTENCE_PAUSE_SECONDS)).join(sentences))
    return output.getvalue()


def _fetch(name: str) -> Path:
    parts = _NAME.fullmatch(name)
    assert parts, "why_not() checks the name first"
    weights = "/".join([*parts.group("family", "locale", "speaker", "quality"), f"{name}.onnx"])
    return downloads.fetch(REPOSITORY, [f"{weights}.json", weights]) / weights


def _load(weights: Path) -> "PiperVoice":
    import onnxruntime  # type: ignore[import-untyped]
    from piper import PiperConfig, PiperVoice

    # `PiperVoice.load` would take every core, and keep the memory of its longest sentence for good.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
    config = json.loads(Path(f"{weights}.json").read_text(encoding="utf-8"))
    return PiperVoice(session=session, config=PiperConfig.from_dict(config))
