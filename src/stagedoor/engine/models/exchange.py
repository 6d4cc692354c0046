"""One agent's exchange with one model: its requests, their retries and their bill."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelRequestPart, ModelResponse, UserPromptPart
from pydantic_ai.settings import ModelSettings as RequestSettings
from pydantic_ai.tools import ToolDefinition

from stagedoor.domain.agents import ModelSettings
from stagedoor.domain.clock import Clock
from stagedoor.domain.fields import storable
from stagedoor.domain.trace import Step
from stagedoor.engine.models.connections import call_slots, model_for
from stagedoor.engine.models.faults import PassingFault, UnusableOutput, explain
from stagedoor.engine.models.output import (
    ShapeT,
    check_complete,
    format_instructions,
    read_output,
    request_parameters,
)

RETRY_WAITS = (0.5, 1.0)
LONGEST_RETRY_AFTER = 10
"""Seconds. A provider that asks for more is out of service, as far as a waiting fan is concerned."""
_KEPT_OF_BAD_OUTPUT = 2_000


@dataclass(frozen=True)
class Line:
    """A creator's line to one model."""

    settings: ModelSettings
    creator: str
    clock: Clock
    step: Step
    """Where the input, the tokens and the cost are written down."""


class Exchange(Generic[ShapeT]):
    def __init__(
        self,
        line: Line,
        shape: type[ShapeT],
        instructions: str,
        *,
        tools: Sequence[ToolDefinition] = (),
        max_requests: int = 1 + len(RETRY_WAITS),
    ) -> None:
        mode = line.settings.output
        self.requests_left = max_requests
        """Retries count too."""
        self._line = line
        self._shape = shape
        self._instructions = f"{instructions}\n\n{format_instructions(shape, mode)}"
        self._parameters = request_parameters(shape, mode, list(tools))
        self._history: list[ModelMessage] = []

    async def ask(self, text: str) -> ShapeT:
        return self.read(await self.send([UserPromptPart(text)]))

    async def send(self, parts: Sequence[ModelRequestPart]) -> ModelResponse:
        """The history only grows, so a tool's result is never parted from its call."""
        self._history.append(ModelRequest(parts, instructions=self._instructions))
        response = await self._request_with_retries()
        _add_usage(self._line.step, response)
        check_complete(response)
        self._history.append(response)
        return response

    def read(self, response: ModelResponse) -> ShapeT:
        try:
            output = read_output(response, self._shape, self._line.settings.output)
        except UnusableOutput:
            said = response.text or " ".join(str(call.args) for call in response.tool_calls)
            self._line.step.output = {"unusable": storable(said[:_KEPT_OF_BAD_OUTPUT])}
            raise
        self._line.step.output = output.model_dump(exclude_defaults=True)
        return output

    async def _request_with_retries(self) -> ModelResponse:
        for usual_wait in RETRY_WAITS:
            try:
                return await self._request()
            except PassingFault as fault:
                wait = max(usual_wait, fault.retry_after or 0)
                if wait > LONGEST_RETRY_AFTER or not self.requests_left:
                    raise
            await self._line.clock.sleep(wait)
        return await self._request()

    async def _request(self) -> ModelResponse:
        settings = self._line.settings
        # The window of messages slides at every turn, so only the tools and instructions are worth caching.
        options = RequestSettings(max_retries=0, cache={"messages": False})
        if settings.max_tokens:
            options["max_tokens"] = settings.max_tokens
        self.requests_left -= 1
        try:
            model = await model_for(settings)
            async with call_slots(self._line.creator, settings), asyncio.timeout(settings.timeout_seconds):
                return await model_request(
                    model, self._history, model_settings=options, model_request_parameters=self._parameters
                )
        except Exception as error:
            raise explain(error, settings) from None


def _add_usage(step: Step, response: ModelResponse) -> None:
    step.input_tokens += response.usage.input_tokens
    step.output_tokens += response.usage.output_tokens
    try:
        cost = response.cost().total_price if response.usage.cost is None else response.usage.cost
    except (LookupError, ValueError):
        return
    step.cost_usd = (step.cost_usd or 0) + float(cost)
