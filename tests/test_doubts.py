"""Doubts and headings reach the user through every command and format."""

import json

import lxml.html
import pytest
from batches import files, manifest, statuses
from pages import COLUMNS, ROWS, page, table

import wrapper

HEADER = "the first row may be a record"
DATA = "it may hold data"
RULE = "header top-1: when index == 1 use none"
RULES = f"""
extends nothing
validity advert: when matches(".advert") reject "an advert"
kind menu: when matches(".menu") use navigational
kind others: use horizontal
header first: use rows 1
title caption: use caption
doubt top: when matches(".odd") and header_start > 0 use "{HEADER}" suggest "header: use none"
doubt close: when kind == "navigational" use "{DATA}" suggest "validity: accept"
doubt quoting: when matches(".quoted") use "is it " + caption
doubt risky: when matches(".risky") warn "it has " + digits(rows) + " rows in the shape " + shape
"""
PLAIN, ODD, MENU = table(), table(attributes="class=odd"), table(attributes="class=menu")


@pytest.fixture
def rules(write):
    return write("my.rules", RULES)


@pytest.fixture
def ruled(run, write, rules):
    """Run a command with the rules above, beside a few pages."""
    write("odd.html", page("<h1>Farms</h1><h2>North</h2>", ODD))
    write("plain.html", page("<h1>Farms</h1><h2>South</h2>", PLAIN))
    write("mixed.html", page(ODD, MENU, PLAIN))
    return lambda *arguments, **options: run(*arguments, "--rules", rules.name, **options)


def test_extract_gives_each_doubt_with_the_way_to_the_other_reading(ruled):
    assert ruled("extract", "mixed.html", "--strict").stderr.splitlines() == [
        f"doubt: table 1: {HEADER}",
        f"  to read it the other way, add the rule: {RULE}",
        f"doubt: table 2 (left out): {DATA}",
        "  to see it: --all --table 2",
        "  to read it the other way, add the rule: validity close-2: when index == 2 accept",
    ]
    asked = ruled("extract", "mixed.html", "--all", "--table", 2)
    assert "Alby" in asked.stdout and DATA in asked.stderr and "--all" not in asked.stderr


def test_the_printed_rules_settle_the_doubts(ruled, run, write):
    lines = ruled("extract", "mixed.html").stderr.splitlines()
    suggested = [line.partition("add the rule: ")[2] for line in lines]
    write("settled.rules", "\n".join(['extends "my.rules"', *suggested]))
    result = run("extract", "mixed.html", "--rules", "settled.rules", "--format", "json", "--fail-on-doubt")
    assert [one["rows"] for one in json.loads(result.stdout)] == [[COLUMNS, *ROWS], ROWS, ROWS]
    assert result.stderr == ""


def test_many_doubts_take_few_lines(ruled):
    markup = page(*[ODD] * 30, *(table(caption=f"No. {number}", attributes="class=quoted") for number in range(30)))
    lines = ruled("extract", "-", input=markup.encode()).stderr.splitlines()
    assert lines[0] == f"doubt: tables 1, 2, 3 and 27 more: {HEADER}"
    assert lines[-1] == "60 doubts in all; `wrapper explain` lists them"
    assert len(lines) == 7


@pytest.mark.parametrize(
    "command",
    [
        "extract odd.html -o out",
        "show odd.html",
        "merge plain.html odd.html -o out",
        "join plain.html odd.html --on Farm -o out",
        "generate odd.html -o out",
    ],
)
def test_an_option_makes_doubts_errors(ruled, tmp_path, command):
    failed = ruled(*command.split(), "--fail-on-doubt", status=1)
    assert HEADER in failed.stderr and "stopped by --fail-on-doubt" in failed.stderr
    assert not failed.stdout and not (tmp_path / "out").exists()
    assert RULE in ruled(*command.split(), "--strict").stderr


