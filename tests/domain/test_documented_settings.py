import re
from pathlib import Path

from stagedoor.domain.creator import Creator
from stagedoor.domain.document import parse_creator
from stagedoor.operations.readers import read_document


def test_the_settings_page_gives_the_real_defaults_and_every_key():
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text()
    defaults, others = (read_document(block.encode()) for block in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL))
    assert parse_creator(defaults).model_dump() == Creator(name="Maya").model_dump()
    assert parse_creator(defaults | others).model_fields_set == set(Creator.model_fields)
