"""Shows errors under /console as a page, or as a toast where htmx asked."""

from typing import Any
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from stagedoor.domain.errors import InvalidInput, NotFound, SetupError, StagedoorError, TooFast
from stagedoor.domain.phrase import Phrase
from stagedoor.language.translations import translate
from stagedoor.web.access import NotSignedIn
from stagedoor.web.console.pages import HEADERS, from_htmx, redirect, render
from stagedoor.web.console.session import language_of
from stagedoor.web.errors import invalid_request, status_of


def install_error_pages(app: FastAPI) -> None:
    for kind in (StagedoorError, RequestValidationError, HTTPException, OperationalError):

        async def handle(request: Request, error: Exception, elsewhere: Any = app.exception_handlers[kind]) -> Any:
            if request.url.path.split("/")[1] != "console":
                return await elsewhere(request, error)
            return _show(request, _as_ours(request, error))

        app.add_exception_handler(kind, handle)


def _as_ours(request: Request, error: Exception) -> StagedoorError:
    if isinstance(error, StagedoorError):
        return error
    if isinstance(error, RequestValidationError):
        return invalid_request(request, error)
    if not isinstance(error, HTTPException):
        return SetupError(Phrase("The database is out of reach. Try again in a moment."))
    if error.status_code in (404, 405):
        return NotFound(Phrase("There is no page at this address."))
    return StagedoorError(Phrase.verbatim(error.detail))


def _show(request: Request, error: StagedoorError) -> Response:
    # Not for htmx: leaving the page would lose what the operator has typed.
    if isinstance(error, NotSignedIn) and not from_htmx(request):
        back = request.url.path + (f"?{request.url.query}" if request.url.query else "")
        query = f"?{urlencode({'next': back})}" if request.method == "GET" and back != "/console" else ""
        return redirect(request, f"/console/sign-in{query}")
    phrase = error.message
    if isinstance(error, InvalidInput) and len(error.problems) == 1 and from_htmx(request):
        phrase = error.problems[0].message
    message, status = translate(phrase, language_of(request)), status_of(error)
    if from_htmx(request):
        response: Response = PlainTextResponse(message, status, HEADERS)
    else:
        response = render(request, "error.html", status_code=status, message=message, status=status)
    if isinstance(error, TooFast):
        response.headers["Retry-After"] = str(error.retry_after)
    return response
