import json
import os
import shutil
import subprocess
from html import escape

import lxml.html
import pytest
from pages import ROOT, SAMPLES, page, respond, table

from wrapper.explaining.inspection import inspect_page
from wrapper.explaining.steps import steps_of
from wrapper.language import load_rules
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import RuleFile
from wrapper.pipeline import Pipeline
from wrapper.reporting.overruling import Overruler
from wrapper.sources.source import Markup

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CASES = ROOT / "tests" / "cases"


@pytest.fixture
def report(run, tmp_path):
    def report(markup, *options):
        run("report", "-", "-o", "report.html", *options, input=markup.encode())
        return lxml.html.parse(tmp_path / "report.html").getroot()

    return report


def roles(document):
    return {
        cell.text: cell.get("class").split()[0]
        for cell in document.xpath("//article//table[@class='grid']//td[text()]")
    }


def offers(document, stage):
    return document.xpath(f"//details[summary/span[@class='stage'] = '{stage}']//div[@class='offer']/pre/text()")


def test_cells_have_their_roles_beside_the_result_and_its_xml(report, run, write):
    markup = (SAMPLES / "ferries.html").read_text().replace("<tr><th>", '<tr><th colspan="3">Fares<tr><th>', 1)
    write("my.rules", 'row a: when row.number == 1 use title\nrow b: when row.label == "Corran" use dropped')
    document = report(markup, "--rules", "my.rules")
    assert roles(document).items() >= {
        ("Fares", "title"),
        ("Route", "header"),
        ("Northern isles", "section"),
        ("Ansay", "indented"),
        ("12.50", "data"),
        ("Corran", "dropped"),
        ("Note: bicycles travel free.", "note"),
    }
    assert "Northern isles.Ansay" in document.xpath("//table[@class='result']//td/text()")
    xml = run("extract", "-", "--rules", "my.rules", input=markup.encode()).stdout
    assert document.xpath("string(//div[@class='xml'])") == xml
    assert document.xpath("//details[@class='rejected'][not(@open)]/@id") == ["table-1"]


def test_spans_are_drawn_as_on_the_page(report):
    cells = report((SAMPLES / "harvest.html").read_text()).xpath("//article//td[@rowspan or @colspan]")
    spans = [(cell.text, cell.get("rowspan"), cell.get("colspan")) for cell in cells]
    assert spans == [("Crop", "2", None), ("Year", None, "4"), ("2031", None, "2"), ("2030", None, "2")]


def test_names_of_a_vertical_table_are_its_header_and_cut_cells_are_dropped(report, write):
    write("my.rules", "grid g: use rows 2..4 columns 1..2\nvalidity v: accept\nkind k: use vertical")
    assert roles(report(table(), "--rules", "my.rules")).items() >= {
        ("Farm", "dropped"),
        ("120", "dropped"),
        ("Alby", "header"),
        ("Barley", "data"),
    }


def test_a_long_table_is_cut_and_says_so(report):
    document = report(table(rows=[[f"Farm {number}", "Rye", str(number)] for number in range(600)]))
    assert len(document.xpath("//table[@class='result']/tbody/tr")) == 500
    assert "Not shown: 100 more rows." in document.text_content()


def test_it_works_where_extract_fails(report, write):
    write("my.rules", 'columns fixed: keep "Price"')
    document = report(table(), "--rules", "my.rules")
    assert "has no column 'Price'" in document.xpath("string(//header)")
    assert roles(document)["Farm"] == "header"
    write("my.rules", offers(document, "columns")[0] + '\ncolumns fixed: keep "Price"')
    assert report(table(), "--rules", "my.rules").xpath("//table[@class='result']//th/text()") == [
        "Farm",
        "Crop",
        "Tonnes",
    ]


def test_the_page_is_not_replaced_by_its_report(run, write):
    source = write("page.html", table())
    assert "it is one of the inputs" in run("report", "page.html", "-o", "./page.html", status=2).stderr
    assert source.read_text() == table()


