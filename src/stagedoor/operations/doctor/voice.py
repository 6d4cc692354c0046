"""Speaks a sentence in each of a creator's voices, and listens to it."""

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Creator, Voice
from stagedoor.domain.phrase import Phrase
from stagedoor.language.speech import SpeechUnavailable, speak, transcribe
from stagedoor.operations.doctor.findings import Finding, failure, fine, warning

_SENTENCES: dict[Language, str] = {"en": "Hello, this is a test.", "fr": "Bonjour, ceci est un essai."}


async def check_voice(creator: Creator) -> list[Finding]:
    """Voice is optional, so its lack is a failure only for a creator who has set one."""
    findings, note = [], None
    for language in dict.fromkeys([creator.language, *creator.voice.voices]):
        subject = Phrase("Voice ({language})", language=language)
        try:
            note = await speak(_SENTENCES[language], creator.voice, language), language
        except SpeechUnavailable as error:
            findings.append((warning if creator.voice == Voice() else failure)(subject, error.message))
        else:
            findings.append(fine(subject, Phrase("A test sentence was recorded.")))
    return [*findings, await _check_hearing(*note)] if note else findings


async def _check_hearing(audio: bytes, language: Language) -> Finding:
    subject = Phrase("Transcription")
    try:
        heard = await transcribe(audio, language)
    except SpeechUnavailable as error:
        return warning(subject, error.message)
    if not heard:
        return warning(subject, Phrase("No words were heard in the test sentence. Try another voice."))
    return fine(subject, Phrase("It heard: {text}", text=heard))
