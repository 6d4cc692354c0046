"""`stagedoor backup` and `stagedoor restore`."""

from pathlib import Path
from typing import Annotated

import typer

from stagedoor.cli.terminal import say
from stagedoor.domain.phrase import Phrase

commands = typer.Typer()


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The archive to write, or a folder to put a dated one in.")],
    with_key: Annotated[bool, typer.Option("--with-key", help="Include the key that decrypts the secrets.")] = False,
    keep_days: Annotated[
        int | None, typer.Option(min=1, max=36_500, help="Then delete the folder's dated backups that are older.")
    ] = None,
) -> None:
    """Save the database and the media in one archive. The server may be running."""
    from stagedoor.jobs.settings import Settings
    from stagedoor.operations.backup import back_up, delete_old_backups
    from stagedoor.store.vault import KEY_FILE

    if keep_days and not file.is_dir():
        raise typer.BadParameter("--keep-days needs FILE to be a folder.")
    settings = Settings.from_environment()
    say(Phrase("Backed up to {path}", path=str(back_up(settings, file, with_key=with_key))))
    if with_key:
        say(Phrase("It holds the secret key: whoever has this file can read your tokens and model keys."))
    else:
        key = "STAGEDOOR_SECRET_KEY" if settings.secret_key else str(settings.home / KEY_FILE)
        say(Phrase("It does not hold the secret key, and cannot be restored without it. Keep a copy of {key}", key=key))
    if keep_days:
        delete_old_backups(file, keep_days)


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An archive made by `backup`.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the data that is there.")] = False,
    while_running: Annotated[
        bool, typer.Option("--while-running", help="Go on although a server runs. Restart it at once afterwards.")
    ] = False,
) -> None:
    """Check an archive, then restore it, on SQLite or PostgreSQL. If that fails, nothing is changed."""
    from stagedoor.jobs.settings import Settings
    from stagedoor.operations import restore as operation

    manifest = operation.restore(Settings.from_environment(), file, force=force, while_running=while_running)
    say(
        Phrase("Restored the backup of {time}. Start Stagedoor again.", time=f"{manifest.created_at:%Y-%m-%d %H:%M %Z}")
    )
