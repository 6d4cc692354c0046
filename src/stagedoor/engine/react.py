"""The loop in which an agent may use tools before it answers."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from pydantic_ai.messages import ModelRequestPart, ModelResponse, ToolReturnPart, UserPromptPart

from stagedoor.domain.agents import AgentName
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.agents.panel import AnswerT, Builtin
from stagedoor.engine.models.exchange import Exchange, Line
from stagedoor.engine.models.faults import ModelFault, UnusableOutput
from stagedoor.engine.models.output import OUTPUT_TOOL
from stagedoor.engine.prompts import instructions_for
from stagedoor.engine.silence import Silence
from stagedoor.engine.tools import Tool, describe_silence, tools_for, use_tool
from stagedoor.engine.turn import Turn

MAX_REQUESTS = 8
_CALLS_AT_ONCE = 4

T = TypeVar("T")


async def react(
    turn: Turn,
    agent: AgentName,
    answer: type[AnswerT],
    prompt: Callable[[], Awaitable[str]],
    builtin: Builtin[T],
    *,
    repairs: int = 0,
) -> AnswerT | Silence | T:
    """`repairs` is how many unusable answers go back to the model. Raises ModelFault, also at either limit."""
    seconds = turn.creator.autoreply.thinking_timeout_seconds
    deadline = asyncio.get_running_loop().time() + seconds

    async def hosted(line: Line) -> AnswerT | Silence | T:
        tools = tools_for(turn)
        definitions = [tool.definition for tool in tools.values()]
        instructions = instructions_for(agent, turn.creator)
        exchange = Exchange(line, answer, instructions, tools=definitions, max_requests=MAX_REQUESTS)
        line.step.input = await prompt()
        show = partial(turn.trace.report, line.step)
        show()
        try:
            async with asyncio.timeout_at(deadline):
                result = await _loop(turn, exchange, tools, line.step.input, repairs, show)
        except TimeoutError:
            raise ModelFault(Phrase("No answer after {seconds} s of thinking.", seconds=format(seconds, "g"))) from None
        line.step.summary = describe_silence(turn, result) if isinstance(result, Silence) else result.summary()
        return result

    return await turn.panel.consult(agent, hosted, builtin)


async def _loop(
    turn: Turn, exchange: Exchange[AnswerT], tools: dict[str, Tool], prompt: str, repairs: int, show: Callable[[], None]
) -> AnswerT | Silence:
    parts: list[ModelRequestPart] = [UserPromptPart(prompt)]
    while exchange.requests_left:
        response = await exchange.send(parts)
        if any(call.tool_name != OUTPUT_TOOL for call in response.tool_calls):
            show()
            results = await _use_tools(turn, tools, response, last_chance=exchange.requests_left == 1)
            if isinstance(results, Silence):
                return results
            parts = results
            continue
        try:
            return exchange.read(response)
        except UnusableOutput as fault:
            if not repairs or not response.parts:
                raise
            repairs -= 1
            parts = _complaint(response, f"Error: {fault.message} Answer again.")
    raise ModelFault(Phrase("No answer after {count} model requests.", count=MAX_REQUESTS))


async def _use_tools(
    turn: Turn, tools: dict[str, Tool], response: ModelResponse, *, last_chance: bool
) -> list[ModelRequestPart] | Silence:
    """Every call gets a result, even one that is not run: strict providers reject a history with a gap."""
    results: list[ModelRequestPart] = []
    for call in response.tool_calls:
        result: str | Silence
        if call.tool_name == OUTPUT_TOOL:
            result = "Read the other results first, then give your answer alone."
        elif len(results) >= _CALLS_AT_ONCE:
            result = "Error: too many calls at once."
        else:
            result = await use_tool(turn, tools, call)
        if not isinstance(result, str):
            return result
        warning = "\nYou have one request left. Give your answer now." if last_chance else ""
        results.append(ToolReturnPart(call.tool_name, result + warning, call.tool_call_id))
    return results


def _complaint(response: ModelResponse, text: str) -> list[ModelRequestPart]:
    results: list[ModelRequestPart] = [ToolReturnPart(c.tool_name, text, c.tool_call_id) for c in response.tool_calls]
    return results or [UserPromptPart(text)]
