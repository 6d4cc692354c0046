import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stagedoor.domain.creator import Creator
from stagedoor.domain.errors import InvalidInput
from stagedoor.operations.readers import read_document, write_document

BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


def test_scalars_stay_what_the_creator_meant():
    text = """
name: 2024
mode: off
persona: {about: 2024-02-30, never: [no, true, 1.50]}
autoreply: {quiet_hours: 22:00-08:00, typing: false, burst_seconds: 2.5, min_intent_score: 060}
catalogue: [{id: 007, kind: paid, description: 12:30, price: 29}]
"""
    document = read_document(text.encode())
    assert document == {
        "name": "2024",
        "mode": "off",
        "persona": {"about": "2024-02-30", "never": ["no", "true", "1.50"]},
        "autoreply": {"quiet_hours": "22:00-08:00", "typing": False, "burst_seconds": 2.5, "min_intent_score": 60},
        "catalogue": [{"id": "007", "kind": "paid", "description": "12:30", "price": 29}],
    }
    assert Creator.model_validate(document).name == "2024"


def test_json_may_use_tabs_and_escaped_emoji():
    text = '{\n\t"name": 2024,\n\t"persona": {"about": "\\ud83d\\ude00 {\\"name\\":"}\n}'
    assert read_document(text.encode("utf-16")) == {"name": "2024", "persona": {"about": '😀 {"name":'}}


def test_aliases_and_merges_share_settings():
    text = b"a: &local {model: small, base_url: here}\nb: {model: large, <<: *local}\n---\n"
    assert read_document(text)["b"] == {"model": "large", "base_url": "here"}


def test_a_document_copied_from_a_web_page_is_read():
    text = "```yaml\nname:\xa0Zoé\npersona:\n\xa0\xa0about: Oui\xa0!\n```"
    assert read_document(text.encode()) == {"name": "Zoé", "persona": {"about": "Oui\xa0!"}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: A\nmode: auto\nname: B", "Line 3: The key “name” appears twice"),
        ('{"name": "A",\n"persona": {"name": 1},\n"name": "B"}', "Line 3: The key “name” appears twice"),
        ('{"name": "A"\n"mode": "off"}', "Line 2: This is not valid JSON"),
        ("persona:\n\tabout: x", "Line 2: YAML takes spaces"),
        ("name: A\nabout: Note: this", "Line 2: .*quotes around text that holds a colon"),
        ('name: A\nabout: "open\nmode: off\n', "Line 2: This is not valid YAML"),
        ("name: A\nabout: \x07", "Line 2: Remove the control character"),
        ("name: A\n---\nname: B", "Line 3: A second document"),
        ("name: !!python/name:len ''", "Line 1: Put quotes"),
        ("name: {{name}}", "Line 1: A key must be a word"),
        ("- name: A", "Line 1: Write keys"),
        ("# nothing", "Line 1: Write keys"),
        ("a: &a [*a]", "Line 1: .*refers to itself"),
        pytest.param('{"a":' + "[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(BOMB, r"Line \d+: Aliases repeat", id="bomb"),
    ],
)
def test_a_broken_document_is_refused_at_its_line(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_document(text.encode())


def test_a_written_document_is_easy_to_edit():
    document = {"name": "Zoé", "mode": "off", "knowledge": [{"title": "Pets", "text": "A cat.\nA dog."}]}
    expected = 'name: Zoé\nmode: "off"\nknowledge:\n  - title: Pets\n    text: |-\n      A cat.\n      A dog.\n'
    assert write_document(document) == expected


def test_a_whole_creator_comes_back_from_its_file():
    document = Creator(name="null").model_dump(mode="json")
    assert read_document(write_document(document).encode()) == document


@settings(deadline=None, derandomize=True, database=None)
@given(st.text() | st.text(" \n\t\xa0:#-'\"|a1é`"))
def test_any_text_comes_back_as_it_was_written(text):
    document = {"name": text, "knowledge": [{"text": text}], "other": [text]}
    assert read_document(write_document(document).encode()) == document
