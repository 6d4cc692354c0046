import pytest

from stagedoor.domain.errors import InvalidInput
from stagedoor.operations.readers import read_knowledge


def notes(text, filename="about me.md", encoding="utf-8"):
    return [(note.title, note.text) for note in read_knowledge(text.encode(encoding), filename)]


def test_each_heading_gives_a_note_that_keeps_its_parents():
    text = "---\ntags: [a]\n---\n# Zoé\nCoach.\n## Pets\n### Cat\nMiso.\n\nFood\n----\nCrêpes.\n## No alcohol\n"
    assert notes(text) == [("Zoé", "Coach."), ("Pets / Cat", "Miso."), ("Food", "Crêpes."), ("No alcohol",) * 2]


def test_hashtags_and_code_are_not_headings():
    text = "#fitness every day\n```\n# a comment\n```"
    assert notes(text) == [("about me", text)]


def test_a_windows_text_file_is_one_note_named_after_the_file():
    assert notes("Née à Lyon.\r\n\r\nCoach.\r\n", "C:\\Docs\\bio.txt", "cp1252") == [("bio", "Née à Lyon.\n\nCoach.")]


def test_a_very_long_section_is_split_between_paragraphs_and_loses_nothing():
    text = "\n\n".join(f"Paragraph {number} " + "word " * 200 + "end." for number in range(250))
    parts = [part for _, part in notes(text)]
    assert len(parts) == 3
    assert "\n\n".join(parts) == text


@pytest.mark.parametrize(("content", "cause"), [(b" \n", "empty"), (b"PK\x03\x04word", "not a text file")])
def test_a_file_without_text_is_refused(content, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_knowledge(content, "bio.docx")
