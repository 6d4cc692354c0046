"""Asking a model for JSON, and reading what it gave."""

import json
import re
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, model_validator
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.tools import ToolDefinition

from stagedoor.domain.fields import storable
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.models.faults import ModelDeclined, UnusableOutput, empty_answer
from stagedoor.safety.guards import strip_reasoning

OUTPUT_TOOL = "final_answer"
LONGEST_STRING = 1_000
"""In native schemas. A small model under a grammar loops for ever in a string that has no bound."""

_OBJECT_START = re.compile(r'\{\s*"')
_DECODER = json.JSONDecoder(strict=False)


class Shape(BaseModel):
    """Something that a model fills in. Docstrings of fields are shown to it."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, fields: Any) -> Any:
        if isinstance(fields, dict):
            return {name: _storable(value) for name, value in fields.items() if value is not None}
        return fields


ShapeT = TypeVar("ShapeT", bound=Shape)


def _storable(value: Any) -> Any:
    if isinstance(value, list):
        return [_storable(element) for element in value]
    return storable(value) if isinstance(value, str) else value


def _fit_to_send(text: str, info: ValidationInfo) -> str:
    if strip_reasoning(text) != text:
        raise _leaked_reasoning()
    # A grammar closes the string at its bound, mid-word, and the server reports a normal stop.
    if info.context == "native" and LONGEST_STRING - 5 <= len(text) <= LONGEST_STRING:
        raise _cut_off()
    return text


Words = Annotated[str, AfterValidator(_fit_to_send)]
"""Text that is meant for a fan."""


def _one_to_three(messages: list[str]) -> list[str]:
    kept = [message for message in messages if message]
    if not kept:
        raise empty_answer()
    return kept if len(kept) <= 3 else [*kept[:2], "\n".join(kept[2:])]


Messages = Annotated[
    list[Words], Field(json_schema_extra={"minItems": 1, "maxItems": 3}), AfterValidator(_one_to_three)
]


def _leaked_reasoning() -> UnusableOutput:
    return UnusableOutput(Phrase("The answer held reasoning. Give only what the fan should get."))


def _cut_off() -> UnusableOutput:
    return UnusableOutput(Phrase("The answer was cut off. It must be shorter, or max_tokens higher."))


@cache
def schema_of(shape: type[Shape], *, bounded: bool = False) -> dict[str, Any]:
    """The JSON schema, less the titles and defaults that would only cost tokens."""
    schema = shape.model_json_schema()
    for field in schema["properties"].values():
        field.pop("title", None)
        field.pop("default", None)
        value = field.get("items", field)
        if bounded and value.get("type") == "string" and "enum" not in value:
            value.setdefault("maxLength", LONGEST_STRING)
    fields = {"properties": schema["properties"], "required": schema.get("required", [])}
    return {"type": "object", **fields, "additionalProperties": False}


def tool_definition(name: str, description: str, arguments: type[Shape]) -> ToolDefinition:
    return ToolDefinition(name=name, description=description, parameters_json_schema=schema_of(arguments), strict=False)


def request_parameters(shape: type[Shape], mode: str, tools: list[ToolDefinition]) -> ModelRequestParameters:
    if mode == "prompted":
        return ModelRequestParameters(function_tools=tools)
    if mode == "native":
        output = OutputObjectDefinition(schema_of(shape, bounded=True), name=OUTPUT_TOOL)
        return ModelRequestParameters(function_tools=tools, output_mode="native", output_object=output)
    return ModelRequestParameters(
        function_tools=tools,
        output_mode="tool",
        output_tools=[tool_definition(OUTPUT_TOOL, "Give your answer. This ends your turn.", shape)],
        # Some providers refuse a forced tool call and others ignore it, so `auto` forces nothing.
        allow_text_output=mode == "auto",
    )


@cache
def format_instructions(shape: type[Shape], mode: str) -> str:
    schema = schema_of(shape)
    if mode == "tool":
        return f"Give your answer by calling {OUTPUT_TOOL}."
    if mode == "auto":
        keys = ", ".join(schema["required"])
        return f"Give your answer by calling {OUTPUT_TOOL}. If you cannot, write only a JSON object with: {keys}."
    return f"Give your answer as one JSON object, with nothing around it, in this schema:\n{json.dumps(schema)}"


def check_complete(response: ModelResponse) -> None:
    """Nothing of a refused or interrupted response is used, its tool calls included."""
    if response.finish_reason == "content_filter":
        raise ModelDeclined
    if response.finish_reason in ("length", "error"):
        raise _cut_off()
    if (response.provider_details or {}).get("finish_reason") == "schema_enforcement_failed":
        raise _not_json()


def read_output(response: ModelResponse, shape: type[ShapeT], mode: str) -> ShapeT:
    """The answer, whether it came as a call to the output tool or as text, fenced or not."""
    for call in response.tool_calls:
        if call.tool_name == OUTPUT_TOOL:
            return read_arguments(call, shape)
    text = strip_reasoning("".join(part.content for part in response.parts if isinstance(part, TextPart)))
    if text is None:
        raise _leaked_reasoning()
    if not text and not response.tool_calls:
        raise empty_answer()
    fields = _last_object(text)
    if fields.get("name") == OUTPUT_TOOL:
        # A tool call that the server left as text.
        fields = fields.get("arguments") or fields.get("parameters") or {}
    return _validated(fields, shape, mode)


def read_arguments(call: ToolCallPart, shape: type[ShapeT]) -> ShapeT:
    return _validated(_last_object(call.args) if isinstance(call.args, str) and call.args else call.args or {}, shape)


def _last_object(text: str) -> dict[str, Any]:
    """The last one, because a model that thinks aloud gives its answer after its attempts."""
    found: dict[str, Any] | None = {} if text.strip() == "{}" else None
    position = 0
    while start := _OBJECT_START.search(text, position):
        try:
            found, position = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            raise _not_json() from None
    if found is None:
        raise _not_json()
    return found


def _validated(fields: object, shape: type[ShapeT], mode: str = "tool") -> ShapeT:
    try:
        return shape.model_validate(fields, context=mode)
    except ValidationError as error:
        problems = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
        raise UnusableOutput(Phrase("The answer has the wrong fields ({problems}).", problems=problems)) from None


def _not_json() -> UnusableOutput:
    return UnusableOutput(Phrase("The answer was not the JSON object that was asked for."))
