"""Encrypts secrets with a key that is kept outside the database."""

import base64
import hmac
import os
import secrets
from pathlib import Path

from cryptography.fernet import Fernet
from filelock import FileLock
from sqlalchemy.orm import Session

from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.store.database import insert
from stagedoor.store.tables import SettingRow

KEY_FILE = "secret.key"
_SHORTEST_KEY = 32


class Vault:
    def __init__(self, key: str) -> None:
        if len(key) < _SHORTEST_KEY:
            raise SetupError(Phrase("STAGEDOOR_SECRET_KEY is too short. Make one with: openssl rand -base64 32"))
        self._key = key.encode()
        self._fernet = Fernet(base64.urlsafe_b64encode(self.derive("database")))

    def derive(self, purpose: str) -> bytes:
        """A key of its own for each purpose, such as signing one kind of cookie."""
        return hmac.digest(self._key, purpose.encode(), "sha256")

    def encrypt(self, text: str) -> str:
        return self._fernet.encrypt(text.encode()).decode()

    def decrypt(self, token: str) -> str:
        return self._fernet.decrypt(token).decode()

    def check(self, session: Session) -> None:
        """Refuse to start on a database that another key encrypted, before anything is written with this one."""
        fingerprint = self.derive("fingerprint").hex()
        session.execute(insert(session, SettingRow).values(name="key", value=fingerprint).on_conflict_do_nothing())
        if session.get_one(SettingRow, "key").value != fingerprint:
            raise SetupError(
                Phrase(
                    "This database was encrypted with another key. Put its secret.key back in the data folder,"
                    " or set STAGEDOOR_SECRET_KEY to that file's content."
                )
            )


def key_in(home: Path) -> str:
    """Read the data folder's key, making it the first time."""
    path = home / KEY_FILE
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            unfinished = path.with_suffix(".new")
            unfinished.touch(0o600)
            with unfinished.open("w") as file:
                file.write(secrets.token_urlsafe(32))
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
    return path.read_text().strip()
