"""The tools of the thinker and of V2's reply agent. None has an effect: a silence is only a value."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pydantic_ai.messages import ToolCallPart
from pydantic_ai.tools import ToolDefinition

from stagedoor.domain.hours import local_stamp
from stagedoor.domain.phrase import Phrase
from stagedoor.engine import silence
from stagedoor.engine.models.faults import UnusableOutput
from stagedoor.engine.models.output import Shape, read_arguments, tool_definition
from stagedoor.engine.prompts.quoting import clip
from stagedoor.engine.prompts.sections import hit_lines
from stagedoor.engine.recall import search
from stagedoor.engine.silence import BadPause, Silence
from stagedoor.engine.turn import Turn

_REASON_LENGTH = 300


class _Search(Shape):
    query: str
    """A few words or a short question, in any language."""


class _LeaveOnRead(Shape):
    reason: str
    """One sentence, for the creator's team."""


class _Pause(Shape):
    resume_at: str
    """ISO 8601, such as 2031-05-17T18:00. Without an offset it is the fan's local time. Within 30 days."""
    reason: str
    """One sentence: what the fan is doing meanwhile."""


@dataclass(frozen=True)
class Tool:
    definition: ToolDefinition
    run: Callable[[Turn, ToolCallPart], Awaitable[str | Silence]]
    is_allowed: Callable[[Turn], bool]


async def _search_rag(turn: Turn, call: ToolCallPart) -> str:
    hits = await search(turn, call.tool_name, read_arguments(call, _Search).query)
    if hits is None:
        return "The search is not working. Go on without it."
    return "\n".join(hit_lines(hits, turn)) or "Nothing was found."


async def _leave_on_read(turn: Turn, call: ToolCallPart) -> Silence:
    return await silence.leave_on_read(turn, _reason(read_arguments(call, _LeaveOnRead).reason))


async def _conversation_pause(turn: Turn, call: ToolCallPart) -> Silence:
    arguments = read_arguments(call, _Pause)
    return silence.pause(turn, arguments.resume_at, _reason(arguments.reason))


def _reason(text: str) -> Phrase:
    return Phrase.verbatim(clip(text, _REASON_LENGTH))


_TOOLS = (
    Tool(
        tool_definition(
            "search_rag",
            "Search the creator's notes and this fan's older messages for a fact that the prompt does not give.",
            _Search,
        ),
        _search_rag,
        lambda turn: True,
    ),
    Tool(
        tool_definition(
            "leave_on_read",
            "Send nothing, because the exchange has come to a natural end. Contact resumes at the fan's usual hour. "
            "This ends your turn.",
            _LeaveOnRead,
        ),
        _leave_on_read,
        silence.may_leave_on_read,
    ),
    Tool(
        tool_definition(
            "conversation_pause",
            "Send nothing until a given time, because the fan is away until then. Contact resumes at that time. "
            "This ends your turn.",
            _Pause,
        ),
        _conversation_pause,
        silence.may_pause,
    ),
)


def tools_for(turn: Turn) -> dict[str, Tool]:
    if not turn.snapshot.request.thinking:
        return {}
    return {tool.definition.name: tool for tool in _TOOLS if tool.is_allowed(turn)}


async def use_tool(turn: Turn, tools: dict[str, Tool], call: ToolCallPart) -> str | Silence:
    """A silence, or the text that goes back to the model. Its mistakes go back too, for it to correct."""
    known = any(tool.definition.name == call.tool_name for tool in _TOOLS)
    name = call.tool_name if known else "tool"
    if call.tool_name not in tools:
        return _refuse(turn, name, "That tool is not available on this turn. Give your answer without it.")
    try:
        result = await tools[name].run(turn, call)
    except (UnusableOutput, BadPause) as mistake:
        return _refuse(turn, name, str(mistake))
    if not isinstance(result, str):
        turn.trace.note(name, describe_silence(turn, result), until=result.until.isoformat())
    return result


def describe_silence(turn: Turn, quiet: Silence) -> Phrase:
    until = local_stamp(quiet.until, turn.snapshot.fan.timezone)
    return Phrase("No reply until {until}. {reason}", until=until, reason=quiet.reason)


def _refuse(turn: Turn, name: str, mistake: str) -> str:
    turn.trace.note(name, Phrase("The call went back to the model: {mistake}", mistake=mistake), status="failed")
    return f"Error: {mistake}"
