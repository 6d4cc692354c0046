"""The console's cookies, and the token that proves a form is ours."""

import hmac

from fastapi import Request, Response

SESSION = "stagedoor_session"
TOAST = "stagedoor_toast"
ZONE = "stagedoor_zone"
"""Set by the browser, which alone knows its time zone."""


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int | None = None) -> None:
    secure = request.url.scheme == "https" or request.app.state.runtime.settings.public_url.startswith("https://")
    response.set_cookie(name, value, max_age=seconds, path="/console", secure=secure, httponly=True, samesite="lax")


def clear_cookie(request: Request, response: Response, name: str) -> None:
    set_cookie(request, response, name, "", seconds=0)


def session_of(request: Request) -> str:
    """Before sign-in this is a random value that stands for nobody, and serves the sign-in form's token."""
    return request.cookies.get(SESSION, "")


def csrf_token(session: str) -> str:
    return hmac.new(session.encode(), b"csrf", "sha256").hexdigest()
