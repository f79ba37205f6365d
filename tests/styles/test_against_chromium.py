"""Under random styles, a cell has the texts that Chromium shows, and those that it shows apart are apart.

For a longer search: STYLE_SEEDS=1000:3000 pytest tests/styles/test_against_chromium.py
"""

import os
import re
import shutil
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest
from random_pages import Trial, page_of

import wrapper

SEEDS = range(*map(int, os.environ.get("STYLE_SEEDS", "0:60").split(":")))
TRIALS_ON_A_PAGE = 20
TOKEN = re.compile(r"w\d+x")
CHROMIUM = shutil.which("chromium")
HIT_TEST = Path(__file__).with_name("hit_test.js").read_text(encoding="utf-8")


class Box(NamedTuple):
    token: str
    x: float
    y: float
    width: float
    height: float

    def is_apart_from(self, other):
        is_on_another_line = other.y >= self.y + self.height - 2 or self.y >= other.y + other.height - 2
        return is_on_another_line or other.x - self.x - self.width > 3


@pytest.fixture(scope="module")
def tab():
    if not os.environ.get("WRAPPER_SKIP_NOTHING") and not (CHROMIUM and find_spec("playwright")):
        pytest.skip("Chromium or Playwright is not installed")
    assert CHROMIUM, "Chromium is not on the PATH"
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--host-resolver-rules=MAP * ~NOTFOUND"])
        context = browser.new_context(viewport={"width": 1280, "height": 800}, offline=True)
        context.route("**/*", lambda route: route.abort())
        yield context.new_page()
        browser.close()


def laid_out(tab):
    """The box of each token. Only a snapshot has those of generated text."""
    snapshot = tab.context.new_cdp_session(tab).send("DOMSnapshot.captureSnapshot", {"computedStyles": ["visibility"]})
    strings = snapshot["strings"]
    for document in snapshot["documents"]:
        layout, boxes = document["layout"], document["textBoxes"]
        for at, (x, y, width, height), start, length in zip(
            *[boxes[name] for name in ("layoutIndex", "bounds", "start", "length")], strict=True
        ):
            if strings[layout["styles"][at][0]] == "visible":
                for found in TOKEN.finditer(strings[layout["text"][at]][start : start + length]):
                    yield Box(found[0], x + width * found.start() / length, y, width * len(found[0]) / length, height)


def faults(cell, text, seen, glimpsed, drawn):
    """`seen` has the boxes that show whole, and `glimpsed` the tokens that may show in part."""
    written, read = TOKEN.findall(cell), TOKEN.findall(text)
    yield from (f"{token} is lost" for token in dict.fromkeys(written) if token in seen and token not in read)
    if not seen.keys().isdisjoint(written):  # or else it may give what it says to screen readers
        yield from (
            f"{token} is {'clipped' if token in drawn else 'not drawn'}" for token in read if token not in glimpsed
        )
    for left, right in pairwise(read):
        if left + right in text and left in seen and right in seen and seen[left].is_apart_from(seen[right]):
            yield f"{left} and {right} are apart"


def compare(tab, trials):
    """Each faulty cell, with its trial, our text and the faults."""
    markup = page_of(trials)
    tab.set_content(markup)
    boxes = list(laid_out(tab))
    verdicts = list(zip(boxes, tab.evaluate(HIT_TEST, [list(box) for box in boxes]), strict=True))
    seen = {box.token: box for box, verdict in verdicts if verdict == "seen"}
    glimpsed = {box.token for box, verdict in verdicts if verdict != "clipped"}
    tables = wrapper.extract(html=markup, shape="grid", keep_rejected=True, continued=False)
    texts = {row[0]: " ".join(row[1:]) for table in tables for row in [table.columns, *table.rows]}
    for trial in trials:
        for at, cell in enumerate(trial.cells):
            text = texts.get(f"r{trial.seed}r{at}", "")
            if found := list(faults(cell, text, seen, glimpsed, {box.token for box in boxes})):
                yield trial, cell, text, found


def test_cells_read_as_chromium_shows_them(tab):
    reports = []
    for start in range(0, len(SEEDS), TRIALS_ON_A_PAGE):
        for trial, cell, text, found in compare(tab, list(map(Trial, SEEDS[start : start + TRIALS_ON_A_PAGE]))):
            reports.append("\n".join([f"Seed {trial.seed}: {', '.join(found)} in {text!r}", *trial.sheets, cell]))
    assert not reports, "\n\n".join(reports)
