"""What holds for any input. Each case is made from its seed, so a failure can be run again."""

import gzip
import random
import re
import zlib
from contextlib import suppress
from email.message import EmailMessage
from html import escape
from itertools import product

import brotli
import pytest
from lxml import etree
from pages import COLUMNS, ROOT, SAMPLES, respond, table
from tables import AWKWARD, PLAIN_RULES, random_table, save

import wrapper

pytestmark = pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")

SHAPES = ["grid", "flat", "relational"]
DTD = etree.DTD(str(ROOT / "dtd" / "tableau.dtd"))
PAGES = [path.read_bytes() for path in sorted([*SAMPLES.glob("*.html"), *(ROOT / "tests" / "cases").glob("*/*.html")])]
PLAIN_PAGES = [page for page in PAGES if b"multipart/" not in page]  # a damaged archive is refused
MARKUP = [
    *("<table>", "</table>", "<thead>", "<tbody>", "<tfoot>", "<caption>", "<br>", "<p>", "<b>", "<sup>", "<li>"),
    *("<td colspan=2>", "<th colspan=3>", "<td rowspan=2>", "<td rowspan=0 colspan=2>", "<td hidden>", "<tr hidden>"),
    *("<a href=x>", "<img alt=y>", "<input value=z>", "<td style='padding-left:2em'>", "&nbsp;&nbsp;", "\0\x0b\uffff"),
    *("Total", "Oats:", "2031", "1,200", "$", "%", ")", "a, b, c", "Source: x", "--", "?>"),
    *("<tr>", "<td>", "<td>", "<th>", "<td>Rye", "<td>7") * 4,
]


@pytest.fixture(params=range(8))
def chance(request):
    return random.Random(request.param)


def mutated(chance, original, insertions):
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(original) + 1)
        original = original[:start] + chance.choice(insertions) + original[start + chance.choice([0, 0, 1, 5, 40]) :]
    return original


def any_bytes(chance):
    soup = "<table>" + "".join(chance.choices(MARKUP, k=chance.randrange(80)))
    noise = chance.choice([b"", b"\x1f\x8b", b"\xff\xfe", b"Content-Type: multipart/related\n"]) + chance.randbytes(99)
    damaged = mutated(chance, chance.choice(PLAIN_PAGES), [chance.randbytes(2), *map(str.encode, MARKUP)])
    return soup.encode(), noise, damaged


def test_any_bytes_give_rectangular_tables_and_valid_xml_or_an_error(chance, tmp_path):
    written = 0
    for content in (content for _ in range(40) for content in any_bytes(chance)):
        options = {name: chance.random() < 0.3 for name in ("keep_rejected", "links", "fill_down", "hidden")}
        arguments = content, chance.choice(["default", "published"]), chance.choice(SHAPES)
        if content.startswith((b"\x1f\x8b", b"Content-Type")):  # a broken archive
            with pytest.raises(wrapper.SourceError):
                wrapper.extract(*arguments, **options)
            continue
        tables = wrapper.extract(*arguments, **options)
        for found in tables:
            assert {len(row) for row in found.rows} == {len(found.columns)} == {len(found.column_paths)}, content
            assert len(found.row_paths) == len(found.rows), content
        assert DTD.validate(etree.parse(save(tmp_path / "out.xml", *tables, annotate=chance.random() < 0.5))), content
        written += len(tables)
    assert written > 20


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", ["horizontal", "vertical", "matrix"])
def test_no_text_of_a_kept_table_is_lost(write, kind, shape):
    chance = random.Random(0)
    rules = wrapper.load_rules(write("my.rules", f"validity all: accept\nkind all: use {kind}"))
    checked = 0
    for _ in range(300):
        words, lines = [], []
        for _ in range(chance.randint(2, 7)):
            lines.append("<tr>")
            for _ in range(chance.randint(1, 4)):
                start = chance.choice(["<td>"] * 4 + ["<th>", "<td colspan=2>", "<td rowspan=2>", "<td>&emsp;"])
                words.append(f"w{len(words)}w" if chance.random() < 0.8 else "")
                lines.append(start + words[-1])
        markup = f"<table>{''.join(lines)}</table>"
        if tables := wrapper.extract(html=markup, rules=rules, shape=shape):
            kept = str([(one.title, one.columns, one.rows, one.notes) for one in tables])
            assert [word for word in words if word not in kept] == [], markup
            checked += 1
        else:
            assert [one.reason for one in wrapper.classify(html=markup, rules=rules)] == ["no records"], markup
    assert checked > 250


