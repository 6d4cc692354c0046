import os

import pytest

from stagedoor.domain.errors import SetupError
from tests.support.llama import llama_server, model_file


@pytest.fixture(scope="package")
def llama():
    try:
        model = model_file()
    except SetupError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(error))
    with llama_server(model) as server:
        yield server
