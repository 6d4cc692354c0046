import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

import stagedoor
from stagedoor.domain.phrase import Phrase
from stagedoor.language.translations import catalogue, translate

SOURCE = Path(stagedoor.__file__).parent
PACKAGES = sorted(path.parent.name for path in SOURCE.glob("*/__init__.py"))


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def templates(package):
    found = extract_from_dir(
        SOURCE / package, method_map=[("**.py", "python"), ("**.html", "jinja2")], keywords={"Phrase": (1,), "_": (1,)}
    )
    return {message for _, _, message, _, _ in found if re.search(r"[A-Za-z]", re.sub(r"{\w+}", "", message))}


@pytest.mark.parametrize("package", PACKAGES)
def test_every_phrase_exists_in_french(package):
    assert sorted(templates(package) - catalogue("fr").keys()) == []


def test_translations_keep_their_placeholders():
    assert [
        english for english, french in catalogue("fr").items() if placeholders(english) != placeholders(french)
    ] == []


def test_a_value_is_never_read_as_a_template():
    assert translate(Phrase.verbatim("{text} {0.__class__}"), "fr") == "{text} {0.__class__}"


def test_a_stored_phrase_is_translated_with_the_phrases_inside_it():
    phrase = Phrase("{field}: {message}", field="price", message=Phrase("A paid item needs a price."))
    assert translate(Phrase.from_json(phrase.to_json()), "fr") == "price : Un contenu payant doit avoir un prix."
