import pytest

from benchmarks.intent import DEVELOPMENT, HELD_OUT
from stagedoor.language.intent import WEIGHTS, read_intent
from stagedoor.language.kernel_head import KernelHead
from stagedoor.language.wording import words
from training.fitting import fingerprint, read_examples
from training.train_intent import sources

STORY = "Long week here. The car broke down on Monday, then both kids caught a cold and I barely slept. "


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("could u send a pic of the mountains", "photo"),
        ("envoie une tof de ton chat stp", "photo"),
        ("I'd really like a voice note from you", "voice"),
        ("jveux un vocal", "voice"),
        ("how much is the yoga program?", "paid"),
        ("je voudrais acheter tes recettes", "paid"),
        (STORY + "Can you send me a photo of the lake? Anyway, I hope your week was better.", "photo"),
        ("I lost my voice", "text"),
        ("nice photo!", "text"),
        ("I paid my rent", "text"),
        ("here's a pic of my dog", "text"),
        ("no need to send a pic", "text"),
        ("pas besoin de m'envoyer un vocal", "text"),
    ],
)
async def test_a_request_is_told_from_its_look_alikes(message, intent):
    assert (await read_intent(message))[0] == intent


@pytest.mark.parametrize("message", ["hey you", "cc", "👍", "", "...", "42", "Привет", "what's a good warm-up?", STORY])
async def test_an_ordinary_message_scores_well_above_the_default_minimum(message):
    intent, score = await read_intent(message)
    assert intent == "text"
    assert 75 <= score <= 100


def test_the_shipped_weights_were_trained_on_todays_examples():
    assert KernelHead.load(WEIGHTS).fingerprint == fingerprint(sources()), "run python -m training.train_intent"


def test_no_held_out_message_is_trained_on():
    trained = {tuple(words(example.text)) for example in sources()}
    unseen = read_examples([HELD_OUT, DEVELOPMENT])
    assert [example.text for example in unseen if tuple(words(example.text)) in trained] == []
