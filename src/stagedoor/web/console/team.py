"""The admins' pages about people, API keys and the audit log."""

from typing import Any

from fastapi import APIRouter, Request, Response

from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.fields import Identifier, Text
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations import accounts, audit
from stagedoor.store.tables.accounts import AccountKind
from stagedoor.web.console.pages import field_errors, redirect, render
from stagedoor.web.console.session import SignedInAdmin
from stagedoor.web.context import CurrentRuntime

router = APIRouter()

_AUDIT_PAGE_SIZE = 100


@router.get("/team")
async def team_page(request: Request, runtime: CurrentRuntime, _: SignedInAdmin) -> Response:
    return await _page(request, runtime, "person")


@router.post("/team")
async def invite(request: Request, runtime: CurrentRuntime, actor: SignedInAdmin) -> Response:
    return await _add(request, runtime, "person", actor.name)


@router.post("/team/{name}/invitation")
async def invite_again(request: Request, runtime: CurrentRuntime, actor: SignedInAdmin, name: Identifier) -> Response:
    link = await accounts.invite_again(runtime, name, actor.name)
    return await _page(request, runtime, "person", secret=link, secret_of=name)


@router.put("/team/{name}")
async def change_rights(request: Request, runtime: CurrentRuntime, actor: SignedInAdmin, name: Identifier) -> Response:
    await accounts.change_rights(runtime, name, parse(accounts.Rights, await _rights(request)), actor.name)
    return redirect(request, "/console" if name == actor.name else "/console/team", Phrase("Saved."))


@router.delete("/team/{name}")
async def remove_person(request: Request, runtime: CurrentRuntime, actor: SignedInAdmin, name: Identifier) -> Response:
    await accounts.remove_account(runtime, "person", name, actor.name)
    return redirect(request, "/console/team", Phrase("{name} can no longer sign in.", name=name))


@router.get("/keys")
async def keys_page(request: Request, runtime: CurrentRuntime, _: SignedInAdmin) -> Response:
    return await _page(request, runtime, "key")


@router.post("/keys")
async def create_key(request: Request, runtime: CurrentRuntime, actor: SignedInAdmin) -> Response:
    return await _add(request, runtime, "key", actor.name)


@router.delete("/keys/{name}")
async def revoke_key(request: Request, runtime: CurrentRuntime, actor: SignedInAdmin, name: Identifier) -> Response:
    await accounts.remove_account(runtime, "key", name, actor.name)
    return redirect(request, "/console/keys", Phrase("The key “{name}” no longer works.", name=name))


@router.get("/audit")
async def audit_page(
    request: Request,
    runtime: CurrentRuntime,
    _: SignedInAdmin,
    who: Text = "",
    creator: Text = "",
    before: str | None = None,
) -> Response:
    entries = (await audit.list_audit(runtime, _AUDIT_PAGE_SIZE + 1, before, who, creator))[::-1]
    shown = {"entries": entries[:_AUDIT_PAGE_SIZE], "has_more": len(entries) > _AUDIT_PAGE_SIZE}
    actors = await audit.list_actors(runtime)
    return render(request, "team/audit.html", status_code=200, who=who, creator=creator, actors=actors, **shown)


async def _rights(request: Request) -> dict[str, Any]:
    form = await request.form()
    return {"role": form.get("role"), "creators": form.getlist("creators")}


async def _add(request: Request, runtime: Runtime, kind: AccountKind, by: str) -> Response:
    typed = await _rights(request) | {"name": (await request.form()).get("name", "")}
    try:
        new = parse(accounts.NewAccount, typed)
        secret = await (accounts.invite if kind == "person" else accounts.create_key)(runtime, new, by)
    except InvalidInput as error:
        return await _page(request, runtime, kind, status_code=422, typed=typed, errors=field_errors(request, error))
    return await _page(request, runtime, kind, secret=secret, secret_of=new.name)


async def _page(request: Request, runtime: Runtime, kind: AccountKind, **context: Any) -> Response:
    """A `secret` is shown in this one answer, and is never put in an address or a cookie."""
    blank: dict[str, Any] = {"secret": None, "errors": {}, "typed": {"name": "", "role": "operator", "creators": []}}
    template = "team/people.html" if kind == "person" else "team/keys.html"
    return render(request, template, accounts=await accounts.list_accounts(runtime, kind), **blank | context)
