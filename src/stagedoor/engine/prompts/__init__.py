"""The agents' system prompts. All of a system prompt is the same from turn to turn, so providers can cache it."""

from functools import cache
from importlib.resources import files

from stagedoor.domain.agents import AgentName
from stagedoor.domain.creator import Creator
from stagedoor.engine.prompts.quoting import bullets, join, plain, section

_WITHOUT_PERSONA: frozenset[AgentName] = frozenset({"intent", "facts"})


def stock_prompt(name: AgentName) -> str:
    """The instructions that an agent's `prompt` setting replaces."""
    return _read(name)


def instructions_for(name: AgentName, creator: Creator) -> str:
    own = (creator.agent(name).prompt or "").strip()
    persona = "" if name in _WITHOUT_PERSONA else _persona(creator)
    return join(own or stock_prompt(name), _read("ground_rules"), persona)


@cache
def _read(name: str) -> str:
    return (files(__name__) / f"{name}.md").read_text(encoding="utf-8").strip()


def _persona(creator: Creator) -> str:
    persona = creator.persona
    return section(
        "persona",
        f"Creator: {plain(creator.name)}",
        plain(persona.about),
        bullets("Style rules", persona.style),
        bullets("Terms never to use", persona.never),
        bullets("In the creator's own words, for tone only", persona.examples),
    )
