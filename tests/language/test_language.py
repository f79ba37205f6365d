"""The rule language, through rule files. Most tests extend nothing, so that only their own rules decide."""

import pickle
import re

import pytest
from pages import COLUMNS, ROWS, page, table

import wrapper

PAGE = page("<h2>Valley</h2>", table(caption="Harvest", attributes='id="crops"'), '<p class="after">In tonnes</p>')
BASE = """extends nothing
validity base: accept
kind base: use horizontal
header base: use rows 1
define is_large = rows > 100
title large: when is_large use "Large"
title first: use "First"
title second: use "Second"
"""
UNTITLED = ["attribute_1", "attribute_2", "attribute_3"]


@pytest.fixture
def load(write):
    write("base.rules", BASE)
    return lambda text: wrapper.load_rules(write("my.rules", f'{text}\nextends "base.rules"'))


@pytest.fixture
def one(load):
    """The only table that these rules, on top of BASE, find."""

    def one(text, html=PAGE, **options):
        (found,) = wrapper.extract(html=html, rules=load(text), **options)
        return found

    return one


def test_a_file_extends_the_default_rules_unless_it_says_otherwise(write):
    for text in ("", "# nothing yet", 'extends "default"'):
        assert wrapper.extract(html=PAGE, rules=write("my.rules", text)) == wrapper.extract(html=PAGE)
    (bare,) = wrapper.extract(html=PAGE, rules=write("my.rules", "extends nothing\nvalidity all: accept"))
    assert (bare.title, bare.columns) == (None, UNTITLED)


def test_extending_the_published_rules(write):
    rules = write("my.rules", 'extends "published"')
    assert wrapper.extract(html=PAGE, rules=rules) == wrapper.extract(html=PAGE, rules="published")


def test_a_parent_is_found_beside_the_file_that_names_it(run, write):
    write("site/common/base.rules", BASE)
    write("site/common/middle.rules", 'extends "base.rules"\ndisable title first')
    write("site/my.rules", 'extends "common/middle.rules"')
    assert ">Second<" in run("extract", "-", "--rules", "site/my.rules", input=PAGE.encode()).stdout


def test_deleting_the_caption_rule_from_a_copy_changes_the_title(run, write):
    text = run("rules", "init", "--copy", "default").stdout
    (before,) = wrapper.extract(html=PAGE, rules=write("copy.rules", text))
    without = re.sub(rf"(?m)^title {before.decided_by['title']}:.*\n(?: .*\n)*", "", text)
    (after,) = wrapper.extract(html=PAGE, rules=write("copy.rules", without))
    assert (before.title, after.title, after.notes) == ("Harvest", "Valley", ["Harvest"])


@pytest.mark.parametrize(
    ("text", "title"),
    [
        pytest.param("", "First", id="the first that holds decides"),
        pytest.param('title mine: use "Mine"', "Mine", id="own rules come first"),
        pytest.param('title mine: when rows > 9 use "Mine"', "First", id="unless they do not hold"),
        pytest.param('title mine: use text_at(".none")', "First", id="or give no text"),
        pytest.param('title first: use "Mine"', "Mine", id="replacing"),
        pytest.param('title second: use "Mine"', "First", id="a replacement keeps its place"),
        pytest.param('title first: when false use "Mine"', "Second", id="the replaced rule is gone"),
        pytest.param("disable title first", "Second", id="disabling"),
        pytest.param("define is_large = rows > 3", "Large", id="a define reaches inherited rules"),
        pytest.param("define rows = 500", "First", id="unless it hides a fact"),
        pytest.param("let is_large = rows > 3", "First", id="a let does not reach them"),
        pytest.param('let is_large = "Own"\ntitle mine: use is_large', "Own", id="but serves its own file"),
        pytest.param('title mine: use b\ndefine b = a + a\ndefine a = "x"', "xx", id="defines stand in any order"),
        pytest.param("title mine: use none", None, id="no title"),
    ],
)
def test_which_rule_decides(one, text, title):
    assert one(text).title == title


def test_a_rule_file_leaves_the_rules_it_extends_as_they_were(write):
    before = wrapper.extract(html=PAGE)
    wrapper.load_rules(write("my.rules", 'set hide = "caption"\ntitle mine: use "Mine"'))
    assert wrapper.extract(html=PAGE) == before


