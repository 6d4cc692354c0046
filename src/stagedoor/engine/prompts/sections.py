"""The named sections that the changing part of a prompt is made of."""

from collections.abc import Iterable, Sequence

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.conversation import Hit, Intent, Message
from stagedoor.engine.catalogue import Parcel
from stagedoor.engine.prompts.quoting import bullets, clip, join, plain, quoted, section
from stagedoor.engine.strategy import Brief
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal

_NEW_MESSAGE_LENGTH = 3_000
_OLD_MESSAGE_LENGTH = 800
_AGENT_TEXT_LENGTH = 4_000
_FACTS_SHOWN = 40

_LANGUAGES = {"en": "English", "fr": "French"}
_SPEAKERS = {"ai": "assistant", "operator": "team", "system": "log"}
_KINDS: dict[Intent, str] = {"text": "text", "photo": "a photo", "paid": "a paid item", "voice": "a voice note"}
_PROMISE_NOTHING = "Nothing is attached: do not announce, offer or promise a photo, a voice note or a paid item."


def context(turn: Turn) -> str:
    """What every agent that plans, writes or checks a reply needs to know."""
    now = turn.now().astimezone(turn.snapshot.fan.timezone)
    return join(
        _fan(turn),
        section("memory", *hit_lines(turn.memories, turn)),
        conversation(turn, turn.window),
        section("now", f"{now:%A %Y-%m-%d %H:%M} for the fan ({now.tzinfo})"),
    )


def conversation(turn: Turn, messages: Sequence[Message]) -> str:
    unanswered = {message.id for message in turn.snapshot.unanswered}
    lines = [_message_line(turn, message, is_new=message.id in unanswered) for message in messages]
    return section("conversation", *lines or ["No message yet."])


def _message_line(turn: Turn, message: Message, *, is_new: bool) -> str:
    sent = message.sent_at.astimezone(turn.snapshot.fan.timezone)
    notes = ["new"] if is_new else []
    if message.kind == "voice":
        notes.append("voice note, transcribed" if message.text else "a voice note that you cannot hear")
    elif message.kind != "text":
        is_fans = message.author == "fan"
        notes.append(f"sent a {message.kind} that you cannot see" if is_fans else f"with a {message.kind} item")
    speaker = _SPEAKERS.get(message.author, message.author) + (f" ({'; '.join(notes)})" if notes else "")
    text = quoted(message.text, _NEW_MESSAGE_LENGTH if is_new else _OLD_MESSAGE_LENGTH)
    return f"[{sent:%Y-%m-%d %H:%M}] {speaker}: {text}"


def hit_lines(hits: Iterable[Hit], turn: Turn) -> list[str]:
    def origin(hit: Hit) -> str:
        if hit.source == "knowledge":
            return "creator's note"
        day = f"[{hit.sent_at.astimezone(turn.snapshot.fan.timezone):%Y-%m-%d}] " if hit.sent_at else ""
        return day + _SPEAKERS.get(hit.author or "", hit.author or "message")

    return [f"{origin(hit)}: {quoted(hit.text)}" for hit in hits]


def _fan(turn: Turn) -> str:
    fan = turn.snapshot.fan
    # What a fan has spent is left out on purpose: it must not change how they are treated.
    return section(
        "fan",
        f"Name: {quoted(fan.name, 100)}" if fan.name else "",
        f"Language: {_LANGUAGES[fan.language]}",
        f"Tags: {', '.join(quoted(tag, 100) for tag in fan.tags)}" if fan.tags else "",
        f"The team's notes: {quoted(fan.notes, 2_000)}" if fan.notes else "",
        *(f"Fact: {quoted(fact, 300)}" for fact in fan.facts[-_FACTS_SHOWN:]),
    )


def strategy(brief: Brief) -> str:
    return section(
        "strategy",
        bullets("Context", [rule.context for rule in brief.rules if rule.context]),
        bullets("Objectives", [objective for rule in brief.rules for objective in rule.objectives]),
        bullets("Rules", [line for rule in brief.rules for line in rule.rules]),
    )


def catalogue(items: Iterable[CatalogueItem]) -> str:
    return section("catalogue", *(f"{item.kind} {quoted(item.id)}: {quoted(item.description, 400)}" for item in items))


def from_agent(name: str, text: str) -> str:
    return section(name, plain(clip(text, _AGENT_TEXT_LENGTH)))


def instruction(turn: Turn) -> str:
    return section("instruction", plain(turn.snapshot.request.instruction))


def refusal(refused: Refusal | None) -> str:
    if refused is None:
        return ""
    return section(
        "refusal",
        f"Your last attempt: {quoted(refused.attempt, 2_000)}" if refused.attempt else "",
        f"It was refused: {plain(clip(str(refused.reason), _AGENT_TEXT_LENGTH))}",
        "Correct that, and keep what was right. The fan has seen neither the attempt nor the reason.",
    )


def task(turn: Turn, *lines: str) -> str:
    match turn.snapshot.request.trigger:
        case "follow_up":
            occasion = "This is a scheduled follow-up: take up the conversation again."
        case "manual":
            occasion = "The creator's team asks for a message now."
        case _:
            occasion = "Answer the fan's new messages."
    open_offer = "The fan has not taken up the last offer. Do not bring it up unless they do."
    return section("task", occasion, open_offer if turn.snapshot.allowance.offer_is_open else "", *lines)


def form_wanted(brief: Brief) -> str:
    """The form of the reply, before any item is chosen."""
    if brief.kind == "text" or brief.shelf.why_empty:
        form = f"The reply is text. {_PROMISE_NOTHING}"
    elif brief.kind == "voice":
        form = "The reply is a voice note."
    else:
        form = f"The reply comes with {_KINDS[brief.kind]} from the catalogue."
    return _with_request(brief, "text" if brief.shelf.why_empty else brief.kind, form)


def form_given(brief: Brief, parcel: Parcel) -> str:
    """The form of the reply, once it is settled."""
    if item := parcel.item:
        form = f"The last message is the caption of {_KINDS[item.kind]}: {quoted(item.description)}."
        form += " Its price is shown with it: state none." if item.kind == "paid" else ""
    elif parcel.kind == "voice":
        form = "The reply is a voice note, spoken by a synthetic voice."
    else:
        form = f"The reply is sent as text. {_PROMISE_NOTHING}"
    return _with_request(brief, parcel.kind, form)


def _with_request(brief: Brief, kind: Intent, form: str) -> str:
    if brief.asked in (kind, "text"):
        return form
    return f"The fan asked for {_KINDS[brief.asked]}, which cannot be sent now. {form}"
