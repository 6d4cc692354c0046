"""Mistakes in a model's settings that show without calling it."""

import os
import re
from difflib import get_close_matches

from pydantic_ai.models import known_model_names
from pydantic_ai.providers import infer_provider_class

from stagedoor.domain.agents import BUILTIN, ModelSettings
from stagedoor.domain.errors import Problem
from stagedoor.domain.phrase import Phrase

# Providers with no address of their own read it from the environment.
_ADDRESS_VARIABLES = {"ollama": "OLLAMA_BASE_URL", "vllm": "VLLM_BASE_URL", "azure": "AZURE_OPENAI_ENDPOINT"}
_EXTRA = re.compile(r"pydantic-ai-slim\[[\w,-]+\]")


def check_settings(settings: ModelSettings, field: str) -> list[Problem]:
    """`field` is where the settings stand in the document, such as `agents.intent`."""
    if settings.base_url and settings.model is None:
        return [Problem(f"{field}.model", Phrase("With base_url, give the name of a model on that server."))]
    if settings.base_url and settings.model == BUILTIN:
        return [Problem(f"{field}.base_url", Phrase("builtin uses no server. Remove base_url, or name a model."))]
    if settings.base_url or settings.is_builtin:
        return []
    provider, colon, name = str(settings.model).partition(":")
    if not (colon and name.strip()):
        return [Problem(f"{field}.model", _missing_provider(provider))]
    try:
        key_variables = infer_provider_class(provider).credential_env_vars
    except ImportError as error:
        return [Problem(f"{field}.model", _missing_package(provider, error))]
    except (ValueError, RuntimeError):
        return [Problem(f"{field}.model", _unknown_provider(provider))]
    if (variable := _ADDRESS_VARIABLES.get(provider)) and not os.environ.get(variable):
        remedy = Phrase("Give base_url with a plain model name, or set {variable} on the server.", variable=variable)
        return [Problem(f"{field}.base_url", remedy)]
    if key_variables and not settings.api_key and not any(map(os.environ.get, key_variables)):
        remedy = Phrase(
            "{provider} needs a key. Give api_key, or set {variable} on the server.",
            provider=provider,
            variable=key_variables[0],
        )
        return [Problem(f"{field}.api_key", remedy)]
    return []


def _missing_provider(name: str) -> Phrase:
    if get_close_matches(name.lower(), [BUILTIN], cutoff=0.8):
        return Phrase("“{name}” is not a model. Did you mean builtin?", name=name)
    known = [full for full in known_model_names() if full.partition(":")[2] == name]
    return Phrase(
        "Write the provider and the model, as in {example}, or give base_url for your own server.",
        example=min(known, key=len, default="anthropic:MODEL"),
    )


def _unknown_provider(provider: str) -> Phrase:
    known = {name.partition(":")[0] for name in known_model_names() if ":" in name}
    [closest] = get_close_matches(provider.lower(), known | {"openrouter", *_ADDRESS_VARIABLES}, n=1, cutoff=0)
    return Phrase(
        "“{provider}” is not a provider; the closest is {closest}. For a model on your own server, give base_url.",
        provider=provider,
        closest=closest,
    )


def _missing_package(provider: str, error: ImportError) -> Phrase:
    extra = _EXTRA.search(str(error))
    package = extra.group() if extra else f"pydantic-ai-slim[{provider}]"
    return Phrase(
        "{provider} needs a package. Run: pip install '{package}'",
        provider=provider,
        package=package,
    )
