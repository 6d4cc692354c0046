"""Who the creator is, and how their fans are looked after."""

from stagedoor.domain.phrase import Phrase
from stagedoor.web.console.admin.forms import Field, Form, Group
from stagedoor.web.console.admin.screens import FormScreen
from stagedoor.web.console.admin.sections.common import LANGUAGES, ZONES

IDENTITY = [
    Field("name", Phrase("Creator's name"), Phrase("As fans know it.")),
    Field("language", Phrase("Language"), Phrase("Used until a fan's own is known."), "select", LANGUAGES, half=True),
    Field("timezone", Phrase("Time zone"), Phrase("Used until a fan's own is known."), "select", ZONES, half=True),
]

PROFILE = FormScreen(
    slug="profile",
    title=Phrase("Profile"),
    intro=Phrase("Name, language and time zone."),
    below="admin/profile_panel.html",
    form=Form([Group(None, IDENTITY)]),
)

_NOTICE = [
    Field("safety.notice.en", Phrase("In English"), kind="long", half=True),
    Field("safety.notice.fr", Phrase("In French"), kind="long", half=True),
]
_HELP_LINES = [
    Field("safety.help_lines.en", Phrase("In English"), kind="lines", half=True),
    Field("safety.help_lines.fr", Phrase("In French"), kind="lines", half=True),
]
_PRIVACY = [
    Field(
        "safety.contact",
        Phrase("How fans reach the team"),
        Phrase("An e-mail address, say, for questions on privacy or a payment."),
    ),
    Field(
        "safety.retention_days",
        Phrase("Days to keep messages"),
        Phrase("Older messages and traces are erased for good. Blank keeps them."),
        "number",
        admin=True,
    ),
    Field(
        "safety.keep_sensitive_facts",
        Phrase("Remember sensitive facts about fans"),
        Phrase("Health, beliefs and the like. The law may require each fan's explicit consent."),
        "switch",
        admin=True,
    ),
]

SAFETY = FormScreen(
    slug="safety",
    title=Phrase("Safety and privacy"),
    intro=Phrase("Fans are always told that an AI is answering. You choose the words."),
    above="admin/notice_panel.html",
    form=Form(
        [
            Group(
                Phrase("The AI notice"),
                _NOTICE,
                Phrase("Your own opening for it, which must say AI. Blank for the stock wording."),
            ),
            Group(
                Phrase("Help lines"),
                _HELP_LINES,
                Phrase("One a line. They are added to those that a fan in crisis is given."),
            ),
            Group(Phrase("Privacy"), _PRIVACY),
        ]
    ),
)
