"""What a fan can ask for by name, on any channel."""

import re

from stagedoor.jobs.outgoing import queue_notice
from stagedoor.jobs.sales import account_of, format_money
from stagedoor.jobs.transaction import Chat

_CAP = re.compile(r"/(?:cap|plafond)\s+[€$£]?\s*(\d{1,9}(?:[.,]\d{1,2})?)\s*(?:[€$£]|[a-z]{3,7})?")
_SPENDING = re.compile(r"/(?:spending|d[eé]penses|cap|plafond)\b")


def asks_to_be_forgotten(text: str) -> bool:
    return text.strip().lower() in ("/forget", "/oublier")


def run_command(chat: Chat, text: str) -> bool:
    """False if `text` is no command. Where AutoReply is off a cap is still lowered, but nothing is sent."""
    command = text.strip().lower()
    if cap := _CAP.fullmatch(command):
        amount = float(cap[1].replace(",", "."))
        lowered = lower_cap(chat, amount)
        account = account_of(chat)
        if chat.mode != "off":
            shown = format_money(account.cap, account.currency, chat.language)
            queue_notice(chat, "cap_lowered" if lowered else "cap_not_raised", cap=shown)
    elif chat.mode == "off":
        return False
    elif _SPENDING.match(command):
        account = account_of(chat)
        spent, limit = (
            format_money(v, account.currency, chat.language) for v in (account.spent_this_month, account.cap)
        )
        queue_notice(chat, "spending", spent=spent, cap=limit)
    elif command in ("/privacy", "/confidentialite", "/confidentialité"):
        queue_notice(chat, "privacy")
    else:
        return False
    return True


def lower_cap(chat: Chat, amount: float) -> bool:
    """A fan's own cap only goes down, so that a limit set in a calm moment holds in another."""
    if amount > account_of(chat).cap:
        return False
    chat.fan.own_cap = amount
    return True
