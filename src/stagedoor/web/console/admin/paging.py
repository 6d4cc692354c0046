"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

T = TypeVar("T")

PAGE_SIZE = 25


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    last: int
    total: int

    @classmethod
    def of(cls, items: Sequence[T], number: int) -> Self:
        """A page that no longer exists gives the nearest one."""
        last = max(-(-len(items) // PAGE_SIZE), 1)
        number = min(max(number, 1), last)
        return cls(items[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, last, len(items))
