"""Frames, shadow trees and style sheets that were saved with a page."""

import io
import os
from email.message import EmailMessage
from html import escape
from urllib.parse import quote

import pytest
from pages import ROWS, page, respond, table

import wrapper

pytestmark = pytest.mark.filterwarnings("error::wrapper.WrapperWarning")

MARKED = table().replace("Alby", '<i class="x">X</i>Alby')
LINKED = table().replace("Alby", '<a href="alby">Alby</a>')
HIDE = ".x { display: none }"
SITE = "http://farms.example/2031/"


def named(name, attributes=""):
    return table(caption=name, attributes=attributes)


def grid(name):
    rows = (f'<div role="row">{"".join(f"<div role=cell>{text}</div>" for text in row)}</div>' for row in ROWS)
    return f'<div role="table" aria-label="{name}">{"".join(rows)}</div>'


def link(address, attributes=""):
    return f'<link rel="stylesheet" href="{address}" {attributes}>'


def frame(address):
    return f'<iframe src="{address}"></iframe>'


def inline(markup):
    return f'<iframe srcdoc="{escape(markup)}"></iframe>'


def shadow(inside, light="", mode='shadowrootmode="open"', attributes=""):
    return f"<x-a {attributes}><template {mode}>{inside}</template>{light}</x-a>"


def mhtml(markup, parts):
    """`parts` are by address. As in Chromium's files, a frame's `cid:` is its Content-ID."""
    message = EmailMessage()
    for address, content in {SITE: markup, **parts}.items():
        subtype = "css" if "css" in address else "html"
        is_id = address.startswith("cid:") and subtype == "html"
        header = f"Content-ID: <{address[4:]}>" if is_id else f"Content-Location: {address}"
        content = content if isinstance(content, bytes) else content.encode()
        message.add_related(content, "text", subtype, headers=[header], disposition="inline")
    return message.as_bytes()


def titles(source, **options):
    return {found.index: found.title for found in wrapper.extract(source, **options)}


def first_value(source, **options):
    return wrapper.extract(source, **options)[0].rows[0][0]


def test_the_tables_of_frames_and_shadow_trees_are_numbered_last():
    added = inline(grid("G") + named("E") + f"<!--{named('H')}-->") + shadow(named("F"))
    markup = page(added, f"<!--{named('D')}-->", grid("C"), named("A"), shadow(named("B"), mode='shadowmode="open"'))
    assert titles(None, html=markup, comments=True, keep_rejected=True) == dict(enumerate("ABCDEFGH", 1))


def test_slots_do_not_change_the_numbers_of_the_tables_in_them():
    light = named("A", 'slot="a"') + named("B", 'slot="b"') + named("No slot")
    markup = shadow(f'<slot name="b">{named("Fallback")}</slot><slot name="a"></slot>', light)
    assert list(titles(markup.encode()).items())[:3] == [(1, "A"), (2, "B"), (3, "No slot")]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (shadow("a <slot></slot> c", "b"), "a b c"),
        (shadow("a <slot></slot>", "b", 'shadowrootmode="closed"'), "a b"),
        (shadow("a <slot></slot>", "b", 'shadowmode="closed"'), "a b"),
        (shadow('<slot name="n"></slot> <slot></slot>', 'b<i slot="n">a</i>'), "a b"),
        (shadow("<slot>a</slot>"), "a"),
        (shadow("<slot>no</slot>", "a"), "a"),
        (shadow('<slot><slot name="n">no</slot></slot>', "a"), "a"),
        (shadow("<template><slot></slot></template><slot></slot>", "a"), "a"),
        (shadow("<slot></slot> <slot>b</slot>", "a"), "a b"),
        (shadow("a", 'no<i slot="n">no</i>'), "a"),
        (shadow("a<slot hidden></slot>", "no"), "a"),
        (shadow(shadow('a <slot name="in"></slot> c', '<slot slot="in"></slot>'), "b"), "a b c"),
        (shadow("a <slot></slot>", shadow("b <slot></slot>", "c")), "a b c"),
        (shadow("a<slot></slot>", '<template shadowrootmode="open">no</template>'), "a"),
        (shadow("no", "a", 'shadowrootmode="ajar"'), "a"),
        ('<b><template shadowrootmode="open">no</template>a</b>', "a"),
    ],
)
def test_a_shadow_tree_is_read_as_it_is_shown(cell, text):
    assert first_value(table().replace("Alby", cell).encode(), table=1) == text


