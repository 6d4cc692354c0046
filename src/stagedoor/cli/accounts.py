"""`stagedoor account`, `stagedoor link` and `stagedoor key`. Each prints one line, for a person or a script."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from stagedoor.jobs.runtime import Runtime
    from stagedoor.operations.accounts import NewAccount

commands = typer.Typer()

IsAdmin = Annotated[bool, typer.Option("--admin", help="Give every right, over every creator.")]
Creators = Annotated[list[str] | None, typer.Option("--creator", help="A creator's id, for an operator. Repeat it.")]


@commands.command()
def account(name: str, admin: IsAdmin = False, creators: Creators = None) -> None:
    """Make a console account, and print the link at which its owner chooses a password."""
    from stagedoor.operations.accounts import COMMAND_LINE, invite

    new = _new_account(name, admin, creators)
    _print(lambda runtime: invite(runtime, new, COMMAND_LINE))


@commands.command()
def link(
    name: Annotated[str | None, typer.Argument(help="The account. By default, the first admin.")] = None,
    new_password: Annotated[bool, typer.Option("--new-password", help="Ask for a new password first.")] = False,
) -> None:
    """Print a link that signs in to the console once. It starts with STAGEDOOR_PUBLIC_URL."""
    from stagedoor.operations.accounts import COMMAND_LINE, invite_again, sign_in_link

    _print(lambda runtime: invite_again(runtime, name, COMMAND_LINE) if new_password else sign_in_link(runtime, name))


@commands.command()
def key(name: str, admin: IsAdmin = False, creators: Creators = None) -> None:
    """Make an API key and print it. It cannot be read again."""
    from stagedoor.operations.accounts import COMMAND_LINE, create_key

    new = _new_account(name, admin, creators)
    _print(lambda runtime: create_key(runtime, new, COMMAND_LINE))


def _new_account(name: str, admin: bool, creators: list[str] | None) -> "NewAccount":
    from stagedoor.domain.problems import parse
    from stagedoor.operations.accounts import NewAccount

    if admin == bool(creators):
        raise typer.BadParameter("Give either --admin, or --creator for each creator of an operator.")
    return parse(NewAccount, {"name": name, "role": "admin" if admin else "operator", "creators": creators or []})


def _print(make: Callable[["Runtime"], Awaitable[str]]) -> None:
    from stagedoor.cli.running import run
    from stagedoor.jobs.settings import Settings
    from stagedoor.jobs.worker import open_runtime

    async def main() -> None:
        runtime, _ = open_runtime(Settings.from_environment())
        try:
            print(await make(runtime))
        finally:
            await runtime.close()

    run(main())
