import re
from typing import get_args

import pytest

from stagedoor.domain.creator import Creator
from stagedoor.safety.notices import NoticeKind, notice

MAYA = Creator(name="Maya")


def maya_with(**safety):
    return Creator.model_validate({"name": "Maya", "safety": safety})


@pytest.mark.parametrize("kind", get_args(NoticeKind))
def test_every_notice_is_filled_in_and_exists_in_both_languages(kind):
    english, french = (notice(kind, MAYA, language, item="Plan", spent="5 €", cap="20 €") for language in ("en", "fr"))
    assert english != french
    assert not re.search("[{}]", english + french)


@pytest.mark.parametrize(("language", "words"), [("en", {"AI", "STOP", "HUMAN"}), ("fr", {"IA", "STOP", "HUMAIN"})])
def test_a_reworded_first_notice_still_says_ai_and_how_to_leave(language, words):
    creator = maya_with(notice={language: "Artificial intelligence on duty"})
    text = notice("ai_first", creator, language)
    assert text.startswith("Artificial intelligence on duty. ")
    assert words <= set(re.findall(r"\w+", text))


@pytest.mark.parametrize(
    "wording", ["Hi! This is not an AI.", "No AI here, I'm a real person", "Je ne suis pas une IA"]
)
def test_a_wording_that_denies_the_ai_gives_way_to_the_stock_one(wording):
    assert notice("ai_first", maya_with(notice={"en": wording}), "en") == notice("ai_first", MAYA, "en")


@pytest.mark.parametrize("kind", ["crisis", "crisis_unread", "crisis_statement"])
def test_the_creators_help_lines_are_added_to_those_of_the_language(kind):
    creator = maya_with(help_lines={"fr": ["Ligne du campus : 1234"]})
    assert "Ligne du campus : 1234\nFrance : 3114" in notice(kind, creator, "fr")
    assert "988" in notice(kind, creator, "en")
    assert "campus" not in notice(kind, creator, "en")


def test_the_privacy_statement_gives_the_retention_and_the_contact():
    text = notice("privacy", maya_with(retention_days=90, contact="team@maya.example"), "en")
    assert "after 90 days" in text
    assert text.endswith("team@maya.example")
    assert "until you or the team erase them" in notice("privacy", MAYA, "en")


def test_names_wordings_and_values_are_never_templates():
    creator = Creator.model_validate({"name": "{item} {0}", "safety": {"notice": {"en": "AI {name.__class__}!"}}})
    assert notice("team_label", creator, "en") == "{item} {0}'s team"
    assert notice("ai_first", creator, "en").startswith("AI {name.__class__}! ")
    assert notice("refund", creator, "en", item="{name}").endswith("{name}")


def test_french_elides_before_a_vowel():
    assert notice("team_label", Creator(name="Élise"), "fr") == "L'équipe d'Élise"
    assert notice("team_label", MAYA, "fr") == "L'équipe de Maya"
