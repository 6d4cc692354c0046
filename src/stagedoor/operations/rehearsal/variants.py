"""The copies of a creator that a rehearsal compares: one for each engine and model."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import SecretStr

from stagedoor.domain.agents import AGENT_NAMES, BUILTIN, Budget, ModelSettings
from stagedoor.domain.channel_settings import Channels
from stagedoor.domain.creator import Alerts, Creator
from stagedoor.domain.errors import InvalidInput, Problem
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.engine.models import check_settings


@dataclass(frozen=True)
class Variant:
    name: str
    creator: Creator
    """With no way to reach a fan or the team."""


def named_models(names: Sequence[str], base_url: str | None, api_key: str | None, output: str) -> list[ModelSettings]:
    """`base_url` and its key serve every name but `builtin`."""
    if not names and (base_url or output != "auto"):
        raise InvalidInput.at("--model", Phrase("This is required. Add it."))
    server = {"base_url": base_url, "api_key": api_key} if base_url else {}
    return [
        parse(ModelSettings, {"model": name, "output": output} | ({} if name == BUILTIN else server))
        for name in dict.fromkeys(names)
    ]


def variants_of(creator: Creator, engines: Sequence[str] = (), models: Sequence[ModelSettings] = ()) -> list[Variant]:
    """Each engine on each model. Where none is given, the creator's own."""
    if set(engines) - {"v1", "v2"}:
        raise InvalidInput.at("--engine", Phrase("Choose one of: {choices}.", choices="v1, v2"))
    casts = [_on_model(creator, model) for model in models] or [creator]
    return [
        Variant(f"{engine} {_model_names(cast)}", _harmless(cast).model_copy(update={"engine": engine}))
        for cast in casts
        for engine in dict.fromkeys(engines or [creator.engine])
    ]


def _on_model(creator: Creator, model: ModelSettings) -> Creator:
    """Prompts and time limits stay. The fallback goes, since it would be graded in the model's place."""
    model = model.model_copy(update={"api_key": model.api_key or _stored_key(creator, model)})
    if problems := check_settings(model, "--model"):
        raise InvalidInput(*(Problem("--model", problem.message) for problem in problems))
    choice = {name: getattr(model, name) for name in ("model", "base_url", "api_key", "output")}
    agents = {name: creator.agent(name).model_copy(update=choice) for name in AGENT_NAMES}
    return creator.model_copy(update={"agents": agents, "fallback": None})


def _stored_key(creator: Creator, model: ModelSettings) -> SecretStr | None:
    """Only a key that already goes to this server or provider."""
    own = filter(None, (*creator.agents.values(), creator.fallback))
    return next((other.api_key for other in own if other.api_key and _recipient(other) == _recipient(model)), None)


def _recipient(model: ModelSettings) -> str:
    return model.base_url or str(model.model).partition(":")[0]


def _model_names(creator: Creator) -> str:
    return " + ".join(dict.fromkeys(creator.agent(name).model or BUILTIN for name in AGENT_NAMES))


def _harmless(creator: Creator) -> Creator:
    changes = {
        "channels": Channels(),
        "alerts": Alerts(),
        # Past a budget, builtin would answer under the model's name.
        "budget": Budget(daily_usd=None, daily_tokens=None),
        "mode": "auto",
        "autoreply": creator.autoreply.model_copy(update={"typing": False}),
    }
    return creator.model_copy(update=changes)
