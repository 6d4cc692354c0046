"""The console's answers: pages, redirects and toasts."""

import json
import re
import secrets
from datetime import UTC, tzinfo
from typing import Any
from urllib.parse import quote, unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from babel import Locale, UnknownLocaleError
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.language.translations import translate
from stagedoor.web.console import cookies
from stagedoor.web.console.session import language_of
from stagedoor.web.console.templating import environment

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def from_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def zone_of(request: Request) -> tzinfo:
    """The browser's time zone, once it has told us."""
    try:
        return ZoneInfo(unquote(request.cookies.get(cookies.ZONE, "")))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        workplace = getattr(request.state, "workplace", None)
        return workplace.creators[0].zone if workplace and workplace.creators else UTC


def locale_of(request: Request) -> Locale:
    """The console's language with the browser's region for it, which decides how dates and hours are written."""
    language = language_of(request)
    regional = re.search(rf"\b{language}-[a-z]{{2}}\b", request.headers.get("accept-language", ""), re.IGNORECASE)
    try:
        return Locale.parse(regional[0] if regional else language, sep="-", resolve_likely_subtags=False)
    except UnknownLocaleError:
        return Locale(language)


def render(request: Request, template: str, /, *, status_code: int = 200, **context: Any) -> HTMLResponse:
    session = cookies.session_of(request) or secrets.token_urlsafe(32)
    workplace = getattr(request.state, "workplace", None)
    waiting_toast = "" if from_htmx(request) else unquote(request.cookies.get(cookies.TOAST, ""))
    shared = {
        "request": request,
        "workplace": workplace,
        "actor": workplace.actor if workplace else None,
        "csrf": cookies.csrf_token(session),
        "now": request.app.state.runtime.clock.now(),
        "zone": zone_of(request),
        "locale": locale_of(request),
        "waiting_toast": waiting_toast,
    }
    page = environment(language_of(request)).get_template(template).render(shared | context)
    response = HTMLResponse(page, status_code, HEADERS)
    if not cookies.session_of(request):
        cookies.set_cookie(request, response, cookies.SESSION, session)
    if waiting_toast:
        cookies.clear_cookie(request, response, cookies.TOAST)
    return response


def redirect(request: Request, url: str, toast: Phrase | None = None) -> Response:
    """Go to another page, after a plain form or an htmx one. `toast` is shown there."""
    if from_htmx(request):
        response = Response(status_code=204, headers=HEADERS | {"HX-Redirect": url})
    else:
        response = RedirectResponse(url, 303, HEADERS)
    if toast:
        cookies.set_cookie(request, response, cookies.TOAST, quote(translate(toast, language_of(request))[:400]), 60)
    return response


def done() -> Response:
    """Answer htmx with nothing: the page shows the result when it reads itself again."""
    return Response(status_code=204, headers=HEADERS)


def with_toast(request: Request, toast: Phrase, response: Response | None = None) -> Response:
    """Answer htmx with a toast, and with nothing to swap unless `response` is given."""
    response = response or done()
    response.headers["HX-Trigger"] = json.dumps({"toast": {"text": translate(toast, language_of(request))}})
    return response


def field_errors(request: Request, error: InvalidInput) -> dict[str, str]:
    return {problem.field: translate(problem.message, language_of(request)) for problem in error.problems}
