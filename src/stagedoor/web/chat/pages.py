"""Renders the public pages, under a content policy that runs nothing but our own files."""

import re
from collections.abc import Iterable
from functools import partial
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.language.translations import translate
from stagedoor.safety.notices import notice
from stagedoor.store.creators import StoredCreator

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; media-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; img-src 'self'"
)
_ORIGIN = re.compile(r"https?://[A-Za-z0-9.-]+(?::\d+)?(?=[/?#]|$)")

_templates = Environment(
    loader=ChoiceLoader([PackageLoader("stagedoor.web.chat"), PackageLoader("stagedoor.web.demo")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals["version"] = version("stagedoor")


def chat_path(creator_id: str) -> str:
    return f"/chat/{quote(creator_id, safe='')}"


def render(template: str, language: Language, creator: StoredCreator | None, **values: Any) -> str:
    def _(text: str, **fields: str | int) -> str:
        return translate(Phrase(text, **fields), language)

    if creator:
        values |= {
            "name": creator.document.name,
            "notice": partial(notice, creator=creator.document, language=language),
            "chat_path": chat_path(creator.id),
            "privacy_path": f"/privacy/{quote(creator.id, safe='')}",
        }
    return _templates.get_template(template).render(values, _=_, language=language)


def page(html: str, status: int = 200, image_urls: Iterable[str] = ()) -> HTMLResponse:
    """`image_urls` are photos that are kept on other sites."""
    origins = sorted({found[0] for url in image_urls if (found := _ORIGIN.match(url))})
    headers = {
        "Content-Security-Policy": " ".join([_POLICY, *origins]),
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return HTMLResponse(html, status, headers)


def missing_page(language: Language) -> HTMLResponse:
    return page(render("missing.html", language, None), 404)
