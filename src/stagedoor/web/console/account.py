"""A person's own account: language, password, signing out."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.operations import accounts, sign_in
from stagedoor.web.console import cookies
from stagedoor.web.console.pages import field_errors, redirect, render
from stagedoor.web.console.session import SignedIn
from stagedoor.web.console.sign_in import Typed, address_of, enter
from stagedoor.web.context import CurrentRuntime

router = APIRouter()


@router.get("/account")
async def account_page(request: Request) -> Response:
    return render(request, "account.html", errors={})


@router.post("/account/language")
async def choose_language(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, language: Annotated[Language | None, Form()] = None
) -> Response:
    await accounts.choose_language(runtime, actor.name, language)
    return redirect(request, "/console/account")


@router.post("/account/password")
async def change_password(
    request: Request, runtime: CurrentRuntime, current: Typed = "", password: Typed = ""
) -> Response:
    try:
        session = cookies.session_of(request)
        session = await sign_in.change_password(runtime, session, current, password, address_of(request))
    except InvalidInput as error:
        return render(request, "account.html", status_code=422, errors=field_errors(request, error))
    return enter(request, session, "/console/account", Phrase("Password saved. Your other devices are signed out."))


@router.post("/sign-out")
async def sign_out(request: Request, runtime: CurrentRuntime) -> Response:
    await sign_in.sign_out(runtime, cookies.session_of(request))
    response = redirect(request, "/console/sign-in")
    cookies.clear_cookie(request, response, cookies.SESSION)
    return response
