"""Whether a model that answers can do what agents ask of it: JSON, tools and a long prompt."""

import secrets
from dataclasses import dataclass, field
from itertools import count

from pydantic_ai.messages import ToolReturnPart, UserPromptPart

from stagedoor.domain.agents import ModelSettings
from stagedoor.domain.clock import Clock
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine.models.exchange import Exchange, Line
from stagedoor.engine.models.faults import ModelFault
from stagedoor.engine.models.output import OUTPUT_TOOL, Shape, read_arguments, tool_definition

_OTHER_MODES = ("native", "tool", "prompted")
_PLACES = ("harbour", "orchard", "library", "market", "bridge", "station", "meadow")


class _Tickets(Shape):
    first: str
    """The first ticket number, or "unknown"."""
    second: str
    """The second ticket number, or "unknown"."""


class _Locker(Shape):
    locker: str


class _Code(Shape):
    code: str


_LOOK_UP = tool_definition("look_up_code", "Gives the code of a locker.", _Locker)


@dataclass(frozen=True)
class Examination:
    """Each method gives what is wrong with its remedy, or None. Every answer is random, so none can be guessed."""

    settings: ModelSettings
    clock: Clock = field(default_factory=Clock)

    async def structured_output(self) -> Phrase | None:
        """If the model's own output mode fails, the others are tried, so that the remedy is one that works."""
        try:
            await self._recall(0)
        except ModelFault as fault:
            if fault.outage:
                return fault.message
            for mode in _OTHER_MODES:
                if mode != self.settings.output and await self._works_in(mode):
                    return Phrase("{problem} Set “output: {mode}”, which works.", problem=fault.message, mode=mode)
            return Phrase("{problem} No output mode works: choose a stronger model.", problem=fault.message)
        return None

    async def tools(self) -> Phrase | None:
        remedy = Phrase("Choose a model that supports tools. llama.cpp needs --jinja, vLLM --enable-auto-tool-choice.")
        try:
            problem = await self._use_a_tool()
        except ModelFault as fault:
            if fault.outage:
                return fault.message
            problem = fault.message
        return Phrase("{problem} {remedy}", problem=problem, remedy=remedy) if problem else None

    async def context(self, characters: int) -> Phrase | None:
        """Call it once `structured_output` has passed: that asks the same of a short prompt, so only length differs."""
        try:
            await self._recall(characters)
        except _Forgot:
            return Phrase(
                "The start of a prompt of {characters} characters was lost, so the server probably cuts prompts short."
                " Give it a context of {tokens} tokens: OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp.",
                characters=characters,
                tokens=_context_for(characters),
            )
        except ModelFault as fault:
            return Phrase(
                "{problem} These agents need a context of {tokens} tokens.",
                problem=fault.message,
                tokens=_context_for(characters),
            )
        return None

    async def _works_in(self, mode: str) -> bool:
        try:
            await Examination(self.settings.model_copy(update={"output": mode}), self.clock)._recall(0)
        except ModelFault:
            return False
        return True

    async def _recall(self, characters: int) -> None:
        """Some servers cut the very start of a prompt. Others keep the instructions and cut what follows them."""
        first, second = _random_number(), _random_number()
        instructions = f"The first ticket number is {first}. This is a test of your memory."
        prompt = f"The second ticket number is {second}.\n{_filler(characters)}\nGive both ticket numbers."
        answer = await Exchange(self._line(), _Tickets, instructions).ask(prompt)
        if first not in answer.first or second not in answer.second:
            raise _Forgot(Phrase("The answer did not hold the two values that were asked for."))

    async def _use_a_tool(self) -> Phrase | None:
        code = _random_number()
        exchange = Exchange(self._line(), _Code, "Use your tool to answer.", tools=[_LOOK_UP], max_requests=6)
        response = await exchange.send([UserPromptPart("Look up the code of the blue locker, then give it.")])
        calls = [call for call in response.tool_calls if call.tool_name == _LOOK_UP.name]
        if not calls:
            return Phrase("The model did not call the tool that it needed.")
        read_arguments(calls[0], _Locker)
        results = [
            ToolReturnPart(
                call.tool_name, "Answer again." if call.tool_name == OUTPUT_TOOL else code, call.tool_call_id
            )
            for call in response.tool_calls
        ]
        answer = exchange.read(await exchange.send(results))
        return None if code in answer.code else Phrase("The model did not use the tool's result.")

    def _line(self) -> Line:
        return Line(self.settings, "", self.clock, Step(1, "probe", self.clock.now()))


class _Forgot(ModelFault):
    pass


def _random_number() -> str:
    return str(100_000 + secrets.randbelow(900_000))


def _filler(characters: int) -> str:
    """Dated lines, which take about as many tokens to the character as a conversation does."""
    lines, length = [], 0
    for number in count():
        if length >= characters:
            break
        place = _PLACES[number % len(_PLACES)]
        lines.append(f"[Day {number}] We walked to the {place}, talked about the weather, and came home before dark.")
        length += len(lines[-1]) + 1
    return "\n".join(lines)


def _context_for(characters: int) -> int:
    """The next power of two, with room for an answer. French takes a token for about three characters."""
    return 1 << (characters // 3 + 1_000).bit_length()
