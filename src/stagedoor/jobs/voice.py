"""Records a voice script, or says why it goes as text."""

import asyncio

from stagedoor.channels.base import Recipient
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.language.speech import SpeechUnavailable, speak


async def record_voice(runtime: Runtime, fan_pk: int, to: Recipient, script: str) -> str | Phrase:
    """The name of the stored voice note, or why there is none."""
    try:
        audio = await speak(script, to.creator.voice, to.language)
    except SpeechUnavailable as error:
        return error.message
    name = await asyncio.to_thread(runtime.media.save_for_fan, fan_pk, audio, ".ogg")
    # An erasure while the voice was being made would not have seen this file.
    if await runtime.read(lambda tx: tx.chat_by_pk(fan_pk)) is None:
        await asyncio.to_thread(runtime.media.erase_fan, fan_pk)
    return name
