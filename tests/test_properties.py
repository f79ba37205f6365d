"""What holds for any input. Each case is made from its seed, so a failure can be run again."""

import random
import re
from html import escape
from itertools import product

import pytest
from lxml import etree
from pages import ROOT, SAMPLES, table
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


@pytest.mark.slow
def test_any_text_gives_rules_that_run_or_a_located_error(write):
    chance = random.Random(0)
    text = (ROOT / "rules" / "default.rules").read_text(encoding="utf-8")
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