def test_a_table_in_an_inert_template_keeps_its_number_and_a_rule_can_tell_it(write):
    rules = write("my.rules", 'validity inert:\n    when inside("template")\n    reject "a template"\n')
    markup = page(f"<template>{named('Inert')}{inline(named('Inert'))}</template>", named("A"), shadow(named("B")))
    assert titles(markup.encode(), rules=rules) == {2: "A", 3: "B"}


def test_a_heading_in_a_frame_or_a_template_is_none_of_the_page():
    markup = page("<h1>Crops</h1>", inline(f"<h2>Offer</h2>{table()}"), "<template><h2>X</h2></template>", table())
    assert [found.headings for found in wrapper.extract(html=markup)] == [["Crops"], ["Crops", "Offer"]]


def test_lines_in_srcdoc_are_those_of_the_page():
    assert wrapper.extract(html=page("", "", inline(f"\n{table()}")))[0].line == 5


def test_srcdoc_wins_over_src(write):
    write("other.html", named("Other"))
    markup = inline(named("Inline")).replace("<iframe", '<iframe src="other.html"')
    assert titles(write("page.html", markup)) == {1: "Inline"}


def test_the_frames_of_mhtml_stand_in_their_places():
    parts = {
        f"{SITE}sub/deep": named("Deep"),
        "cid:second@blink": named("Second"),
        f"{SITE}sub/first": named("First") + frame("deep#top"),
    }
    saved = mhtml(frame("sub/first") + '<object data="cid:second@blink"></object>' + named("Own"), parts)
    assert titles(saved) == {1: "Own", 2: "First", 3: "Deep", 4: "Second"}


def test_every_sheet_of_a_workbook_is_read():
    sheets = {f"{SITE}{number}.htm": named(f"Sheet {number}") for number in (1, 2)}
    assert titles(mhtml('<frameset><frame src="1.htm"></frameset>', sheets)) == {1: "Sheet 1", 2: "Sheet 2"}


@pytest.mark.parametrize(
    ("markup", "parts", "address"),
    [
        (frame("/a/b"), {"http://farms.example/a/b": LINKED}, "http://farms.example/a/alby"),
        (frame("/a/b"), {"http://farms.example/a/b": f'<base href="c/">{LINKED}'}, "http://farms.example/a/c/alby"),
        (frame("cid:a"), {"cid:a": LINKED}, f"{SITE}alby"),
        (inline(LINKED), {}, f"{SITE}alby"),
        (inline('<base href="http://other.example/">') + LINKED, {}, f"{SITE}alby"),
    ],
)
def test_links_start_from_their_own_document(markup, parts, address):
    assert address in wrapper.extract(mhtml(markup, parts), links=True)[0].rows[0]


def test_frames_beside_a_file(write):
    write("My page_files/top.html", b"<meta charset=koi8-r>" + named("Урожай").encode("koi8-r"))
    write("My page_files/main.html", frame("inner.htm") + frame("../My page.html"))
    write("My page_files/inner.htm", link("a.css") + LINKED.replace("Alby", '<i class="x">X</i>Alby'))
    write("My page_files/a.css", HIDE)
    markup = '<frameset><frame src="./My%20page_files/top.html"><frame src="My page_files/main.html"></frameset>'
    top, inner = wrapper.extract(write("My page.html", markup), links=True)
    assert (top.title, inner.rows[0][0]) == ("Урожай", "Alby")
    assert "My page_files/alby" in inner.rows[0]


def test_a_frame_and_a_sheet_in_data_addresses():
    markup = link(f"data:text/css,{quote(HIDE)}") + MARKED
    assert first_value(frame(f"data:text/html,{quote(markup)}").encode()) == "Alby"


