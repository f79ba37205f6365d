import json
import os
import shutil
import subprocess
from html import escape

import lxml.html
import pytest
from pages import COLUMNS, ROOT, ROWS, SAMPLES, page, respond, table

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CASES = ROOT / "tests" / "cases"
MENU = '<table><tr><td><a href="a">Home</a><td><a href="b">News</a></table>'


@pytest.fixture
def report(run, tmp_path):
    def report(markup, *options):
        run("report", "-", "-o", "report.html", *options, input=markup.encode())
        return lxml.html.parse(tmp_path / "report.html").getroot()

    return report


def roles(document):
    return {
        cell.text_content(): cell.get("class").split()[0]
        for cell in document.xpath("//article//table[@class='grid']//td[.//text()]")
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


def test_every_text_of_the_xml_stands_out(report):
    texts = report(table()).xpath("//div[@class='xml']//b/text()")
    assert texts == [*COLUMNS, "3", *(value for row in ROWS for value in row)]


def test_a_table_that_has_lost_all_its_rows_is_drawn(report, run, write):
    write("my.rules", "edit all: drop rows where true")
    document = report(table(), "--rules", "my.rules")
    assert document.xpath("//table[@class='result']//th/text()") == COLUMNS
    xml = run("extract", "-", "--rules", "my.rules", input=table().encode()).stdout
    assert document.xpath("string(//div[@class='xml'])") == xml


def test_spans_are_drawn_as_on_the_page(report):
    cells = report((SAMPLES / "harvest.html").read_text()).xpath("//article//td[@rowspan or @colspan]")
    spans = [(cell.text_content(), cell.get("rowspan"), cell.get("colspan")) for cell in cells]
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


def test_offered_rules_pick_only_their_table_whatever_its_names(report, run, write):
    names = ["plain", "2nd", 'a"b', "a'b\\", "a b:c.d", "a\nb", "größe\u200b", "twice", "TWICE", "*/ # x"]
    markup = "".join(table(attributes=f'{key}="{escape(name)}"') for key in ("id", "class") for name in names)
    rules = offers(report(markup), "title")
    assert sum("matches(" in rule for rule in rules) > len(names)
    write("my.rules", "\n".join(rule.replace("Your title", str(at)) for at, rule in enumerate(rules)))
    verdicts = json.loads(run("explain", "-", "--rules", "my.rules", "--format", "json", input=markup.encode()).stdout)
    assert [one["results"][0]["title"] for one in verdicts] == [str(at) for at in range(2 * len(names))]


def test_the_index_has_whole_titles_and_sizes_under_the_headings(report, run):
    title = "The harvest of the three farms on the northern shore, before it was dried"
    again = "<tr><th>Boat<th>Hull<th>Rig<tr><td>Tern<td>Oak<td>Lug<tr><td>Curlew<td>Larch<td>Gaff</table>"
    markup = page(
        f"<h2>Land</h2><h3>North</h3>{table(caption=title)}<h3>South</h3>{MENU}",
        "<h2>Sea</h2>" + table(caption="Both").replace("</table>", again),
    )
    document = report(markup)
    lines = [[*filter(str.strip, line.itertext())] for line in document.xpath("//nav/h2 | //nav//li")]
    assert lines == [
        ["Land"],
        ["North"],
        ["--table 1", "3 rows × 3 columns", title],
        ["South"],
        ["table 2", "rejected", "Home News"],
        ["Sea"],
        ["--table 3", "2 parts", "Both"],
        ["--table 3.1", "3 rows × 3 columns", "Both"],
        ["--table 3.2", "2 rows × 3 columns", "Both"],
    ]
    assert {link[1:] for link in document.xpath("//a/@href")} <= set(document.xpath("//@id"))
    for number in "123":
        assert document.xpath(f"//nav//a[@href='#table-{number}']/@id") == [f"entry-{number}"]
        (ways,) = document.xpath(f"//*[@id='table-{number}']//p[@class='ways'][a/@href='#entry-{number}']")
        found = run("extract", "-", *ways.findtext("code").split(), "--format", "json", input=markup.encode())
        assert {one["index"] for one in json.loads(found.stdout)} == {int(number)}


def headings(document):
    cards = document.xpath("//article | //details[@id]")
    return {card.get("id"): card.xpath("string(.//p[@class='under'])") for card in cards}


def test_a_card_carries_its_headings_as_text_and_not_twice(report):
    markup = page(
        f"<h2>Land &lt;img&gt;</h2><h3>North</h3>{table(caption='Harvest')}<h3>South</h3>{MENU}",
        f"<h2>Sea</h2><h3>Boats</h3>{table(['Boat', 'Hull', 'Feet'], caption='Boats')}",
    )
    assert headings(report(markup)) == {
        "table-1": "Land <img> › North",
        "table-2": "Land <img> › South",
        "table-3": "Sea",
    }


def test_without_headings_a_line_in_bold_or_capitals_stands_in(report):
    markup = page(
        f"<p><b>Note 1: Land</b><p><b>(Unaudited)</b><p>It was a dry year.{table(caption='Harvest')}",
        f"<p>The year before was wet.{table(['Field', 'Soil', 'Acres'], caption='Fields')}",
        f"<p><b>NOTE 2</b>: <b>SEA</b><p>We sold none.{table(['Boat', 'Hull', 'Feet'], caption='Boats')}",
    )
    assert headings(report(markup)) == {"table-1": "Note 1: Land", "table-2": "Note 1: Land", "table-3": "NOTE 2: SEA"}
    assert headings(report(markup, "--table", "2")) == {"table-2": "Note 1: Land"}


def test_the_index_names_rejected_tables_by_their_first_words(report):
    long = f"<table><tr><td>&lt;b&gt;Welcome {'to the farm ' * 50}</table>"
    names = report(page(MENU, table(), long, "<table><tr><td></table>")).xpath("//nav//li[@class='left-out']//a/text()")
    assert names == ["Home News", f"<b>Welcome {'to the farm ' * 50}"[:79] + "…", "No text"]


def test_fields_have_a_name_and_promise_no_rule_to_copy(report, write):
    write("my.rules", 'fields product:\n    field "name"\n        at "h1"\n    field "price"\n        at ".price"')
    document = report((SAMPLES / "shop" / "kettle.html").read_text(), "--rules", "my.rules")
    (card,) = document.xpath("//article[.//h2[contains(., 'Fields of the rule product')]]")
    assert card.xpath(".//p[@class='step']/b/text()")[0].startswith('"name" at "h1"')
    assert not card.xpath(".//details[@open]")
    assert "generate --update" in document.xpath("string(//header)")


def test_a_rejected_table_names_the_kept_ones_inside_it(report):
    grid = '<div role="table">' + "".join(
        '<div role="row">' + "".join(f'<div role="{role}">{text}</div>' for text in row) + "</div>"
        for role, row in [("columnheader", COLUMNS), *(("cell", row) for row in ROWS)]
    )
    inner = f"<table><tr><td>{table(caption='Harvest')}</table>"
    document = report(
        page(f"<table><tr><td>{inner}<td>{MENU}<td>{grid}</div></table>", table(["Boat", "Hull", "Feet"]))
    )
    named = {one.get("id"): one.xpath(".//p[@class='relatives']/a/@href") for one in document.find_class("rejected")}
    assert named == {"table-1": ["#table-3", "#table-6"], "table-2": ["#table-3"], "table-4": []}
    assert "holds kept tables 3, 6" in document.xpath("string(//*[@id='table-1']/summary)")


def test_nested_layout_does_not_repeat_all_the_tables_at_each_level(report):
    document = report("<table><tr><td>" * 3 + "<p>More".join([table()] * 30))
    assert [len(one) for one in document.find_class("relatives")] == [12] * 3
    assert "and 18 more" in document.find_class("relatives")[0].text_content()


def test_a_part_of_a_table_links_to_the_whole(report):
    document = report((CASES / "joins" / "continued-header-repeated.html").read_text())
    assert document.xpath("//*[@id='table-2']//p[@class='relatives']/a/@href") == ["#table-1"]


def test_traits_are_in_plain_words_outside_rules(report, write):
    write("my.rules", "trait t: use composed-multivalued")
    document = report(table(), "--rules", "my.rules")
    assert "several values in a cell" in document.xpath("//p[@class='badges']/span/text()")
    assert "multivalued" not in " ".join(document.xpath("//main//text()[not(ancestor::pre)]"))
    assert "use not composed-multivalued" in offers(document, "trait")[0]


@pytest.mark.parametrize("shape", ["flat", "relational", "tidy"])
@pytest.mark.parametrize("rules", ["", "grid g: use rows 1..rows columns 2..columns"])
def test_a_value_has_the_place_of_its_cell(report, write, shape, rules):
    write("my.rules", f"{rules}\nvalidity v: accept\nkind k: use matrix")
    rows = [["a", "Oats", "412", "377"], ["b", "Rye", "159", "191"]]
    document = report(table(["Key", "Crop", "2030", "2031"], rows), "--shape", shape, "--rules", "my.rules")
    sources = {cell.get("data-at"): cell.text_content() for cell in document.xpath("//table[@class='grid']//td")}
    values = {
        cell.text: sources[cell.get("data-at")] for cell in document.xpath("//table[@class='result']//td[@data-at]")
    }
    assert values.items() >= {(text, text) for row in rows for text in row[1:]}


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
