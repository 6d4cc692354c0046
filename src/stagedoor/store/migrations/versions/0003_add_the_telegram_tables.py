"""Add the Telegram tables"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "telegram_updates",
        sa.Column("bot_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("update_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("bot_id", "update_id", name=op.f("pk_telegram_updates")),
    )
    with op.batch_alter_table("telegram_updates", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_telegram_updates_seen_at"), ["seen_at"], unique=False)

    op.create_table(
        "telegram_bots",
        sa.Column("creator_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("bot_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("username", sa.Text(), nullable=True),
        sa.Column("problem", sa.JSON(), nullable=True),
        sa.Column("owner_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True),
        sa.Column("link_digest", sa.Text(), nullable=True),
        sa.Column("link_until", sa.DateTime(), nullable=True),
        sa.Column("digest_on", sa.Date(), nullable=True),
        sa.Column("connection_id", sa.Text(), nullable=True),
        sa.Column("can_reply", sa.Boolean(), nullable=False),
        sa.Column("can_read", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["creator_pk"], ["creators.pk"], name=op.f("fk_telegram_bots_creator_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("creator_pk", name=op.f("pk_telegram_bots")),
    )
    op.create_table(
        "telegram_cards",
        sa.Column("creator_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("draft_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("message_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("prompt_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True),
        sa.ForeignKeyConstraint(
            ["creator_pk"], ["creators.pk"], name=op.f("fk_telegram_cards_creator_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("creator_pk", "draft_pk", name=op.f("pk_telegram_cards")),
    )
    op.create_table(
        "telegram_transactions",
        sa.Column("creator_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("bot_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["creator_pk"], ["creators.pk"], name=op.f("fk_telegram_transactions_creator_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("creator_pk", "bot_id", "key", name=op.f("pk_telegram_transactions")),
    )
    op.create_table(
        "telegram_consents",
        sa.Column("fan_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=True),
        sa.Column("agreed_at", sa.DateTime(), nullable=True),
        sa.Column("refused_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["fan_pk"], ["fans.pk"], name=op.f("fk_telegram_consents_fan_pk"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("fan_pk", name=op.f("pk_telegram_consents")),
    )
