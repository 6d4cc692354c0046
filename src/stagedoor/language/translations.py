"""Phrases in the reader's language."""

from functools import cache
from importlib.resources import files

from babel.messages.pofile import read_po

from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase


@cache
def catalogue(language: Language) -> dict[str, str]:
    """Every translation into `language`. The `.po` files are read as they are, so there is no build step."""
    folder = files("stagedoor.language") / "locales" / language
    translations: dict[str, str] = {}
    for file in sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else ():
        with file.open("rb") as source:
            translations |= {str(entry.id): str(entry.string) for entry in read_po(source) if entry.id and entry.string}
    return translations


def translate(phrase: Phrase, language: Language) -> str:
    translations = catalogue(language)
    return phrase.render(lambda template: translations.get(template, template))
