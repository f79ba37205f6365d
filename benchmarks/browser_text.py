"""How often the words of a cell are those that Chromium shows, over the kept tables of the corpus's train split.

python benchmarks/browser_text.py [--every N] [--list] [CORPUS]

Scripts are off and nothing is fetched. What the rules leave out or add on purpose, such as reference marks and the
names of pictures, is switched off. Cells that are not drawn at all, as in a closed tab, are only counted.
"""

import argparse
import gzip
import json
import re
import shutil
from collections import Counter
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

import wrapper
from wrapper.model.cell import STAND_IN
from wrapper.pipeline import Pipeline
from wrapper.settings import NEVER
from wrapper.sources.source import Markup

AS_DRAWN = {"assumed_css": "", "hide": "", "icons": (), "reference_marks": NEVER, "linked_references": False}
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking", "--dns-prefetch-disable"]

# `innerText` knows nothing of clipping, generated text or gaps, so the boxes of the texts are measured.
SHOWN = r"""() => [...document.querySelectorAll("[data-compared]")].map(cell => {
    if (!cell.checkVisibility({visibilityProperty: true})) return [cell.dataset.compared, null];
    let text = "", last = null;
    const range = document.createRange();
    const generated = (element, side) => {
        const style = getComputedStyle(element, side);
        if (style.display == "none" || style.visibility != "visible" || style.opacity == "0") return;
        const strings = style.content.replace(/url\(".*?"\)| \/ .*/g, "").match(/"(\\.|[^"\\])*"/g) ?? [];
        const said = strings.map(one => one.slice(1, -1).replace(/\\[0-9a-f]+ ?/g, " ")).join("");
        if (said) [text, last] = [text + (style.display == "inline" ? said : ` ${said} `), null];
    };
    const readText = (node, clip) => {
        range.selectNodeContents(node);
        const boxes = [...range.getClientRects()].filter(box => box.right + scrollX > 0 && box.bottom + scrollY > 0
            && Math.min(box.right, clip.right) - Math.max(box.left, clip.left) > 1
            && Math.min(box.bottom, clip.bottom) - Math.max(box.top, clip.top) > 1);
        if (!boxes.length) return;
        const box = boxes[0];
        const isApart = last && (box.top >= last.bottom - 2 || box.bottom <= last.top + 2
            || Math.max(box.left - last.right, last.left - box.right) >= 3);
        text += (isApart ? " " : "") + node.data;
        last = boxes.at(-1);
    };
    const read = (element, clip) => {
        const style = getComputedStyle(element), isVisible = style.visibility == "visible";
        if (style.display != "contents" && !element.checkVisibility()) return;
        if (style.position == "absolute" && /rect\([01]px, [01]px/.test(style.clip)) return;
        if (/inset\((50|100)%/.test(style.clipPath) || style.opacity == "0") return;
        if (element.matches("input,select,textarea")) {
            const isMute = /checkbox|radio|image|password/.test(element.type) || !isVisible;
            const options = element.selectedOptions && [...element.selectedOptions].map(one => one.label).join(" ");
            text += isMute ? "" : ` ${options ?? element.value} `;
            return;
        }
        const box = element.getBoundingClientRect();
        if (style.overflow != "visible" && style.display != "inline" && Math.min(box.width, box.height) <= 1) return;
        generated(element, "::before");
        const isClosed = element.matches("details:not([open])");
        for (const node of element.childNodes) {
            if (node.nodeType == Node.ELEMENT_NODE) read(node, clip);
            else if (node.nodeType != Node.TEXT_NODE || !isVisible || isClosed) continue;
            else if (node.data.trim()) readText(node, clip);
            else text += " ";
        }
        generated(element, "::after");
    };
    read(cell, {left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity});
    return [cell.dataset.compared, text];
})"""


def words(text):
    return Counter(re.findall(r"[^\W_]+", re.sub("[\\^\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]", "", text)))


def read_cells(pipeline, content, name):
    """Our text of each cell, and the page with those cells numbered."""
    page = pipeline.read(Markup(content, name))
    texts = {}
    for planned in pipeline.examine(page):
        if planned.plan.kept:
            grid = planned.plan.facts.grid
            for row in grid.rows:
                for cell, element in zip(row.cells, row.cell_origins, strict=True):
                    whole = cell if grid.is_whole else grid.context.read_whole(row, cell)
                    texts[element] = "" if whole.marks & STAND_IN else whole.line
    for number, element in enumerate(texts):
        element.attrs["data-compared"] = str(number)
    for element in page.document.select("meta[http-equiv=refresh i],noscript"):  # a reader has scripts on
        element.extract()
    return list(texts.values()), page.document.serialize()


def compare(tab, name, texts, markup, counts, *, listed):
    tab.set_content(markup, wait_until="domcontentloaded")
    for number, shown in json.loads(tab.evaluate(f"JSON.stringify(({SHOWN})())")):
        if shown is None:
            counts["not drawn"] += 1
            continue
        ours, theirs = words(texts[int(number)]), words(shown)
        lost, extra = theirs - ours, ours - theirs
        is_spacing = ours != theirs and Counter("".join(lost.elements())) == Counter("".join(extra.elements()))
        counts.update(cells=1, agree=ours == theirs, spacing=is_spacing)
        counts.update(lost=bool(lost) and not is_spacing, extra=bool(extra) and not is_spacing)
        if listed and ours != theirs:
            print(f"{name} cell {number}: lost {list(lost)[:8]}, extra {list(extra)[:8]}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="?", type=Path, default=Path(__file__).parents[2] / "shared" / "corpus")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth page")
    parser.add_argument("--list", action="store_true", help="list the cells that disagree")
    options = parser.parse_args()
    sources = map(json.loads, (options.corpus / "sources.jsonl").read_text().splitlines())
    names = [source["page"] for source in sources if source["split"] == "train"][:: options.every]
    rules = wrapper.load_rules("default")
    pipeline = Pipeline(rules, rules.settings.changed(AS_DRAWN), "grid")
    counts = Counter()
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        context = browser.new_context(viewport={"width": 1280, "height": 800}, java_script_enabled=False, offline=True)
        context.route("**/*", lambda route: route.abort())
        tab = context.new_page()
        for name in names:
            content = gzip.decompress((options.corpus / "pages" / f"{name}.html.gz").read_bytes())
            texts, markup = read_cells(pipeline, content, name)
            try:
                if texts:
                    compare(tab, name, texts, markup, counts, listed=options.list)
                    counts["pages"] += 1
            except Error as error:
                print(f"{name}: {error.message.splitlines()[0]}")
                counts["failed"] += 1
        context.unroute_all(behavior="ignoreErrors")
        print(f"Chromium {browser.version}: {counts['cells']} cells on {counts['pages']} pages", end="; ")
    print(f"{counts['not drawn']} more cells are not drawn, and {counts['failed']} pages failed")
    meanings = {"agree": "same words", "spacing": "parted otherwise", "lost": "lost words", "extra": "extra words"}
    for key, meaning in meanings.items():
        print(f"{meaning:18}{counts[key] / max(counts['cells'], 1):9.3%}{counts[key]:9}")


if __name__ == "__main__":
    main()
