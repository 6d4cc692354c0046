"""What any route can ask for. These are `async` because FastAPI would run a plain function in a thread."""

from typing import Annotated

from fastapi import Depends, Request

from stagedoor.domain.conversation import Language
from stagedoor.jobs.runtime import Runtime


async def runtime_of(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


def preferred_language(request: Request, default: Language = "en") -> Language:
    """Browsers list languages in their order of preference."""
    for tag in request.headers.get("accept-language", "").lower().split(","):
        if tag.strip().startswith("fr"):
            return "fr"
        if tag.strip().startswith("en"):
            return "en"
    return default


async def _language(request: Request) -> Language:
    return preferred_language(request)


CurrentRuntime = Annotated[Runtime, Depends(runtime_of)]
ReaderLanguage = Annotated[Language, Depends(_language)]
