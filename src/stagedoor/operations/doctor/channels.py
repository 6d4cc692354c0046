"""A creator's ways to fans and to the team. No check here sends a message."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from urllib.parse import urlsplit

import httpx2

from stagedoor.channels.webchat.channel import WebchatChannel
from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.alerts import check_alert_urls
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.settings import Settings
from stagedoor.operations import telegram
from stagedoor.operations.doctor.findings import Finding, failure, fine, warning
from stagedoor.store.creators import StoredCreator

_TIMEOUT_SECONDS = 10
_NAMED_AT_MOST = 10


async def check_channels(runtime: Runtime, creator: StoredCreator, language: Language) -> AsyncIterator[Finding]:
    channels, owner_linked = creator.document.channels, False
    has_webchat = bool(channels.webchat and channels.webchat.enabled)
    if channels.webhook:
        yield await _check_webhook(channels.webhook.url)
    if has_webchat:
        yield await _check_public_url(Phrase("Web chat"), runtime.settings.public_url)
    if channels.telegram:
        status = await telegram.status(runtime, creator.id, language)
        owner_linked = status.owner_linked
        yield _check_telegram(status, await telegram.check_bot(runtime, creator.id))
        if channels.telegram.updates == "webhook":
            yield await _check_public_url(Phrase("Telegram's webhook"), runtime.settings.public_url)
    if not (channels.webhook or has_webchat or channels.telegram):
        yield warning(Phrase("Channels"), Phrase("There is none, so only the API gives replies. Connect a channel."))
    for finding in _check_catalogue(runtime, creator):
        yield finding
    yield _check_alerts(creator, owner_linked=owner_linked)


async def _check_webhook(url: str) -> Finding:
    """A HEAD has no body, so a receiver has nothing to pass on. Most refuse it, which shows that they are there."""
    subject, host = Phrase("Webhook"), urlsplit(url).netloc
    status = await _status_of("HEAD", url)
    if isinstance(status, str) or (status >= 500 and status != 501):
        remedy = Phrase(
            "{host} does not answer ({cause}). Start the receiver, or correct its url.", host=host, cause=status
        )
        return failure(subject, remedy)
    if status in (404, 410) or 300 <= status < 400:
        remedy = Phrase(
            "{host} answers {status} to a HEAD request. Check the url's path; redirects are not followed.",
            host=host,
            status=status,
        )
        return warning(subject, remedy)
    return fine(subject, Phrase("{host} answers. Nothing was delivered, so the secret is not tested.", host=host))


async def _check_public_url(subject: Phrase, url: str) -> Finding:
    private = Phrase("{url} is not a public HTTPS address. Set STAGEDOOR_PUBLIC_URL to one.", url=url)
    if url == Settings.public_url:
        return warning(subject, private)
    if (status := await _status_of("GET", f"{url}/healthz")) != 200:
        remedy = Phrase(
            "{url} does not lead to Stagedoor ({cause}). Check the server, its proxy and STAGEDOOR_PUBLIC_URL.",
            url=url,
            cause=status,
        )
        return failure(subject, remedy)
    return fine(subject, Phrase("{url} answers.", url=url)) if url.startswith("https://") else warning(subject, private)


async def _status_of(method: str, url: str) -> int | str:
    """The status, or the kind of error. Its text could hold a secret part of the address."""
    try:
        async with (
            asyncio.timeout(_TIMEOUT_SECONDS),
            httpx2.AsyncClient(timeout=None) as client,
            client.stream(method, url) as response,
        ):
            return response.status_code
    except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError) as error:
        return type(error).__name__


def _check_telegram(status: telegram.TelegramStatus, refusal: Phrase | None) -> Finding:
    subject = Phrase.verbatim("Telegram")
    if refusal:
        return failure(subject, refusal)
    if status.state == "failing":
        return failure(subject, Phrase.verbatim(status.problem or ""))
    if status.state != "running":
        return warning(subject, Phrase("The token is good, but the bot is not running. Run stagedoor serve."))
    if not status.owner_linked:
        return warning(subject, Phrase("The bot runs, but no account is linked to it. Link one in the console."))
    return fine(subject, Phrase("@{name} is running.", name=status.bot_username or ""))


def _check_catalogue(runtime: Runtime, creator: StoredCreator) -> Iterator[Finding]:
    subject, document = Phrase("Catalogue"), creator.document
    missing = [i.file for i in document.catalogue if i.file and not runtime.media.upload_path(creator.pk, i.file)]
    if missing:
        yield failure(subject, Phrase("These files are missing: {names}. Upload them.", names=_some(missing)))
    elif document.catalogue:
        yield fine(subject, Phrase("No file is missing."))
    paid, webchat = [item for item in document.catalogue if item.kind == "paid"], document.channels.webchat
    if ids := [item.id for item in paid if not (item.file or item.url)]:
        yield warning(subject, Phrase("A buyer of {names} gets nothing. Give each a file or a url.", names=_some(ids)))
    if webchat and webchat.enabled and (ids := [i.id for i in paid if not WebchatChannel().carries(i, document)]):
        yield warning(subject, Phrase("The web chat cannot sell {names}. Set sales.checkout_url.", names=_some(ids)))
    if document.channels.telegram and (ids := [item.id for item in paid if not item.stars]):
        yield warning(subject, Phrase("Telegram cannot sell {names}. Give each a price in stars.", names=_some(ids)))


def _some(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:_NAMED_AT_MOST]) + ("…" if len(distinct) > _NAMED_AT_MOST else "")


def _check_alerts(creator: StoredCreator, *, owner_linked: bool) -> Finding:
    subject = Phrase("Alerts")
    if problems := check_alert_urls(creator.document):
        return failure(subject, Phrase("{field}: {message}", field=problems[0].field, message=problems[0].message))
    if routes := ["Apprise"] * bool(creator.document.alerts.urls) + ["Telegram"] * owner_linked:
        return fine(subject, Phrase("They go by {routes}. None was sent.", routes=", ".join(routes)))
    return warning(subject, Phrase("A fan in crisis shows only in the console. Set alerts.urls, or link Telegram."))
