"""Turns pydantic's errors into ones that name the field and the remedy."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from stagedoor.domain.errors import InvalidInput, Problem
from stagedoor.domain.fields import BadValue, storable
from stagedoor.domain.phrase import Phrase

Model = TypeVar("Model", bound=BaseModel)
Location = Sequence[str | int]

_NUMBER = Phrase("Give a number.")
_WHOLE_NUMBER = Phrase("Give a whole number.")
_TRUTH = Phrase("Give true or false.")
_MAPPING = Phrase("Give keys with their values here.")
_TIME = Phrase("Give a time with its offset, such as 2027-03-28T09:00:00+02:00.")
_REMEDIES = {
    "missing": Phrase("This is required. Add it."),
    "string_type": Phrase("Give text here. In YAML, put it in quotes."),
    "string_too_short": Phrase("This cannot be empty."),
    "string_unicode": Phrase("This text holds half of a character. Send whole Unicode characters."),
    "list_type": Phrase("Give a list here."),
    "json_invalid": Phrase("This is not valid JSON."),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE_NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _TRUTH),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), _MAPPING),
    **dict.fromkeys(("datetime_type", "datetime_parsing", "datetime_from_date_parsing", "timezone_aware"), _TIME),
}
_BOUNDS = {
    "greater_than": Phrase("Give a number above {bound}."),
    "greater_than_equal": Phrase("Give at least {bound}."),
    "less_than_equal": Phrase("Give at most {bound}."),
    "string_too_long": Phrase("Shorten this to {bound} characters."),
    "too_long": Phrase("Give at most {bound} items."),
    "too_short": Phrase("Give at least {bound} items."),
}


def parse(model: type[Model], data: object) -> Model:
    """Validate `data`, or raise `InvalidInput` with all that is wrong in it."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InvalidInput(*explain(error.errors(), model)) from None


def explain(errors: Iterable[Mapping[str, Any]], annotation: object = None) -> list[Problem]:
    """The input is never quoted back, since it may be a secret."""
    return [Problem(_path(error["loc"]), _remedy(error, _model_in(annotation))) for error in errors]


def _path(location: Location) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part[:80]}" for part in location if part != "[key]")
    return storable("".join(parts).removeprefix(".")) or "document"


def _remedy(error: Mapping[str, Any], model: type[BaseModel] | None) -> Phrase:
    kind, location, context = error["type"], error["loc"], error.get("ctx", {})
    if isinstance(cause := context.get("error"), BadValue):
        return cause.message
    if kind == "extra_forbidden":
        return _unknown_key(str(location[-1]), _keys_at(model, location[:-1]))
    if kind == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "")
        if location[-1] == "[key]":
            return _unknown_key(str(location[-2]), choices.split(", "))
        return Phrase("Choose one of: {choices}.", choices=choices)
    if kind == "too_long" and isinstance(error.get("input"), str):
        kind = "string_too_long"  # After a validator of ours, pydantic no longer knows that it counts characters.
    if kind in _BOUNDS:
        bound = next(context[name] for name in ("gt", "ge", "le", "max_length", "min_length") if name in context)
        return Phrase(_BOUNDS[kind].template, bound=bound)
    return _REMEDIES.get(kind) or Phrase.verbatim(error["msg"])


def _unknown_key(key: str, known: Sequence[str]) -> Phrase:
    if closest := get_close_matches(key[:80].lower(), known, n=1, cutoff=0):
        return Phrase("Unknown key. The closest known one is “{closest}”.", closest=closest[0])
    return Phrase("Unknown key. Remove it.")


def _keys_at(model: type[BaseModel] | None, location: Location) -> list[str]:
    # List positions and the keys of a dict name no field, so they leave the model as it is.
    for part in location:
        if model and (field := model.model_fields.get(str(part))):
            model = _model_in(field.annotation)
    return list(model.model_fields) if model else []


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