def test_a_loaded_set_can_go_to_another_process(load):
    rules = pickle.loads(pickle.dumps(load('title mine: use "Mine"')))
    assert wrapper.extract(html=PAGE, rules=rules)[0].title == "Mine"


def test_the_form_in_which_rules_are_usually_written(write):
    rules = """
# Tried before the rules it extends.
extends "default"

set separator = " / "

define link_list = columns == 1 and link_share > 0.9

validity advert:
    when matches("table.advert") or link_list
    reject "an advert or a menu"

header two-levels:
    when matches("#rates")  # a comment may end any line
    use rows 1..2

title rates:
    when matches("#rates")
    use "Exchange rates"
"""
    markup = table(attributes='class="advert"') + table(attributes='id="rates"')
    (found,) = wrapper.extract(html=markup, rules=write("my.rules", rules))
    assert (found.title, found.columns[0], found.rows) == ("Exchange rates", "Farm / Alby", ROWS[1:])


@pytest.mark.parametrize(
    "condition",
    [
        "rows == 4 and columns != 4 and rows >= 4 and rows <= 4 and rows > 3.5 and rows < 1_000",
        "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and rows - 2 - 1 == 1 and rows / 2 / 2 == 1 and -rows < 0",
        "true or false and false",
        "not rows == 5 and not not true",
        "rows / 0 == 0",
        'caption ~ /^harv/i and not caption ~ /^harv/ and "a/b" ~ /a\\/b/',
        'caption in ["Yield", "Harvest"] and "arv" in caption and not "arv" in ["Harvest"]',
        'matches("#crops") and contains("th") and inside("body") and not inside("nav")',
        'attribute("id") == "crops" and cell(2, 1) == "Alby" and cell(9, 9) == "" and cell(0, -1) == ""',
        'count_rows(row.th_share == 0) == 3 and at_row(last_row(true), row.above(row.label)) == "Brill"',
        "min(rows, 2) == 2 and max(rows, 2) == length(lower(cell(1, 1)))",
    ],
)
def test_conditions(one, condition):
    assert one(f'title no: when not ({condition}) use "no"\ntitle yes: when {condition} use "yes"').title == "yes"