def random_merges(chance, height, width):
    """A grid of values, and rows of markup in which the rectangles of equal values are merged."""
    values, lines = [[None] * width for _ in range(height)], ["<tr>"] * height
    for top, left in product(range(height), range(width)):
        if values[top][left] is None:
            free = next((at for at in range(left, width) if values[top][at]), width) - left
            down, across = chance.randint(1, min(3, height - top)), chance.randint(1, min(3, free))
            for row, column in product(range(top, top + down), range(left, left + across)):
                values[row][column] = f"r{top}c{left}"
            lines[top] += f'<td rowspan="{down}" colspan="{across}">r{top}c{left}</td>'
    return values, "".join(lines)


@pytest.mark.parametrize("shape", ["grid", "flat"])
def test_a_table_with_random_spans_comes_back(chance, write, shape):
    rules = wrapper.load_rules(write("my.rules", f"{PLAIN_RULES}\nrow every-row: use record"))
    for _ in range(25):
        columns = [f"Title {at}" for at in range(chance.randint(2, 6))]
        values, body = random_merges(chance, chance.randint(1, 8), len(columns))
        markup = table(columns, []).replace("</table>", f"{body}</table>")
        (found,) = wrapper.extract(html=markup, rules=rules, shape=shape)
        # A row in which no cell starts only repeats the one above, and the flat shape leaves it out.
        expected = [row for at, row in enumerate(values) if shape == "grid" or not at or row != values[at - 1]]
        assert (found.columns, found.rows) == (columns, expected), markup


INDENTS = [
    lambda level, text: f"<td>{'&nbsp;' * 3 * level}{text}",
    lambda level, text: f"<td>{'&emsp;' * level}{text}",
    lambda level, text: f'<td style="padding-left: {4 + 12 * level}px">{text}',
    lambda level, text: f'<td><p style="margin-left: {level}em">{text}</p>',
    lambda level, text: f'<td class="indent{level}">{text}',
]


def random_tree(chance, ancestors=()):
    """Each label with its ancestors, and its values. Half of the parents have none."""
    for _ in range(chance.randint(2, 3)):
        path = (*ancestors, "".join(chance.choices("bcdfghklm", k=6)).title())
        is_parent = len(path) < 4 and chance.random() < 0.4
        yield path, ["", ""] if is_parent and chance.random() < 0.5 else [str(chance.randrange(999)) for _ in "ab"]
        if is_parent:
            yield from random_tree(chance, path)


@pytest.mark.parametrize("indent", INDENTS, ids=["spaces", "wide spaces", "padding", "margin", "class"])
def test_a_table_with_random_indentation_comes_back(chance, write, indent):
    rules = wrapper.load_rules(write("my.rules", PLAIN_RULES))
    for _ in range(10):
        tree = list(random_tree(chance))
        body = "".join(f"<tr>{indent(len(path) - 1, path[-1])}<td>{a}<td>{b}" for path, (a, b) in tree)
        (found,) = wrapper.extract(html=f"<table><tr><th>Crop<th>Sown<th>Sold{body}</table>", rules=rules)
        assert found.rows == [[".".join(path), *values] for path, values in tree if any(values)], body
        assert found.row_paths == [list(path) for path, values in tree if any(values)]


def test_a_transposed_table_comes_back(chance, write):
    rules = wrapper.load_rules(write("my.rules", "validity all: accept\nkind all: use vertical"))
    texts = [text for text in AWKWARD if text.isprintable() and text]
    for _ in range(25):
        columns = [f"Title {letter}" for letter in "abcdef"[: chance.randint(2, 6)]]
        rows = [chance.choices(texts, k=len(columns)) for _ in range(chance.randint(1, 5))]
        lines = (
            f"<tr><th>{name}<td>{'<td>'.join(map(escape, values))}"
            for name, *values in zip(columns, *rows, strict=True)
        )
        (found,) = wrapper.extract(html=f"<table>{''.join(lines)}</table>", rules=rules)
        assert (found.columns, found.rows) == (columns, rows)


@pytest.mark.parametrize("annotate", [False, True])
def test_xml_round_trips(chance, tmp_path, annotate):
    tables = [random_table(chance, [*AWKWARD, " a ", "a\r\nb"]) for _ in range(10)]
    for one in tables:
        one.notes.extend(chance.sample([text for text in AWKWARD if text], 2))
    read = wrapper.read_xml(save(tmp_path / "out.xml", *tables, annotate=annotate))
    assert [(one.title, one.columns, one.rows, one.notes) for one in read] == [
        (one.title, one.columns, one.rows, one.notes) for one in tables
    ]


def random_word(chance):
    return "".join(chance.choices("bcdfghklmé", k=6)).title()


def random_rows(chance):
    return [[random_word(chance), random_word(chance), str(chance.randrange(999))] for _ in range(chance.randint(4, 8))]