def test_offered_rules_pick_only_their_table_whatever_its_names(report, run, write):
    names = ["plain", "2nd", 'a"b', "a'b\\", "a b:c.d", "a\nb", "größe\u200b", "twice", "TWICE", "*/ # x"]
    markup = "".join(table(attributes=f'{key}="{escape(name)}"') for key in ("id", "class") for name in names)
    rules = offers(report(markup), "title")
    assert sum("matches(" in rule for rule in rules) > len(names)
    write("my.rules", "\n".join(rule.replace("Your title", str(at)) for at, rule in enumerate(rules)))
    verdicts = json.loads(run("explain", "-", "--rules", "my.rules", "--format", "json", input=markup.encode()).stdout)
    assert [one["results"][0]["title"] for one in verdicts] == [str(at) for at in range(2 * len(names))]


@pytest.mark.parametrize(
    "source",
    [
        SAMPLES / "harvest.html",
        CASES / "published" / "vertical-multivalued.html",
        CASES / "structure" / "spreadsheet-gutters.html",
        CASES / "structure" / "no-header.html",
    ],
    ids=lambda path: path.stem,
)
def test_each_offered_rule_overrules_its_decision(source):
    def findings(rules):
        return inspect_page(Pipeline(rules, rules.settings, "relational"), source).accounts

    def summaries(finding, stage):
        return [step.summary for step in steps_of(finding) if step.stage == stage]

    accounts = findings(load_rules())
    overruler = Overruler([one.plan.facts.context for one in accounts], load_rules())
    for position, before in enumerate(accounts):
        for step in (step for step in steps_of(before) if not step.is_routine):
            rule = overruler.rule_against(step, before.plan)
            after = findings(compile_rules(RuleFile("my.rules", rule)))[position]
            assert summaries(after, step.stage) != summaries(before, step.stage), rule
            assert step.stage != "validity" or after.plan.kept != before.plan.kept, rule


def test_a_rule_can_be_overruled_again():
    text = ""
    kinds = []
    for _ in range(3):
        rules = compile_rules(RuleFile("my.rules", text))
        (finding,) = inspect_page(Pipeline(rules, rules.settings), Markup(table())).accounts
        kinds.append(finding.plan.kind)
        step = next(step for step in steps_of(finding) if step.stage == "kind")
        text = f"{Overruler([finding.plan.facts.context], rules).rule_against(step, finding.plan)}\n{text}"
    assert kinds[0] != kinds[1] != kinds[2]


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_in_a_browser_nothing_of_the_page_runs_or_loads(run, serve, tmp_path):
    requests, served = [], {}

    def answer(request):
        requests.append(request.path)
        respond(request, served.get(request.path, b""), headers={"Content-Type": "text/html"})

    address = serve(answer)
    active = f'<img src="{address}/image"><script>document.title = "ran"; fetch("{address}/script")</script>'
    as_text = f"</pre></td></style>{active}"
    markup = page(
        f'<link rel="stylesheet" href="{address}/style">{active}',
        table([as_text, "B", "C"], caption=as_text, attributes=f'id="{escape(as_text[:50])}"').replace("Rye", active),
        table(rows=[["Brill", "x" * 200, "A long remark. " * 20]] * 3),
    )
    served["/report"] = run("report", "-", input=markup.encode()).stdout.encode()
    # The frame gives the report a phone's width, and looks at it from outside.
    served["/"] = b"""<iframe src="/report" width="360" height="600" onload="
        const report = this.contentDocument, root = report.documentElement;
        const button = report.querySelector('[open] button');
        button.focus();
        button.click();
        document.body.textContent = JSON.stringify({
            title: report.title,
            foreign: report.querySelectorAll('img, link, body script:not(:last-child)').length,
            overflow: root.scrollWidth - root.clientWidth,
            focused: report.activeElement === button,
            selected: String(report.getSelection()),
        })"></iframe>"""
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", address]
    dump = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout
    seen = json.loads(lxml.html.fromstring(dump).text_content())
    assert seen.pop("selected").startswith("header table-1:")
    assert seen == {"title": "The tables of Standard input", "foreign": 0, "overflow": 0, "focused": True}
    assert set(requests) - {"/favicon.ico"} == {"/", "/report"}
