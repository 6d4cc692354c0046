"""Model objects, their HTTP clients and their call limits, built once and shared."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any
from weakref import WeakValueDictionary

from pydantic import SecretStr
from pydantic_ai.models import Model, infer_model
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.providers import Provider, infer_provider, infer_provider_class

from stagedoor.domain.agents import ModelSettings
from stagedoor.engine.models.chat_completions import ChatCompletionsModel
from stagedoor.engine.models.posting import Poster

# pydantic-ai drops an unclosed <think> and keeps the reasoning after it as the answer. Tags that never occur leave
# the text as the model wrote it, for `strip_reasoning` to judge.
_RAW_TEXT = ModelProfile(thinking_tags=("<unparsed-reasoning>", "</unparsed-reasoning>"))

_Account = tuple[str, SecretStr | None]


class _Connections:
    """Those of one event loop: neither a socket nor a semaphore can serve two."""

    def __init__(self) -> None:
        self.providers: dict[_Account, Provider[Any]] = {}
        self.poster = Poster()
        self.models: dict[tuple[str, str | None, SecretStr | None], Model] = {}
        self.slots: WeakValueDictionary[tuple[object, ...], asyncio.Semaphore] = WeakValueDictionary()
        self.building = asyncio.Lock()
        self.to_close = AsyncExitStack()
        self.to_close.push_async_callback(self.poster.close)


_by_loop: dict[asyncio.AbstractEventLoop, _Connections] = {}


def _connections() -> _Connections:
    loop = asyncio.get_running_loop()
    if loop not in _by_loop:
        for ended in [other for other in list(_by_loop) if other.is_closed()]:
            _by_loop.pop(ended, None)
        _by_loop[loop] = _Connections()
    return _by_loop[loop]


async def model_for(settings: ModelSettings) -> Model:
    shared, name = _connections(), str(settings.model)
    key = (name, settings.base_url, settings.api_key)
    if key not in shared.models:
        if settings.base_url:
            shared.models[key] = ChatCompletionsModel(name, settings.base_url, settings.api_key, shared.poster)
        else:
            shared.models[key] = await _provider_model(shared, name, settings.api_key)
    return shared.models[key]


def call_slots(creator: str, settings: ModelSettings) -> asyncio.Semaphore:
    """One creator's turns at one model. Nobody else waits on them."""
    key = (creator, settings.model, settings.base_url, settings.max_concurrent_calls)
    return _connections().slots.setdefault(key, asyncio.Semaphore(settings.max_concurrent_calls))


async def close() -> None:
    """Close the running loop's HTTP clients. A later call opens new ones."""
    if shared := _by_loop.pop(asyncio.get_running_loop(), None):
        await shared.to_close.aclose()


async def _provider_model(shared: _Connections, name: str, api_key: SecretStr | None) -> Model:
    account = (name.partition(":")[0], api_key)
    # In a thread, because the first use imports the provider's library, which takes a second or two.
    async with shared.building:
        if account not in shared.providers:
            provider = await asyncio.to_thread(_build_provider, *account)
            shared.providers[account] = await shared.to_close.enter_async_context(provider)
        return await asyncio.to_thread(_build_model, name, shared.providers[account])


def _build_provider(name: str, api_key: SecretStr | None) -> Provider[Any]:
    if api_key is None:
        return infer_provider(name)
    provider_class: Callable[..., Provider[Any]] = infer_provider_class(name)
    return provider_class(api_key=api_key.get_secret_value())


def _build_model(name: str, provider: Provider[Any]) -> Model:
    inferred = infer_model(name, lambda _: provider)
    model_class: Callable[..., Model] = type(inferred)
    return model_class(inferred.model_name, provider=provider, profile=_RAW_TEXT)
