"""The files behind a creator's catalogue, and the media that fans may open."""

import asyncio
from pathlib import Path

from sqlalchemy import select

from stagedoor.domain.errors import NotFound, Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.creators import get_creator
from stagedoor.store.tables import FanRow, OfferRow

_NO_SUCH_FILE = Phrase("There is no such file.")


async def upload_file(runtime: Runtime, creator_id: str, name: str, content: bytes, by: str) -> None:
    creator = await get_creator(runtime, creator_id)
    await asyncio.to_thread(runtime.media.save_upload, creator.pk, name, content)
    await runtime.write(lambda tx: tx.audit(by, "upload_file", creator_id, name))


async def list_files(runtime: Runtime, creator_id: str) -> list[str]:
    return await runtime.read(lambda tx: runtime.media.uploads(tx.creator(creator_id).pk))


async def uploaded_file(runtime: Runtime, creator_id: str, name: str) -> Path:
    if path := runtime.media.upload_path((await get_creator(runtime, creator_id)).pk, name):
        return path
    raise NotFound(_NO_SUCH_FILE)


async def delete_file(runtime: Runtime, creator_id: str, name: str, by: str) -> None:
    def run(tx: Transaction) -> None:
        creator = tx.creator(creator_id)
        sold = select(OfferRow.item).join(FanRow).where(FanRow.creator_pk == creator.pk, OfferRow.status == "paid")
        if any(item["file"] == name for item in tx.session.scalars(sold)):
            raise Refused(Phrase("Fans have bought this file, so it stays. You can replace it with a new version."))
        runtime.media.delete_upload(creator.pk, name)
        tx.audit(by, "delete_file", creator_id, name)

    await runtime.write(run)


async def unlocked_file(runtime: Runtime, token: str) -> tuple[Path, str]:
    """An item's file and its name, if the fan who holds `token` may have it now."""

    def run(tx: Transaction) -> tuple[Path, str]:
        found = tx.session.execute(
            select(OfferRow, FanRow.creator_pk).join(FanRow).where(OfferRow.token == token)
        ).first()
        offer = found[0].as_offer() if found else None
        if found and offer and offer.is_unlocked and offer.item.file:
            path = runtime.media.upload_path(found[1], offer.item.file)
            if path:
                return path, offer.item.file
        raise NotFound(_NO_SUCH_FILE)

    return await runtime.read(run)


def voice_file(runtime: Runtime, fan_pk: int, name: str) -> Path:
    if path := runtime.media.fan_path(fan_pk, name):
        return path
    raise NotFound(_NO_SUCH_FILE)
