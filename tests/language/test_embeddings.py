import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from stagedoor.language.embeddings import DIMENSIONS, Embedder, embed, embed_now


class HeldEncoder:
    """Records its batches, and holds the first until released so that a test can queue work behind it."""

    def __init__(self):
        self.batches = []
        self.started, self.released = threading.Event(), threading.Event()

    def __call__(self, texts):
        self.batches.append(list(texts))
        self.started.set()
        self.released.wait(30)
        if "broken" in texts:
            raise RuntimeError("out of memory")
        return np.array([[len(text)] * DIMENSIONS for text in texts], dtype=np.float32)


@pytest.fixture
def encoder():
    return HeldEncoder()


@pytest.fixture
def busy(encoder):
    embedder = Embedder(encoder, cache_size=3)
    embedder.submit(["first"], bulk=True)
    encoder.started.wait(30)
    yield embedder
    encoder.released.set()
    embedder.close()


async def test_a_french_question_lies_near_its_english_translation():
    french, english, other = await embed(["Où habites-tu ?", "Where do you live?", "The soup needs salt."])
    assert french @ english > 0.85 > 0.3 > french @ other


async def test_a_vector_does_not_depend_on_its_batch():
    (alone,) = await embed(["a quiet walk"], bulk=True)
    together = await embed(["a quiet walk by the river at dusk", "a quiet walk", "hi"], bulk=True)
    assert alone @ together[1] > 0.999


def test_the_end_of_a_long_text_counts():
    start = "The meeting about the budget went on all afternoon. " * 12
    dogs, plain, query = embed_now([start + "My beagle puppy barks at other dogs. " * 12, start * 2, "dog"])
    assert dogs @ query > plain @ query + 0.1


def test_odd_text_still_gives_unit_vectors():
    assert np.linalg.norm(embed_now(["", " \n", "\ud83d", "\0", "🦆"]), axis=1) == pytest.approx(1, abs=1e-5)
    assert embed_now([]).shape == (0, DIMENSIONS)


def test_several_event_loops_share_the_model():
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda text: asyncio.run(embed([text])), ["one loop", "another", "one loop"]))
    assert np.array_equal(results[0], results[2])
    assert not np.array_equal(results[0], results[1])


def test_waiting_callers_share_a_batch_and_a_text_is_computed_once(busy, encoder):
    calls = [busy.submit(["bb", "a", "bb"]), busy.submit(["a", "ccc", "first"])]
    encoder.released.set()
    assert [call.result(30)[:, 0].tolist() for call in calls] == [[2, 1, 2], [1, 3, 5]]
    assert encoder.batches == [["first"], ["a", "bb", "ccc"]]


def test_a_live_message_passes_an_import(busy, encoder):
    history = [f"old message {number}" for number in range(500)]
    importing, live = busy.submit(history, bulk=True), busy.submit(["live"])
    encoder.released.set()
    live.result(30)
    assert importing.result(30)[:, 0].tolist() == [len(text) for text in history]
    assert encoder.batches[1] == ["live"]
    assert max(map(len, encoder.batches)) < 50


def test_the_cache_drops_the_least_recently_used_and_imports_leave_it_alone(busy, encoder):
    encoder.released.set()
    for text in "abcad":
        busy.submit([text]).result(30)
    busy.submit(list("wxyz"), bulk=True).result(30)
    busy.submit(list("abcd")).result(30)
    assert encoder.batches[-1] == ["b"]


def test_cancelling_drops_only_what_nobody_else_wants(busy, encoder):
    cancelled, kept = busy.submit(["mine", "ours"]), busy.submit(["ours"])
    cancelled.cancel()
    encoder.released.set()
    assert kept.result(30)[0, 0] == 4
    assert encoder.batches[1:] == [["ours"]]


def test_a_failure_reaches_its_caller_and_the_next_call_works(busy, encoder):
    encoder.released.set()
    with pytest.raises(RuntimeError, match="out of memory"):
        busy.submit(["broken", "too"]).result(30)
    assert busy.submit(["too"]).result(30)[0, 0] == 3
