"""When and how the assistant replies."""

from stagedoor.domain.phrase import Phrase
from stagedoor.domain.strategy import StrategyRule
from stagedoor.web.console.admin.forms import Choice, Data, Field, Form, Group
from stagedoor.web.console.admin.screens import FormScreen, ListScreen
from stagedoor.web.console.admin.sections.common import INTENTS, LANGUAGES

MODES = (
    Choice("draft", Phrase("Drafts only"), Phrase("You approve every reply before it goes.")),
    Choice("assisted", Phrase("Assisted"), Phrase("Checked replies go alone. Offers and doubts wait for you.")),
    Choice("auto", Phrase("Automatic"), Phrase("Replies and offers go without you.")),
    Choice("off", Phrase("Off"), Phrase("Messages are kept and screened, and the AI does not answer.")),
)
_ENGINES = (
    Choice("v1", Phrase("V1, step by step"), Phrase("Separate agents read, think, check and write. The more careful.")),
    Choice("v2", Phrase("V2, one agent"), Phrase("One strong model does it all. The faster.")),
)

_TIMING = [
    Field(
        "autoreply.quiet_hours",
        Phrase("Quiet hours"),
        Phrase("No follow-up or unasked offer goes between these times, on the fan's clock. Clear both for none."),
        "hours",
        blank_is_null=True,
    ),
    Field(
        "autoreply.burst_seconds",
        Phrase("Wait for more, in seconds"),
        Phrase("Messages sent in a row then get one reply."),
        "number",
        half=True,
    ),
    Field(
        "autoreply.max_follow_ups",
        Phrase("Follow-ups to a silent fan"),
        Phrase("The most that go without an answer."),
        "number",
        half=True,
    ),
    Field(
        "autoreply.takeover_minutes",
        Phrase("Takeover length, in minutes"),
        Phrase("How long the AI stays out after a person has written."),
        "number",
        half=True,
    ),
    Field(
        "autoreply.typing",
        Phrase("Show typing"),
        Phrase("Also leaves time to read between the parts of a reply."),
        "switch",
    ),
    Field(
        "autoreply.resume_on_message",
        Phrase("End a pause when the fan writes"),
        Phrase("Otherwise their message waits for the pause to end."),
        "switch",
    ),
]
_DOUBT = [
    Field(
        "autoreply.min_intent_score",
        Phrase("Confidence needed (MinIntentScore)"),
        Phrase("From 0 to 100. When the AI is less sure than this of what the fan wants, it leaves the chat to you."),
        "number",
    ),
    Field(
        "autoreply.when_unverified",
        Phrase("When a reply could not be checked"),
        Phrase("An unchecked paid offer always becomes a draft."),
        "select",
        (Choice("continue", Phrase("Go on with it")), Choice("hold", Phrase("Keep it as a draft"))),
    ),
]
_ADVANCED = [
    Field(
        "autoreply.thinking_timeout_seconds",
        Phrase("Thinking time, in seconds"),
        Phrase("After this, the reply is written without a plan."),
        "number",
        half=True,
    ),
    Field(
        "autoreply.intent_retry_seconds",
        Phrase("Wait before a second try, in seconds"),
        Phrase("When the intent agent gave no usable answer."),
        "number",
        half=True,
    ),
    Field(
        "autoreply.speculate",
        Phrase("Overlap the steps"),
        Phrase("The same reply comes sooner, and some model calls are wasted."),
        "switch",
    ),
]

AUTOREPLY = FormScreen(
    slug="autoreply",
    title=Phrase("AutoReply"),
    intro=Phrase("How much the assistant does alone, and when."),
    form=Form(
        [
            Group(
                None,
                [
                    Field("mode", Phrase("Mode"), kind="radios", choices=MODES),
                    Field("engine", Phrase("Engine"), kind="radios", choices=_ENGINES, admin=True),
                ],
            ),
            Group(Phrase("When in doubt"), _DOUBT),
            Group(Phrase("Timing"), _TIMING),
            Group(Phrase("Advanced"), _ADVANCED, folded=True),
        ]
    ),
)

