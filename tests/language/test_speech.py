import asyncio
import io
import json
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import av
import numpy as np
import pytest

from stagedoor.domain.creator import Voice
from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.language import downloads
from stagedoor.language.speech import (
    SpeechUnavailable,
    loading,
    piper_voices,
    prepare,
    speak,
    transcribe,
    whisper,
    why_no_voice,
)
from stagedoor.language.speech.audio import decode
from stagedoor.language.speech.script import speakable

RATE = 48_000


def recording(samples, container="wav", codec="pcm_s16le", rate=RATE, **options):
    output = io.BytesIO()
    with av.open(output, "w", format=container, options=options) as file:
        stream = file.add_stream(codec, rate=rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[np.newaxis], format="flt", layout="mono")
        frame.sample_rate, frame.pts = RATE, 0
        file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return output.getvalue()


def tone():
    return np.sin(np.arange(RATE) * 2 * np.pi * 440 / RATE) / 2


def described(note):
    with av.open(io.BytesIO(note)) as file:
        [stream] = file.streams
        return file.format.name, stream.codec_context.name, {k.lower(): v for k, v in stream.metadata.items()}


@pytest.fixture(scope="module")
def note():
    assert prepare(["en"]) == []
    return asyncio.run(speak("Thank you for your message 😊 I hope you have a wonderful morning.", Voice(), "en"))


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append((self.path, self.headers["Authorization"], body))
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.body = [], 200, recording(tone())
        url = f"http://127.0.0.1:{server.server_port}/v1/"
        server.voice = Voice(base_url=url, api_key="sk-secret", voices={"fr": "nova"})
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


async def test_a_spoken_reply_is_transcribed_back_even_from_a_fan_thought_to_be_french(note):
    words = re.findall(r"\w+", (await transcribe(note, "fr")).lower())
    assert " ".join(words) == "thank you for your message i hope you have a wonderful morning"


def test_a_voice_note_is_opus_and_says_that_it_is_synthetic(note):
    container, codec, tags = described(note)
    assert (container, codec, tags["ai_generated"]) == ("ogg", "opus", "true")
    assert "Synthetic voice" in tags["comment"]


async def test_a_long_recording_is_transcribed_up_to_the_limit_and_marked(note, monkeypatch):
    monkeypatch.setattr(whisper, "MAX_SECONDS", 1.8)
    text = await transcribe(note, "en")
    assert text.startswith("Thank you")
    assert text.endswith("[…]")
    assert "morning" not in text


@pytest.mark.parametrize("level", [0, 0.02])
async def test_silence_and_hiss_give_no_words(note, level):
    assert await transcribe(recording(np.random.default_rng(1).normal(0, level, 2 * RATE))) == ""


@pytest.mark.parametrize(
    ("container", "codec", "options"),
    [
        ("ogg", "libopus", {}),
        ("webm", "libopus", {"live": "1"}),
        ("mp4", "aac", {}),
        ("mp4", "aac", {"movflags": "frag_keyframe+empty_moov"}),
        ("mp3", "libmp3lame", {}),
        ("flac", "flac", {}),
    ],
)
def test_what_browsers_and_telegram_record_is_decoded(container, codec, options):
    samples, is_cut = decode(recording(tone(), container, codec, **options), 16_000, 10)
    pitch = np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)
    assert (len(samples), pitch, is_cut) == (pytest.approx(16_000, rel=0.1), pytest.approx(440, abs=2), False)


@pytest.mark.parametrize("content", [b"", b"not audio", b"OggS" + bytes(100)])
async def test_what_is_not_a_recording_is_refused(note, content):
    with pytest.raises(SpeechUnavailable, match="not an audio file"):
        await transcribe(content)


def test_a_playlist_cannot_make_it_read_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("other.wav").write_bytes(recording(tone()))
    with pytest.raises(SpeechUnavailable):
        decode(b"ffconcat version 1.0\nfile other.wav\n", 16_000, 10)


def test_a_script_keeps_its_words_and_loses_what_would_be_read_out_by_name():
    assert speakable("Salut 👩🏽‍💻 ! *Bravo* ❤️ :) C'est 29,90 € 🇫🇷. [[a]]") == "Salut ! Bravo C'est 29,90 €. a"


@pytest.mark.parametrize(
    ("script", "cause"), [("🎉 !", "no words"), ("la " * 1000, "characters")], ids=["none", "long"]
)
async def test_a_script_that_cannot_be_spoken_says_why(script, cause):
    with pytest.raises(SpeechUnavailable, match=cause):
        await speak(script, Voice(), "en")


async def test_a_voice_that_does_not_download_is_tried_once_then_again_later(monkeypatch):
    attempts = []

    def offline(repo, filenames):
        attempts.append(filenames[-1])
        raise SetupError(Phrase.verbatim("No network."))

    monkeypatch.setattr(downloads, "fetch", offline)
    monkeypatch.setitem(piper_voices.DEFAULTS, "fr", "fr_FR-absent-low")
    assert why_no_voice(Voice(), "fr") is None
    for _ in range(2):
        with pytest.raises(SpeechUnavailable, match=r"fr_FR-absent-low is not available\. No network"):
            await speak("Bonjour", Voice(), "fr")
    assert attempts == ["fr/fr_FR/absent/low/fr_FR-absent-low.onnx"]
    assert why_no_voice(Voice(), "fr") in prepare(["fr"])
    assert why_no_voice(Voice(), "en") is None
    monkeypatch.setattr(loading, "RETRY_SECONDS", 0)
    assert why_no_voice(Voice(), "fr") is None


async def test_a_slow_download_goes_on_after_its_caller_has_given_up(monkeypatch):
    arrived = threading.Event()
    model = loading.LazyModel("slow", lambda: arrived.wait(30) and Path("weights"), str)
    with monkeypatch.context() as impatient:
        impatient.setattr(loading, "PATIENCE_SECONDS", 0.01)
        with pytest.raises(SpeechUnavailable, match="still downloading"):
            await model.get()
    arrived.set()
    assert await model.get() == "weights"


def test_a_name_that_is_no_piper_voice_is_explained():
    assert "not a Piper voice" in str(why_no_voice(Voice(voices={"en": "../alloy"}), "en"))


async def test_a_speech_server_is_asked_for_the_creators_voice_and_its_audio_is_labelled(server):
    container, codec, tags = described(await speak("Bonjour 🌞", server.voice, "fr"))
    body = {"model": "tts-1", "voice": "nova", "input": "Bonjour", "response_format": "wav"}
    assert server.requests == [("/v1/audio/speech", "Bearer sk-secret", body)]
    assert (container, codec, tags["comment"]) == ("ogg", "opus", "Voix de synthèse, générée par une IA")


@pytest.mark.parametrize(
    ("status", "cause"), [(401, "voice.api_key"), (404, "voice.model"), (503, "busy"), (200, "not an audio file")]
)
async def test_a_speech_servers_failure_names_the_remedy_and_no_secret(server, status, cause):
    server.status, server.body = status, b'{"error": "sk-secret"}'
    with pytest.raises(SpeechUnavailable, match=cause) as raised:
        await speak("Hello", server.voice, "en")
    assert "sk-secret" not in str(raised.value)


def test_without_the_extra_the_package_imports_and_says_what_to_install():
    program = """
import sys
sys.modules.update(av=None, piper=None, faster_whisper=None, onnxruntime=None)
from stagedoor.domain.creator import Voice
from stagedoor.language.speech import prepare, why_no_voice
print(why_no_voice(Voice(), "en"), *prepare(["en"]))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True)
    assert result.stdout.count("Voice is not installed") == 2
