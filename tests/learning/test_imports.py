import io

import pytest
from PIL import Image
from typer.testing import CliRunner

from stagedoor.cli.main import app
from stagedoor.domain.errors import InvalidInput
from stagedoor.operations.imports import import_catalogue
from tests.learning.test_telegram_import import export
from tests.support.stage import MAYA

REPLIES = "Mes réponses\n\nQuestion;Réponse\nComment débuter ?;Deux séances.\nTon âge ?;Secret !\n".encode("cp1252")


async def send(stage, section, content, **params):
    return await stage.http.post(f"{MAYA}/imports/{section}", content=content, params=params)


async def counts(stage, section, content, **params):
    answer = (await send(stage, section, content, **params)).json()
    return {name: count for name, count in answer.items() if count}


async def said(stage):
    return [reply["say"] for reply in (await stage.api("GET", MAYA))["saved_replies"]]


async def test_a_file_adds_updates_or_replaces_and_never_adds_twice(stage):
    await stage.creator(saved_replies=[{"when": ["hello"], "say": "Welcome!"}])
    assert await counts(stage, "replies", REPLIES) == {"added": 2}
    assert await counts(stage, "replies", REPLIES) == {"unchanged": 2}
    assert await counts(stage, "replies", REPLIES.replace(b"Deux", b"Trois")) == {"updated": 1, "unchanged": 1}
    assert await said(stage) == ["Welcome!", "Trois séances.", "Secret !"]
    assert await counts(stage, "replies", REPLIES, replace=True) == {"updated": 1, "unchanged": 1, "removed": 1}
    assert await said(stage) == ["Deux séances.", "Secret !"]


async def test_one_bad_row_leaves_everything_as_it_was(stage):
    before = await stage.creator(catalogue=[{"id": "old", "kind": "paid", "description": "Old plan", "price": 5}])
    answer = await send(stage, "catalogue", b"id;description;prix\na;Plan;29,90\nb;Guide;cher\n", replace=True)
    assert answer.status_code == 422
    assert "Row 3" in answer.text
    assert await stage.api("GET", MAYA) == before


async def test_imported_knowledge_can_be_searched_at_once(stage):
    await stage.creator()
    await stage.do("PATCH", body={})
    notes = b"# Pets\nA beagle called Biscuit.\n# Food\nOats each morning.\n"
    assert await counts(stage, "knowledge", notes, filename="about.md") == {"added": 2}
    assert await counts(stage, "knowledge", notes, filename="about.md") == {"unchanged": 2}
    assert "Biscuit" in (await stage.items("memory?q=dog"))[0]["text"]


async def test_only_an_admin_sets_an_address_through_the_catalogue(stage):
    await stage.creator()
    table = b"id,description,price,url\nplan,Plan,29,https://maya.example/plan\n"

    async def as_operator(content):
        return await import_catalogue(stage.runtime, "maya", content, "shop.csv", "ana", is_admin=False)

    with pytest.raises(InvalidInput, match="Only an admin"):
        await as_operator(table)
    assert await counts(stage, "catalogue", table) == {"added": 1}
    assert (await as_operator(table.replace(b"29", b"19"))).updated == 1


async def test_an_exported_document_holds_no_secret_and_imports_back_to_the_same(stage):
    before = await stage.creator(persona={"about": "Runs: far.\nEats: oats"}, mode="off")
    exported = (await stage.http.get(f"{MAYA}/document")).content
    assert b"whsec_" not in exported
    await stage.creator()
    assert (await stage.http.put(f"{MAYA}/document", content=exported)).status_code == 204
    assert await stage.api("GET", MAYA) == before


@pytest.fixture
def command(tmp_path):
    def run(*arguments):
        environment = {"STAGEDOOR_HOME": str(tmp_path / "home"), "LC_ALL": "C"}
        return CliRunner().invoke(app, list(map(str, arguments)), env=environment, catch_exceptions=False).output

    (tmp_path / "maya.yaml").write_text("name: Maya\n")
    run("import", "creator", "maya", tmp_path / "maya.yaml")
    return run


def test_the_command_uploads_files_from_the_tables_own_folder_only(command, tmp_path):
    shop = tmp_path / "shop"
    shop.mkdir()
    photo = io.BytesIO()
    Image.new("RGB", (8, 8)).save(photo, "JPEG")
    (shop / "beach.jpg").write_bytes(photo.getvalue()[:200])
    (shop / ".notes").write_text("private")
    (shop / "plan.pdf").symlink_to(tmp_path / "maya.yaml")
    (shop / "shop.csv").write_text(
        "id,description,price,file\na,Beach,0,beach.jpg\nb,Plan,9,plan.pdf\nc,Notes,9,.notes\n"
    )
    with pytest.raises(InvalidInput, match=r"beach\.jpg"):
        command("import", "catalogue", "maya", shop / "shop.csv")
    assert "catalogue: []" in command("export", "creator", "maya")
    (shop / "beach.jpg").write_bytes(photo.getvalue())
    assert command("import", "catalogue", "maya", shop / "shop.csv").splitlines()[1:] == [
        "Files uploaded: 1.",
        "Not sent or offered until their files are uploaded: .notes, plan.pdf",
    ]


def test_the_commands_import_replies_knowledge_and_chats_without_a_server(command, tmp_path):
    for name, content in (("replies.csv", REPLIES), ("pets.txt", b"A beagle."), ("result.json", export())):
        (tmp_path / name).write_bytes(content)
    assert command("import", "replies", "maya", tmp_path / "replies.csv").startswith("Added: 2.")
    assert command("import", "knowledge", "maya", tmp_path / "pets.txt").startswith("Added: 1.")
    assert "102  Priya (messages: 6," in command("import", "telegram", "maya", tmp_path / "result.json")
    assert "New messages: 6." in command("import", "telegram", "maya", tmp_path / "result.json", "--chat", "102")
    command("export", "creator", "maya", tmp_path / "out.yaml")
    command("import", "creator", "copy", tmp_path / "out.yaml")
    assert "Deux séances." in command("export", "creator", "copy")
    with pytest.raises(InvalidInput, match="cannot be read"):
        command("import", "replies", "maya", tmp_path / "missing.csv")