@pytest.mark.parametrize("command", ["extract", "merge", "join mixed.html --on Farm"])
def test_tables_that_are_not_chosen_raise_no_doubt(ruled, command):
    assert "doubt" not in ruled(*command.split(), "mixed.html", "--table", 3, "--fail-on-doubt").stderr


@pytest.mark.parametrize(
    "rule",
    [
        "columns unwanted: when index == 1 skip",
        'validity best: when index == 2 expect "it"\nvalidity next: expect "it"',
    ],
)
def test_nor_do_tables_that_a_rule_leaves_out(ruled, write, rule):
    write("my.rules", RULES + rule)
    assert ruled("extract", "-", "--fail-on-doubt", input=page(ODD, PLAIN).encode()).stderr == ""


def test_a_warn_rule_gives_a_warning_and_no_doubt(ruled):
    markup = table(attributes="class=risky").encode()
    result = ruled("extract", "-", "--fail-on-doubt", "--shape", "grid", input=markup)
    assert result.stderr == "warning: table 1: it has 4 rows in the shape grid\n"
    ruled("extract", "-", "--strict", input=markup, status=1)


@pytest.mark.parametrize("command", ["extract --annotate", "show", "classify", "explain", "report"])
def test_the_pages_text_in_a_doubt_stays_text(ruled, command):
    markup = page(table(caption="\x1b[2J<img src=x>", attributes="class=quoted"))
    result = ruled(*command.split(), "-", input=markup.encode())
    assert "is it " in result.stdout and "\x1b" not in result.stdout + result.stderr
    assert command in ("show", "classify", "explain") or "<img" not in result.stdout


def test_show_and_classify_give_doubts_with_their_tables(ruled):
    first, second = ruled("show", "mixed.html").stdout.split("Table 3")
    assert f"Doubt: {HEADER}" in first and "Doubt" not in second
    assert ruled("classify", "mixed.html").stdout.endswith(f"Doubt: table 1: {HEADER}\nDoubt: table 2: {DATA}\n")
    verdicts = json.loads(ruled("classify", "mixed.html", "--format", "json").stdout)
    assert [verdict["doubts"] for verdict in verdicts] == [[HEADER], [DATA], []]


def test_explain_gives_every_doubt_rule_that_holds(ruled):
    markup = page(table(caption="B", attributes="class='odd quoted'"), MENU, table(attributes="class=advert")).encode()
    kept, close, rejected = ruled("explain", "-", "-v", input=markup).stdout.split("\n\n")
    assert f'doubt     "{HEADER}"  [rule top, ' in kept and f"for the other reading: {RULE}" in kept
    assert '"is it B"' in kept and kept.count("not close (") == kept.count("not risky (") == 1
    assert f'doubt     "{DATA}"' in close and "doubt" not in rejected
    data = json.loads(ruled("explain", "-", "--format", "json", input=markup).stdout)
    assert [one["doubts"] for one in data] == [[HEADER, "is it B"], [DATA], []]
    assert [one["suggestion"] for one in data[0]["decisions"] if one["stage"] == "doubt"] == [RULE, None]


def test_the_report_has_doubts_in_its_index_and_at_their_tables(ruled):
    document = lxml.html.fromstring(ruled("report", "mixed.html").stdout)
    index = [(one.text_content(), one.xpath("a/@href")) for one in document.xpath("//header/p[@class='doubt']")]
    assert index == [
        (f"Doubt: {HEADER} — table 1", ["#table-1"]),
        (f"Doubt: {DATA} — table 2 (rejected)", ["#table-2"]),
    ]
    assert document.xpath("//nav//*[@class='doubted']/preceding-sibling::a[1]/@href") == ["#table-1", "#table-2"]
    assert document.xpath("//*[@id='table-1']/div[@class='doubts']//pre/text()") == [RULE]
    assert DATA in document.xpath("string(//details[@id='table-2'][@open]/div[@class='doubts'])")
    assert not document.xpath("//*[@id='table-3']/div[@class='doubts']")