_ANY = Choice("", Phrase("Does not matter"))
_CONDITIONS = [
    Field("when.intent", Phrase("The fan asks for"), kind="select", choices=(_ANY, *INTENTS), half=True),
    Field("when.language", Phrase("The fan's language"), kind="select", choices=(_ANY, *LANGUAGES), half=True),
    Field("when.mentions", Phrase("The message holds one of these words"), Phrase("One a line."), "lines", half=True),
    Field(
        "when.about",
        Phrase("The message means something like"),
        Phrase("One example a line. Other wordings match too."),
        "lines",
        half=True,
    ),
]
_MORE_CONDITIONS = [
    Field("when.tags", Phrase("The fan has all these tags"), Phrase("One a line."), "lines", rows=2),
    Field("when.hours", Phrase("The fan's time of day is between"), kind="hours"),
    Field("when.min_messages", Phrase("Messages from the fan, at least"), kind="number", half=True),
    Field("when.max_messages", Phrase("Messages from the fan, at most"), kind="number", half=True),
    Field("when.min_spent", Phrase("Spent so far, at least"), kind="number", half=True),
    Field("when.max_spent", Phrase("Spent so far, at most"), kind="number", half=True),
]
_GUIDANCE = [
    Field("context", Phrase("Context"), Phrase("What the AI should know in this situation."), "long"),
    Field("objectives", Phrase("Objectives"), Phrase("What to aim for, one a line."), "lines", half=True),
    Field("rules", Phrase("Rules"), Phrase("What to do or avoid, one a line."), "lines", half=True),
]
_ACTIONS = [
    Field(
        "reroute",
        Phrase("Answer with"),
        Phrase("If several rules say so, the first in the list wins."),
        "select",
        (Choice("", Phrase("What the fan asked for")), *INTENTS),
        half=True,
    ),
    Field("tag", Phrase("Tag the fan"), Phrase("One a line."), "lines", rows=2, half=True),
    Field("hand_over", Phrase("Hand the chat over to a person"), kind="switch"),
]
_FOLLOW_UP = [
    Field("follow_up.after_minutes", Phrase("After how many minutes"), Phrase("A day is 1440."), "number", half=True),
    Field("follow_up.instruction", Phrase("What to say"), Phrase("For example: ask how the session went."), "long"),
    Field(
        "follow_up.thinking",
        Phrase("Think before writing"),
        Phrase("Otherwise the instruction goes straight to the writer."),
        "switch",
        default=True,
    ),
]


def _drop_empty_follow_up(rule: Data) -> None:
    if not {"after_minutes", "instruction"} & set(rule.get("follow_up") or ()):
        rule["follow_up"] = None


def _summary(rule: StrategyRule) -> tuple[str, str]:
    guidance = " · ".join(filter(None, [rule.context, *rule.objectives, *rule.rules]))
    return rule.name, guidance or " · ".join([*rule.when.mentions, *rule.when.about])


STRATEGY = ListScreen(
    slug="strategy",
    section="strategy",
    title=Phrase("Strategy rules"),
    intro=Phrase("What to aim for in which situation. Every rule that matches applies, from the top down."),
    add=Phrase("Add a rule"),
    edit=Phrase("Edit the rule"),
    empty=Phrase("A rule can steer a reply, tag a fan, plan a follow-up or call in a person."),
    summary=_summary,
    ordered=True,
    form=Form(
        [
            Group(None, [Field("name", Phrase("Name"), Phrase("Shown in the trace when the rule matches."))]),
            Group(Phrase("When"), _CONDITIONS, Phrase("All that you fill in must hold. With none, it always applies.")),
            Group(Phrase("More conditions"), _MORE_CONDITIONS, folded=True),
            Group(Phrase("Tell the AI"), _GUIDANCE, Phrase("Models read this part. builtin does not.")),
            Group(Phrase("Then"), _ACTIONS),
            Group(Phrase("Schedule a follow-up"), _FOLLOW_UP, folded=True),
        ],
        _drop_empty_follow_up,
    ),
)
