"""Pages of a paged table, and what the tests of the browser share."""

import os
import shutil
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from batches import wait_for
from pages import COLUMNS, page, respond, table

IS_CI = bool(os.environ.get("WRAPPER_SKIP_NOTHING"))
needs_browser = pytest.mark.skipif(not shutil.which("chromium") and not IS_CI, reason="Chromium is not installed")


DRAW = """const cells = (row, tag) => `<tr>${row.map((text) => `<${tag}>${text}</${tag}>`).join("")}</tr>`;
const lines = (rows) => rows.map((row) => cells(row, "td")).join("");
const head = `<thead>${cells(["Farm", "Crop", "Tonnes"], "th")}</thead>`;
const drawn = (rows) => `<table>${head}<tbody>${lines(rows)}</tbody></table>`;"""


def script(code):
    return f"<script>{DRAW}\n{code}</script>"


def farms(first, last):
    return [
        [f"Farm {number}", ["Oats", "Rye", "Barley"][number % 3], str(number * 7)] for number in range(first, last + 1)
    ]


def listing(number, total=13, size=4, before="", pager=None):
    """One page of a table, with a counter and a link to the next."""
    first, last = (number - 1) * size + 1, min(total, number * size)
    if pager is None:
        pager = f"<p>Showing {first} to {last} of {total} entries</p>"
        pager += f'<a href="?page={number + 1}">Next</a>' if last < total else ""
    return page(before, "<h2>Harvest</h2>", table(COLUMNS, farms(first, last)), pager)


class Site:
    """Answers with `pages(number)`, or with what `special` has for the path: a function of the request, or a text."""

    def __init__(self, serve, pages=listing, special=None):
        self.requests = []
        self.headers = {}
        self.special = {"/robots.txt": lambda request: respond(request, status=404), **(special or {})}
        self.pages = pages
        self.address = serve(lambda request: self._answer(request))

    def _answer(self, request):
        if request.path != "/favicon.ico":
            self.requests.append(request.path)
            self.headers[request.path] = request.headers
        answer = self.special.get(request.path)
        if callable(answer):
            return answer(request)
        number = int(parse_qs(urlsplit(request.path).query).get("page", [1])[0])
        body = self.pages(number) if answer is None else answer
        return respond(request, body.encode(), headers={"Content-Type": "text/html; charset=utf-8"})


class Browsers:
    """A script to name as the browser, which notes the process group of each that is started."""

    def __init__(self, folder):
        self._log = folder / "browsers.log"
        self.script = folder / "browser"
        self.script.write_text(f'#!/bin/sh\necho $$ >> "{self._log}"\nexec chromium "$@"\n')
        self.script.chmod(0o755)
        self.option = f"--set=browser={self.script}"

    def started(self):
        return self._log.read_text().split() if self._log.exists() else []

    def running(self):
        groups, found = self.started(), []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                state, _, group, *_ = stat.read_text().rpartition(")")[2].split()
            except OSError:
                continue
            found += [stat.parent.name] if group in groups and state != "Z" else []
        return found

    def wait_until_gone(self):
        assert self.started()
        wait_for(lambda: not self.running())
