"""The same five-call job as users would build it, on LangGraph, and with bare HTTP calls as the floor.

Both take each message over HTTP. LangGraph's also stores it, embeds it once with our model, and keeps its state in its
SQLite checkpointer. It calls the OpenAI SDK directly, which costs less than a LangChain model would.
"""

import asyncio
import json
import operator
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, TypedDict

import httpx2
import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

from stagedoor.engine.prompts import stock_prompt

AGENTS = ("intent", "thinking", "validation", "redaction", "redaction_validation")
PROMPTS = {agent: stock_prompt(agent) for agent in AGENTS}

Accept = Callable[[str, "Message"], Awaitable[Awaitable[object]]]
"""Does what comes before the acknowledgement, and gives the rest of the work."""


class Message(BaseModel):
    id: str
    text: str


class State(TypedDict, total=False):
    fan: str
    history: Annotated[list[str], operator.add]
    rounds: int
    intent: dict[str, Any]
    thinking: dict[str, Any]
    validation: dict[str, Any]
    redaction: dict[str, Any]
    redaction_validation: dict[str, Any]


def prompt(agent: str, state: State) -> list[Any]:
    return [{"role": "system", "content": PROMPTS[agent]}, {"role": "user", "content": json.dumps(state)}]


def reply(state: State) -> dict[str, str]:
    return {"fan": state["fan"], "author": "ai", "text": state["redaction"]["messages"][0]}


@asynccontextmanager
async def bare(outside: str, _home: Path) -> AsyncIterator[Accept]:
    import aiohttp

    async def answer(state: State) -> None:
        for agent in AGENTS:
            body = {"model": agent, "messages": prompt(agent, state)}
            async with http.post(f"{outside}/v1/chat/completions", json=body) as response:
                state[agent] = json.loads((await response.json())["choices"][0]["message"]["content"])
        (await http.post(f"{outside}/hook", json=reply(state))).release()

    async def accept(fan: str, message: Message) -> Awaitable[object]:
        return answer({"fan": fan, "history": [message.text]})

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        yield accept


@asynccontextmanager
async def langgraph(outside: str, home: Path) -> AsyncIterator[Accept]:
    import aiosqlite
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
    from langgraph.graph import END, START, StateGraph
    from openai import AsyncOpenAI

    from stagedoor.language import embeddings

    embeddings.load()
    models, http = AsyncOpenAI(base_url=f"{outside}/v1", api_key="none"), httpx2.AsyncClient(timeout=120)

    def node(agent: str) -> Callable[[State], Awaitable[dict[str, Any]]]:
        async def call(state: State) -> dict[str, Any]:
            completion = await models.chat.completions.create(model=agent, messages=prompt(agent, state))
            rounds = state["rounds"] + (agent == "thinking")
            return {agent: json.loads(completion.choices[0].message.content or ""), "rounds": rounds}

        return call

    async def send(state: State) -> State:
        await http.post(f"{outside}/hook", json=reply(state))
        return {"history": state["redaction"]["messages"]}

    async def after_validation(state: State) -> str:
        return "redaction" if state["validation"]["valid"] or state["rounds"] == 3 else "thinking"

    builder = StateGraph(State)
    for agent in AGENTS:
        builder.add_node(agent, node(agent))
    builder.add_node("send", send)
    for path in ((START, *AGENTS[:3]), (*AGENTS[3:], "send", END)):
        for start, end in pairwise(path):
            builder.add_edge(start, end)
    builder.add_conditional_edges("validation", after_validation)

    async def accept(fan: str, message: Message) -> Awaitable[object]:
        [vector] = await embeddings.embed([message.text])
        await store.execute(
            "INSERT OR IGNORE INTO messages VALUES (?, ?, ?, ?)", (fan, message.id, message.text, vector.tobytes())
        )
        await store.commit()
        return graph.ainvoke({"fan": fan, "history": [message.text], "rounds": 0}, {"configurable": {"thread_id": fan}})

    async with (
        aiosqlite.connect(home / "messages.db") as store,
        AsyncSqliteSaver.from_conn_string(str(home / "checkpoints.db")) as saver,
    ):
        await store.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE messages (fan, id, text, vector, UNIQUE (fan, id))"
        )
        graph = builder.compile(checkpointer=saver)
        yield accept


def serve(name: str, port: str, outside: str, home: str) -> None:
    running: set[asyncio.Future[object]] = set()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with {"bare": bare, "langgraph": langgraph}[name](outside, Path(home)) as app.state.accept:
            yield

    app = FastAPI(lifespan=lifespan)

    @app.post("/api/v1/creators/maya/fans/{fan}/messages", status_code=202)
    async def post(fan: str, message: Message) -> None:
        running.add(work := asyncio.ensure_future(await app.state.accept(fan, message)))
        work.add_done_callback(running.discard)
        work.add_done_callback(lambda done: done.result())  # Has the loop log a failure, or the wave would just hang.

    @app.get("/healthz")
    async def health() -> None:
        return

    uvicorn.run(app, port=int(port), log_level="warning", backlog=4_096)


if __name__ == "__main__":
    serve(*sys.argv[1:])
