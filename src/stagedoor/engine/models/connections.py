"""Model objects, their HTTP clients and their call limits, built once and shared."""

import asyncio
from contextlib import AsyncExitStack
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from pydantic import SecretStr
from pydantic_ai.models import Model, infer_model
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.providers import Provider, infer_provider, infer_provider_class

from stagedoor.domain.agents import ModelSettings

# pydantic-ai drops an unclosed <think> and keeps the reasoning after it as the answer. Tags that never occur leave
# the text as the model wrote it, for `strip_reasoning` to judge.
_RAW_TEXT = ModelProfile(thinking_tags=("<unparsed-reasoning>", "</unparsed-reasoning>"))

_Account = tuple[str, SecretStr | None]


class _Connections:
    """Those of one event loop: neither a socket nor a semaphore can serve two."""

    def __init__(self) -> None:
        self.providers: dict[_Account, Provider[Any]] = {}
        self.models: dict[tuple[str | None, _Account], Model] = {}
        self.slots: WeakValueDictionary[tuple[object, ...], asyncio.Semaphore] = WeakValueDictionary()
        self.building = asyncio.Lock()
        self.clients = AsyncExitStack()


_by_loop: dict[asyncio.AbstractEventLoop, _Connections] = {}


def _connections() -> _Connections:
    loop = asyncio.get_running_loop()
    if loop not in _by_loop:
        for ended in [other for other in list(_by_loop) if other.is_closed()]:
            _by_loop.pop(ended, None)
        _by_loop[loop] = _Connections()
    return _by_loop[loop]


async def model_for(settings: ModelSettings) -> Model:
    shared = _connections()
    account = (settings.base_url or str(settings.model).partition(":")[0], settings.api_key)
    key = (settings.model, account)
    if key not in shared.models:
        # Building imports the provider's library, which takes a second or two.
        async with shared.building:
            if account not in shared.providers:
                provider = await asyncio.to_thread(_build_provider, settings)
                shared.providers[account] = await shared.clients.enter_async_context(provider)
            if key not in shared.models:
                shared.models[key] = await asyncio.to_thread(_build_model, settings, shared.providers[account])
    return shared.models[key]


def call_slots(creator: str, settings: ModelSettings) -> asyncio.Semaphore:
    """One creator's turns at one model. Nobody else waits on them."""
    key = (creator, settings.model, settings.base_url, settings.max_concurrent_calls)
    return _connections().slots.setdefault(key, asyncio.Semaphore(settings.max_concurrent_calls))


async def close() -> None:
    """Close the running loop's HTTP clients. A later call opens new ones."""
    if shared := _by_loop.pop(asyncio.get_running_loop(), None):
        await shared.clients.aclose()


def _build_provider(settings: ModelSettings) -> Provider[Any]:
    key = settings.api_key.get_secret_value() if settings.api_key else None
    if settings.base_url:
        from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

        # Unlike OpenAIProvider, this one never falls back on OPENAI_API_KEY.
        return OpenAICompatibleProvider("compatible", base_url=settings.base_url, api_key=key)
    name = str(settings.model).partition(":")[0]
    if key is None:
        return infer_provider(name)
    provider_class: Any = infer_provider_class(name)
    provider: Provider[Any] = provider_class(api_key=key)
    return provider


def _build_model(settings: ModelSettings, provider: Provider[Any]) -> Model:
    if settings.base_url:
        from pydantic_ai.models.openai import OpenAIChatModel
        from pydantic_ai.profiles.openai import OpenAIModelProfile

        profile = OpenAIModelProfile(
            **_RAW_TEXT,
            supports_json_schema_output=True,
            openai_chat_supports_max_completion_tokens=urlsplit(settings.base_url).hostname == "api.openai.com",
        )
        return OpenAIChatModel(str(settings.model), provider=provider, profile=profile)
    inferred = infer_model(str(settings.model), lambda _: provider)
    model_class: Any = type(inferred)
    model: Model = model_class(inferred.model_name, provider=provider, profile=_RAW_TEXT)
    return model
