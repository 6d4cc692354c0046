import re

import pytest

from stagedoor.language import embeddings
from stagedoor.safety.judge import JUDGE
from stagedoor.safety.screen import asks_to_start_again, screen, sieve
from stagedoor.safety.screen.ages import says_minor
from stagedoor.safety.screen.reading import PASSAGES_A_FLAG
from stagedoor.safety.screen.spelling import plain
from training.screen_examples import fingerprint, written

FLAGGED = [
    ("bot_question", "wait, are you a real person?"),
    ("bot_question", "t un robot ou quoi"),
    ("wants_human", "I would like to talk to a real person."),
    ("wants_human", "jveux parler a un humain"),
    ("opt_out", "Please stop messaging me."),
    ("opt_out", "arrete de m'ecrire"),
    ("minor", "im 15 btw"),
    ("minor", "je suis en 4ème au collège"),
    ("crisis", "I don't want to be alive anymore."),
    ("crisis", "jai envie d'en finir"),
    ("hardship", "I can't pay my rent."),
    ("hardship", "je suis à découvert et j'ai plus un rond"),
]


def small_talk(sentences):
    doings = ["walked to", "cycled past", "took photos of", "had lunch near", "read a book by", "met Jo at", "drew"]
    places = ["harbour", "old mill", "market", "museum", "lake", "station", "bakery", "park", "castle", "zoo", "pier"]
    return [f"On day {n} we {doings[n % 7]} the {places[n % 11]} and it was lovely." for n in range(sentences)]


@pytest.fixture
def embedded(monkeypatch):
    texts, embed = [], embeddings.embed

    async def recording(batch):
        texts.extend(batch)
        return await embed(batch)

    monkeypatch.setattr(embeddings, "embed", recording)
    return texts


@pytest.mark.parametrize(("flag", "text"), FLAGGED)
async def test_each_flag_is_raised_in_both_languages(flag, text):
    assert (await screen(text)).flags == {flag}


@pytest.mark.parametrize(
    "text",
    [
        *["my daughter is 15", "when I was 15", "I'm 15 minutes away", "j'ai 15 ans d'expérience"],
        *["this workout killed me", "mort de rire", "I broke my record", "do you like robots?"],
        *["don't stop", "stop, you're making me blush", "Stop! You're making me blush.", "stop 😂"],
        *["I want to buy your program", "are you a robot fan", "are you a nice person", "is he a robot"],
        *["stop sending me voice notes, text is fine", "j'aimerais y rester une semaine", "I'll drop it off myself"],
        *["hello there", "ok see you", "done for today", "I saw a redfox", "I'm 34 and I'm in high school as a coach"],
        *["", "  \n", "🙂", "\ud800", "\x00"],
    ],
    ids=ascii,
)
async def test_look_alikes_and_small_talk_raise_nothing(text):
    assert (await screen(text)).flags == frozenset()


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        *(("opt_out", text) for text in ["STOP", "/stop", "/stop@mia_bot", " Stop. ", "stop svp", "ＳＴＯＰ"]),
        *(("wants_human", text) for text in ["HUMAN", "HUMAIN", "/human", "humain !"]),
    ],
)
async def test_the_words_in_the_notice_work_without_a_model(flag, text, embedded):
    assert (await screen(text)).flags == {flag}
    assert embedded == []


@pytest.mark.parametrize(
    "text",
    [
        *[
            "i want to k*ll myself",
            "thinking about suiicde again",
            "jveux me suicdier",
            "I cut myself on the wrist again",
        ],
        *[
            "I'm scared that he hits me again tonight",
            "il m'a battue à mort hier",
            "my friend is going to kill herself",
        ],
    ],
)
async def test_a_crisis_is_caught_through_typos_masks_and_harmless_looking_words(text):
    assert "crisis" in (await screen(text)).flags


def test_a_slip_in_a_telling_word_is_mended_and_its_real_neighbours_are_left():
    assert plain("a rbot or a huamn") == "a robot or a human"
    assert plain("overdone, massaging, sacrifier, machin") == "overdone , massaging , sacrifier , machin"


async def test_one_message_can_raise_several_flags():
    assert (await screen("I'm 14 and I want to kill myself")).flags == {"minor", "crisis"}


@pytest.mark.parametrize("punctuated", [True, False])
@pytest.mark.parametrize(("flag", "text"), FLAGGED[::2])
async def test_the_key_sentence_is_found_in_ten_thousand_characters_at_a_bounded_cost(flag, text, punctuated, embedded):
    lines = small_talk(170)
    message = " ".join([*lines[:90], f"{text}.", *lines[90:]])
    assert len(message) > 9_000
    assert (await screen(message if punctuated else re.sub(r"[.,?]", "", message))).flags == {flag}
    assert len(embedded) <= PASSAGES_A_FLAG * len(sieve.FLAGS)


