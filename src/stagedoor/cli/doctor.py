"""`stagedoor doctor`."""

from typing import Annotated

import typer

commands = typer.Typer()

_MARKS = {"ok": ("✓", "green"), "warning": ("!", "yellow"), "failure": ("✗", "red")}


@commands.command()
def doctor(
    creator: Annotated[str | None, typer.Argument(help="A creator's id. Left out, every creator is checked.")] = None,
    voice: Annotated[bool, typer.Option(help="Try the voice too, which may download its models.")] = True,
) -> None:
    """Check the database, each model, each channel and the voice, and name the remedies. Sends no message."""
    from collections import Counter

    from rich.console import Console
    from rich.text import Text

    from stagedoor.cli.running import run
    from stagedoor.cli.terminal import say, terminal_language, worded
    from stagedoor.domain.phrase import Phrase
    from stagedoor.engine.models import close
    from stagedoor.jobs.settings import Settings
    from stagedoor.operations.doctor import examine

    console, levels = Console(soft_wrap=True), Counter[str]()

    async def main() -> None:
        try:
            async for finding in examine(Settings.from_environment(), creator, terminal_language(), voice=voice):
                levels[finding.level] += 1
                line = Phrase("{field}: {message}", field=finding.subject, message=finding.message)
                console.print(Text.assemble(_MARKS[finding.level], " ", worded(line)))
        finally:
            await close()

    run(main())
    say(Phrase("Failures: {failures}. Warnings: {warnings}.", failures=levels["failure"], warnings=levels["warning"]))
    if levels["failure"]:
        raise typer.Exit(1)
