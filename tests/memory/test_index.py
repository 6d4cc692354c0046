from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stagedoor.language.embeddings import embed_now
from stagedoor.memory.index import PIECE_CHARACTERS, Entry, Index, rank, split_note
from stagedoor.memory.keywords import months_named, terms

START = datetime(2027, 3, 1, 12, tzinfo=UTC)
NOTES = {
    "pet": "My cat is called Miso and sleeps on the piano.",
    "stream": "I stream every Thursday evening.",
    "shop": "Prints ship worldwide within five days.",
}
SMALL_TALK = ["hello there", "nice weather today", "haha yes", "long week at the office", "time for some lunch"]


def note(name, text):
    return Entry(name, text, "knowledge", embed_now([text])[0])


def message(text, days=0, speaker="", *, name=None, embedded=True):
    vector = embed_now([text])[0] if embedded else None
    return Entry(name or text, text, "message", vector, "fan", START + timedelta(days=days), speaker)


def found(query, *indexes, limit=5, exclude=frozenset()):
    return [hit.id for hit in rank(query, embed_now([query])[0], indexes, limit, exclude)]


@pytest.fixture
def notes():
    return Index(note(name, text) for name, text in NOTES.items())


@pytest.fixture
def chat():
    return Index(message(text, days=-10) for text in SMALL_TALK)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("comment s'appelle ton chat ?", "pet"),
        ("tu livres les affiches à l'étranger ?", "shop"),
        ("streaming", "stream"),
    ],
)
def test_a_query_in_either_language_finds_the_english_note(notes, chat, query, expected):
    assert found(query, notes, chat)[0] == expected


def test_a_message_that_answers_beats_the_best_of_a_few_notes(notes, chat):
    chat.extend([message("my sister lives in Lisbon")])
    assert found("where does his sister live?", notes, chat)[0] == "my sister lives in Lisbon"


def test_one_note_and_no_messages_are_enough():
    assert found("un animal ?", Index([note("pet", NOTES["pet"])]), Index()) == ["pet"]


def test_nothing_is_found_where_there_is_nothing_to_search_or_to_search_for(notes):
    assert found("cat") == found("cat", Index()) == found("  ", notes) == found("cat", notes, limit=0) == []
    assert found("cat", notes, exclude=set(NOTES)) == []


def test_an_entry_with_no_vector_is_found_by_its_words_only():
    index = Index([message("the tickets are booked", embedded=False), message("good night", days=1, embedded=False)])
    assert found("booking a ticket", index) == ["the tickets are booked"]


def test_an_answer_is_found_through_the_question_before_it_and_keeps_its_own_text(chat):
    chat.extend([message("what is your dog's name?", embedded=False), message("Biscotte, since forever")])
    hits = rank("dog name", embed_now(["dog name"])[0], [chat], 2)
    assert {hit.text for hit in hits} == {"what is your dog's name?", "Biscotte, since forever"}
    assert {(hit.source, hit.author, hit.sent_at) for hit in hits} == {("message", "fan", START)}


def test_a_message_days_later_is_no_neighbour():
    index = Index([message("I play the cello", embedded=False), message("it rains", days=2, embedded=False)])
    assert found("cello", index) == ["I play the cello"]


def test_an_excluded_message_lends_nothing_to_its_neighbours():
    index = Index(message(text, embedded=False) for text in ("it rains", "I play the cello"))
    assert found("cello", index, exclude={"I play the cello"}) == []


@pytest.mark.parametrize(
    ("query", "expected"),
    [("Léa's hike", "a"), ("Tom's hike", "b"), ("the hike in March", "a"), ("hike en avril", "b")],
)
def test_naming_a_speaker_or_a_month_settles_a_tie(chat, query, expected):
    chat.extend([message("went on a hike", 0, "Lea", name="a"), message("went on a hike", 40, "Tom", name="b")])
    assert found(query, chat)[0] == expected


def test_a_long_note_is_one_hit_showing_its_best_piece():
    index = Index(note("faq", text) for text in NOTES.values())
    assert [hit.text for hit in rank("shipping", embed_now(["shipping"])[0], [index], 5)] == [NOTES["shop"]]


def test_an_index_grown_one_message_at_a_time_ranks_like_one_built_at_once():
    entries = [message(text, name=str(number)) for number, text in enumerate([*SMALL_TALK, *NOTES.values()] * 3)]
    grown = Index()
    for entry in entries:
        grown.extend([entry])
    vector = embed_now(["cat"])[0]
    assert rank("cat", vector, [grown], 10) == rank("cat", vector, [Index(entries)], 10)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("the paintings", "painted"),
        ("les CHEVAUX", "cheval"),
        ("café", "cafe"),
        ("j'ai mangé", "manger"),
        ("cœur", "coeur"),
    ],
)
def test_forms_of_one_word_give_one_term(one, other):
    assert terms(one) == terms(other) != []


def test_may_is_a_month_only_in_a_date():
    assert months_named("may I ask") == []
    assert months_named("in May, or en août") == [5, 8]


def test_a_note_is_cut_between_sentences():
    pieces = split_note("Opening hours\n\n" + "The studio opens at nine on most days of the week. " * 20)
    assert len(pieces) == 3
    assert pieces[0].startswith("Opening hours\n\nThe studio")
    assert all(piece.endswith("week.") for piece in pieces)


@given(st.lists(st.sampled_from(["word", " ", ". ", "\n", "\n\n", "x" * 390, "y" * 900])).map("".join))
def test_cutting_a_note_loses_nothing_and_leaves_no_piece_empty_or_too_long(text):
    pieces = split_note(text)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(0 < len(piece) <= PIECE_CHARACTERS for piece in pieces)
