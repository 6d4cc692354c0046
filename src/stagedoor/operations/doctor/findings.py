"""One line of the doctor's report."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

from stagedoor.domain.phrase import Phrase

Level = Literal["ok", "warning", "failure"]


@dataclass(frozen=True)
class Finding:
    level: Level
    subject: Phrase
    message: Phrase
    """Unless all is well, it ends with the remedy."""

    def about(self, owner: str) -> Self:
        return replace(self, subject=Phrase("{owner} · {subject}", owner=owner, subject=self.subject))


fine = partial(Finding, "ok")
warning = partial(Finding, "warning")
failure = partial(Finding, "failure")
