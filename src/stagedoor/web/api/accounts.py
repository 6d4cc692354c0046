"""Routes about accounts, API keys and the audit log. All are for admins."""

from fastapi import APIRouter
from pydantic import BaseModel

from stagedoor.domain.fields import Identifier, Name
from stagedoor.operations import accounts, audit
from stagedoor.operations.accounts import AccountView, NewAccount, Rights
from stagedoor.web.access import Admin
from stagedoor.web.api.shapes import Items, Limit
from stagedoor.web.context import CurrentRuntime

router = APIRouter(tags=["accounts"])


class Invitation(BaseModel):
    link: str


class NewKey(BaseModel):
    key: str


@router.get("/accounts")
async def list_accounts(runtime: CurrentRuntime, _: Admin) -> Items[AccountView]:
    return Items(items=await accounts.list_accounts(runtime, "person"))


@router.post("/accounts", status_code=201)
async def invite(runtime: CurrentRuntime, actor: Admin, body: NewAccount) -> Invitation:
    """Make a person's account. They choose their password at `link`."""
    return Invitation(link=await accounts.invite(runtime, body, actor.name))


@router.post("/accounts/{name}/invitation", status_code=201)
async def invite_again(runtime: CurrentRuntime, actor: Admin, name: Identifier) -> Invitation:
    """A link at which to choose a new password."""
    return Invitation(link=await accounts.invite_again(runtime, name, actor.name))


@router.put("/accounts/{name}", status_code=204)
async def change_rights(runtime: CurrentRuntime, actor: Admin, name: Identifier, body: Rights) -> None:
    """409 if no admin would be left."""
    await accounts.change_rights(runtime, name, body, actor.name)


@router.delete("/accounts/{name}", status_code=204)
async def remove_account(runtime: CurrentRuntime, actor: Admin, name: Identifier) -> None:
    """409 if no admin would be left."""
    await accounts.remove_account(runtime, "person", name, actor.name)


@router.get("/keys")
async def list_keys(runtime: CurrentRuntime, _: Admin) -> Items[AccountView]:
    return Items(items=await accounts.list_accounts(runtime, "key"))


@router.post("/keys", status_code=201)
async def create_key(runtime: CurrentRuntime, actor: Admin, body: NewAccount) -> NewKey:
    """The key cannot be read again."""
    return NewKey(key=await accounts.create_key(runtime, body, actor.name))


@router.delete("/keys/{name}", status_code=204)
async def revoke_key(runtime: CurrentRuntime, actor: Admin, name: Identifier) -> None:
    await accounts.remove_account(runtime, "key", name, actor.name)


@router.get("/audit")
async def read_audit_log(
    runtime: CurrentRuntime,
    _: Admin,
    limit: Limit = 100,
    before: Identifier | None = None,
    actor: Name | None = None,
    creator: Identifier | None = None,
) -> Items[audit.AuditEntry]:
    return Items(items=await audit.list_audit(runtime, limit, before, actor, creator))
