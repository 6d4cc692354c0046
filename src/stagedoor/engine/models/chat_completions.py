"""A pydantic-ai model for any OpenAI-compatible server, spoken to directly.

OpenAI's own client would add headers from the environment to every request, whoever runs the server, and costs
more CPU than all the rest of a reply.
"""

import json
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, SecretStr, ValidationError
from pydantic_ai.exceptions import ModelConnectionError, ModelHTTPError, ModelInvalidResponseError
from pydantic_ai.messages import (
    FinishReason,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    ModelResponsePart,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import RequestUsage

from stagedoor.engine.models.posting import Answer, Poster, Unreachable

_FINISH_REASONS: dict[str | None, FinishReason] = {
    "length": "length",
    "model_length": "length",
    "content_filter": "content_filter",
    "error": "error",
    "abort": "error",
}


class _Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] | None = None


class _ToolCall(BaseModel, extra="allow"):
    id: str | None = None
    function: _Function


class _Message(BaseModel, extra="allow"):
    content: str | list[dict[str, Any]] | None = None
    refusal: str | None = None
    tool_calls: list[_ToolCall] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _PromptDetails(BaseModel):
    cached_tokens: int | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: _PromptDetails | None = None
    cost: Any = None
    """In dollars, from gateways such as OpenRouter."""


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class ChatCompletionsModel(Model):
    """Covers what the engine sends: instructions, text, tools and a JSON schema."""

    def __init__(self, name: str, base_url: str, api_key: SecretStr | None, poster: Poster) -> None:
        super().__init__()
        address = urlsplit(base_url)
        self._name = name
        self._base_url = base_url
        self._url = address._replace(path=f"{address.path.rstrip('/')}/chat/completions").geturl()
        self._headers = {"Authorization": f"Bearer {api_key.get_secret_value()}"} if api_key else {}
        self._poster = poster
        # OpenAI's reasoning models refuse the older name, and Ollama ignores the newer one.
        is_openai = (address.hostname or "").endswith((".openai.com", ".openai.azure.com"))
        self._token_limit = "max_completion_tokens" if is_openai else "max_tokens"

    @property
    def model_name(self) -> str:
        return self._name

    @property
    def system(self) -> str:
        # Prices are looked up by address, then by this name. One that held "openai" would get OpenAI's.
        return "own-server"

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        instructions = "\n\n".join(part.content for part in model_request_parameters.instruction_parts or ())
        history = [entry for message in messages for entry in _wire_messages(message)]
        body = {"model": self._name, "messages": [{"role": "system", "content": instructions}, *history]}
        limit = (model_settings or {}).get("max_tokens")
        options = _wire_options(model_request_parameters) | ({self._token_limit: limit} if limit else {})
        try:
            answer = await self._poster.post(self._url, json.dumps(body | options, ensure_ascii=False), self._headers)
        except Unreachable as error:
            raise ModelConnectionError(self._name, str(error)) from None
        return self._model_response(self._completion(answer))

    def _completion(self, answer: Answer) -> _Completion:
        try:
            body = json.loads(answer.body)
        except ValueError:
            body = answer.body.decode(errors="replace") or answer.reason
        if answer.status >= 400:
            raise ModelHTTPError(answer.status, self._name, body, headers=answer.headers)
        # A gateway that has already sent its 200 reports a failure in the body.
        if isinstance(body, dict) and (error := body.get("error")):
            code = error.get("code") if isinstance(error, dict) else None
            raise ModelHTTPError(code if isinstance(code, int) and 400 <= code < 600 else 502, self._name, body)
        try:
            return _Completion.model_validate(body)
        except ValidationError:
            raise ModelInvalidResponseError(self._name, "not a Chat Completions response") from None

    def _model_response(self, completion: _Completion) -> ModelResponse:
        choice, usage = completion.choices[0], completion.usage or _Usage()
        message, text = choice.message, choice.message.content
        if isinstance(text, list):
            text = "".join(str(piece.get("text", "")) for piece in text if piece.get("type") == "text")
        parts: list[ModelResponsePart] = [TextPart(text)] if text else []
        for call in message.tool_calls or ():
            part = ToolCallPart(call.function.name, call.function.arguments, provider_details=call.model_extra)
            part.tool_call_id = call.id or part.tool_call_id
            parts.append(part)
        reasoning = {name: v for name, v in (message.model_extra or {}).items() if name.startswith("reasoning") and v}
        return ModelResponse(
            parts,
            usage=RequestUsage(
                input_tokens=usage.prompt_tokens or 0,
                output_tokens=usage.completion_tokens or 0,
                cache_read_tokens=(usage.prompt_tokens_details or _PromptDetails()).cached_tokens or 0,
                cost=Decimal(str(usage.cost)) if isinstance(usage.cost, int | float) else None,
            ),
            model_name=self._name,
            provider_name=self.system,
            provider_url=self._base_url,
            provider_details=reasoning,
            finish_reason="content_filter" if message.refusal else _FINISH_REASONS.get(choice.finish_reason, "stop"),
        )


def _wire_messages(message: ModelMessage) -> list[dict[str, Any]]:
    if isinstance(message, ModelRequest):
        return [
            {"role": "tool", "tool_call_id": part.tool_call_id, "content": part.content}
            if isinstance(part, ToolReturnPart)
            else {"role": "user", "content": part.content}
            for part in message.parts
            if isinstance(part, ToolReturnPart | UserPromptPart)
        ]
    # Reasoning models want their reasoning, and their signatures on tool calls, back as they gave them.
    entry = {"role": "assistant", "content": message.text or ""} | (message.provider_details or {})
    if calls := [_wire_call(call) for call in message.tool_calls]:
        entry["tool_calls"] = calls
    return [entry]


def _wire_call(call: ToolCallPart) -> dict[str, Any]:
    function = {"name": call.tool_name, "arguments": json.dumps(call.args_as_dict())}
    signatures = {name: value for name, value in (call.provider_details or {}).items() if name != "index"}
    return signatures | {"id": call.tool_call_id, "type": "function", "function": function}


def _wire_options(parameters: ModelRequestParameters) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if tools := [*parameters.function_tools, *parameters.output_tools]:
        options["tool_choice"] = "auto" if parameters.allow_text_output else "required"
        options["tools"] = [
            {
                "type": "function",
                "function": {"name": t.name, "description": t.description, "parameters": t.parameters_json_schema},
            }
            for t in tools
        ]
    if output := parameters.output_object:
        schema = {"name": output.name, "schema": output.json_schema}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    return options
