import json
import random

import pytest
from pages import SAMPLES, page, table

from wrapper.explaining.inspection import inspect_page
from wrapper.explaining.steps import steps_of
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import RuleFile
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup

MENU = '<table><tr><td><a href="/">Home</a><td><a href="/shop">Shop</a></table>'
RULES = """extends nothing
define is_small = rows < 2
validity small:
    when is_small
    reject "too small"
validity other:
    accept
header never:
    when columns > 2 and (rows == 9 or has_caption)
    use none
header marked:
    when at_row(1, row.th_share == 1 and columns == 3)
    use rows 1
row oats:
    when "Oats" in row.text
    use note
title caption:
    use caption
title line:
    use line_before(3, line.heading == 2)
"""


@pytest.fixture
def explain(run, write):
    write("page.html", page(MENU, "<h2>Yields</h2><p>By farm.</p>", table()))

    def explain(*options, rules=RULES, status=0):
        return run("explain", "page.html", "--rules", write("my.rules", rules).name, *options, status=status)

    return explain


def decisions(result, stage):
    return [one for one in json.loads(result.stdout)[-1]["decisions"] if one["stage"] == stage]


def test_each_decision_has_its_rule_place_and_values(explain):
    text = explain().stdout
    assert "Table 1, line 2: rejected (too small)" in text
    assert "reject  [rule small, my.rules:3]\n              rows (1) < 2\n" in text
    assert "Table 2, line 4: kept" in text
    assert "rows 1..1  [rule marked, my.rules:11]" in text
    assert "row 1: row.th_share (1) == 1; columns (3) == 3" in text
    assert "rows 2, 4: record  [no rule held]" in text
    assert 'row 3: "Oats" in row.text ("Brill Oats 85")' in text
    assert 'the line "Yields": line.heading (2) == 2' in text
    assert "never" not in text


def test_verbose_says_why_rules_were_passed_over(explain):
    text = explain("--verbose", "--table", 2).stdout
    assert "Table 1" not in text
    # `columns > 2` holds, so it is no reason.
    assert "not never (my.rules:8), since\n                rows (4) != 9; not has_caption\n" in text
    assert "not caption (my.rules:17), since it gives no text" in text


def test_verbose_covers_a_column_that_no_rule_decided(explain):
    rules = RULES + "split crops:\n    when column.number == 7\n    use rows at /,/\n"
    assert 'column "Farm": column.number (1) != 7' in explain("-v", "--shape", "relational", rules=rules).stdout


def test_an_edit_that_was_applied_is_not_said_to_be_passed_over(explain):
    rules = RULES + 'edit a: add "A" as "1"\nedit b: when rows > 9 add "B" as "2"\nedit c: add "C" as "3"'
    edits = decisions(explain("--format", "json", "--verbose", rules=rules), "edit")
    assert [(one["rule"], [miss["rule"] for miss in one["passed_over"]]) for one in edits] == [("a", []), ("c", ["b"])]


def test_json(explain):
    result = explain("--format", "json", "--verbose")
    assert [(one["index"], one["line"], one["kept"]) for one in json.loads(result.stdout)] == [
        (1, 2, False),
        (2, 4, True),
    ]
    (header,) = decisions(result, "header")
    assert (header["rule"], header["file"], header["line"]) == ("marked", "my.rules", 11)
    check = {"test": "row.th_share == 1", "about": "row 1", "value": True, "compared": {"row.th_share": 1}}
    assert header["checks"][0] == check
    assert [miss["rule"] for miss in header["passed_over"]] == ["never"]
    assert [one["numbers"] for one in decisions(result, "row")] == [[2, 4], [3]]
    assert sum(decisions(result, "kind")[0]["probabilities"].values()) == pytest.approx(1, abs=0.01)


def test_probabilities_and_transformations(run, write):
    assert "navigational 0." in run("explain", "-", "--rules", write("my.rules", RULES), input=table().encode()).stdout
    assert "joined header levels" in run("explain", SAMPLES / "harvest.html").stdout


@pytest.mark.parametrize(
    ("rule", "failure"),
    [
        (
            'validity prices:\n    when matches("#prices")\n    expect "the prices"\n',
            "the prices, which my.rules:6 expects",
        ),
        ('columns fixed:\n    keep "Price"\n', "has no column 'Price'"),
    ],
)
def test_it_works_where_extract_fails(explain, run, rule, failure):
    result = explain(rules=RULES.replace("validity other", rule + "validity other"))
    assert "[rule marked" in result.stdout
    assert failure in result.stderr
    assert failure in run("extract", "page.html", "--rules", "my.rules", status=1).stderr


def test_choosing_tables(explain):
    rejected = explain("--table", 1)
    assert ("too small" in rejected.stdout, "Table 2" in rejected.stdout, rejected.stderr) == (True, False, "")
    assert "the page has 2" in explain("--table", 3, status=1).stderr


def test_a_page_without_tables(run):
    assert "no tables. If scripts draw them, try --render" in run("explain", "-", input=b"<p>Hello").stdout
    assert json.loads(run("explain", "-", "--format", "json", input=b"<p>Hello").stdout) == []


def test_control_codes_do_not_reach_the_terminal(run):
    text = run("explain", "-", "-v", input=table(["A\x1b[2J", "B", "C"], caption="T\x1b[31m").encode()).stdout
    assert "[31m" in text
    assert "\x1b" not in text


def test_defines_that_multiply_are_followed_once(explain):
    defines = "".join(f"define d{at + 1} = {' and '.join([f'd{at}'] * 9)}\n" for at in range(15))
    text = explain("-v", rules=f"define d0 = rows > 1\n{defines}header deep: when d15 use rows 1").stdout
    assert "[rule deep, my.rules:17]\n              rows (4) > 1\n" in text


def random_condition(rng, depth):
    if not depth:
        return f"{rng.choice(['rows', 'columns', 'index'])} {rng.choice(['<', '>=', '==', '!='])} {rng.randint(1, 4)}"
    left, right = random_condition(rng, depth - 1), random_condition(rng, rng.randrange(depth))
    return f"{rng.choice(['', 'not '])}({left} {rng.choice(['and', 'or'])} {right})"


def test_what_a_trace_states_is_true():
    rng = random.Random(1)

    def header_step(condition):
        text = f"extends nothing\nvalidity v: accept\nkind k: use horizontal\nheader h: when {condition} use rows 1"
        rules = compile_rules(RuleFile("my.rules", text))
        (account,) = inspect_page(Pipeline(rules, rules.settings), Markup(table())).accounts
        return next(step for step in steps_of(account) if step.stage == "header")

    for _ in range(30):
        step = header_step(random_condition(rng, 3))
        checks = step.checks(brief=False) if step.rule else step.misses()[0].checks
        claims = [check.statement.split() for check in checks]
        assert header_step(
            " and ".join(f"{fact} == {value} and {fact} {' '.join(rest)}" for fact, value, *rest in claims)
        ).rule
