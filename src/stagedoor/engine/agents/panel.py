"""Putting a question to one of a creator's agents, on its own model or on the fallback."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from stagedoor.domain.agents import BUILTIN, AgentName, ModelSettings
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine.models.exchange import Exchange, Line
from stagedoor.engine.models.faults import ModelDeclined, ModelFault, UnusableOutput
from stagedoor.engine.models.output import Shape
from stagedoor.engine.prompts import instructions_for
from stagedoor.engine.tracing import Trace

T = TypeVar("T")


class Answer(Shape):
    """What an agent returns."""

    def summary(self) -> Phrase:
        """One line for the trace."""
        raise NotImplementedError


AnswerT = TypeVar("AnswerT", bound=Answer)
Builtin = Callable[[Step], Awaitable[T]]
"""An agent's form that needs no model. It fills in its step."""


@dataclass(frozen=True)
class Panel:
    """A creator's agents. It needs no conversation, so work outside a reply can use it too."""

    creator: Creator
    trace: Trace
    creator_id: str | None = None

    async def ask(self, agent: AgentName, answer: type[AnswerT], prompt: str, builtin: Builtin[T]) -> AnswerT | T:
        """One plain call. Raises ModelFault when it gives nothing usable."""

        async def hosted(line: Line) -> AnswerT | T:
            line.step.input = prompt
            self.trace.report(line.step)
            given = await Exchange(line, answer, instructions_for(agent, self.creator)).ask(prompt)
            line.step.summary = given.summary()
            return given

        return await self.consult(agent, hosted, builtin)

    async def consult(self, agent: AgentName, hosted: Callable[[Line], Awaitable[T]], builtin: Builtin[T]) -> T:
        """Run an agent in a step of its own, and again on the fallback if its model is out of service."""
        own, fallback = self.creator.agent(agent), self.creator.fallback
        try:
            return await self._run(agent, own, hosted, builtin)
        except ModelFault as fault:
            if not fault.outage:
                raise
            self.trace.outages[agent] = fault.message
            if fallback is None or fallback.model is None or _address(fallback) == _address(own):
                raise
            outage = fault
        try:
            return await self._run(agent, fallback, hosted, builtin)
        except (UnusableOutput, ModelDeclined):
            raise
        except ModelFault:
            # Whatever ails the fallback, the job can be caught up once the agent's own model is back.
            raise outage from None

    async def _run(
        self, agent: AgentName, settings: ModelSettings, hosted: Callable[[Line], Awaitable[T]], builtin: Builtin[T]
    ) -> T:
        with self.trace.step(agent, model=settings.model or BUILTIN) as step:
            if settings.is_builtin:
                step.cost_usd = 0
                return await builtin(step)
            return await hosted(Line(settings, self.creator_id or self.creator.name, self.trace.clock, step))


def _address(settings: ModelSettings) -> tuple[object, ...]:
    return settings.model, settings.base_url, settings.api_key
