import os

import pytest


def missing(what):
    """Skip on a contributor's machine. Under CI everything must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not available")
