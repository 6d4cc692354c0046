"""Choices that several forms offer."""

from zoneinfo import available_timezones

from stagedoor.domain.phrase import Phrase
from stagedoor.web.console.admin.forms import Choice

LANGUAGES = (Choice("en", "English"), Choice("fr", "Français"))
ZONES = [Choice(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]
INTENTS = (
    Choice("text", Phrase("A text reply")),
    Choice("photo", Phrase("A photo")),
    Choice("paid", Phrase("Paid content")),
    Choice("voice", Phrase("A voice note")),
)
