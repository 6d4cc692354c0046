"""Telegram's refusals, as what to tell a person."""

from stagedoor.channels.base import SendPostponed, SendRefused, SendUncertain
from stagedoor.domain.phrase import Phrase

FAULTS = (SendRefused, SendPostponed, SendUncertain)
"""All that a call to Telegram raises."""

_BLOCKED = Phrase("This person has blocked the bot, or has never started it.")
_EXPLANATIONS = {
    "business_peer_usage_missing": Phrase("Telegram allows a reply only within 24 hours of the fan's last message."),
    "business_peer_invalid": Phrase("The bot may not write in this chat. Check Chatbots in Telegram's settings."),
    "business_connection": Phrase("The bot is no longer connected to your account. Connect it again in Telegram."),
    "bot was blocked": _BLOCKED,
    "initiate conversation": _BLOCKED,
    "user is deactivated": Phrase("This Telegram account has been deleted."),
}


class Refusal(SendRefused):
    def __init__(self, description: str) -> None:
        self._description = description.lower()
        known = (phrase for words, phrase in _EXPLANATIONS.items() if self.says(words))
        super().__init__(next(known, Phrase("Telegram refused: {cause}", cause=description)))

    def says(self, *words: str) -> bool:
        return any(word in self._description for word in words)


class BadToken(SendPostponed):
    """Messages wait, since the creator can still paste a new token."""

    def __init__(self) -> None:
        super().__init__(Phrase("Telegram does not accept the bot's token. Paste a new one from BotFather."), 60)


class Conflict(SendPostponed):
    def __init__(self) -> None:
        super().__init__(
            Phrase("Another program is taking this bot's messages. Stop it, or revoke the token in BotFather.")
        )
