import asyncio
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
from filelock import FileLock
from typer.testing import CliRunner

from stagedoor.cli.main import app
from stagedoor.domain.errors import Refused, SetupError
from stagedoor.jobs.settings import Settings
from stagedoor.operations import restore as restoring
from stagedoor.operations.backup import back_up
from stagedoor.operations.restore import restore
from stagedoor.store.leases import take_lease
from tests.support.stage import MAYA, Stage


@pytest.fixture
async def lived_in(stage):
    await stage.creator()
    await stage.say("Hello there")
    await stage.http.put(f"{MAYA}/files/plan.txt", content=b"Week one")
    return stage


async def state_of(stage):
    file = await stage.http.get(f"{MAYA}/files/plan.txt")
    return file.content, await stage.api("GET", MAYA), await stage.items("messages"), await stage.items("jobs")


def rewritten(archive, path, changes):
    """A copy with these members added, replaced or (None) taken out, and a manifest that lists those added."""
    with ZipFile(archive) as old, ZipFile(path, "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(members["manifest.json"])
        manifest["files"] += changes.keys() - members.keys()
        for name, content in (members | {"manifest.json": json.dumps(manifest)} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return path


@pytest.mark.both_databases
@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
async def test_a_backup_restores_on_either_database_with_its_pending_work(lived_in, target, tmp_path, request):
    stage = lived_in
    await stage.do(
        "POST", "/follow-ups", {"at": stage.later(hours=2), "instruction": "Ask about it", "thinking": False}
    )
    await stage.say("Erase me", fan="gone")
    # As if the process had stopped with this work still in its queue.
    stage.sandbox.committed = lambda *_: None
    await stage.post("Are you open on Sunday?", fan="kim")
    await stage.api("DELETE", f"{MAYA}/fans/gone")
    before = await state_of(stage)
    archive = back_up(stage.runtime.settings, tmp_path / "backup.zip", with_key=True)

    url = request.getfixturevalue("postgres").new_database() if target == "postgresql" else None
    restore(Settings(tmp_path / "new", url), archive)
    stage.receiver.accepted.clear()
    restored = Stage(tmp_path / "new", url, stage.models, stage.receiver)
    try:
        assert await state_of(restored) == before
        await restored.skip(hours=3)
        await restored.say("I am new here", fan="lou")
    finally:
        await restored.close()
    assert [part["fan"] for part in stage.receiver.accepted if part["author"] == "ai"] == ["kim", "sam", "lou"]


@pytest.mark.both_databases
async def test_a_backup_taken_while_fans_write_is_of_one_instant(lived_in, tmp_path):
    stage = lived_in
    backing_up = asyncio.create_task(asyncio.to_thread(back_up, stage.runtime.settings, tmp_path, with_key=True))
    while not backing_up.done():
        await stage.say("Hello there")
    restore(Settings(tmp_path / "new"), await backing_up)
    restored = Stage(tmp_path / "new", None, stage.models, stage.receiver)
    try:
        await restored.skip(minutes=2)
        authors = [message["author"] for message in await restored.items("messages")]
        assert authors.count("fan") == authors.count("ai")
    finally:
        await restored.close()


@pytest.mark.both_databases
async def test_data_is_replaced_only_by_force_and_a_failure_loses_nothing(lived_in, tmp_path, monkeypatch):
    stage, settings = lived_in, lived_in.runtime.settings
    archive, backed_up = back_up(settings, tmp_path / "backup.zip"), await state_of(stage)
    await stage.say("One more thing")
    await stage.http.put(f"{MAYA}/files/plan.txt", content=b"Week two")
    latest = await state_of(stage)
    with pytest.raises(Refused, match="--force"):
        restore(settings, archive)

    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(SetupError, match="No space left"):
        patch.setattr(restoring, "_wake_queued_work", fill_the_disk)
        restore(settings, archive, force=True)
    assert await state_of(stage) == latest
    restore(settings, archive, force=True)
    assert await state_of(stage) == backed_up
    assert list((settings.home / "media").glob(".*")) == []


@pytest.mark.both_databases
async def test_restoring_under_a_running_server_is_refused(lived_in, tmp_path):
    settings, now = lived_in.runtime.settings, datetime.now(UTC)
    archive = back_up(settings, tmp_path / "backup.zip")
    # On PostgreSQL the server may be on another machine, where only its lease shows.
    await lived_in.runtime.write(lambda tx: take_lease(tx.session, "worker:far", "far", now, now + timedelta(hours=1)))
    lock = settings.home / ("unrelated.lock" if settings.database_url else "workers/0.lock")
    with FileLock(lock):
        with pytest.raises(Refused, match="is running"):
            restore(settings, archive, force=True)
        restore(settings, archive, force=True, while_running=True)


async def test_a_damaged_or_misleading_archive_changes_nothing(lived_in, tmp_path):
    settings, before = lived_in.runtime.settings, await state_of(lived_in)
    archive = back_up(settings, tmp_path / "backup.zip")
    whole = archive.read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "altered.zip").write_bytes(whole.replace(b"Week one", b"Week two"))
    changes = [
        {"stagedoor.db": None},
        {"stagedoor.db": b"not a database" * 100},
        {"manifest.json": b"{}"},
        {"media/../../../../escaped": b"x"},
        {str(tmp_path / "escaped"): b"x"},
    ]
    broken = [rewritten(archive, tmp_path / f"{number}.zip", change) for number, change in enumerate(changes)]
    for path in [tmp_path / "cut.zip", tmp_path / "altered.zip", *broken]:
        with pytest.raises(Refused, match="damaged"):
            restore(settings, path, force=True)
    assert await state_of(lived_in) == before
    assert not list(tmp_path.rglob("escaped"))


async def test_the_key_is_kept_apart_and_a_restore_asks_for_it(lived_in, tmp_path):
    home = lived_in.runtime.settings.home
    result = CliRunner().invoke(app, ["backup", str(tmp_path / "backup.zip")], env={"STAGEDOOR_HOME": str(home)})
    assert "does not hold the secret key" in result.output
    key = (home / "secret.key").read_text()
    assert key.encode() not in (tmp_path / "backup.zip").read_bytes()
    assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0
    new = Settings(tmp_path / "new")
    for wrong in (None, "another key, which is long enough too"):
        with pytest.raises(Refused, match="needs the key"):
            restore(replace(new, secret_key=wrong), tmp_path / "backup.zip")
    variables = {"STAGEDOOR_HOME": str(new.home), "STAGEDOOR_SECRET_KEY": key}
    assert "Restored" in CliRunner().invoke(app, ["restore", str(tmp_path / "backup.zip")], env=variables).output


async def test_rotation_deletes_old_dated_backups_and_nothing_else(stage, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    yesterday = f"stagedoor-{datetime.now(UTC) - timedelta(days=1):%Y%m%d-%H%M%S}.zip"
    for name in ("stagedoor-20200101-000000.zip", "stagedoor-before-upgrade.zip", yesterday):
        (folder / name).touch()
    variables = {"STAGEDOOR_HOME": str(stage.runtime.settings.home)}
    assert CliRunner().invoke(app, ["backup", str(folder), "--keep-days", "7"], env=variables).exit_code == 0
    older, _today, named = sorted(path.name for path in folder.iterdir())
    assert (older, named) == (yesterday, "stagedoor-before-upgrade.zip")


def test_a_backup_neither_overwrites_a_file_nor_invents_a_database(tmp_path):
    (tmp_path / "taken.zip").write_text("precious")
    with pytest.raises(Refused, match="exists already"):
        back_up(Settings(tmp_path), tmp_path / "taken.zip")
    with pytest.raises(SetupError, match="no database"):
        back_up(Settings(tmp_path), tmp_path / "backup.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["taken.zip"]
