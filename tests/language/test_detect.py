import pytest

from stagedoor.language.detect import detect_language


@pytest.mark.parametrize(
    "text", ["salut", "cc ca va", "merci!", "Hello, tu vas bien ?", "j’hésite", "COUCOUUU", "épuisée"]
)
def test_short_french_is_french(text):
    assert detect_language(text) == "fr"


@pytest.mark.parametrize(
    "text", ["hey", "thx", "how r u", "I'm at a café", "heyyyy", "a pain in my back", "stunning", "real ai?"]
)
def test_short_english_is_english(text):
    assert detect_language(text) == "en"


@pytest.mark.parametrize(
    "text", ["ok", "😍😍", "Maya", "Chloé", "Emily", "", "12:30", "photo ?", "human or ai?", "https://a.example/the"]
)
def test_a_message_that_could_be_either_has_no_language(text):
    assert detect_language(text) is None
