"""The agents' models and prompts, the fallback and the budget."""

from dataclasses import dataclass

from stagedoor.domain.agents import BUILTIN, AgentName
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.prompts import stock_prompt
from stagedoor.operations.providers import suggested_models
from stagedoor.web.console.admin.forms import Choice, Data, Field, Form, Group, choices
from stagedoor.web.console.admin.screens import FormScreen, Screen

AGENTS = Screen(
    slug="agents",
    title=Phrase("Agents"),
    intro=Phrase("The model and the instructions behind each step of a reply."),
    admin=True,
)


@dataclass(frozen=True)
class Role:
    title: Phrase
    job: Phrase
    advice: Phrase
    builtin: Phrase
    engine: str = "v1"


_LIGHT = Phrase("A light, fast model is enough.")
_WRITER = Phrase("Choose a model that writes well in your fans' languages.")
_CHECKS = Phrase("builtin runs only the checks written in code.")
_REPEATS = Phrase("builtin only repeats the closest saved reply. It writes nothing new.")

ROLES: dict[AgentName, Role] = {
    "intent": Role(
        Phrase("Intent"),
        Phrase("Reads what the fan wants: text, a photo, paid content or a voice note."),
        _LIGHT,
        Phrase("builtin is a small classifier that runs on this machine."),
    ),
    "thinking": Role(
        Phrase("Thinking"),
        Phrase("Searches the memory and decides what to say, or to stay quiet."),
        Phrase("A reasoning model does best here."),
        Phrase("builtin searches the memory and follows a few fixed rules. It runs no ReAct loop."),
    ),
    "validation": Role(
        Phrase("Validation"), Phrase("Checks that decision against the persona and the strategy."), _LIGHT, _CHECKS
    ),
    "redaction": Role(Phrase("Writing"), Phrase("Writes one to three short messages."), _WRITER, _REPEATS),
    "redaction_validation": Role(
        Phrase("Writing validation"), Phrase("Checks the messages before they go."), _LIGHT, _CHECKS
    ),
    "vocal_redaction": Role(Phrase("Vocal writer"), Phrase("Writes the script of a voice note."), _WRITER, _REPEATS),
    "reply": Role(
        Phrase("Reply"),
        Phrase("Decides and writes the whole reply alone."),
        Phrase("Choose a strong model: no other model checks its work."),
        Phrase("builtin only repeats the closest saved reply, and runs no ReAct loop."),
        "v2",
    ),
    "facts": Role(
        Phrase("Facts"),
        Phrase("Notes what fans say about themselves, after the reply has gone."),
        _LIGHT,
        Phrase("builtin notes only what fixed patterns can find."),
        "both",
    ),
}

_OUTPUTS = (
    Choice("auto", Phrase("Automatic")),
    Choice("tool", Phrase("Tool call")),
    Choice("native", Phrase("The model's JSON mode")),
    Choice("prompted", Phrase("Asked for in the prompt")),
)


def _model(path: str, when_blank: Phrase) -> list[Field]:
    return [
        Field(
            f"{path}.model",
            Phrase("Model"),
            Phrase("Pick a suggestion, type provider:model, or type builtin. {when_blank}", when_blank=when_blank),
            choices=choices([BUILTIN, *suggested_models()]),
        ),
        Field(
            f"{path}.base_url",
            Phrase("Server URL"),
            Phrase("Only for your own server, such as Ollama. The model is then its plain name on that server."),
            example="http://127.0.0.1:11434/v1",
        ),
        Field(
            f"{path}.api_key",
            Phrase("API key"),
            Phrase("A saved key is forgotten when you change the provider or the server."),
            "secret",
        ),
        Field(
            f"{path}.output",
            Phrase("Output mode"),
            Phrase("How the model is made to answer in a fixed shape. Change it only if its answers are unusable."),
            "select",
            _OUTPUTS,
            default="auto",
        ),
    ]


def _limits(path: str) -> Group:
    fields = [
        Field(
            f"{path}.timeout_seconds",
            Phrase("Time allowed, in seconds"),
            Phrase("For one call. A slow local model may need more."),
            "number",
            default=60,
            half=True,
        ),
        Field(
            f"{path}.max_tokens",
            Phrase("Longest answer, in tokens"),
            Phrase("Blank for the usual length."),
            "number",
            half=True,
        ),
        Field(
            f"{path}.max_concurrent_calls",
            Phrase("Calls at the same time"),
            Phrase("Lower it if the provider says that you go too fast."),
            "number",
            default=64,
            half=True,
        ),
    ]
    return Group(Phrase("Advanced"), fields, folded=True)


def _agent(name: AgentName, role: Role) -> FormScreen:
    path = f"agents.{name}"
    prompt = Field(
        f"{path}.prompt",
        Phrase("Prompt"),
        Phrase("The persona and the honesty rules are always added to it. builtin does not read it."),
        "prompt",
        default=stock_prompt(name),
        rows=12,
    )
    model = _model(path, Phrase("Blank for the installation's default."))
    advice = Phrase("{problem} {remedy}", problem=role.advice, remedy=role.builtin)
    form = Form([Group(None, model, advice), Group(None, [prompt]), _limits(path)])
    return FormScreen(
        slug=f"agents/{name}", title=role.title, intro=role.job, admin=True, parent=AGENTS, form=form, tests=path
    )


def _drop_empty_fallback(document: Data) -> None:
    fallback = document["fallback"] or {}
    if not (fallback.get("model") or fallback.get("base_url") or fallback.get("api_key")):
        document["fallback"] = None


AGENT_SCREENS = [_agent(name, role) for name, role in ROLES.items()]

FALLBACK = FormScreen(
    slug="agents/fallback",
    title=Phrase("Fallback model"),
    intro=Phrase("Steps in when an agent's own model is out of service."),
    admin=True,
    parent=AGENTS,
    form=Form([Group(None, _model("fallback", Phrase("Blank for none."))), _limits("fallback")], _drop_empty_fallback),
    tests="fallback",
)

_BUDGET = [
    Field(
        "budget.daily_usd",
        Phrase("US dollars a day"),
        Phrase("Blank for no limit. The playground counts too."),
        "number",
        blank_is_null=True,
        half=True,
    ),
    Field(
        "budget.daily_tokens",
        Phrase("Tokens a day"),
        Phrase("The only limit on a model whose price is unknown. A token is about three quarters of a word."),
        "number",
        blank_is_null=True,
        half=True,
    ),
]

BUDGET = FormScreen(
    slug="agents/budget",
    title=Phrase("Daily budget"),
    intro=Phrase("Past either limit, builtin answers until midnight and you get an alert."),
    admin=True,
    parent=AGENTS,
    form=Form([Group(None, _BUDGET)]),
)
