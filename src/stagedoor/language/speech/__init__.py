"""Voice notes, out and in. Importable without the `voice` extra, whose packages load on first use."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Voice
from stagedoor.domain.phrase import Phrase
from stagedoor.language.speech import piper_voices, server, whisper
from stagedoor.language.speech.audio import to_voice_note
from stagedoor.language.speech.errors import SpeechUnavailable
from stagedoor.language.speech.script import speakable

__all__ = ["SpeechUnavailable", "prepare", "speak", "transcribe", "why_no_voice"]

# One thread each: speech must not take every core from replies, nor a fan's long note hold up the voice.
_SPEAKING = ThreadPoolExecutor(1, thread_name_prefix="speak")
_LISTENING = ThreadPoolExecutor(1, thread_name_prefix="transcribe")


def why_no_voice(voice: Voice, language: Language) -> Phrase | None:
    """Why `speak` is bound to fail, if it is. Quick: nothing is downloaded or loaded."""
    if voice.base_url:
        return _missing("av")
    return _missing("av", "piper") or piper_voices.why_not(piper_voices.chosen(voice, language))


async def speak(script: str, voice: Voice, language: Language) -> bytes:
    """An OGG/Opus voice note, labelled as synthetic in its metadata."""
    if reason := why_no_voice(voice, language):
        raise SpeechUnavailable(reason)
    words = speakable(script)
    loop = asyncio.get_running_loop()
    if voice.base_url:
        recording = await server.record(words, voice, language)
    else:
        speaker = await piper_voices.model(piper_voices.chosen(voice, language)).get()
        recording = await loop.run_in_executor(_SPEAKING, piper_voices.record, speaker, words)
    return await loop.run_in_executor(_SPEAKING, to_voice_note, recording, language)


async def transcribe(audio: bytes, language: Language | None = None) -> str:
    """What a recording says, or "" if nobody speaks. `language` settles it when the recording's own is unclear."""
    if reason := _missing("av", "faster_whisper"):
        raise SpeechUnavailable(reason)
    model = await whisper.MODEL.get()
    return await asyncio.get_running_loop().run_in_executor(_LISTENING, whisper.write_down, model, audio, language)


def prepare(languages: Iterable[Language]) -> list[Phrase]:
    """Download the default voices and the transcriber ahead of their first use. Blocks; returns what is lacking."""
    if reason := _missing("av", "piper", "faster_whisper"):
        return [reason]
    voices = [piper_voices.model(piper_voices.DEFAULTS[language]) for language in dict.fromkeys(languages)]
    return [reason for model in (*voices, whisper.MODEL) if (reason := model.download())]


def _missing(*packages: str) -> Phrase | None:
    if all(map(_is_installed, packages)):
        return None
    return Phrase("Voice is not installed. Install Stagedoor with its “voice” extra.")


@cache
def _is_installed(package: str) -> bool:
    return find_spec(package) is not None