def in_markup(rows, whole, row, title, cell):
    """Each form has `{}` where its content goes."""
    lines = [map(title.format, COLUMNS), *(map(cell.format, texts) for texts in rows)]
    return whole.format("".join(row.format("".join(cells)) for cells in lines))


MARKUPS = {
    "table": ("<table>{}</table>", "<tr>{}</tr>", "<th>{}</th>", "<td>{}</td>"),
    "aria": (
        "<div role='grid'>{}</div>",
        "<p role='row'>{}</p>",
        "<b role='columnheader'>{}</b>",
        "<a role='cell'>{}</a>",
    ),
    "blocks": ("<div>{}</div>", "<div class='row'>{}</div>", "<div><b>{}</b></div>", "<div>{}</div>"),
}
SURROUNDINGS = [
    lambda markup: f"<section>{markup}</section>",
    lambda markup: f'<iframe srcdoc="{escape(markup)}"></iframe>',
    lambda markup: f'<div><template shadowrootmode="open">{markup}</template></div>',
    lambda markup: f'<div><template shadowrootmode="closed"><slot></slot></template>{markup}</div>',
]


@pytest.mark.parametrize("forms", MARKUPS.values(), ids=MARKUPS)
def test_a_table_is_the_same_in_any_markup_and_in_frames_and_shadow_trees(chance, forms):
    markup = in_markup(rows := random_rows(chance), *forms)
    for surround in chance.choices(SURROUNDINGS, k=chance.randint(0, 4)):
        markup = surround(markup)
    assert [(one.columns, one.rows) for one in wrapper.extract(html=markup, blocks=True)] == [(COLUMNS, rows)], markup


SELECTORS = {
    "i": 1,
    "td i": 2,
    ".a": 100,
    "[title]": 100,
    "i.a": 101,
    ".a.b": 200,
    ":is(#c, p)": 10_000,
    ":where(#c)": 0,
}
"""Each with its specificity."""


def test_the_weightiest_style_rule_decides_what_is_shown(chance):
    for _ in range(10):
        rules, weights = [], []
        for place, selector in enumerate(chance.choices(list(SELECTORS), k=5)):
            display, is_important = chance.choice(["none", "inline"]), chance.random() < 0.2
            media = chance.choice(["all", "screen", "print"] if place else ["all"])
            rules.append(f"@media {media} {{ {selector} {{ display: {display} {'!important' * is_important} }} }}")
            weights.append((media != "print", is_important, SELECTORS[selector], place, display))
        markup = f"<style>{' '.join(rules)}</style>" + table().replace(
            "Alby", 'Alby <i id=c class="a b" title>Hall</i>'
        )
        assert wrapper.extract(html=markup)[0].rows[0][0] == ("Alby" if "none" in max(weights) else "Alby Hall"), markup


def test_each_table_keeps_its_own_title_and_notes(chance):
    expected, parts = [], []
    for number in range(1, 6):
        title, rows = f"Table {number}. {random_word(chance)}", random_rows(chance)
        notes = [f"{lead}: {random_word(chance)}." for lead in chance.sample(["Note", "Source"], chance.randint(0, 2))]
        body = in_markup(rows, "{}", *MARKUPS["table"][1:])
        starts = [
            "<h2>{}</h2><table>",
            "<p><b>{}</b></p><table>",
            "<table><caption>{}</caption>",
            "<table><tr><th colspan=3>{}",
        ]
        inside, below = (notes, []) if chance.random() < 0.5 else ([], notes)
        parts += chance.choice(starts).format(title), body, *(f"<tr><td colspan=3>{note}" for note in inside)
        parts += "</table>", *(f"<p>{note}</p>" for note in below)
        expected.append((title, rows, notes))
    found = wrapper.extract(html="".join(parts))
    assert [(one.title, one.rows, one.notes) for one in found] == expected, "".join(parts)


def test_a_doubt_about_the_header_is_settled_by_a_rule_and_is_no_warning(chance):
    def about_header(html, **options):
        found = wrapper.extract(html=html, kind="horizontal", **options)
        assert not any(one.warnings for one in found)
        return [doubt for one in found for doubt in one.doubts if "header" in doubt]

    # Nothing sets the first row apart, so some of these must be close calls.
    pages = [
        "<table>"
        + "".join("<tr>" + "".join(f"<td>{random_word(chance)}" for _ in range(3)) for _ in range(6))
        + "</table>"
        for _ in range(12)
    ]
    doubted = [html for html in pages if about_header(html)]
    assert doubted
    assert not any(about_header(html, header_rows=rows) for html in doubted for rows in (0, 1))


