import re
from pathlib import Path

import psycopg
import pytest

MANUAL = Path(__file__).parents[2] / "docs/safety.md"
WORD = "Thistledown"


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_the_documented_commands_clear_an_erased_fan_from_the_files(stage, postgres, database_url):
    await stage.creator()
    await stage.say(f"my parrot is called {WORD}")
    await stage.do("DELETE")
    assert postgres.files_with(WORD)
    with psycopg.connect(database_url, autocommit=True) as connection:
        for command in re.search(r"```sql\n(.+?)```", MANUAL.read_text(), re.S)[1].splitlines():
            connection.execute(command)
    assert not postgres.files_with(WORD)
