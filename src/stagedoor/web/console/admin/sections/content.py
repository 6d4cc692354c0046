"""What the assistant knows, says and sells."""

from stagedoor.domain.phrase import Phrase
from stagedoor.web.console.admin.forms import Choice, Field, Form, Group, choices
from stagedoor.web.console.admin.screens import FormScreen, ListScreen, Screen
from stagedoor.web.console.admin.sections.common import LANGUAGES

_PERSONA = [
    Field(
        "persona.about",
        Phrase("About the creator"),
        Phrase("Who they are and what they make. Fans may be told anything that you write here."),
        "long",
        rows=6,
    ),
    Field(
        "persona.style",
        Phrase("Style rules"),
        Phrase("One a line, such as: short sentences, one emoji at most."),
        "lines",
        rows=5,
    ),
    Field(
        "persona.examples",
        Phrase("Messages in the creator's own words"),
        Phrase("One a line. The AI takes their tone, not their content."),
        "lines",
        rows=5,
    ),
    Field(
        "persona.never",
        Phrase("Words never to use"),
        Phrase("One a line. A reply that holds one is not sent."),
        "lines",
    ),
]

PERSONA = FormScreen(
    slug="persona",
    title=Phrase("Persona"),
    intro=Phrase("Who the assistant speaks for, and in what tone."),
    form=Form([Group(None, _PERSONA)]),
)

_NOTE = [
    Field("title", Phrase("Title"), Phrase("A word or two on the subject.")),
    Field("text", Phrase("Text"), Phrase("Write only what any fan may be told."), "long", rows=10),
]

KNOWLEDGE = ListScreen(
    slug="knowledge",
    section="knowledge",
    title=Phrase("Knowledge"),
    intro=Phrase("Notes that the AI looks through before it answers."),
    add=Phrase("Add a note"),
    edit=Phrase("Edit the note"),
    empty=Phrase("Start with what fans ask about: your schedule, your gear, your story."),
    summary=lambda note: (note.title, note.text) if note.title else (note.text, ""),
    form=Form([Group(None, _NOTE)]),
)

_SAVED_REPLY = [
    Field(
        "when",
        Phrase("When a fan writes something like"),
        Phrase("One example a line. Other wordings with the same meaning match too."),
        "lines",
        rows=4,
    ),
    Field("say", Phrase("Answer"), Phrase("builtin sends it word for word."), "long", rows=5),
    Field(
        "language",
        Phrase("Language"),
        Phrase("A fan gets only replies in their own language."),
        "select",
        (Choice("", Phrase("Work it out from the answer")), *LANGUAGES),
        half=True,
    ),
]

SAVED_REPLIES = ListScreen(
    slug="saved-replies",
    section="saved_replies",
    title=Phrase("Saved replies"),
    intro=Phrase("Your own answers to common questions. builtin answers with these, where models draw on Knowledge."),
    add=Phrase("Add a saved reply"),
    edit=Phrase("Edit the saved reply"),
    empty=Phrase("Without a model, saved replies are all that the assistant can say."),
    summary=lambda reply: (" · ".join(reply.when), reply.say),
    form=Form([Group(None, _SAVED_REPLY)]),
)

QUESTIONS = Screen(
    slug="questions",
    title=Phrase("Unanswered questions"),
    intro=Phrase("What fans most often asked without getting an answer. Answer once, and it becomes a saved reply."),
)

_KINDS = (
    Choice("photo", Phrase("Free photo"), Phrase("Sent to a fan who asks for one.")),
    Choice("paid", Phrase("Paid content"), Phrase("Offered at a fixed price, and unlocked once paid.")),
)
_ITEM = [
    Field("kind", Phrase("Kind"), kind="radios", choices=_KINDS, default="photo"),
    Field(
        "id",
        Phrase("Short name"),
        Phrase("Such as starter-plan. Renamed, the item counts as new for fans who already have it."),
        answers_for=[Phrase("Two items have the id “{id}”. Give each its own.", id="")],
    ),
    Field("description", Phrase("Description"), Phrase("Fans may see it, and the AI chooses by it."), "long", rows=2),
]
_DELIVERY = [
    Field(
        "upload",
        Phrase("Upload a file"),
        Phrase("A photo loses its location and other hidden data."),
        "upload",
        half=True,
        answers_for=[Phrase("A photo needs a file or a url.")],
    ),
    Field(
        "file",
        Phrase("Or pick an uploaded file"),
        kind="select",
        half=True,
        answers_for=[Phrase("Give a file or a url, not both.")],
    ),
    Field("url", Phrase("Or give a link"), Phrase("For content that is kept elsewhere."), admin=True),
]
_PRICE = [
    Field(
        "price",
        Phrase("Price"),
        Phrase("The same for every fan."),
        "number",
        half=True,
        answers_for=[
            Phrase("A paid item needs a price."),
            Phrase("A photo is free. Remove its price, or make its kind paid."),
        ],
    ),
    Field(
        "currency",
        Phrase("Currency"),
        Phrase("A three-letter code."),
        choices=choices(["EUR", "USD", "GBP", "CAD", "CHF"]),
        default="EUR",
        half=True,
    ),
    Field("stars", Phrase("Price in Telegram Stars"), Phrase("Needed to sell it on Telegram."), "number", half=True),
    Field(
        "checkout_url",
        Phrase("Payment page"),
        Phrase("Only if it is not the one set under Sales."),
        admin=True,
        half=True,
    ),
]

CATALOGUE = ListScreen(
    slug="catalogue",
    section="catalogue",
    title=Phrase("Catalogue"),
    intro=Phrase("The photos and paid content that the assistant may send."),
    add=Phrase("Add an item"),
    edit=Phrase("Edit the item"),
    empty=Phrase("Add a free photo, or something to sell."),
    summary=lambda item: (item.id, item.description),
    form=Form(
        [
            Group(None, _ITEM),
            Group(Phrase("What the fan receives"), _DELIVERY),
            Group(Phrase("For paid content"), _PRICE, only_for="paid"),
        ]
    ),
)

FILES = Screen(
    slug="catalogue/files",
    title=Phrase("Files"),
    intro=Phrase("What catalogue items deliver. A file with the same name as an earlier one replaces it."),
    parent=CATALOGUE,
)

_SALES = [
    Field(
        "sales.monthly_cap",
        Phrase("Monthly cap for each fan"),
        Phrase("Offers stop once a fan has spent this much, in the catalogue's currency. Blank for about 100 euros."),
        "number",
    ),
    Field(
        "sales.checkout_url",
        Phrase("Payment page"),
        Phrase("Where web chat fans pay. Without one, nothing is offered there. Telegram uses Stars instead."),
        admin=True,
    ),
]

SALES = FormScreen(
    slug="sales",
    title=Phrase("Sales"),
    intro=Phrase("Where fans pay, and how much they may spend."),
    form=Form([Group(None, _SALES)]),
)

IMPORTS = Screen(
    slug="imports",
    title=Phrase("Import and export"),
    intro=Phrase("Start from the spreadsheets, notes and chats that you already have."),
)
TELEGRAM_IMPORT = Screen(
    slug="imports/telegram",
    title=Phrase("Past Telegram chats"),
    intro=Phrase(
        "They become the fans' history, and suggest style rules and saved replies. No hosted model sees the import."
    ),
    parent=IMPORTS,
)
