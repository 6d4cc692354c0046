"""The commands that a fan has on Telegram alone. `jobs.fan_commands` has those of every channel."""

from collections.abc import Callable

from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import ask_attention
from stagedoor.jobs.outgoing import queue_notice
from stagedoor.jobs.transaction import Chat
from stagedoor.operations.telegram.consent import agree, ask_consent_once, queue_phrase, withdraw

MENU = {
    "privacy": Phrase("What is stored about you, and who reads it"),
    "spending": Phrase("What you have spent this month"),
    "paysupport": Phrase("Get help with a payment"),
    "withdraw": Phrase("Keep your messages away from hosted AI models"),
    "forget": Phrase("Erase this conversation"),
}


def _start(chat: Chat) -> None:
    if chat.mode != "off" and "minor" not in chat.flags:
        queue_notice(chat, "ai_first", "disclosure")
    ask_consent_once(chat)


def _confirm_erasure(chat: Chat) -> None:
    question = Phrase(
        "Erase this conversation, your purchase history and all that the assistant remembers about you?"
        " This cannot be undone. Press the button, or write /forget yes."
    )
    queue_phrase(chat, question, "farewell", "forget")


def pay_support(chat: Chat) -> None:
    ask_attention(chat, Phrase("The fan asked for help with a payment."))
    answer = Phrase(
        "The team has been told that you need help with a payment. Write here what went wrong, and a person will"
        " look into it. They can refund your Stars; Telegram's own support cannot help with a purchase made here."
    )
    if contact := chat.document.safety.contact:
        answer = Phrase("{answer} You can also reach them at: {contact}", answer=answer, contact=contact)
    queue_phrase(chat, answer, "purchase")


COMMANDS: dict[str, Callable[[Chat], None]] = {
    "/start": _start,
    "/paysupport": pay_support,
    **dict.fromkeys(("/forget", "/oublier"), _confirm_erasure),
    **dict.fromkeys(("/agree", "/accepter"), agree),
    **dict.fromkeys(("/withdraw", "/retirer"), withdraw),
}
