import re
from collections import Counter

import pytest

from training.screen_examples import Message, unseen, word_lists, written
from training.screen_variants import retold


@pytest.fixture(scope="module")
def variants():
    return retold(written(), seed=0)


def test_every_word_list_is_used_and_every_used_one_exists():
    assert {name for message in written() for name in re.findall(r"\{@(.*?)\}", message.text)} == set(word_lists())


def test_no_choice_is_left_unmade(variants):
    assert [message.text for message in variants if re.search(r"\{[^{}]*[|@][^{}]*\}", message.text)] == []


def test_a_variant_keeps_its_examples_flags(variants):
    labels = Counter(message.text for message in written())
    flags = {message.text: message.flags for message in written() if message.flags and labels[message.text] == 1}
    made = [message for message in variants if message.family in flags]
    assert len(made) >= len(flags)
    assert [message.text for message in made if not flags[message.family] <= message.flags] == []


def test_no_reading_of_an_example_counts_as_unseen():
    texts = [written()[0].text.upper(), "Hmm. Do you happen to be a cyborg, then?", "my walrus plays the oboe"]
    assert [m.text for m in unseen(Message(text, "en", frozenset(), None, text) for text in texts)] == texts[2:]
