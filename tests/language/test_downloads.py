import huggingface_hub
import pytest

from stagedoor.domain.errors import SetupError
from stagedoor.language import encoder, installing
from stagedoor.language.downloads import cache_folder, fetch


def unplug(monkeypatch):
    def refuse(*_, **__):
        raise ConnectionError("no route to host")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)


def test_a_failed_download_says_what_to_do(monkeypatch):
    unplug(monkeypatch)
    with pytest.raises(SetupError, match=r"someone/model.*no route to host.*Check the connection"):
        fetch("someone/model", ["config.json"])


def test_what_was_fetched_or_converted_needs_no_network(monkeypatch):
    source, converted = fetch(encoder.MODEL.repo, ["config.json"]), encoder.MODEL.install()
    unplug(monkeypatch)
    assert fetch(encoder.MODEL.repo, ["config.json"]) == source
    assert (source / "config.json").is_file()
    assert encoder.MODEL.install() == converted


def test_a_cache_that_cannot_be_written_names_the_setting(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("STAGEDOOR_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(SetupError, match="STAGEDOOR_CACHE"):
        cache_folder()


def test_a_failed_conversion_leaves_no_model_behind(monkeypatch, tmp_path):
    source = tmp_path / "download" / "snapshots" / "main"
    source.mkdir(parents=True)
    (source / "config.json").write_text("cut sho")
    monkeypatch.setenv("STAGEDOOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(installing, "fetch", lambda *_: source)
    with pytest.raises(SetupError, match="Could not convert"):
        encoder.MODEL.install()
    assert [path for path in cache_folder().iterdir() if path.is_dir()] == []


def test_a_damaged_model_names_the_folder_to_delete(monkeypatch, tmp_path):
    (tmp_path / encoder.MODEL.install().name).mkdir()
    monkeypatch.setenv("STAGEDOOR_CACHE", str(tmp_path))
    with pytest.raises(SetupError, match="Delete that folder"):
        encoder.Encoder()
