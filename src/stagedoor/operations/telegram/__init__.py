"""Runs each creator's Telegram bot: what its updates do, and what a person can do with it."""

from stagedoor.operations.telegram.linking import link_url, unlink
from stagedoor.operations.telegram.service import running_bots
from stagedoor.operations.telegram.stars import refund_stars
from stagedoor.operations.telegram.state import TelegramStatus, check_bot, status
from stagedoor.operations.telegram.webhook import receive_webhook, webhook_bot

__all__ = [
    "TelegramStatus",
    "check_bot",
    "link_url",
    "receive_webhook",
    "refund_stars",
    "running_bots",
    "status",
    "unlink",
    "webhook_bot",
]
