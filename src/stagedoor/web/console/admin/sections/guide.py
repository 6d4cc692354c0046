"""The questions of the first-run guide."""

from stagedoor.domain.phrase import Phrase
from stagedoor.operations.providers import PROVIDERS
from stagedoor.web.console.admin.forms import Choice, Field, Form, Group
from stagedoor.web.console.admin.screens import Screen
from stagedoor.web.console.admin.sections.agents import AGENTS
from stagedoor.web.console.admin.sections.profile import IDENTITY

EVERY_AGENT = Screen(
    slug="agents/all",
    title=Phrase("Set up every agent"),
    intro=Phrase(
        "One key gives each agent a model that suits it. Nothing changes if the test fails, and prompts stay."
    ),
    admin=True,
    parent=AGENTS,
)

_SOURCES = [
    Choice("key", Phrase("I have an API key"), Phrase("The best replies. You pay the provider for what you use.")),
    Choice("server", Phrase("I run my own model"), Phrase("With Ollama, llama.cpp or vLLM.")),
    Choice(
        "none",
        Phrase("Neither, for now"),
        Phrase("Free. builtin only repeats your saved replies: it writes nothing new and runs no ReAct loop."),
    ),
]
_DEFAULT = Choice("default", Phrase("This installation's model"), Phrase("It is already set up on the server."))
_PROVIDERS = [Choice("", Phrase("Recognise it from the key")), *(Choice(n, p.title) for n, p in PROVIDERS.items())]

_KEY = [
    Field("key", Phrase("API key"), Phrase("It is stored encrypted and never shown again."), "secret", half=True),
    Field("provider", Phrase("Provider"), Phrase("Fans' messages are sent to it."), "select", _PROVIDERS, half=True),
]
_SERVER = [
    Field(
        "server_url",
        Phrase("Server URL"),
        Phrase("With Ollama, also raise OLLAMA_CONTEXT_LENGTH to 16384, or it drops part of each chat."),
        example="http://127.0.0.1:11434/v1",
    ),
    Field("server_model", Phrase("Model"), Phrase("Its name on that server."), half=True),
    Field("server_key", Phrase("Server key"), Phrase("If the server asks for one."), "secret", half=True),
]
_ABOUT = Field(
    "about", Phrase("About the creator"), Phrase("A sentence or two. You can add more later."), "long", rows=2
)
_QUESTION = Field("question", Phrase("A question that fans often ask"), Phrase("We will try the assistant with it."))
_ANSWER = Field("answer", Phrase("Your answer"), Phrase("It becomes your first saved reply."), "long", rows=2)


def models_form(*, has_default: bool) -> Form:
    sources = [_DEFAULT, *_SOURCES] if has_default else _SOURCES
    source = Field(
        "source", Phrase("What writes the replies?"), kind="radios", choices=sources, default=sources[0].value
    )
    return Form([Group(None, [source]), Group(None, _KEY, only_for="key"), Group(None, _SERVER, only_for="server")])


def guide_form(*, has_default: bool) -> Form:
    first_reply = (Group(None, [_QUESTION]), Group(None, [_ANSWER], only_for="none"))
    return Form([Group(None, [*IDENTITY, _ABOUT]), *models_form(has_default=has_default).groups, *first_reply])
