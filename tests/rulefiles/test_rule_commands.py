import json
import random
import re
import subprocess
import sys
from itertools import product
from types import SimpleNamespace

import pytest
from pages import ROOT, SAMPLES, table

from wrapper.explaining.reference import COMMON
from wrapper.facts import FUNCTIONS, listed_facts
from wrapper.language.loader import compile_rules
from wrapper.language.reachability import unreachable_rules
from wrapper.language.syntax import RuleFile
from wrapper.settings import Settings

FARMS = f'html """{table()}"""'


def compiled(text):
    return compile_rules(RuleFile("my.rules", f"extends nothing\n{text}"))


def test_the_starter_changes_nothing_and_its_commented_rules_work(run, write, tmp_path):
    run("rules", "init", "my.rules")
    text = (tmp_path / "my.rules").read_text()
    assert run("rules", "init").stdout == text
    sample = SAMPLES / "harvest.html"
    assert run("extract", sample, "--rules", "my.rules").stdout == run("extract", sample).stdout
    write("my.rules", re.sub(r"(?m)^# ", "", text[text.index('extends "') :]))
    assert "Year / 2031" in run("extract", sample, "--rules", "my.rules").stdout
    assert "1 passed, 0 failed" in run("rules", "test", "my.rules").stdout


def test_init_replaces_a_file_only_when_asked(run, write):
    file = write("my.rules", "# mine")
    assert "--force" in run("rules", "init", "my.rules", status=1).stderr
    assert file.read_text() == "# mine"
    run("rules", "init", "my.rules", "--force")
    assert "extends" in file.read_text()


@pytest.mark.parametrize("name", ["default", "published"])
def test_a_full_copy_has_all_the_rules_and_examples(run, name):
    run("rules", "init", "copy.rules", "--copy", name)
    copy, original = (run("rules", "check", file, "--strict").stdout for file in ("copy.rules", name))
    assert copy.replace("copy.rules", f"{name}.rules") == original


def test_check_lists_all_mistakes_at_once(run, write):
    write("my.rules", 'kind a: when colums > 1 use matrix\nkind b: use sideways\nexample "c": shape flta\n')
    write("my.examples", f'title d: use none\nexample "e": {FARMS} page "x.html" table 0 expect traits ["nestd"]')
    errors = run("rules", "check", "my.rules", status=1).stderr
    for expected in (
        "my.rules:1:14: unknown name 'colums'",
        "my.rules:2:13",
        "did you mean 'flat'",
        "has no page",
        "expects nothing",
        "my.examples:1:7: only examples",
        "only one page",
        "count from 1",
        "did you mean 'nested'",
    ):
        assert expected in errors


def test_check_warns_of_unreachable_rules(run, write):
    write("my.rules", 'title all: use "T"\ntitle late: use caption\nkind odd: when rows > 5 and rows < 2 use matrix')
    messages = run("rules", "check", "my.rules").stderr
    assert "my.rules:2: title late can never be reached: all (my.rules:1) always decides first" in messages
    assert "my.rules:3: kind odd can never be reached: its condition never holds" in messages
    assert re.search(r"note: my.rules:1: title all hides \d+ inherited rules", messages)
    run("rules", "check", "my.rules", "--strict", status=1)


@pytest.mark.parametrize(
    ("text", "is_reached"),
    [
        ("header a: when rows > 2 use none\nheader b: when 5 < rows and has_head use none", False),
        ("header a: when rows > 5 use none\nheader b: when rows > 2 use none", True),
        ('find a: use rows ".a" cells "b"\nfind b: use rows ".b" cells "i"', True),
        ('define x = matches(".a")\nrow a: when x or has_head use note\nrow b: when (matches( ".a" )) use note', False),
        ('row a: when matches(".a") use note\nrow b: when row.matches(".a") use note', True),
        ("row a: when row.above(row.in_head) use note\nrow b: when row.below(row.in_head) use note", True),
        ('header b: when kind == "matrix" and kind == "vertical" use none', False),
        ("header b: when false use none", False),
        ("title a: use caption\ntitle b: use heading", True),
        ('title a: use caption or "T"\ntitle b: use heading', False),
        ('note a: use "A"\nnote b: use "B"', True),
        ("trait a: use nested\ntrait b: use concise", True),
        ("trait a: use nested\ntrait b: use not nested", False),
        ("kind a: use formatting\nkind b: use matrix", False),
        ("validity v: when has_head accept\nkind a: use formatting\nkind b: use matrix", True),
    ],
)
def test_reachability(text, is_reached):
    names = [found.rule.name for found in unreachable_rules(compiled(text))]
    assert [name for name in names if name != "of-fields"] == ([] if is_reached else ["b"])  # a base rule


def test_a_rule_called_unreachable_never_decides():
    rng = random.Random(2)

    def condition(depth):
        if not depth:
            sides = rng.sample([rng.choice(["rows", "columns"]), str(rng.randint(1, 3))], 2)
            return f" {rng.choice(['<', '<=', '>', '>=', '==', '!='])} ".join(sides)
        return f"{rng.choice(['', 'not '])}({condition(depth - 1)} {rng.choice(['and', 'or'])} {condition(depth - 1)})"

    sizes = product(range(9), repeat=2)
    tables = [
        SimpleNamespace(table=SimpleNamespace(markup="", rows=rows / 2, columns=columns / 2)) for rows, columns in sizes
    ]
    found = 0
    for _ in range(60):
        rules = compiled("\n".join(f"header r{at}: when {condition(rng.randrange(3))} use none" for at in range(4)))
        unreachable = {one.rule for one in unreachable_rules(rules)}
        assert unreachable.isdisjoint(rules.first("header", one) for one in tables)
        found += len(unreachable)
    assert found > 20


