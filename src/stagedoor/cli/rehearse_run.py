"""Finds the script and the creator that `stagedoor rehearse` was given, and plays each variant."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from stagedoor.cli.chat_creator import find_creator
from stagedoor.cli.sample import FOLDER
from stagedoor.cli.terminal import terminal_language, worded
from stagedoor.domain.agents import ModelSettings
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.models import close
from stagedoor.jobs.settings import Settings
from stagedoor.operations.rehearsal import SUITE, Script, VariantResult, read_script, rehearse, variants_of


def open_script(file: Path | None, creator: str | None, only: str) -> Script:
    """With its creator settled, and only the scenes that were asked for."""
    try:
        script = read_script((file or SUITE).read_bytes())
    except OSError as error:
        raise InvalidInput.at(str(file), Phrase.verbatim(error.strerror or "")) from None
    scenes = [scene for scene in script.scenes if only.casefold() in scene.name.casefold()]
    if not scenes:
        raise InvalidInput.at("--only", Phrase("No scene's name holds “{text}”.", text=only))
    return script.model_copy(update={"creator": creator or _creator_of(script, file), "scenes": scenes})


def _creator_of(script: Script, file: Path | None) -> str:
    if file is None:
        return str(FOLDER / "creator.yaml")
    if script.creator is None:
        remedy = Phrase("Name the creator to rehearse: add “creator: ID” to the file, or give --creator.")
        raise InvalidInput.at("creator", remedy)
    is_file = Path(script.creator).suffix.lower() in (".yaml", ".yml", ".json")
    return str(file.parent / script.creator) if is_file else script.creator


async def play(
    script: Script, engines: Sequence[str], models: Sequence[ModelSettings], parallel: int
) -> list[VariantResult]:
    settings, console = Settings.from_environment(), Console(stderr=True)
    found = await find_creator(settings, str(script.creator))
    variants = variants_of(found.document.with_default_model(settings.default_model), engines, models)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task(worded(Phrase("Rehearsing")), total=len(variants) * len(script.scenes))
            return [
                await rehearse(
                    settings,
                    script,
                    variant,
                    found.files,
                    language=terminal_language(),
                    parallel=parallel,
                    on_scene=lambda _: progress.advance(task),
                )
                for variant in variants
            ]
    finally:
        await close()
