"""Converts a published model, once, into a folder of the cache."""

import hashlib
import logging
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.language.downloads import cache_folder, fetch, unwritable

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Published:
    repo: str
    tokenizer: str
    """The file that holds its vocabulary."""
    megabytes: int
    converter: str
    """A module, run with the checkpoint's folder, the target folder and any adapter."""

    def checkpoint(self) -> Path:
        """The published model's folder, downloaded if need be."""
        return fetch(self.repo, ["config.json", self.tokenizer, "model.safetensors"])

    def install(self, adapter: Path | None = None) -> Path:
        """The converted model's folder. It appears whole or not at all, however many processes ask at once."""
        tuning = f"-{hashlib.sha256(adapter.read_bytes()).hexdigest()[:12]}" if adapter else ""
        folder = cache_folder() / f"{self.repo.partition('/')[2]}{tuning}-int8"
        if folder.is_dir():
            return folder
        try:
            with FileLock(f"{folder}.lock"):
                if not folder.is_dir():
                    self._convert_into(folder, adapter)
        except OSError as error:
            raise unwritable(folder.parent, error) from error
        return folder

    def _convert_into(self, folder: Path, adapter: Path | None) -> None:
        log.info(
            "Preparing %s from a language model (a download of %d MB). This happens once.", folder.name, self.megabytes
        )
        source = self.checkpoint()
        partial = Path(f"{folder}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        command = [sys.executable, "-m", self.converter, str(source), str(partial)]
        command += [str(adapter)] if adapter else []
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if result.returncode:
            shutil.rmtree(partial, ignore_errors=True)
            raise SetupError(
                Phrase(
                    "Could not convert the language model ({cause}). This needs 1.5 GB of memory and 150 MB of disk. "
                    "If you have both, delete {folder} and start again.",
                    cause=result.stderr.strip().rpartition("\n")[2] or result.returncode,
                    folder=str(source.parents[1]),
                )
            )
        partial.rename(folder)


def unloadable(folder: Path, error: Exception) -> SetupError:
    return SetupError(
        Phrase(
            "The language model in {folder} cannot be loaded ({cause}). Delete that folder and start again.",
            folder=str(folder),
            cause=str(error),
        )
    )
