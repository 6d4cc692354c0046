"""The installation's settings, from the environment."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from stagedoor.domain.agents import ModelSettings
from stagedoor.domain.errors import InvalidInput, Problem
from stagedoor.domain.problems import parse
from stagedoor.engine.models import check_settings

_MODEL_VARIABLES = {"model": "STAGEDOOR_MODEL", "base_url": "STAGEDOOR_MODEL_URL", "api_key": "STAGEDOOR_MODEL_KEY"}


@dataclass(frozen=True)
class Settings:
    home: Path
    database_url: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    secret_key: str | None = field(default=None, repr=False)
    public_url: str = "http://127.0.0.1:8000"
    default_model: ModelSettings = field(default_factory=ModelSettings)

    @classmethod
    def from_environment(cls, own_url: str = public_url) -> Self:
        return cls(
            home=Path(_variable("STAGEDOOR_HOME") or user_data_path("stagedoor")).expanduser().absolute(),
            database_url=_variable("STAGEDOOR_DATABASE_URL"),
            api_key=_variable("STAGEDOOR_API_KEY"),
            secret_key=_variable("STAGEDOOR_SECRET_KEY"),
            public_url=(_variable("STAGEDOOR_PUBLIC_URL") or own_url).rstrip("/"),
            default_model=_default_model(),
        )


def _variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def _default_model() -> ModelSettings:
    try:
        model = parse(ModelSettings, {key: _variable(name) for key, name in _MODEL_VARIABLES.items()})
        problems = check_settings(model, "default")
    except InvalidInput as error:
        problems = list(error.problems)
    if problems:
        names = (_MODEL_VARIABLES.get(problem.field.rpartition(".")[2], "STAGEDOOR_MODEL") for problem in problems)
        raise InvalidInput(*(Problem(name, problem.message) for name, problem in zip(names, problems, strict=True)))
    return model
