"""`stagedoor chat`."""

from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def chat(creator: Annotated[str, typer.Argument(help="A creator's id, such as maya, or a YAML file.")]) -> None:
    """Talk to the assistant in the terminal, with the trace. Reaches no fan and stores nothing."""
    from stagedoor.cli.chat_creator import find_creator
    from stagedoor.cli.chat_session import talk
    from stagedoor.cli.running import run
    from stagedoor.jobs.settings import Settings

    async def main() -> None:
        settings = Settings.from_environment()
        await talk(settings, await find_creator(settings, creator))

    run(main())
