"""Finding out whether a model works, before a fan does."""

from stagedoor.domain.agents import ModelSettings
from stagedoor.domain.clock import Clock
from stagedoor.domain.trace import Step
from stagedoor.engine.models.exchange import Exchange, Line
from stagedoor.engine.models.faults import ModelDeclined, ModelFault, UnusableOutput
from stagedoor.engine.models.output import Shape
from stagedoor.engine.models.settings import check_settings

_MAX_TOKENS = 256


class _Ready(Shape):
    ready: bool


async def probe(settings: ModelSettings) -> ModelFault | None:
    """One tiny request, in the settings' own output mode. Any answer at all shows that the model is in service."""
    if problems := check_settings(settings, "model"):
        return ModelFault(problems[0].message, outage=True)
    if settings.is_builtin:
        return None
    clock = Clock()
    line = Line(settings.model_copy(update={"max_tokens": _MAX_TOKENS}), "", clock, Step(1, "probe", clock.now()))
    try:
        await Exchange(line, _Ready, "This is a connection test.", max_requests=1).ask("Are you ready?")
    except (UnusableOutput, ModelDeclined):
        return None
    except ModelFault as fault:
        return fault
    return None
