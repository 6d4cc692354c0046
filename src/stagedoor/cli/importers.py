"""What the import commands do, apart from `imports` so that `--help` loads none of it."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path
from typing import Concatenate, ParamSpec

from rich.console import Console
from rich.progress import Progress

from stagedoor.cli.running import run
from stagedoor.domain.conversation import Language
from stagedoor.domain.document import parse_creator
from stagedoor.domain.errors import InvalidInput, Refused
from stagedoor.domain.fields import Identifier, Strict
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.worker import open_runtime
from stagedoor.language.translations import translate
from stagedoor.operations import imports, readers, telegram_import
from stagedoor.operations.accounts import COMMAND_LINE
from stagedoor.operations.files import list_files
from stagedoor.operations.local_files import files_beside, read_file, upload_files

P = ParamSpec("P")

_POLL_SECONDS = 0.2


class _Target(Strict):
    creator: Identifier


def run_on_database(
    work: Callable[Concatenate[Runtime, P], Awaitable[None]], *args: P.args, **kwargs: P.kwargs
) -> None:
    async def main() -> None:
        runtime, _ = open_runtime(Settings.from_environment())
        try:
            await work(runtime, *args, **kwargs)
        finally:
            await runtime.close()

    run(main())


async def creator(runtime: Runtime, creator_id: str, file: Path) -> None:
    parse(_Target, {"creator": creator_id})
    content = read_file(file)
    items = parse_creator(readers.read_document(content)).catalogue
    beside = files_beside(file, items)
    await imports.import_creator(runtime, creator_id, content, COMMAND_LINE)
    _say(Phrase("The creator “{id}” is saved.", id=creator_id))
    await _upload(runtime, creator_id, beside, (item.file for item in items))


async def catalogue(runtime: Runtime, creator_id: str, file: Path, *, replace: bool) -> None:
    content = read_file(file)
    items = readers.read_catalogue(content, file.name)
    beside = files_beside(file, items)
    imported = await imports.import_catalogue(
        runtime, creator_id, content, file.name, COMMAND_LINE, replace=replace, is_admin=True
    )
    _say(imported.summary)
    await _upload(runtime, creator_id, beside, (item.file for item in items))


async def replies(runtime: Runtime, creator_id: str, file: Path, *, replace: bool) -> None:
    content = read_file(file)
    _say(
        (
            await imports.import_saved_replies(runtime, creator_id, content, file.name, COMMAND_LINE, replace=replace)
        ).summary
    )


async def knowledge(runtime: Runtime, creator_id: str, file: Path, *, replace: bool) -> None:
    content = read_file(file)
    _say(
        (await imports.import_knowledge(runtime, creator_id, content, file.name, COMMAND_LINE, replace=replace)).summary
    )


async def telegram(runtime: Runtime, creator_id: str, file: Path, chat_ids: Sequence[str], *, everything: bool) -> None:
    content = read_file(file, readers.MAX_EXPORT_BYTES)
    if not chat_ids:
        chats = await telegram_import.list_exported_chats(runtime, creator_id, content)
        if not everything:
            _list_chats(chats)
            return
        chat_ids = [chat.id for chat in chats]
    progress = await telegram_import.start_telegram_import(runtime, creator_id, content, chat_ids, COMMAND_LINE)
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as display:
        bar = display.add_task("", total=progress.total)
        while not progress.is_over:
            await asyncio.sleep(_POLL_SECONDS)
            progress = await telegram_import.latest_import(runtime, creator_id, _language()) or progress
            display.update(bar, completed=progress.done)
    if progress.error:
        raise Refused(Phrase.verbatim(progress.error))
    counts = {"chats": progress.chats, "added": progress.added, "proposals": progress.proposals}
    _say(Phrase("Chats: {chats}. New messages: {added}. Proposals to review in the console: {proposals}.", **counts))


async def export(runtime: Runtime, creator_id: str, file: Path | None) -> None:
    document = (await imports.export_creator(runtime, creator_id)).encode()
    try:
        await asyncio.to_thread(file.write_bytes if file else sys.stdout.buffer.write, document)
    except OSError as error:
        cause = Phrase("This file cannot be written: {cause}.", cause=error.strerror or "")
        raise InvalidInput.at(str(file or "-"), cause) from None


async def _upload(runtime: Runtime, creator_id: str, beside: dict[str, Path], named: Iterable[str | None]) -> None:
    await upload_files(runtime, creator_id, beside, COMMAND_LINE)
    if beside:
        _say(Phrase("Files uploaded: {count}.", count=len(beside)))
    if missing := set(filter(None, named)).difference(await list_files(runtime, creator_id)):
        _say(Phrase("Not sent or offered until their files are uploaded: {names}", names=", ".join(sorted(missing))))


def _list_chats(chats: Sequence[telegram_import.ChatSummary]) -> None:
    for chat in chats:
        # Anyone can put a terminal's control codes in their name.
        name = "".join(filter(str.isprintable, chat.name))
        line = Phrase(
            "{id}  {name} (messages: {count}, from {first} to {last})",
            id=chat.id.rjust(12),
            name=name,
            count=chat.messages,
            first=str(chat.first_at.date()),
            last=str(chat.last_at.date()),
        )
        _say(line)
    _say(Phrase("Nothing was imported. Add --chat ID for each chat that you want, or --all."))


def _language() -> Language:
    return "fr" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("fr") else "en"


def _say(phrase: Phrase) -> None:
    print(translate(phrase, _language()))
