"""Every table. Importing this package registers them all."""

from stagedoor.store.tables import accounts, learning, telegram
from stagedoor.store.tables.base import Base
from stagedoor.store.tables.conversations import DraftRow, FanRow, FollowUpRow, JobRow, MessageRow, OfferRow, OutboxRow
from stagedoor.store.tables.creators import AlertRow, CreatorRow, NoteVectorRow, OutageRow, UsageRow
from stagedoor.store.tables.installation import AuditRow, LeaseRow, SettingRow

__all__ = [
    "AlertRow",
    "AuditRow",
    "Base",
    "CreatorRow",
    "DraftRow",
    "FanRow",
    "FollowUpRow",
    "JobRow",
    "LeaseRow",
    "MessageRow",
    "NoteVectorRow",
    "OfferRow",
    "OutageRow",
    "OutboxRow",
    "SettingRow",
    "UsageRow",
    "accounts",
    "learning",
    "telegram",
]
