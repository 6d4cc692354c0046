"""The `stagedoor` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import os
import sys

import typer

from stagedoor.cli import accounts, backup, chat, demo, doctor, imports, rehearse, serve
from stagedoor.domain.errors import StagedoorError
from stagedoor.language.translations import translate

app = typer.Typer(
    help="A self-hosted AI assistant for a creator's direct messages.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(serve.worker)
for module in (demo, chat, accounts, imports, rehearse, doctor, backup):
    app.add_typer(module.commands)


def main() -> None:
    # Our matrices are small: NumPy's extra threads would spin for longer than they work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app()
    except StagedoorError as error:
        locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
        print(translate(error.message, "fr" if locale.startswith("fr") else "en"), file=sys.stderr)
        raise SystemExit(1) from None
