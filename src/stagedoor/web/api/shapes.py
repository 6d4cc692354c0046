"""Types that several routes share."""

from typing import Annotated, Generic, TypeVar

from fastapi import Query
from pydantic import AfterValidator, BaseModel, StringConstraints

from stagedoor.domain.fields import storable
from stagedoor.domain.limits import MAX_MESSAGE_CHARACTERS, MAX_PAGE_ITEMS

Item = TypeVar("Item")

CREATOR = "/creators/{creator}"
FAN = CREATOR + "/fans/{fan}"

Limit = Annotated[int, Query(ge=1, le=MAX_PAGE_ITEMS)]
MessageText = Annotated[str, StringConstraints(max_length=MAX_MESSAGE_CHARACTERS), AfterValidator(storable)]
WrittenText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_MESSAGE_CHARACTERS),
    AfterValidator(storable),
]


class Items(BaseModel, Generic[Item]):
    items: list[Item]