@pytest.mark.parametrize(
    ("expression", "title"),
    [
        ('heading + ": " + caption', "Valley: Harvest"),
        ("page_title or heading", "Valley"),
        ('text_at("p.after")', "In tonnes"),
        ('xpath("following-sibling::p")', "In tonnes"),
        ('xpath("@id")', "crops"),
        ("line_after(1, true)", "In tonnes"),
        (r'replace(caption, /vest/, "\\1")', r"Har\1"),
        (r'"a \"b\" # \u{e9}"', 'a "b" # é'),
    ],
)
def test_a_title_is_any_text_expression(one, expression, title):
    assert one(f"title mine: use {expression}").title == title


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        ("grid mine: use rows 1..rows - 1 columns 2..3", COLUMNS[1:], [row[1:] for row in ROWS[:2]]),
        ("grid mine: use rows -5..99 columns 0..99", COLUMNS, ROWS),
        ("header mine: use none", UNTITLED, [COLUMNS, *ROWS]),
        ("header mine: use rows 1..2", ["Farm.Alby", "Crop.Barley", "Tonnes.120"], ROWS[1:]),
        (
            "kind mine: use vertical\nheader mine: use columns 1",
            ["Farm", "Alby", "Brill", "Corve"],
            [["Crop", "Barley", "Oats", "Rye"], ["Tonnes", "120", "85", "64"]],
        ),
        ('row mine: when row.label == "Brill" use dropped', COLUMNS, [ROWS[0], ROWS[2]]),
        ("indent mine: use 20 * min(row.number, 3)", COLUMNS, [ROWS[0], *([f"Alby.{a}", *b] for a, *b in ROWS[1:])]),
        ('columns mine: keep "tonnes" as "t" keep "Farm" drop "Crop"', ["t", "Farm"], [[c, a] for a, _, c in ROWS]),
        ('columns mine: rename "Farm" as "Place" drop "Tonnes"', ["Place", "Crop"], [row[:2] for row in ROWS]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_actions_that_arrange_a_table(one, text, columns, rows):
    found = one(text)
    assert (found.columns, found.rows) == (columns, rows)


def test_grid_of_paragraphs(one):
    found = one("grid mine: use paragraphs", "<table><tr><td><p>Crop</p><p>Oats</p><p>Rye</p></td></tr></table>")
    assert (found.columns, found.rows) == (["Crop"], [["Oats"], ["Rye"]])


def test_grid_with_the_table_above(one):
    found = one("grid mine: when index == 2 use table above", table(rows=[]) + table(ROWS[0], ROWS[1:]))
    assert (found.index, found.columns, found.rows) == (2, COLUMNS, ROWS)


@pytest.mark.parametrize(("action", "reason"), [('reject "an advert"', "an advert"), ("reject", "mine")])
def test_reject(load, action, reason):
    (verdict,) = wrapper.classify(html=PAGE, rules=load(f"validity mine: {action}"))
    assert not verdict.kept and reason in verdict.reason


def test_accept_keeps_what_would_be_rejected(write):
    menu = (
        "<nav><table>" + "".join(f'<tr><td><a href="/">{to}</a>' for to in ("Home", "Help", "Shop")) + "</table></nav>"
    )
    assert wrapper.extract(html=menu) == []
    (found,) = wrapper.extract(html=menu, rules=write("my.rules", "validity mine: accept"))
    assert found.rows[-1] == ["Shop"]


def test_expect(one):
    rule = 'validity mine: when matches("#crops") expect "the harvest"'
    assert one(rule).rows == ROWS
    with pytest.raises(wrapper.ExpectationError, match=r"cannot find the harvest, which .*my\.rules:1 expects"):
        one(rule, table())


@pytest.mark.parametrize("kind", ["horizontal", "vertical", "matrix", "formatting", "navigational"])
def test_kind(load, kind):
    (verdict,) = wrapper.classify(html=PAGE, rules=load(f"disable validity base\nkind mine: use {kind}"))
    assert (verdict.kind, verdict.kept) == (kind, kind in ("horizontal", "vertical", "matrix"))


def test_indent_none(one):
    indented = table().replace("Brill", "&nbsp;&nbsp;Brill")
    by_spaces = "indent spaces: use 4 * row.spaces"
    assert one(by_spaces, indented).rows[1][0] == "Alby.Brill"
    assert one(f"indent mine: use none\n{by_spaces}", indented).rows == ROWS


@pytest.mark.parametrize(
    ("role", "title", "rows", "notes"),
    [
        ("record", "First", [["North", "", ""], *ROWS], []),
        ("section", "First", [[*row, "North"] for row in ROWS], []),
        ("note", "First", ROWS, ["North"]),
        ("title", "North", ROWS, []),
    ],
)
def test_roles_of_a_row(one, role, title, rows, notes):
    found = one(f"row mine: when row.values == 1 use {role}\ntitle mine: use title_row", table(rows=[["North"], *ROWS]))
    assert (found.title, found.rows, found.notes) == (title, rows, notes)


def test_a_total_is_no_child_of_the_line_above(one):
    rules = "indent mine: use 20 * max(row.number, 3)\nrow mine: when row.number == 4 use "
    assert [one(rules + role).rows[2][0] for role in ("record", "total")] == ["Brill.Corve", "Corve"]


def test_a_new_header_starts_a_part_which_can_be_skipped(one):
    rules = "row mine: when row.number == 3 use header\ncolumns mine: when part.number == 1 skip"
    found = one(rules)
    assert (found.part, found.columns, found.rows) == (2, ROWS[1], ROWS[2:])


def test_every_note_rule_that_holds_adds_its_text(one):
    rules = 'note a: use text_at(".after")\nnote b: when false use "no"\nnote c: use heading\ntitle mine: use caption'
    assert one(rules).notes == ["In tonnes", "Valley"]


@pytest.mark.parametrize("trait", ["concise", "nested", "splitted", "simple-multivalued", "composed-multivalued"])
def test_trait(one, trait):
    assert trait in one(f"trait a: use {trait}\ntrait b: use not {trait}").traits
    assert trait not in one(f"trait b: use not {trait}\ntrait a: use {trait}").traits


def test_fill(one):
    gaps = table(rows=[ROWS[0], ["Brill", "", ""]])
    assert one('fill mine: when column.title == "Crop" use down', gaps).rows[1] == ["Brill", "Barley", ""]
    assert one("fill mine: when column.number == 2 use none", gaps, fill_down=True).rows[1] == ["Brill", "", "120"]


@pytest.mark.parametrize(
    ("action", "shape", "rows"),
    [
        ("rows at /\\+/", "relational", [["Alby", "Oats", "1"], ["Alby", "Rye", "1"]]),
        ("columns at /\\+/", "relational", [["Alby", "Oats", "Rye", "1"]]),
        ("whole\nsplit later: use rows at /\\+/", "relational", [["Alby", "Oats + Rye", "1"]]),
        ("rows at /\\+/", "flat", [["Alby", "Oats + Rye", "1"]]),
    ],
)
def test_split(one, action, shape, rows):
    assert one(f"split mine: use {action}", table(rows=[["Alby", "Oats + Rye", "1"]]), shape=shape).rows == rows


def test_columns_that_are_missing_or_new(one):
    with pytest.raises(wrapper.ExpectationError, match="no column 'Price'"):
        one('columns mine: keep "Price"')
    assert one('columns mine: keep "Farm" keep "Crop"').warnings == ["the column 'Tonnes' is new, and is left out"]


# The caret belongs under the character after the ‸.
MISTAKES = {
    "‸titel mine: use caption": "did you mean 'title'",
    "title mine ‸use caption": "expected ':'",
    "title mine:\n    ‸wehn true\n    use caption": "did you mean 'when'",
    "title mine:\n\twhen ‸colums > 1\n\tuse caption": "did you mean 'columns'",
    "title mine: when rows ‸= 1 use caption": "did you mean '=='",
    "title mine: when (rows > 1 ‸use caption": "expected ')'",
    'title mine: when ‸matchs("a") use caption': "did you mean 'matches'",
    "title mine: when ‸matches use caption": "matches(selector)",
    "title mine: use ‸cell(1)": "cell(row, column)",
    "title mine: when ‸rows use caption": "expected a condition, but this is a number",
    'title mine: when rows > ‸"1" use caption': "expected a number, but this is text",
    'title mine: use "é 表" + ‸rows': "expected text",
    'title mine: use ‸"open': "no closing quote",
    'title mine: use ‸"\\u{d800}"': "this is not text",
    "title mine: when caption ~ ‸/(/ use caption": "this is not a pattern",
    'title mine: use text_at(‸"p >")': "selector cannot be used",
    'title mine: use xpath(‸"//p[")': "xpath cannot be used",
    "title mine: use text_at(‸caption)": "written out",
    "title mine: use ‸row.text": "at_row",
    'title mine: when kind == ‸"vertcal" use caption': "did you mean 'vertical'",
    "title mine: use caption\ntitle ‸mine: use heading": "line 1 already",
    "kind mine: use ‸vertcal": "did you mean 'vertical'",
    'validity mine: when ‸kind == "matrix" accept': "not known until the kind stage",
    'set ‸seperator = "/"': "did you mean 'separator'",
    "set separator = ‸1": "takes text",
    'set hide = ‸"p >"': "selector",
    'set quotations = ‸"[["': "selector",
    "disable title ‸frist": "did you mean 'first'",
    "disable ‸titel first": "did you mean 'title'",
    "define a = 1\nlet ‸a = 2": "stands on line 1 already",
    "define a = b\ndefine b = not ‸a": "in terms of itself",
    'define a = ‸__import__("os")': "unknown function",
    "define a = ‸caption.__class__": "unknown name",
}


@pytest.mark.parametrize(("marked", "message"), MISTAKES.items(), ids=list(MISTAKES))
def test_a_mistake_is_located(load, tmp_path, marked, message):
    before = marked.partition("‸")[0].split("\n")
    with pytest.raises(wrapper.RuleError) as raised:
        load(text := marked.replace("‸", ""))
    said, source, caret = str(raised.value).split("\n")
    assert said.startswith(f"{tmp_path / 'my.rules'}:{len(before)}:{len(before[-1]) + 1}: ") and message in said
    assert source.split() == text.split("\n")[len(before) - 1].split()
    assert source[: caret.index("^")].split() == before[-1].split()


def test_all_mistakes_are_listed_at_once(run, write):
    write("my.rules", 'title a:\n  use captoin\nkind b:\n  use\nset links = "yes"\ntitle c:\n  when')
    said = run("extract", "-", "--rules", "my.rules", status=1).stderr
    assert len(re.findall(r"my\.rules:\d+:\d+: ", said)) == said.count("^") == 4


@pytest.mark.parametrize(
    ("parent", "message"),
    [
        ("defualt", r"my\.rules:1:9: .*did you mean 'default'"),
        ("my.rules", r"my\.rules:1:9: .*leads back"),
        ("circle.rules", r"circle\.rules:1:9: .*leads back"),
        ("broken.rules", r"broken\.rules:2:14: unknown name"),
    ],
)
def test_a_parent_that_cannot_be_used(write, parent, message):
    write("circle.rules", 'extends "my.rules"')
    write("broken.rules", "\ntitle a: use captoin")
    with pytest.raises(wrapper.RuleError, match=message):
        wrapper.load_rules(write("my.rules", f'extends "{parent}"'))


def test_a_bundled_set_is_extended_and_not_included(write):
    with pytest.raises(wrapper.RuleError, match='write extends "default"'):
        wrapper.load_rules(write("my.rules", 'include "default"'))


def test_a_misspelt_bundled_name():
    with pytest.raises(wrapper.WrapperError, match="did you mean 'published'"):
        wrapper.load_rules("publishd")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_rule_file_as_editors_save_it(write, encoding, line_end):
    text = '\ufeff# Récolte\ntitle mine:\n\tuse "Blé 表"\n'.replace("\n", line_end)
    assert wrapper.extract(html=PAGE, rules=write("my.rules", text.encode(encoding)))[0].title == "Blé 表"
    with pytest.raises(wrapper.RuleError, match=r"my\.rules:4:1: "):
        wrapper.load_rules(write("my.rules", f"{text}oops".encode(encoding)))


def test_a_rule_file_in_a_legacy_encoding_is_not_misread(write):
    with pytest.raises(wrapper.RuleError, match=r"my\.rules:2:10: .*UTF-8"):
        wrapper.load_rules(write("my.rules", 'title mine:\n  use "Blé"'.encode("cp1252")))


def test_an_included_file_counts_as_part_of_the_one_that_includes_it(write):
    write("parts/titles.rules", "title mine: use greeting")
    rules = write("site.rules", 'define greeting = "Hello"\ninclude "parts/titles.rules"')
    assert wrapper.extract(html=PAGE, rules=rules)[0].title == "Hello"
    write("parts/titles.rules", 'title mine: use greeting + " again"')
    assert wrapper.extract(html=PAGE, rules=rules)[0].title == "Hello again"


@pytest.mark.parametrize(
    ("included", "message"),
    [
        ('include "site.rules"', "an included file has no `include`"),
        ("extends nothing", "an included file has no `extends`"),
        ('title mine: use "B"', "title 'mine' stands on line 1 of .*site.rules already"),
        ("title other: use colums", r"part.rules:1:18: unknown name"),
        (None, r"site.rules:2:9: .*part.rules"),
    ],
)
def test_a_mistake_in_an_included_file_is_located(write, included, message):
    if included:
        write("part.rules", included)
    with pytest.raises(wrapper.RuleError, match=message):
        wrapper.load_rules(write("site.rules", 'title mine: use "A"\ninclude "part.rules"'))


def test_a_word_is_added_to_a_list_and_the_others_stay():
    markup = table(["Way", "Length", "Load"], [["North", "3 furlong", "4 kg"], ["South", "5 furlong", "6 kg"]])
    rules = wrapper.load_rules(text='set units += "chain"\nset units += "furlong, rod"')
    assert [cell.unit for cell in wrapper.extract(html=markup, rules=rules)[0].cells[0][1:]] == ["furlong", "kg"]


def test_only_a_list_can_be_added_to():
    with pytest.raises(wrapper.RuleError, match="'separator' is no list"):
        wrapper.load_rules(text='set separator += "/"')


def test_to_disable_a_rule_that_is_gone_is_a_warning_and_a_misspelt_one_an_error(run, write):
    rules = write("old.rules", "disable title short-line")
    with pytest.warns(wrapper.WrapperWarning, match="old.rules:1: the rule 'title short-line' is gone"):
        assert wrapper.extract(html=PAGE, rules=rules)
    assert "is gone" in run("rules", "check", rules).stderr
    with pytest.raises(wrapper.RuleError, match="no title rule 'short-lines'"):
        wrapper.load_rules(text="disable title short-lines")
