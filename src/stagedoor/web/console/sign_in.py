"""The console's only public pages: signing in by password, link or invitation."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from stagedoor.domain.errors import InvalidInput, NotFound, TooFast
from stagedoor.domain.phrase import Phrase
from stagedoor.operations import sign_in
from stagedoor.operations.tokens import LIFETIMES
from stagedoor.operations.workplace import workplace_of
from stagedoor.web.console import cookies
from stagedoor.web.console.pages import redirect, render
from stagedoor.web.console.session import check_csrf
from stagedoor.web.context import CurrentRuntime

router = APIRouter(dependencies=[Depends(check_csrf)])

Typed = Annotated[str, Form(max_length=2_000)]


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def enter(request: Request, session: str, url: str = "/console", toast: Phrase | None = None) -> Response:
    response = redirect(request, url, toast)
    cookies.set_cookie(request, response, cookies.SESSION, session, int(LIFETIMES["session"].total_seconds()))
    return response


@router.get("/sign-in")
async def sign_in_page(request: Request) -> Response:
    return render(request, "sign_in.html", name="", problem=None)


@router.post("/sign-in")
async def with_password(request: Request, runtime: CurrentRuntime, name: Typed = "", password: Typed = "") -> Response:
    try:
        session = await sign_in.with_password(runtime, name, password, address_of(request))
    except InvalidInput as error:
        return render(request, "sign_in.html", status_code=401, name=name, problem=error.problems[0].message)
    except TooFast as error:
        response = render(request, "sign_in.html", status_code=429, name=name, problem=error.message)
        response.headers["Retry-After"] = str(error.retry_after)
        return response
    wanted = request.query_params.get("next", "")
    return enter(request, session, wanted if wanted.startswith(("/console/", "/console?")) else "/console")


@router.get("/link/{token}")
async def with_link(request: Request, runtime: CurrentRuntime, token: str) -> Response:
    try:
        return enter(request, await sign_in.with_link(runtime, token))
    except NotFound:
        if await workplace_of(runtime, cookies.session_of(request)):
            return redirect(request, "/console")
        raise


@router.get("/invitation/{token}")
async def invitation_page(request: Request, runtime: CurrentRuntime, token: str) -> Response:
    return render(request, "invitation.html", name=await sign_in.invited_name(runtime, token), problem=None)


@router.post("/invitation/{token}")
async def with_invitation(request: Request, runtime: CurrentRuntime, token: str, password: Typed = "") -> Response:
    try:
        return enter(request, await sign_in.with_invitation(runtime, token, password))
    except InvalidInput as error:
        name = await sign_in.invited_name(runtime, token)
        return render(request, "invitation.html", status_code=422, name=name, problem=error.problems[0].message)
