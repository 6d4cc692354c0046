"""Shows, saves and tests every settings form."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response

from stagedoor.domain.document import public_document, secrets_of
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.creators import get_creator, update_creator
from stagedoor.operations.editing import Trial, last_change, try_model
from stagedoor.store.creators import StoredCreator
from stagedoor.web.console.admin.forms import Data, Typed, drop
from stagedoor.web.console.admin.menu import SETTINGS, PathCreator, address, guard, settings_page
from stagedoor.web.console.admin.screens import FormScreen, Stale
from stagedoor.web.console.admin.sections import agents, behaviour, connections, content, profile
from stagedoor.web.console.pages import redirect, render
from stagedoor.web.console.session import SignedIn, language_of
from stagedoor.web.context import CurrentRuntime, runtime_of

SCREENS = [
    *agents.AGENT_SCREENS,
    agents.FALLBACK,
    agents.BUDGET,
    behaviour.AUTOREPLY,
    content.PERSONA,
    content.SALES,
    connections.WEBCHAT,
    connections.TELEGRAM,
    connections.WEBHOOK,
    connections.VOICE,
    connections.ALERTS,
    profile.SAFETY,
    profile.PROFILE,
]

router = APIRouter()


class _FormRoutes:
    def __init__(self, screen: FormScreen) -> None:
        self._screen, self._form = screen, screen.form

    def add_to(self, routes: APIRouter) -> None:
        path, guarded = f"{SETTINGS}/{self._screen.slug}", guard(self._screen)
        routes.get(path, dependencies=guarded)(self.show)
        routes.post(path, dependencies=guarded)(self.save)
        if self._screen.tests:
            routes.post(f"{path}/test", dependencies=guarded)(self.test)
        if self._screen.disconnects:
            routes.post(f"{path}/disconnect", dependencies=guarded)(self.disconnect)

    async def show(self, request: Request, stored: PathCreator) -> Response:
        return await self._page(request, stored, {}, {})

    async def save(self, request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
        sent = await request.form()
        typed, seen = self._form.read(sent, actor), sent.get("seen")

        def change(document: Data) -> None:
            if seen and seen != self._form.fingerprint(document):
                raise Stale(
                    Phrase("Someone changed this page after you opened it. Save again to replace their version.")
                )
            self._form.apply(typed, document, language_of(request))

        try:
            await update_creator(runtime, stored.id, change, actor.name)
        except InvalidInput as error:
            return await self._page(request, stored, typed, self._form.place(error.problems), seen=seen)
        except Stale as error:
            return await self._page(request, await get_creator(runtime, stored.id), typed, {"": error.message})
        return redirect(request, address(stored.id, self._screen), Phrase("Saved."))

    async def test(self, request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
        typed, language = self._form.read(await request.form(), actor), language_of(request)
        try:
            trial = await try_model(
                runtime, stored.id, lambda document: self._form.apply(typed, document, language), self._screen.tests
            )
        except InvalidInput as error:
            trial = Trial(None, error.problems[0].message)
        passed = Phrase("{model} answered.", model=trial.model) if trial.model else Phrase("There is no model to test.")
        return render(request, "admin/verdict.html", problem=trial.problem, passed=passed)

    async def disconnect(
        self, request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator
    ) -> Response:
        await update_creator(runtime, stored.id, lambda document: drop(document, self._screen.disconnects), actor.name)
        return redirect(request, address(stored.id, self._screen.parent), Phrase("Disconnected."))

    async def _page(
        self, request: Request, creator: StoredCreator, typed: Typed, errors: dict[str, Phrase], seen: Any = None
    ) -> Response:
        runtime = await runtime_of(request)
        data = await asyncio.to_thread(public_document, creator.document)
        return settings_page(
            request,
            "form",
            creator,
            self._screen,
            status_code=422 if errors else 200,
            form=self._form,
            values=self._form.show(data, language_of(request)) | typed,
            errors=errors,
            seen=seen or self._form.fingerprint(data),
            saved_secrets=set(secrets_of(creator.document)),
            change=await last_change(runtime, creator.id, *self._screen.sections),
            public_url=runtime.settings.public_url,
        )


for _screen in SCREENS:
    _FormRoutes(_screen).add_to(router)
