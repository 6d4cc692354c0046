"""A real llama.cpp server on loopback, with a real and very small chat model."""

import multiprocessing
import secrets
from contextlib import contextmanager
from dataclasses import dataclass

from filelock import FileLock

from stagedoor.language.downloads import cache_folder, fetch
from tests.support.gguf_conversion import SOURCE_FILES, convert

REPO = "HuggingFaceTB/SmolLM2-135M-Instruct"


@dataclass(frozen=True)
class LlamaServer:
    base_url: str
    api_key: str

    def agent(self, **settings):
        """An agent's part of the creator document. A model this small can follow a schema, but cannot call a tool."""
        own = {"model": "smollm2", "base_url": self.base_url, "api_key": self.api_key}
        return own | {"output": "native", "timeout_seconds": 300} | settings


def model_file():
    """Downloaded and converted once. Raises `SetupError` if it cannot be had."""
    path = cache_folder() / "smollm2-135m-instruct-q8.gguf"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            unfinished = path.with_suffix(".part")
            convert(fetch(REPO, SOURCE_FILES), unfinished)
            unfinished.replace(path)
    return path


@contextmanager
def llama_server(model):
    """In a process of its own, so that a fault in native code fails a test and does not end the run."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    key = secrets.token_hex(16)
    process = context.Process(target=_serve, args=(str(model), key, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        if not ours.poll(120):
            raise TimeoutError("llama.cpp did not start")
        yield LlamaServer(f"{ours.recv()}/v1", key)
    finally:
        process.kill()
        process.join()
        ours.close()


def _serve(model, key, pipe):
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = model
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [key]
    params.ui = False
    params.n_ctx = 8192
    params.n_parallel = 1
    params.verbosity = 1
    params.sampling.seed = 7
    # More threads spin while they wait for each other, which is slower on a busy machine.
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 1
    server = xllamacpp.Server(params)
    pipe.send(server.listening_address)
    pipe.poll(None)  # Returns when the tests' process goes away.
