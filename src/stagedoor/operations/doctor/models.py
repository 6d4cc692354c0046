"""Each distinct model, examined once for all that its agents ask of it."""

from collections.abc import AsyncIterator, Iterator, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from stagedoor.domain.agents import AGENT_NAMES, AgentName, ModelSettings
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.catalogue import SHOWN_TO_A_MODEL
from stagedoor.engine.models import probe
from stagedoor.engine.models.abilities import Examination
from stagedoor.engine.prompts import instructions_for
from stagedoor.operations.doctor.findings import Finding, failure, fine, warning

_AGENTS_OF: dict[str, frozenset[AgentName]] = {
    "v1": frozenset(AGENT_NAMES) - {"reply"},
    "v2": frozenset({"reply", "facts"}),
}
_WITH_TOOLS: frozenset[AgentName] = frozenset({"thinking", "reply"})
_MESSAGES_ONLY: frozenset[AgentName] = frozenset({"intent", "facts"})

# In characters: a talkative fan, though not the most that the engine lets through.
_MESSAGES = 9_000
_MEMORY_FACTS_AND_PLAN = 5_000
_TOOLS = 2_000


@dataclass
class _Duties:
    settings: ModelSettings
    roles: dict[str, list[str]] = field(default_factory=dict)
    """By creator."""
    characters: int = 0
    needs_tools: bool = False
    in_use: bool = False
    """False if only the other engine would call it."""


async def check_models(creators: Mapping[str, Creator]) -> AsyncIterator[Finding]:
    """`creators` are by id, with the default model filled in."""
    for creator_id, creator in creators.items():
        for finding in _without_a_call(creator):
            yield finding.about(creator_id)
    for duties in _distinct_models(creators):
        async for finding in _examine(duties):
            yield finding.about(_label(duties.settings))


def prompt_characters(creator: Creator, agent: AgentName) -> int:
    """The size of this agent's prompt in a busy conversation that meets every strategy rule."""
    size = len(instructions_for(agent, creator)) + _MESSAGES
    if agent in _MESSAGES_ONLY:
        return size
    size += _MEMORY_FACTS_AND_PLAN
    size += sum(len(line) for rule in creator.strategy for line in (rule.context or "", *rule.objectives, *rule.rules))
    if agent in _WITH_TOOLS:
        size += _TOOLS + sum(len(item.description[:400]) for item in creator.catalogue[:SHOWN_TO_A_MODEL])
    return size


def _without_a_call(creator: Creator) -> Iterator[Finding]:
    used = [name for name in AGENT_NAMES if name in _AGENTS_OF[creator.engine]]
    builtin = [name for name in used if creator.agent(name).is_builtin]
    if {"redaction", "reply"} & set(builtin) and not creator.saved_replies:
        remedy = Phrase("It writes the replies, but has no saved reply to choose from. Add some, or name a model.")
        yield warning(Phrase.verbatim("builtin"), remedy)
    elif builtin:
        yield fine(Phrase.verbatim("builtin"), Phrase("Serves {roles}.", roles=", ".join(builtin)))
    if builtin != used and (creator.fallback is None or creator.fallback.model is None):
        remedy = Phrase("There is none, so fans wait while a model is down. Set “fallback” to a model or to builtin.")
        yield warning(Phrase("Fallback model"), remedy)
    elif builtin != used and creator.fallback and creator.fallback.is_builtin:
        yield fine(Phrase("Fallback model"), Phrase.verbatim("builtin"))


def _distinct_models(creators: Mapping[str, Creator]) -> list[_Duties]:
    found: dict[tuple[object, ...], _Duties] = {}
    for creator_id, creator in creators.items():
        hosted = [name for name in AGENT_NAMES if not creator.agent(name).is_builtin]
        roles: list[tuple[str, ModelSettings, list[AgentName]]] = [(n, creator.agent(n), [n]) for n in hosted]
        if creator.fallback and not creator.fallback.is_builtin:
            roles.append(("fallback", creator.fallback, hosted or ["intent"]))
        for role, model, agents in roles:
            duties = found.setdefault((model.model, model.base_url, model.api_key, model.output), _Duties(model))
            duties.roles.setdefault(creator_id, []).append(role)
            duties.characters = max(duties.characters, *(prompt_characters(creator, agent) for agent in agents))
            duties.needs_tools |= not _WITH_TOOLS.isdisjoint(agents)
            duties.in_use |= not _AGENTS_OF[creator.engine].isdisjoint(agents)
    return list(found.values())


async def _examine(duties: _Duties) -> AsyncIterator[Finding]:
    def verdict(subject: Phrase, problem: Phrase | None, otherwise: Phrase) -> Finding:
        return (failure if duties.in_use else warning)(subject, problem) if problem else fine(subject, otherwise)

    roles = " · ".join(f"{', '.join(names)} ({creator_id})" for creator_id, names in duties.roles.items())
    serves = Phrase("Serves {roles}.", roles=roles)
    fault = await probe(duties.settings)
    # A request that is merely rejected may be a matter of output mode, which the next check settles.
    down = Phrase("{problem} {remedy}", problem=serves, remedy=fault.message) if fault and fault.outage else None
    yield verdict(Phrase("Connection and key"), down, serves)
    if down:
        return
    examination = Examination(duties.settings)
    problem = await examination.structured_output()
    yield verdict(Phrase("Structured output"), problem, Phrase("It answers in the form that is asked for."))
    if problem:
        return
    if duties.needs_tools:
        yield verdict(Phrase("Tool calls"), await examination.tools(), Phrase("It calls a tool and uses the result."))
    whole = Phrase("It reads a prompt of {characters} characters from its start.", characters=duties.characters)
    yield verdict(Phrase("Context size"), await examination.context(duties.characters), whole)


def _label(model: ModelSettings) -> str:
    return f"{model.model} ({urlsplit(model.base_url).netloc})" if model.base_url else str(model.model)