def test_damage_is_named_only_for_frames_with_tables():
    parts = {f"{SITE}advert": b"<meta charset=utf-8>\xff", f"{SITE}cut": table().partition("Rye")[0]}
    with pytest.warns(wrapper.WrapperWarning) as caught:
        wrapper.extract(mhtml(frame("advert") + frame("cut"), parts))
    (warning,) = caught
    assert str(warning.message).startswith(f"in {SITE}cut: the page ends inside the table")


@pytest.mark.parametrize(
    ("head", "sheets", "hides"),
    [
        (link("cid:css-1@blink"), {"cid:css-1@blink": HIDE}, True),
        (link("a%20b.css?v=1#x"), {"a%20b.css?v=1": HIDE}, True),
        (link("a.css?v=2"), {"a.css?v=1": HIDE}, False),
        (link("a.css", 'media="print"'), {"a.css": HIDE}, False),
        (link("a.css", "disabled"), {"a.css": HIDE}, False),
        ('<link rel="Alternate StyleSheet" title="B" href="a.css">', {"a.css": HIDE}, False),
        (link("a.css", 'title="A"'), {"a.css": HIDE}, True),
        (link("b.css", 'title="B"') + link("a.css", 'title="A"'), {"a.css": HIDE, "b.css": ""}, False),
        (link("a.css") + "<style>.x { display: inline }</style>", {"a.css": HIDE}, False),
        ("<style>.x { display: inline }</style>" + link("a.css"), {"a.css": HIDE}, True),
        ('<style>@import "a.css";</style>', {"a.css": HIDE}, True),
        ('<style media="print">@import "a.css";</style>', {"a.css": HIDE}, False),
        (link("cid:css-1"), {"cid:css-1": '@charset "utf-8"; /* { */ @IMPORT url(a.css);', "a.css": HIDE}, True),
        (link("s/a.css"), {"s/a.css": '@import url("b.css");', "s/b.css": HIDE}, True),
        (link("a.css"), {"a.css": '@import "b.css"; .x { display: inline }', "b.css": HIDE}, False),
        (link("a.css"), {"a.css": 'p { color: red } @import "b.css";', "b.css": HIDE}, False),
        (link("a.css"), {"a.css": '@import "b.css" (min-width: 900px);', "b.css": HIDE}, True),
        (link("a.css"), {"a.css": '@import "b.css" print;', "b.css": '@import "c.css";', "c.css": HIDE}, False),
        (link("a.css"), {"a.css": '@import "b.css" print;', "b.css": "} p {} " + HIDE}, False),
        (link("a.css"), {"a.css": '@import "b.css" supports(not (display: grid));', "b.css": HIDE}, False),
        (link("a.css"), {"a.css": f'@import "b.css"; {HIDE}', "b.css": "p { /* never closed"}, True),
        (link("a.css"), {"a.css": '@import "b.css";', "b.css": f'@import "a.css"; {HIDE}'}, True),
    ],
)
def test_which_sheets_hold(head, sheets, hides):
    parts = {name if name.startswith("cid:") else SITE + name: sheet for name, sheet in sheets.items()}
    assert first_value(mhtml(head + MARKED, parts)) == ("Alby" if hides else "XAlby")


@pytest.mark.parametrize(
    ("page_encoding", "sheet"),
    [
        ("utf-8", '@charset "koi8-r"; .я { display: none }'.encode("koi8-r")),
        ("koi8-r", ".я { display: none }".encode("koi8-r")),
        ("koi8-r", ".я { display: none }".encode("utf-16")),
    ],
    ids=["declared", "that of the page", "byte order mark"],
)
def test_the_encoding_of_a_sheet(write, page_encoding, sheet):
    write("a.css", sheet)
    markup = f"<meta charset={page_encoding}>" + link("a.css") + MARKED.replace('"x"', '"я"')
    assert first_value(write("page.html", markup.encode(page_encoding))) == "Alby"


