"""Model files: where they are kept, and how they get there."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase


def cache_folder() -> Path:
    """The folder of converted models, created if need be."""
    folder = Path(os.environ.get("STAGEDOOR_CACHE") or user_cache_path("stagedoor")).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error
    return folder


def unwritable(folder: Path, error: OSError) -> SetupError:
    return SetupError(
        Phrase(
            "Cannot write to {folder} ({cause}). Free some space, or set STAGEDOOR_CACHE to another folder.",
            folder=str(folder),
            cause=error.strerror or type(error).__name__,
        )
    )


def fetch(repo: str, filenames: Sequence[str]) -> Path:
    """The folder that holds these files of a Hugging Face repository. Files already there cost no request."""
    # Imported here: most runs download nothing, and the client is slow to load.
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    found = [try_to_load_from_cache(repo, name) for name in filenames]
    paths = [path for path in found if isinstance(path, str)]
    if len(paths) < len(filenames):
        try:
            paths = [hf_hub_download(repo, name) for name in filenames]
        except Exception as error:  # The client raises its own errors, its HTTP library's and the system's.
            raise SetupError(
                Phrase(
                    "Could not download {repo} from Hugging Face ({cause}). Check the connection and the free disk "
                    "space, then try again. Behind a proxy, set HTTPS_PROXY; for a mirror, set HF_ENDPOINT.",
                    repo=repo,
                    cause=str(error).strip().partition("\n")[0][:200] or type(error).__name__,
                )
            ) from error
    return Path(paths[0]).parents[len(Path(filenames[0]).parts) - 1]
