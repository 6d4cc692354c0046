"""Errors written for whoever must act: each says what is wrong and what to do."""

from dataclasses import dataclass
from typing import Self

from stagedoor.domain.phrase import Phrase


class StagedoorError(Exception):
    code = "error"

    def __init__(self, message: Phrase) -> None:
        super().__init__(str(message))
        self.message = message


@dataclass(frozen=True)
class Problem:
    field: str
    """A path such as `agents.intent.model` or `catalogue[2].price`."""
    message: Phrase


class InvalidInput(StagedoorError):
    """Something that a person or a program gave us cannot be used. Nothing was changed."""

    code = "invalid_input"

    def __init__(self, *problems: Problem) -> None:
        lines = [Phrase("{field}: {message}", field=p.field, message=p.message) for p in problems]
        summary = lines[0]
        for line in lines[1:20]:
            summary = Phrase("{first}\n{second}", first=summary, second=line)
        super().__init__(summary)
        self.problems = problems

    @classmethod
    def at(cls, field: str, message: Phrase) -> Self:
        return cls(Problem(field, message))


class NotFound(StagedoorError):
    code = "not_found"


class Refused(StagedoorError):
    """The request is well formed, but the state of things does not allow it."""

    code = "refused"


class TooLarge(StagedoorError):
    code = "too_large"


class TooFast(StagedoorError):
    code = "too_fast"

    def __init__(self, message: Phrase, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class SetupError(StagedoorError):
    """The installation lacks something: a model's files, a database, a key."""

    code = "setup"
