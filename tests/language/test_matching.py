import json

import pytest

from stagedoor.language.matching import closest
from stagedoor.language.paraphrase import WEIGHTS
from training.fitting import fingerprint
from training.train_paraphrase import pairs

TIPS, BREAKFAST, HELLO = ["any tips for a beginner?"], ["what do you eat for breakfast?"], ["hello", "hi"]


async def close_to(text, *groups):
    return [groups[match.index] for match in await closest(text, groups) if match.close]


@pytest.mark.parametrize("text", ["i'm just starting out, got any advice?", "ANY TIPS FOR A BEGINNER 🙏"])
async def test_a_paraphrase_is_close(text):
    assert await close_to(text, TIPS, BREAKFAST) == [TIPS]


@pytest.mark.parametrize("text", ["who won the battle of Hastings?", "what do you eat for dinner?", "", "🦆"])
async def test_another_question_is_not_close_even_on_the_same_topic(text):
    assert await close_to(text, TIPS, BREAKFAST, HELLO, ["🌮"]) == []


async def test_a_french_message_is_close_to_its_english_example():
    assert await close_to("tu manges quoi au petit dej ?", TIPS, BREAKFAST) == [BREAKFAST]


@pytest.mark.parametrize("opening", ["Hi Maya!", "hello,", "Hey! I found you through my sister last week."])
async def test_a_greeting_followed_by_a_question_matches_the_question(opening):
    assert await close_to(f"{opening} What do u have for breakfast?", HELLO, TIPS, BREAKFAST) == [BREAKFAST]


async def test_a_question_with_no_subject_is_not_read_without_its_context():
    assert await close_to("My landlord is evicting me. What should I do?", ["what should I do today?"]) == []


async def test_two_questions_match_two_groups():
    found = await close_to("Any tips for a beginner? And what do you eat for breakfast?", HELLO, TIPS, BREAKFAST)
    assert sorted(found) == [TIPS, BREAKFAST]


async def test_groups_keep_their_places_and_come_best_first():
    matches = await closest("hi", [[], TIPS, [], HELLO, []])
    assert [(match.index, match.close) for match in matches] == [(3, True), (1, False)]
    assert await closest("hi", []) == await closest("hi", [[]]) == []


async def test_an_edited_example_counts_at_once():
    assert await close_to("where do you live?", TIPS, BREAKFAST) == []
    assert await close_to("where do you live?", ["where do you live"], TIPS) == [["where do you live"]]


def test_the_shipped_weights_were_fitted_on_todays_pairs():
    assert json.loads(WEIGHTS.read_text())["fingerprint"] == fingerprint(pairs())
