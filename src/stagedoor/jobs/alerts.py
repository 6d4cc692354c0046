"""Takes alerts to people who are away from the screen."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from urllib.parse import quote
from weakref import WeakKeyDictionary

from sqlalchemy import select, update

from stagedoor.domain.creator import Creator
from stagedoor.domain.errors import Problem
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.translations import translate
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import AlertRow, FanRow

_REPEAT_AFTER = {"crisis": timedelta(minutes=15), "minor": timedelta(hours=1), "handover": timedelta(hours=12)}
"""Until someone has seen the conversation. Other alerts are sent once."""
_RETRY_AFTER = timedelta(minutes=1)
_RETRY_FOR = timedelta(days=1)
_BATCH = 20
_senders = ThreadPoolExecutor(4, "alerts")
_reached: WeakKeyDictionary[Runtime, dict[int, set[int]]] = WeakKeyDictionary()
"""For each alert that is being retried, the routes that have had it. Another process would only repeat it once."""


def check_alert_urls(creator: Creator) -> list[Problem]:
    if not creator.alerts.urls:
        return []
    from apprise import Apprise

    remedy = Phrase("This is not an Apprise URL. Use one such as ntfys://TOPIC or mailtos://USER:PASSWORD@HOST.")
    unusable = (n for n, url in enumerate(creator.alerts.urls) if not Apprise.instantiate(url.get_secret_value()))
    return [Problem(f"alerts.urls[{number}]", remedy) for number in unusable]


async def send_due_alerts(runtime: Runtime) -> None:
    due = select(AlertRow.pk).where(AlertRow.send_at <= runtime.clock.now()).order_by(AlertRow.send_at).limit(_BATCH)
    await asyncio.gather(*(_send(runtime, pk) for pk in await runtime.read(lambda tx: tx.session.scalars(due).all())))


async def notify(creator: StoredCreator, text: str) -> bool:
    """Send `text` to the creator's Apprise URLs. True if it reached one, or there is none."""
    urls = [url.get_secret_value() for url in creator.document.alerts.urls or ()]
    title = f"Stagedoor: {creator.document.name}"
    return not urls or await asyncio.get_running_loop().run_in_executor(_senders, _apprise, urls, title, text)


def _apprise(urls: list[str], title: str, text: str) -> bool:
    from apprise import Apprise, NotifyFormat

    results = [Apprise(url).notify(text, title, body_format=NotifyFormat.TEXT) for url in urls]
    return any(results)


async def _send(runtime: Runtime, pk: int) -> None:
    claimed = await runtime.write(partial(_claim, pk))
    if claimed is None:
        return
    creator, alert, text = claimed
    routes: list[Callable[[], Awaitable[bool]]] = [
        partial(notify, creator, text),
        *(partial(sink, creator, alert, text) for sink in runtime.alert_sinks),
    ]
    retried = _reached.setdefault(runtime, {})
    reached = retried.pop(pk, set())
    left = [number for number in range(len(routes)) if number not in reached]
    results = await asyncio.gather(*(routes[number]() for number in left))
    now, repeat = runtime.clock.now(), _REPEAT_AFTER.get(alert.cause) if alert.fan_pk else None
    if all(results) or now - alert.raised_at > _RETRY_FOR:
        again = now + repeat if repeat else None
    else:
        again = now + min(max(_RETRY_AFTER, now - alert.raised_at), repeat or _RETRY_FOR)
        # Once the retries are as far apart as the repeats, each is a repeat, and goes everywhere.
        if repeat is None or again - now < repeat:
            retried[pk] = reached | {number for number, result in zip(left, results, strict=True) if result}
    unseen = update(AlertRow).where(AlertRow.pk == pk, AlertRow.seen_at.is_(None))
    await runtime.write(lambda tx: tx.session.execute(unseen.values(send_at=again)))


def _claim(pk: int, tx: Transaction) -> tuple[StoredCreator, AlertRow, str] | None:
    alert = tx.session.get(AlertRow, pk, with_for_update=True)
    if alert is None or alert.send_at is None or alert.send_at > tx.now:
        return None
    # Should this process die while sending, the alert comes round again.
    alert.send_at = tx.now + _RETRY_AFTER
    creator = tx.runtime.creators.by_pk(tx.session, alert.creator_pk)
    link = f"{tx.runtime.settings.public_url}/console"
    if alert.fan_pk is not None:
        fan = tx.session.get_one(FanRow, alert.fan_pk)
        link += f"/creators/{quote(creator.id, safe='')}/fans/{quote(fan.id, safe='')}"
    return creator, alert, f"{translate(alert.message, creator.document.language)}\n{link}"
