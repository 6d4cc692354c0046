"""Stagedoor as a user gets it: installed outside the checkout, with nothing but its declared dependencies."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support import server as servers
from tests.support.needs import missing
from tests.support.server import Server, eventually

CHECKOUT = Path(__file__).parents[2]
UV = shutil.which("uv", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds `source`, a repository of the working files, and `venv`. The two installations share their libraries."""
    if not (UV and shutil.which("git")):
        missing("uv or git")
    folder = tmp_path_factory.mktemp("installing")
    source = folder / "source"
    shutil.copytree(CHECKOUT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    author = ("-c", "user.name=Tests", "-c", "user.email=tests@example.com", "-c", "commit.gpgsign=false")
    run("git", *author, "commit", "--quiet", "--message", "The working files", cwd=source)
    run(UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    return folder


def install_and_write_to_the_demo(folder, requirement, monkeypatch):
    options = (
        "--python",
        "venv",
        "--constraint",
        CHECKOUT / "requirements/run.txt",
        "--reinstall-package",
        "stagedoor",
    )
    run(UV, "pip", "install", *options, requirement, cwd=folder)
    monkeypatch.setattr(servers, "STAGEDOOR", str(folder / "venv/bin/stagedoor"))
    monkeypatch.chdir(folder)
    for variable in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(variable, raising=False)
    with Server(folder, "demo") as demo:
        creator = demo.api("GET", "/creators")["items"][0]["id"]
        question = demo.api("GET", f"/creators/{creator}")["saved_replies"][0]["when"][0]
        messages = f"/creators/{creator}/fans/newcomer-{demo.port}/messages"
        demo.api("POST", messages, {"id": "1", "text": question})
        eventually(lambda: any(message["author"] == "ai" for message in demo.api("GET", messages)["items"]), 240)
        for page in (f"/chat/{creator}", "/console/sign-in"):
            assert demo.http.get(demo.url + page).status_code == 200


def test_the_demo_answers_a_fan_when_installed_from_a_wheel(folder, monkeypatch):
    run(UV, "build", "--wheel", "--python", sys.executable, "--out-dir", "dist", "source", cwd=folder)
    [wheel] = (folder / "dist").glob("*.whl")
    source = folder / "source/src"
    with ZipFile(wheel) as archive:
        assert {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()} <= {
            *archive.namelist()
        }
    install_and_write_to_the_demo(folder, wheel, monkeypatch)


def test_the_demo_answers_a_fan_when_installed_from_a_git_url(folder, monkeypatch):
    install_and_write_to_the_demo(folder, f"stagedoor @ git+{(folder / 'source').as_uri()}", monkeypatch)
