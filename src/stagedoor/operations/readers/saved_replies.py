"""Saved replies from a table."""

import re

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import SavedReply
from stagedoor.domain.fields import BadValue
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers.tables import Layout, Record, quoted, read_table
from stagedoor.operations.readers.text import fold

_LAYOUT = Layout(
    headings={
        "when": "when, question, questions, q, example, examples, trigger, triggers, fan says, fan message, "
        "quand, si, exemple, exemples, declencheur, declencheurs, demande, message du fan, question du fan",
        "say": "say, answer, answers, a, r, reply, replies, response, saved reply, "
        "dire, repondre, reponse, reponses, reponse type, reponse enregistree",
        "language": "language, lang, langue",
    },
    fallbacks={"when": "message, fan", "say": "text, texte"},
    required=("when", "say"),
    repeatable=("when",),
)
_LANGUAGES: dict[str, Language] = {
    **dict.fromkeys(("en", "eng", "english", "anglais"), "en"),
    **dict.fromkeys(("fr", "fra", "french", "francais"), "fr"),
}


def read_saved_replies(content: bytes, filename: str) -> list[SavedReply]:
    """One saved reply for each row of a CSV, TSV or XLSX file."""
    return read_table(content, filename, _LAYOUT, _saved_reply)


def _saved_reply(record: Record) -> SavedReply:
    examples = (example.strip() for cell in record.cells("when") for example in re.split(r"[\n|]", cell.text))
    with record.reading("language") as cell:
        language = _LANGUAGES.get(fold(cell.text).partition(" ")[0])
        if fold(cell.text) and not language:
            raise BadValue(Phrase("“{text}” is not a language. Write en or fr, or nothing.", text=quoted(cell.text)))
    return SavedReply(when=list(dict.fromkeys(filter(None, examples))), say=record.text("say"), language=language)
