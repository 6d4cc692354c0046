import random

from sqlalchemy import delete, insert, update

from stagedoor.jobs.scrubbing import ask_for_rewrite, scrub
from stagedoor.store.tables import FanRow, MessageRow


async def test_no_stale_copy_of_an_erased_row_stays_in_a_table_that_has_grown(stage):
    await stage.creator()
    chance, fans = random.Random(1), range(1, 201)

    def grow(tx):
        rows = tx.session.connection()
        rows.execute(insert(FanRow), [{"pk": pk, "creator_pk": 1, "id": str(pk), "created_at": tx.now} for pk in fans])
        for pk in range(1, 3_000):
            fan = chance.choice(fans)
            text = f"secret-{fan}-" + "a" * chance.randrange(80)
            rows.execute(
                insert(MessageRow), {"fan_pk": fan, "id": str(pk), "author": "fan", "text": text, "sent_at": tx.now}
            )
            earlier = update(MessageRow).where(MessageRow.pk == pk - chance.randrange(20))
            rows.execute(earlier, {"written_by": "x" * chance.choice([8, 900])})

    def erase_half(tx):
        tx.session.execute(delete(FanRow).where(FanRow.pk <= 100))
        ask_for_rewrite(tx)

    await stage.runtime.write(grow)
    await stage.runtime.write(erase_half)
    await scrub(stage.runtime)
    stored = b"".join(path.read_bytes() for path in stage.runtime.settings.home.glob("stagedoor.db*"))
    assert [fan for fan in fans if f"secret-{fan}-".encode() in stored] == list(range(101, 201))
