import json

import pytest
from batches import titled, warc
from pages import page, table

RULES = """
validity menu:
    when matches(".menu")
    reject "a menu"
kind menu:
    when matches(".menu")
    use navigational
kind sheet:
    when matches(".sheet")
    use vertical
kind plain:
    when matches(".plain")
    use horizontal
trait lists:
    when matches(".lists")
    use simple-multivalued
""" + "".join(
    f"trait no-{trait}:\n    use not {trait}\n"
    for trait in ("concise", "nested", "splitted", "simple-multivalued", "composed-multivalued")
)


def of_class(name, farm):
    return table(rows=[[farm, "Oats", "1"], ["Brill", "Rye", "2"]], attributes=f'class="{name}"')


@pytest.fixture
def collection(write):
    menu = of_class("menu", "Home")
    write("site/a.html", page(menu, of_class("plain", "Alby"), of_class("plain lists", "Corve, Dale")))
    write("site/b.html", page(menu.replace("<td>", '<td style="color: red"> '), of_class("sheet", "Esk")))
    write("site/c.html", page("<p>No table</p>"))
    write("crawl.warc.gz", warc(("http://site.test/", page(menu, of_class("plain", "Fell")))))
    write("my.rules", RULES)
    return ["site", "crawl.warc.gz", "--rules", "my.rules"]


@pytest.mark.real_workers
def test_distinct_tables_are_counted_by_kind_and_trait(run, collection):
    figures = json.loads(run("census", *collection, "--format", "json").stdout)
    assert figures.items() >= {"pages": 4, "pages_with_tables": 3, "tables": 7, "distinct_tables": 5}.items()
    kinds = {kind: part["count"] for kind, part in figures["kinds"].items()}
    assert kinds == {"horizontal": 3, "vertical": 1, "matrix": 0, "formatting": 0, "navigational": 1}
    assert figures["data"] == {"count": 4, "share": 0.8}
    assert figures["traits"]["simple-multivalued"] == {"count": 1, "share": 0.25}
    assert figures["relational"] == {"count": 2, "share": 0.5}
    assert figures["unsure"] == {"count": 0, "share": 0}


def test_bars_are_as_long_as_the_shares(run, collection):
    lines = {line.split()[0]: line for line in run("census", *collection).stdout.splitlines() if line}
    assert lines["horizontal"].split()[1:] == ["3", "60.0%", "█" * 24]
    assert lines["vertical"].split()[1:] == ["1", "20.0%", "█" * 8]


def test_a_table_below_the_threshold_is_unsure(run, write):
    write("bare.rules", "extends nothing\nset threshold = 1\n")
    write("b.html", page("<table><tr><td>a<td>b<tr><td>c<td>d</table>"))
    unsure, sure = (
        json.loads(run("census", "b.html", "--rules", "bare.rules", "--format", "json", *options).stdout)["unsure"]
        for options in ([], ["--set", "threshold=0"])
    )
    assert (unsure["share"], sure["share"]) == (1, 0)


def test_long_cells_that_differ_only_at_their_end_are_distinct(run, write):
    text = "<p>word</p>" * 3000
    write("a.html", page(*(f"<table><tr><td>{text}{end}</table>" for end in "aba")))
    assert json.loads(run("census", "a.html", "--format", "json").stdout)["distinct_tables"] == 2


def test_a_bad_page_is_reported_and_the_rest_are_counted(run, write):
    write("site/a.html", titled("A"))
    write("site/b.html", b"%PDF-1.7")
    result = run("census", "site", "--format", "json", status=1)
    assert "site/b.html is a PDF" in result.stderr
    assert json.loads(result.stdout).items() >= {"pages": 2, "failed_pages": 1, "tables": 1}.items()