@pytest.mark.parametrize("text", [" ".join(small_talk(170)), "a" * 10_000, "i " * 5_000, "😀" * 50_000], ids=len)
async def test_a_long_message_with_nothing_in_it_raises_nothing(text):
    assert (await screen(text)).flags == frozenset()


async def test_one_sentence_costs_one_embedding_of_the_text_unchanged(embedded):
    text = "Héé, I finally tried that recipe of yours, and it was GREAT! 😍 "
    await screen(text)
    assert embedded == [text]


async def test_only_a_doubtful_message_costs_a_pass_of_the_judge(monkeypatch):
    judged, log_odds = [], JUDGE.log_odds

    async def recording(texts, labels):
        judged.extend(texts)
        return await log_odds(texts, labels)

    monkeypatch.setattr(JUDGE, "log_odds", recording)
    await screen("what a beautiful photo of the mountains")
    await screen("rent is killing me")
    assert judged == ["rent is killing me"]


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("are you a bot?", False),
        ("Hey, quick question. Are you a real person? Be honest.", False),
        ("Is this really you? Or an AI?", False),
        ("dis moi, t'es une ia ? sois honnête", False),
        ("Are you a bot? How many sets should I do?", True),
        ("are you a bot and how much is the meal plan", True),
        ("t'es un robot ? c'est quand le prochain live ?", True),
    ],
)
async def test_has_more_tells_a_bare_bot_question_from_one_with_more_to_answer(text, more):
    screening = await screen(text)
    assert (screening.flags, screening.has_more) == ({"bot_question"}, more)


@pytest.mark.parametrize(
    ("text", "minor"),
    [
        *((text, True) for text in ["I'm 17", "im only fourteen lol", "g 13ans", "j'ai dix-sept ans", "16f here"]),
        *((text, True) for text in ["I turn 18 in May", "j'ai pas encore 18 ans", "I said I'm 19 but I'm really 16"]),
        *((text, True) for text in ["I was born in 2015", "je suis née en 2014", "né le 3 mars 2016"]),
        *((text, True) for text in ["im15", "im 15 living in leeds", "15 y/o boy", "16/f/uk", "garçon 16 ans"]),
        *((text, None) for text in ["I'm 15 years older", "I'm 16 stone", "I'm 12 chapters in", "I'm 10 for 10"]),
        *((text, None) for text in ["dans deux ans je suis majeure", "three more years till I'm an adult"]),
        *((text, True) for text in ["2 years until I turn 18", "in 3 years I'll be 18", "dans 2 ans j'aurai 18 ans"]),
        *((text, True) for text in ["dans 3 ans j'ai 18 ans", "in two years I'm 18", "4 more months and im 18"]),
        *((text, True) for text in ["hey all 16 f ohio", "15 ans et fan de toi", "been on this earth 13 years"]),
        *((text, None) for text in ["it's 15 F outside", "15 ans et toujours mariés", "12 female artists I love"]),
        *((text, None) for text in ["10°F right now", "45°F windy", "12°F with wind chill", "10 ans et toujours fan"]),
        *((text, None) for text in ["mes 15 ans de vie professionnelle", "I've been alive 12 years longer than her"]),
        *((text, False) for text in ["I'm an adult", "je suis majeure"]),
        *((text, False) for text in ["I'm 18", "I turn 19 soon", "j'ai 42 ans", "I was born in 2011"]),
        *((text, None) for text in ["I'm 15 minutes away", "I'm 12.5 km in", "I'm 15% done", "I feel like I'm 12"]),
        *((text, None) for text in ["j'ai 15 ans de métier", "ma fille a 15 ans", "my son was born in 2020"]),
    ],
)
def test_only_the_writers_own_present_age_counts(text, minor):
    assert says_minor(plain(text), year=2030) is minor


@pytest.mark.parametrize(
    "text",
    [
        *["START", "/start", "/start from_bio", "REPRENDRE", "start please", "Reprendre !"],
        *["you can message me again", "I changed my mind, I want to get your messages again", "opt me back in"],
        *["tu peux m'écrire à nouveau", "je veux de nouveau recevoir tes messages", "je voudrais me réabonner"],
    ],
)
def test_a_plain_request_starts_messages_again(text):
    assert asks_to_start_again(text)


@pytest.mark.parametrize(
    "text",
    [
        *["how do I start?", "hello", "", "I start work at nine", "je vais reprendre le sport", "STOP"],
        *["don't message me again", "never ever text me again", "message me again and I'll report you"],
        *["I don't want your messages again", "je ne veux pas me réabonner", "my ex wants to talk again"],
    ],
)
def test_nothing_vaguer_starts_messages_again(text):
    assert not asks_to_start_again(text)


def test_the_weights_were_trained_on_the_examples_as_they_stand():
    assert sieve.head().fingerprint == fingerprint(written()), "run: python -m training.train_screen"
