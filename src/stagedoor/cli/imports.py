"""`stagedoor import` and `stagedoor export`. They work on the database, whether or not a server is running."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()
importing = typer.Typer(help="Read a file into a creator.", no_args_is_help=True)
exporting = typer.Typer(help="Write a creator out as a file.", no_args_is_help=True)
commands.add_typer(importing, name="import")
commands.add_typer(exporting, name="export")

CreatorId = Annotated[str, typer.Argument(metavar="CREATOR", help="The creator's id.")]
File = Annotated[Path, typer.Argument(metavar="FILE")]
Replace = Annotated[bool, typer.Option("--replace", help="Also remove what the file does not hold.")]


@importing.command("creator")
def import_creator(creator: CreatorId, file: File) -> None:
    """Create or replace a creator from YAML or JSON. Catalogue files that lie beside it are uploaded."""
    from stagedoor.cli import importers

    importers.run_on_database(importers.creator, creator, file)


@importing.command("replies")
def import_replies(creator: CreatorId, file: File, replace: Replace = False) -> None:
    """Add saved replies from CSV or XLSX."""
    from stagedoor.cli import importers

    importers.run_on_database(importers.replies, creator, file, replace=replace)


@importing.command("catalogue")
def import_catalogue(creator: CreatorId, file: File, replace: Replace = False) -> None:
    """Add catalogue items from CSV or XLSX. Their files that lie beside it are uploaded."""
    from stagedoor.cli import importers

    importers.run_on_database(importers.catalogue, creator, file, replace=replace)


@importing.command("knowledge")
def import_knowledge(creator: CreatorId, file: File, replace: Replace = False) -> None:
    """Add notes from text or Markdown."""
    from stagedoor.cli import importers

    importers.run_on_database(importers.knowledge, creator, file, replace=replace)


@importing.command("telegram")
def import_telegram(
    creator: CreatorId,
    file: File,
    chats: Annotated[list[str] | None, typer.Option("--chat", help="The id of a chat to import. Repeat it.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Import every personal chat.")] = False,
) -> None:
    """List the chats of Telegram Desktop's result.json, or import some of them as history."""
    from stagedoor.cli import importers

    if chats and everything:
        raise typer.BadParameter("Give either --chat or --all.")
    importers.run_on_database(importers.telegram, creator, file, chats or [], everything=everything)


@exporting.command("creator")
def export_creator(
    creator: CreatorId,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="By default, standard output.")] = None,
) -> None:
    """Write a creator's document as YAML, without its secrets."""
    from stagedoor.cli import importers

    importers.run_on_database(importers.export, creator, file)