def test_facts_lists_every_name_with_its_meaning_stage_and_arguments(run):
    names, settings = run("rules", "facts").stdout.split("\nSettings\n")
    assert [line.split()[0] for line in settings.splitlines()] == list(vars(Settings()))
    lines = {line.split()[0].split("(")[0]: line for line in names.splitlines() if line[0] == " "}
    assert set(lines) == {*listed_facts(), *FUNCTIONS}
    for name, fact in listed_facts().items():
        stage = f" Known after the {fact.after} stage." if fact.after else ""
        assert fact.meaning and lines[name].endswith(fact.meaning + stage)
    for name, function in FUNCTIONS.items():
        assert function.meaning and function.meaning in lines[name]
        assert lines[name].endswith(f"Takes: {', '.join(function.parameters.values())}.")


def test_facts_gives_stages_and_arguments_to_scripts(run):
    listed = json.loads(run("rules", "facts", "--format", "json").stdout)
    entries = {one["name"]: one for one in listed["facts"] + listed["functions"]}
    assert (entries["header_end"]["after"], entries["rows"]["after"]) == ("header", None)
    assert entries["at_row(number, value)"]["takes"] == ["number", "row value"]


def test_the_common_names_exist():
    assert COMMON.issubset({*listed_facts(), *FUNCTIONS})


def test_facts_gives_values(run):
    def values(*options):
        listed = json.loads(run("rules", "facts", SAMPLES / "ferries.html", "--format", "json", *options).stdout)
        return {fact["name"]: fact["value"] for fact in listed["facts"]}

    kept = values("--row", 3, "--column", 2)
    # This table has no two columns that could be one, is not transposed, and no rule edits or expects it.
    unasked = {"pair", "attributes", "cell", "match", "candidate"}
    assert {name.split(".")[0] for name, value in kept.items() if value is None} == unasked
    assert kept.items() >= {("index", 2), ("row.label", "Ansay"), ("column.title", "Adult"), ("line.heading", 2)}
    rejected = values("--table", 1)
    assert (rejected["rows"], rejected["header_start"], rejected["column.title"]) == (1, None, None)
    text = run("rules", "facts", SAMPLES / "ferries.html", "--match", "page_title").stdout
    assert text.startswith('Facts about table 2\n  page_title  text  "Skerry Line"  The text')


def test_facts_refuses_what_is_not_there(run):
    assert "no table 9" in run("rules", "facts", SAMPLES / "ferries.html", "--table", 9, status=1).stderr
    assert "row 99" in run("rules", "facts", SAMPLES / "ferries.html", "--row", 99, status=1).stderr
    assert "no tables" in run("rules", "facts", "-", input=b"<p>Hello", status=1).stderr
    assert "need a page" in run("rules", "facts", "--table", 1, status=2).stderr


def test_facts_does_not_print_the_rest_of_an_unquoted_header(run):
    errors = run("rules", "facts", SAMPLES / "ferries.html", "--header", "X-Key:", "sesame", status=2).stderr
    assert "in quotes" in errors and "sesame" not in errors


def test_the_list_of_facts_in_the_docs_is_current():
    script = [sys.executable, "-X", "utf8", ROOT / "docs" / "generate_facts.py"]
    current = subprocess.run(script, capture_output=True, check=True, encoding="utf-8").stdout
    assert (ROOT / "docs" / "facts.md").read_text("utf-8") == current, (
        "run: python docs/generate_facts.py > docs/facts.md"
    )


def test_examples_in_and_beside_the_file_pass_and_unreached_rules_are_listed(run, write):
    write("site/saved.html", table() + table(["A", "B", "C"], caption="Second"))
    write(
        "site/my.rules",
        f"""validity menu: when matches(".menu") reject
kind menu: when matches(".menu") use navigational
row oats: when "Oats" in row.text use note
title unused: when rows == 99 use none
example "inline": {FARMS}
    expect tables 1
    expect title none
    expect row ["Alby", "Barley", "120"]
    expect row ["Corve", "Rye", "64"]
    expect notes ["Brill Oats 85"]
example "rejected": html "<table class=menu><tr><td>Home</table>"
    expect tables 0
    expect kind navigational
""",
    )
    write("site/my.examples", 'example "saved": page "saved.html" shape grid table 2 expect title "Second"')
    result = run("rules", "test", "site/my.rules")
    assert result.stdout == "3 examples: 3 passed, 0 failed\n"
    assert result.stderr == "warning: site/my.rules:4: no example reaches title unused\n"
    run("rules", "test", "site/my.rules", "--strict", status=1)


def test_a_failed_example_shows_the_difference(run, write):
    shown = {
        f'{FARMS} expect title "T"': '-expect title "T"\n    +expect title none',
        f'{FARMS} expect row ["Alby", "Barley", "120"]': '+expect row ["Brill", "Oats", "85"]',
        f'{FARMS} expect columns ["Farm"]': '+expect columns ["Farm", "Crop", "Tonnes"]',
        f"{FARMS} expect tables 2": "+expect tables 1",
        f"{FARMS} expect kind formatting": "-expect kind formatting",
        f"{FARMS} table 2 expect title none": "+# there is no table 2",
        'page "gone.html" expect tables 0': "gone.html",
    }
    write("my.rules", "\n".join(f'example "farms {at}": {example}' for at, example in enumerate(shown, 1)))
    failures = run("rules", "test", "my.rules", status=1).stdout.split("FAIL ")[1:]
    assert failures[0].startswith("my.rules:1: farms 1\n")
    for failure, difference in zip(failures, shown.values(), strict=True):
        assert difference in failure
