"""Filling in the console's forms as a browser would."""

import html
import re
from html.parser import HTMLParser

from stagedoor.operations.creators import get_creator

SETTINGS = "/console/creators/maya/settings"


class Editor(HTMLParser):
    """What a page's main form would send untouched."""

    def __init__(self, page):
        super().__init__()
        self.action, self.fields = None, {}
        self._inside, self._open = False, None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if given.get("id") == "editor":
            self.action, self._inside = given["action"], True
        if not self._inside or "disabled" in given:
            return
        if tag in ("textarea", "select"):
            self._open = (tag, given["name"])
        elif tag == "option" and self._open and ("selected" in given or self._open[1] not in self.fields):
            self.fields[self._open[1]] = [given["value"]]
        elif tag == "input" and ("checked" in given or given.get("type") not in ("checkbox", "radio", "file")):
            self.fields.setdefault(given["name"], []).append(given.get("value", ""))

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self._inside = self._inside and tag != "form"
        self._open = None if tag in ("textarea", "select") else self._open


async def submit(client, page, typed=None, files=None):
    """`page` is an address, or a page opened earlier. None in `typed` turns a switch off."""
    editor = Editor(await client.get(page) if isinstance(page, str) else page)
    fields = {name: value for name, value in (editor.fields | (typed or {})).items() if value is not None}
    return await client.post(editor.action, data=fields, files=files)


def error_beside(page, path):
    found = re.search(rf'id="f-{path.replace(".", "-")}-notes"[^>]*>\s*<span class="error"[^>]*>([^<]*)', page.text)
    return html.unescape(found[1]) if found else None


def entry_links(page):
    return [html.unescape(link) for link in re.findall(r'class="destination" href="([^"]*)"', page.text)]


async def document(stage, creator_id="maya"):
    return (await get_creator(stage.runtime, creator_id)).document
