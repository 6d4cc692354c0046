"""The web application."""

import asyncio
from importlib.metadata import version

from fastapi import FastAPI
from sqlalchemy import select

from stagedoor.jobs.runtime import Runtime
from stagedoor.web import media, metrics, telegram
from stagedoor.web.api import routes as api
from stagedoor.web.chat.routes import install_chat
from stagedoor.web.console.routes import install_console
from stagedoor.web.context import CurrentRuntime
from stagedoor.web.errors import install_error_handlers
from stagedoor.web.limits import install_limits


def create_app(runtime: Runtime) -> FastAPI:
    # FastAPI's documentation pages load their scripts from a CDN, so only the schema is served.
    app = FastAPI(title="Stagedoor", version=version("stagedoor"), docs_url=None, redoc_url=None)
    app.state.runtime = runtime
    # Set when the server is shutting down, so that event streams end by themselves.
    app.state.stopping = asyncio.Event()
    install_error_handlers(app)
    for part in (api, media, telegram, metrics):
        app.include_router(part.router)
    install_chat(app)
    install_console(app)
    install_limits(app)

    @app.get("/healthz", tags=["health"])
    async def health(runtime: CurrentRuntime) -> dict[str, str]:
        await runtime.database.read(lambda session: session.scalar(select(1)))
        return {"status": "ok"}

    return app