def test_a_notebook_shows_doubts(rules):
    [found] = wrapper.extract(html=table(caption="<b>", attributes="class=quoted"), rules=rules)
    assert "<p>Doubt: is it &lt;b&gt;</p>" in found._repr_html_()


def test_json_and_annotated_xml_carry_doubts_and_headings(ruled, run, tmp_path):
    [data] = json.loads(ruled("extract", "odd.html", "--format", "json").stdout)
    assert (data["doubts"], data["headings"]) == ([HEADER], ["Farms", "North"])
    ruled("extract", "odd.html", "--annotate", "-o", "odd.xml")
    run("validate", "odd.xml", "--xsd")
    [found] = wrapper.read_xml(tmp_path / "odd.xml")
    assert (found.doubts, found.headings) == ([HEADER], ["Farms", "North"])
    assert ruled("extract", "odd.html").stdout == ruled("extract", "plain.html").stdout


@pytest.mark.parametrize("source", ["odd.html", "odd.xml"])
def test_merge_and_join_keep_doubts_and_shared_headings(ruled, source):
    ruled("extract", "odd.html", "--annotate", "-o", "odd.xml")
    for command, doubt in [("merge", f"odd.html: {HEADER}"), ("join --on Farm", HEADER)]:
        result = ruled(*command.split(), "plain.html", source, "--format", "json")
        [data] = json.loads(result.stdout)
        assert (data["doubts"], data["headings"]) == ([doubt], ["Farms"])
        assert f"doubt: table 1 of {source}: {HEADER}" in result.stderr


def test_a_batch_lists_and_counts_doubts(ruled, tmp_path):
    command = ["batch", "mixed.html", "plain.html", "-o", "out", "--jobs", 1]
    said = ruled(*command).stderr
    assert f"doubt: table 1 of mixed.html: {HEADER}" in said and "0 warnings, 2 doubts." in said
    kept, close = manifest(tmp_path / "out")["mixed.html"]["doubts"]
    assert kept == {"table": 1, "text": HEADER, "suggestion": RULE, "left_out": False} and close["left_out"]
    [summary] = ruled(*command).stderr.splitlines()
    assert "2 unchanged" in summary and "2 doubts." in summary

    assert "1 done, 0 unchanged, 1 failed" in ruled(*command, "--fail-on-doubt", status=1).stderr
    assert statuses(tmp_path / "out") == {"mixed.html": "error", "plain.html": "ok"}
    assert sorted(files(tmp_path / "out")) == ["mixed.xml", "plain.xml"]  # it keeps what it had
    assert manifest(tmp_path / "out")["mixed.html"]["doubts"] == [kept, close]
    assert "2 done" in ruled(*command).stderr


def test_a_manifest_without_doubts_is_resumed(ruled, write, tmp_path):
    command = ["batch", "plain.html", "-o", "out", "--jobs", 1]
    ruled(*command)
    entry = manifest(tmp_path / "out")["plain.html"]
    assert entry.pop("doubts") == []
    write("out/manifest.jsonl", json.dumps(entry) + "\n")
    assert "1 unchanged" in ruled(*command).stderr


def test_an_example_expects_doubts_exactly(run, write):
    example = f'example "doubts":\n html """{ODD}{MENU}{PLAIN}"""\n expect doubts ["{HEADER}"]\n'
    example += f' table 2\n expect doubts []\n table 3\n expect doubts ["{DATA}"]'
    write("my.rules", RULES + example)
    assert "1 passed" in run("rules", "test", "my.rules").stdout
    write("my.rules", RULES + example.replace(HEADER, "the first row"))
    assert f'+expect doubts ["{HEADER}"]' in run("rules", "test", "my.rules", status=1).stdout


def test_one_doubt_rule_hides_no_other(run, write):
    write("my.rules", 'doubt first: use "one"\ndoubt second: use "two"')
    assert run("rules", "check", "my.rules", "--strict").stderr == ""