def random_mail(chance, rows):
    markup = in_markup(rows, *MARKUPS["table"])
    subtype = chance.choice(["html", "xhtml+xml"])
    transfer = chance.choice(["base64", "quoted-printable"])
    message = EmailMessage()
    if subtype == "html":
        message.set_content(markup, "html", chance.choice(["utf-8", "latin-1"]), transfer)
    else:
        start = '<!DOCTYPE html [<!ENTITY e "&#233;">]><html xmlns="http://www.w3.org/1999/xhtml"><title/>'
        message.set_content(f"{start}{markup.replace('é', '&e;')}</html>".encode(), "application", subtype, transfer)
    for level in range(chance.randint(0, 4)):
        inner, message = message, EmailMessage()
        message["Content-Type"] = chance.choice(
            [
                "message/rfc822",
                *(f"multipart/{kind}; boundary=b{level}" for kind in ("mixed", "related", "alternative")),
            ]
        )
        message.attach(inner)
    message["From"] = "ann@farms.example"
    return message.as_bytes().replace(b"\n", chance.choice([b"\n", b"\r\n"]))


def test_a_table_comes_out_of_any_mail(chance):
    for _ in range(10):
        content = random_mail(chance, rows := random_rows(chance))
        assert [one.rows for one in wrapper.extract(chance.choice([bytes, gzip.compress])(content))] == [rows], content


def test_any_damaged_mail_gives_rectangular_tables_or_an_error(chance):
    insertions = [b"\n", b"\0", b"\xff", b"*", b"*0*", b"=", b";", b'"', b"--b0\n", b"; charset*=idna''%ff"]
    read = 0
    for _ in range(30):
        content = mutated(chance, random_mail(chance, random_rows(chance)), insertions)
        with suppress(wrapper.SourceError):
            for found in wrapper.extract(content):
                assert {len(row) for row in found.rows} == {len(found.columns)}, content
                read += 1
    assert read


def test_a_page_comes_through_any_redirects_and_codings(chance, serve):
    packers = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "identity": bytes}
    codings = chance.choices(list(packers), k=chance.randint(1, 4))
    statuses = chance.choices([301, 302, 303, 307, 308], k=chance.randint(0, 20))
    body = table(rows=(rows := random_rows(chance))).encode()
    for coding in codings:
        body = packers[coding](body)

    def answer(request):
        if (step := int(request.path[1:])) < len(statuses):
            respond(request, status=statuses[step], headers={"Location": step + 1})
        else:
            respond(request, body, headers={"Content-Encoding": ", ".join(codings)})

    assert wrapper.extract(f"{serve(answer)}/0")[0].rows == rows


@pytest.mark.slow
def test_any_text_gives_rules_that_run_or_a_located_error(write):
    chance = random.Random(0)
    text = "".join(path.read_text("utf-8") for path in sorted((ROOT / "rules" / "default").iterdir()))
    statements = re.findall(r"(?m)^(?!extends)\w.*\n(?:[ /].*\n)*", text)
    tokens = [*re.findall(r"[\w.]+|\S", text), *'"/\\()\n\t\0é', '"""', "9" * 400]
    outcomes = set()
    for _ in range(100):
        source = "".join(chance.sample(statements, 2))
        source = chance.choice([source, mutated(chance, source, tokens), " ".join(chance.choices(tokens, k=20))])
        try:
            wrapper.extract(chance.choice(PAGES), write("my.rules", source), "relational")
            outcomes.add("rules")
        except wrapper.RuleError as error:
            outcomes.add("error")
            for mistake in (mistake for mistake in error.mistakes if mistake.file.endswith("my.rules")):
                assert mistake.source_line == source.split("\n")[mistake.line - 1], source
                assert 1 <= mistake.column <= len(mistake.source_line) + 1, source
    assert outcomes == {"rules", "error"}


def test_a_row_rule_picks_the_same_rows_however_many_there_are(chance):
    size, limit, word = chance.choice([5, 40, 300]), chance.randrange(2, 60), chance.choice("abc")
    labels = [chance.choice("abc") for _ in range(size)]
    rules = wrapper.load_rules(
        text=f"""extends "default"
        define is_late = rows > 20 and row.number > rows - {limit} and row.label ~ /a|b/
        row mine:
            when row.label == "{word}" and row.number <= {limit} or is_late
            use total
        row others:
            use record""".replace("\n        ", "\n")
    )
    html = "<table><tr><th>Pen<th>Sheep" + "".join(f"<tr><td>{label}<td>7" for label in labels) + "</table>"
    picked = [
        (label == word and number <= limit) or (size >= 20 and number > size + 1 - limit and label in "ab")
        for number, label in enumerate(labels, 2)
    ]
    [found] = wrapper.extract(html=html, rules=rules, kind="horizontal", header_rows=1)
    assert [role == "total" for role in found.roles] == picked
