"""Drop the count from fact cursors"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    with op.batch_alter_table("fact_cursors", schema=None) as batch_op:
        batch_op.drop_column("message_count")
