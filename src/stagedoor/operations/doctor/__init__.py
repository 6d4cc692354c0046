"""Checks an installation and its creators, and names the remedy for whatever is wrong."""

from collections.abc import AsyncIterator

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Creator
from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.worker import open_runtime
from stagedoor.operations.creators import get_creator, list_creators
from stagedoor.operations.doctor import installation
from stagedoor.operations.doctor.channels import check_channels
from stagedoor.operations.doctor.findings import Finding, failure, warning
from stagedoor.operations.doctor.models import check_models
from stagedoor.operations.doctor.voice import check_voice

__all__ = ["Finding", "examine"]


async def examine(
    settings: Settings, creator_id: str | None = None, language: Language = "en", *, voice: bool = True
) -> AsyncIterator[Finding]:
    """Every creator, unless one is named. Sends nothing to a fan or to the team, and creates no database."""
    yield installation.check_folder(settings.home)
    yield await installation.check_local_models()
    try:
        runtime = open_runtime(settings)[0] if installation.has_database(settings) else None
    except SetupError as error:
        yield failure(installation.DATABASE, error.message)
        return
    if runtime is None:
        level = failure if creator_id else warning
        yield level(installation.DATABASE, Phrase("There is none yet. Run stagedoor serve, or set STAGEDOOR_HOME."))
        async for finding in check_models(_on_the_default_model(settings)):
            yield finding
        return
    try:
        async for finding in _examine_runtime(runtime, creator_id, language, voice=voice):
            yield finding
    finally:
        await runtime.close()


async def _examine_runtime(
    runtime: Runtime, creator_id: str | None, language: Language, *, voice: bool
) -> AsyncIterator[Finding]:
    yield (database := await installation.check_database(runtime))
    if database.level == "failure":
        return
    for finding in await installation.check_service(runtime):
        yield finding
    creators = [await get_creator(runtime, creator_id)] if creator_id else await list_creators(runtime)
    if not creators:
        yield warning(Phrase("Creators"), Phrase("There is none yet. Add one in the console."))
    documents = {creator.id: creator.effective for creator in creators} or _on_the_default_model(runtime.settings)
    async for finding in check_models(documents):
        yield finding
    for creator in creators:
        async for finding in check_channels(runtime, creator, language):
            yield finding.about(creator.id)
        for finding in await check_voice(creator.document) if voice else ():
            yield finding.about(creator.id)


def _on_the_default_model(settings: Settings) -> dict[str, Creator]:
    return {"STAGEDOOR_MODEL": Creator(name="Stagedoor").with_default_model(settings.default_model)}
