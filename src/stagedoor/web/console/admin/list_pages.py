"""Lists, searches, adds, edits, moves and deletes the entries of every list in the creator document."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations.creators import update_creator
from stagedoor.operations.editing import last_change, upload_new_file
from stagedoor.operations.files import delete_file, list_files
from stagedoor.store.creators import StoredCreator
from stagedoor.store.media import MAX_UPLOAD_BYTES, media_type
from stagedoor.web.console.admin.forms import Choice, Data, Typed, choices
from stagedoor.web.console.admin.menu import SETTINGS, PathCreator, address, settings_page
from stagedoor.web.console.admin.paging import Page
from stagedoor.web.console.admin.screens import ListScreen, Stale, key_of, position_of
from stagedoor.web.console.admin.sections import behaviour, content
from stagedoor.web.console.admin.uploads import is_file, read_upload
from stagedoor.web.console.pages import redirect
from stagedoor.web.console.session import SignedIn, language_of
from stagedoor.web.context import CurrentRuntime, runtime_of

SCREENS = [behaviour.STRATEGY, content.KNOWLEDGE, content.SAVED_REPLIES, content.CATALOGUE]
NEW = "new"

router = APIRouter()


class _ListRoutes:
    def __init__(self, screen: ListScreen) -> None:
        self._screen, self._form, self._section = screen, screen.form, screen.section
        self._has_files = screen is content.CATALOGUE

    def add_to(self, routes: APIRouter) -> None:
        path = f"{SETTINGS}/{self._screen.slug}"
        routes.get(path)(self.index)
        routes.get(f"{path}/{{entry}}")(self.show)
        routes.post(f"{path}/{{entry}}")(self.save)
        routes.post(f"{path}/{{entry}}/delete")(self.delete)
        if self._screen.ordered:
            routes.post(f"{path}/{{entry}}/move")(self.move)

    async def index(
        self, request: Request, runtime: CurrentRuntime, stored: PathCreator, q: str = "", page: int = 1
    ) -> Response:
        entries = getattr(stored.document, self._section)
        found = await asyncio.to_thread(self._screen.search, entries, q)
        shown = Page.of(found if self._screen.ordered else found[::-1], page)
        return settings_page(
            request,
            "list",
            stored,
            self._screen,
            page=shown,
            rows=[(key_of(n, entries[n].model_dump(mode="json")), n, entries[n]) for n in shown.items],
            size=len(entries),
            q=q,
            back=_query(q=q, page=shown.number),
            files=await self._files(runtime, stored),
            change=await last_change(runtime, stored.id, self._section),
        )

    async def show(self, request: Request, stored: PathCreator, entry: str) -> Response:
        data: Data = {}
        if entry != NEW:
            models = getattr(stored.document, self._section)
            entries = await asyncio.to_thread(lambda: [model.model_dump(mode="json") for model in models])
            try:
                data = entries[await asyncio.to_thread(position_of, entry, entries)]
            except Stale as error:
                return redirect(request, self._list(request, stored), error.message)
        return await self._page(request, stored, entry, self._form.show(data, language_of(request)), {})

    async def save(
        self, request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator, entry: str
    ) -> Response:
        sent = await request.form()
        typed = self._form.read(sent, actor)

        def change(uploaded: Typed, document: Data) -> None:
            entries = document[self._section]
            if entry == NEW:
                entries.append({})
            target = entries[-1 if entry == NEW else position_of(entry, entries)]
            self._form.apply(typed | uploaded, target, language_of(request))

        try:
            async with _uploaded(runtime, stored, sent.get("upload") if self._has_files else None, actor.name) as file:
                await update_creator(runtime, stored.id, lambda document: change(file, document), actor.name)
        except InvalidInput as error:
            return await self._page(request, stored, entry, typed, self._form.place(error.problems, self._section))
        except Stale as error:
            message = Phrase("{reason} Save again to add yours as a new entry.", reason=error.message)
            return await self._page(request, stored, NEW, typed, {"": message})
        back = address(stored.id, self._screen) if entry == NEW else self._list(request, stored)
        return redirect(request, back, Phrase("Saved."))

    async def delete(
        self, request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator, entry: str
    ) -> Response:
        def change(document: Data) -> None:
            del document[self._section][position_of(entry, document[self._section])]

        await update_creator(runtime, stored.id, change, actor.name)
        return redirect(request, self._list(request, stored), Phrase("Deleted."))

    async def move(
        self,
        request: Request,
        runtime: CurrentRuntime,
        actor: SignedIn,
        stored: PathCreator,
        entry: str,
        to: Literal["up", "down"],
        page: int = 1,
    ) -> Response:
        def change(document: Data) -> None:
            entries = document[self._section]
            position = position_of(entry, entries)
            entries.insert(max(position + (-1 if to == "up" else 1), 0), entries.pop(position))

        # The list comes back in place, so that the keyboard stays on the button that was pressed.
        return await self.index(
            request, runtime, await update_creator(runtime, stored.id, change, actor.name), page=page
        )

    def _list(self, request: Request, creator: StoredCreator) -> str:
        """Back to the search and the page that the operator came from."""
        query = request.query_params
        return address(creator.id, self._screen) + _query(q=query.get("q"), page=query.get("page"))

    async def _files(self, runtime: Runtime, creator: StoredCreator) -> dict[str, str]:
        names = await list_files(runtime, creator.id) if self._has_files else []
        return {name: media_type(name) for name in names}

    async def _page(
        self, request: Request, creator: StoredCreator, entry: str, values: Typed, errors: dict[str, Phrase]
    ) -> Response:
        files = await self._files(await runtime_of(request), creator)
        # A file that is named but not uploaded yet stays a choice, or saving would drop it.
        names = sorted({*files, values.get("file", "")} - {""})
        return settings_page(
            request,
            "entry",
            creator,
            self._screen,
            status_code=422 if errors else 200,
            form=self._form,
            entry=entry,
            values=values,
            errors=errors,
            options={"file": [Choice("", Phrase("No file")), *choices(names)]},
            files=files,
            back=_query(q=request.query_params.get("q"), page=request.query_params.get("page")),
        )


def _query(**values: Any) -> str:
    kept = {name: value for name, value in values.items() if value and (name, str(value)) != ("page", "1")}
    return f"?{urlencode(kept)}" if kept else ""


@asynccontextmanager
async def _uploaded(runtime: Runtime, creator: StoredCreator, sent: object, by: str) -> AsyncIterator[Typed]:
    """The `file` field for an upload, if there is one. The file stays only if its entry is saved."""
    if not is_file(sent):
        yield {}
        return
    file, filename = await read_upload(sent, MAX_UPLOAD_BYTES)
    try:
        name = await upload_new_file(runtime, creator.id, filename, file, by)
    except InvalidInput as error:
        raise InvalidInput.at("upload", error.problems[0].message) from None
    try:
        yield {"file": name}
    except (InvalidInput, Stale):
        await delete_file(runtime, creator.id, name, by)
        raise


for _screen in SCREENS:
    _ListRoutes(_screen).add_to(router)