@pytest.mark.parametrize("address", ["page_files/css2", "./page_files/css2?family=A", r"page_files\css2", "same/css2"])
def test_a_sheet_beside_a_file(run, write, tmp_path, address):
    write("site/page_files/css2", HIDE)
    (tmp_path / "site/same").symlink_to("page_files")
    write("site/page.html", link(address) + MARKED)
    assert "\nAlby," in run("extract", "site/page.html", "--format", "csv").stdout


@pytest.mark.parametrize(
    "start", ["../", "%2e%2e/", "..%2f", "..\\", "a/../../", "{}/", "file://{}/", "up/", "linked-", "../site2/", "%00"]
)
def test_nothing_outside_the_folder_is_read(write, tmp_path, start):
    start = start.format(tmp_path)
    path = write("site/page.html", link(f"{start}a.css") + frame(f"{start}a.html") + MARKED)
    (tmp_path / "site/up").symlink_to(tmp_path)
    for name, content in {"a.css": HIDE, "a.html": table()}.items():
        write(f"site2/{name}", content)
        (tmp_path / f"site/linked-{name}").symlink_to(write(name, content))
    assert [found.rows[0][0] for found in wrapper.extract(path)] == ["XAlby"]


def test_a_pipe_is_no_sheet_and_a_text_file_is_no_frame(write, tmp_path):
    os.mkfifo(tmp_path / "a.css")
    write("letter.txt", table())
    assert len(wrapper.extract(write("page.html", link("a.css") + frame("letter.txt") + table()))) == 1


def test_only_a_page_named_by_its_path_reads_files(run, write, serve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    asked = []
    address = serve(lambda request: (asked.append(request.path), respond(request, markup.encode())))
    markup = link("a.css") + link(write("a.css", HIDE).as_uri()) + link(f"{address}/a.css") + frame(address) + MARKED
    path = write("page.html", markup)
    assert first_value(path) == "Alby"
    with path.open("rb") as file:
        others = [markup.encode(), io.BytesIO(markup.encode()), file, address, write("page.mht", mhtml(markup, {}))]
        assert {first_value(source) for source in others} == {"XAlby"}
    assert "XAlby" in run("extract", "-", input=markup.encode()).stdout
    assert asked == ["/"]


def test_frames_and_sheets_count_against_the_size_of_the_page(write):
    write("a.css", HIDE.ljust(2000))
    write("a.html", MARKED.ljust(2000))
    path = write("page.html", (link("a.css") + frame("a.html")).ljust(2000))
    assert wrapper.extract(path, max_page_bytes=6000)
    with pytest.raises(wrapper.LimitError, match="max_page_bytes"):
        wrapper.extract(path, max_page_bytes=5999)


def test_frames_count_against_the_cells_of_the_page():
    assert len(wrapper.extract(html=inline(table()) * 3, max_cells=36)) == 3
    with pytest.raises(wrapper.LimitError, match="max_cells"):
        wrapper.extract(html=inline(table()) * 3, max_cells=35)


def test_frames_and_imports_that_multiply_end():
    parts = {f"{SITE}{level}": frame((level + 1) % 30) * 100 + named(f"T{level}") for level in range(30)}
    parts |= {f"{SITE}{level}.css": f'@import "{level + 1}.css"; @import "{level + 1}.css" all;' for level in range(40)}
    found = wrapper.extract(mhtml(link("0.css") * 1000 + frame("0") * 1000, parts))
    assert sorted(one.title for one in found) == sorted(f"T{level}" for level in range(30))


def test_frames_past_the_depth_are_warned_of():
    markup = table()
    for _ in range(17):
        markup = inline(markup)
    with pytest.warns(wrapper.WrapperWarning, match="frames nest more than 16 deep"):
        assert wrapper.extract(html=markup) == []


def test_a_saved_page_leaves_no_cycles(leaves_cycles):
    xhtml = f'<html xmlns="http://www.w3.org/1999/xhtml"><script/>{table()}</html>'
    sheets = {f"{SITE}a.css": '@import "b.css" screen;', f"{SITE}b.css": HIDE, f"{SITE}f": xhtml}
    saved = mhtml(link("a.css") + frame("f") + shadow(table()), sheets)
    assert not leaves_cycles(lambda: wrapper.extract(saved))
