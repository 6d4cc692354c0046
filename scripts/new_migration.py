"""Write the migration for a change to `store/tables`: python scripts/new_migration.py "Add facts"."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command
from alembic.script import ScriptDirectory

from stagedoor.store.database import connect, database_url
from stagedoor.store.schema import alembic_config, migrate


def main(message: str) -> None:
    number = int(ScriptDirectory.from_config(alembic_config()).get_current_head() or 0) + 1
    with TemporaryDirectory() as folder:
        engine = connect(database_url(Path(folder), None))
        migrate(engine)
        with engine.connect() as connection:
            script = command.revision(alembic_config(connection), message, autogenerate=True, rev_id=f"{number:04}")
    path = Path(script.path)
    path.write_text(re.sub(r" *# ###.*\n", "", path.read_text()))
    subprocess.run([sys.executable, "-m", "ruff", "format", "-q", path], check=True)


if __name__ == "__main__":
    main(sys.argv[1])
