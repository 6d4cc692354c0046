"""Speech made by an OpenAI-compatible server."""

import asyncio

import httpx2

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Voice
from stagedoor.domain.phrase import Phrase
from stagedoor.language.speech.errors import SpeechUnavailable

TIMEOUT_SECONDS = 60.0
MAX_BYTES = 30_000_000
# OpenAI's own, which speaks both languages. Most compatible servers accept the name.
DEFAULT_VOICE = "alloy"


async def record(words: str, voice: Voice, language: Language) -> bytes:
    """A recording in whatever format the server gives. WAV is asked for, since every one of them has it."""
    url = httpx2.URL(voice.base_url or "")
    url = url.copy_with(path=url.path.rstrip("/").removesuffix("/audio/speech") + "/audio/speech")
    name = voice.voices.get(language, DEFAULT_VOICE)
    body = {"model": voice.model, "voice": name, "input": words, "response_format": "wav"}
    headers = {"Authorization": f"Bearer {voice.api_key.get_secret_value()}"} if voice.api_key else {}
    try:
        # Making a client reads the certificate store from disk.
        client = await asyncio.to_thread(httpx2.AsyncClient, timeout=None)
        async with (
            client,
            asyncio.timeout(TIMEOUT_SECONDS),
            client.stream("POST", url, json=body, headers=headers) as response,
        ):
            return await _read(response)
    except TimeoutError:
        reason = Phrase("The speech server did not answer within {limit} s.", limit=round(TIMEOUT_SECONDS))
    except httpx2.HTTPError as error:
        reason = Phrase(
            "The speech server could not be reached ({error}). Check voice.base_url.", error=type(error).__name__
        )
    raise SpeechUnavailable(reason)


async def _read(response: httpx2.Response) -> bytes:
    if not response.is_success:
        raise SpeechUnavailable(_refusal(response.status_code))
    recording = bytearray()
    async for chunk in response.aiter_bytes():
        recording += chunk
        if len(recording) > MAX_BYTES:
            raise SpeechUnavailable(Phrase("The speech server sent over {limit} MB.", limit=MAX_BYTES // 1_000_000))
    return bytes(recording)


def _refusal(status: int) -> Phrase:
    # The body is left out: servers quote the key and the script in it.
    if status in (401, 403):
        return Phrase("The speech server refused the key (HTTP {status}). Check voice.api_key.", status=status)
    if status == 429 or status >= 500:
        return Phrase("The speech server is busy, out of credit or down (HTTP {status}).", status=status)
    return Phrase(
        "The speech server refused the request (HTTP {status}). Check voice.base_url, voice.model and voice.voices.",
        status=status,
    )
