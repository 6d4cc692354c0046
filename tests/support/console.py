"""Signing in to the console."""

import re
import secrets

from stagedoor.operations import accounts

PASSWORD = "four plain test words"


def csrf_in(page):
    return re.search(r'name="csrf-token" content="(\w+)"', page.text)[1]


async def sign_in(stage, name=None, creators=(), **options):
    """A client with a session and its CSRF token: the first admin's, or that of a new operator called `name`."""
    if name:
        await accounts.invite(stage.runtime, accounts.NewAccount(name=name, creators=list(creators)), "tests")
    client = stage.client(**options)
    await client.get(await accounts.sign_in_link(stage.runtime, name))
    client.headers["X-CSRF-Token"] = csrf_in(await client.get("/console/sign-in"))
    return client


def signed_in_page(browser, server, name=None, creators=None, **options):
    """A Playwright page on a real server, signed in as a new admin, or as a new operator of `creators`."""
    rights = {"role": "admin"} if creators is None else {"creators": list(creators)}
    invitation = server.api("POST", "/accounts", {"name": name or f"Admin {secrets.token_hex(2)}"} | rights)
    page = browser.new_context(base_url=server.url, **options).new_page()
    page.goto(invitation["link"])
    page.fill("[name=password]", PASSWORD)
    page.click("button.primary")
    page.wait_for_url(lambda url: "/invitation/" not in url)
    return page
