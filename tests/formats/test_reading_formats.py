"""The formats for people and language models: Markdown, HTML and chunks."""

import json
import random

import lxml.html
import pytest
from markdown_it import MarkdownIt
from pages import SAMPLES
from tables import AWKWARD, random_table, save

import wrapper

FARMS = "".join(f"<tr><td>Farm {name}<td>{at * 11}<td>{at * 7}" for at, name in enumerate("ABCDEFGHIJKL", 1))
REPORT = f"""<h1>Valley report</h1><h2>Crops</h2><table><caption>Sales</caption>
<tr><td colspan=3>(in thousands of euros, except per share amounts)
<tr><th>Farm<th>2031<th>2030 <tr><td>Alby*<td>120<td>110{FARMS}<tr><td>Earnings per share<td>1.25<td>1.10</table>
<p>* Sold in May.</p>"""
LINKED = """<table><tr><th>Farm<th>Map<th>Tonnes
<tr><td>See <a href="/a b(1)|">Alby</a>!<td><img src="a.png" alt="North"><td>120
<tr><td><a href="javascript:run()">Brill</a><td><img src="b.png" alt="South"><td>85
<tr><td>Cley<td>None<td>64</table>"""


def rendered(markdown):
    return lxml.html.fragment_fromstring(MarkdownIt("js-default", {"html": True}).render(markdown), create_parent="div")


def test_a_chunk_stands_alone_and_has_only_the_footnotes_of_its_rows():
    [table] = wrapper.extract(html=REPORT)
    first, *middle, last = chunks = table.to_chunks(330)
    assert middle
    for chunk in chunks:
        assert chunk["text"].startswith("# Valley report\n\n## Crops\n\n### Sales\n\n")
        assert "thousands of €" in chunk["text"] and "| Farm | 2031 | 2030 |" in chunk["text"]
    assert ["Sold in May" in chunk["text"] for chunk in chunks] == [True] + [False] * (len(chunks) - 1)
    assert "Earnings per share: columns 2, 3 in €, with no scale." in last["text"]
    about = {"source": None, "table": 1, "part": 1, "title": "Sales", "headings": ["Valley report", "Crops"]}
    assert first["metadata"] == about | {"rows": [1, first["text"].count("\n| ") - 2]}


@pytest.mark.parametrize("seed", range(30))
def test_each_row_is_in_one_chunk_and_no_chunk_of_several_is_too_long(seed):
    chance = random.Random(seed)
    table, size = random_table(chance, AWKWARD), chance.randint(1, 400)
    rows = []
    for chunk in table.to_chunks(size):
        first, last = chunk["metadata"]["rows"]
        assert first == len(rows) + 1 and (first == last or len(chunk["text"]) <= size)
        rows += [line for line in chunk["text"].split("\n") if line.startswith("|")][2:]
        assert last == len(rows)
    assert rows == [line for line in table.to_markdown().split("\n") if line.startswith("|")][2:]


def test_the_command_and_a_batch_write_chunks_of_a_size(run, write, tmp_path):
    write("report.html", REPORT)
    printed = run("extract", "report.html", "--format", "chunks", "--chunk-size", "330").stdout
    assert [json.loads(line)["metadata"]["rows"][0] for line in printed.splitlines()][1] > 1
    run("extract", "report.html", "-o", "all.chunks.jsonl", "--chunk-size", "330")
    for format in ("chunks", "jsonl"):
        run("batch", "report.html", "-o", "out", "--format", format, "--chunk-size", "330")
    assert [(tmp_path / name).read_text() for name in ("all.chunks.jsonl", "out/report.chunks.jsonl")] == [printed] * 2


@pytest.mark.parametrize("size", [0, "9", 1.5])
def test_a_size_is_a_whole_number(size):
    with pytest.raises(wrapper.OptionError, match="size of a chunk"):
        wrapper.extract(SAMPLES / "harvest.html")[0].to_chunks(size)


def test_markdown_says_each_heading_once_and_makes_up_no_title(tmp_path):
    plain = "<table><tr><td>Alby<td>Oats<td>120<tr><td>Brill<td>Rye<td>85<tr><td>Cley<td>Hay<td>64</table>"
    tables = wrapper.extract(html=f"<h1>Farms</h1><h2>North</h2>{plain}<h2>South</h2>{plain}", header_rows=0)
    text = save(tmp_path / "out.md", *tables, format="markdown").read_text()
    assert [line for line in text.splitlines() if line.startswith("#")] == ["# Farms", "## North", "## South"]
    assert "attribute" not in text and "|  |  |  |" in text


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_links_stand_in_their_cells_and_none_runs_a_script(tmp_path, format):
    tables = wrapper.extract(html=LINKED, links=True, base_url="https://example.org/")
    text = save(tmp_path / "out", *tables, format=format).read_text()
    root = rendered(text) if format == "markdown" else lxml.html.fromstring(text)
    assert [cell.text_content() for cell in root.iter("th")] == ["Farm", "Map", "Tonnes"]
    link = next(root.iter("a"))
    assert (link.text, link.tail, link.get("href")[:21]) == ("Alby", "!", "https://example.org/a")
    addresses = [address for _, _, address, _ in root.iterlinks()]
    assert "https://example.org/b.png" in addresses and not any("javascript" in one for one in addresses)


def test_html_has_the_levels_of_titles_as_merged_cells_and_is_read_back_alike(tmp_path):
    [table] = wrapper.extract(SAMPLES / "harvest.html")
    path = save(tmp_path / "out.html", table, format="html")
    assert '<tr><th rowspan="2">Crop</th><th colspan="2">Year</th></tr>' in path.read_text()
    [again] = wrapper.extract(path)
    assert (again.title, again.column_paths, again.rows) == (table.title, table.column_paths, table.rows)


def test_a_batch_of_html_leaves_its_pages_alone(run, write):
    page = write("pages/report.html", REPORT)
    run("batch", "pages", "-o", "pages", "--format", "html", status=None)
    assert page.read_text() == REPORT


SALES = (
    "<tr><th>Item<th>2031<th>2030<tr><td>Food<td>$120<td>$110<tr><td>Toys<td>95<td>90<tr><td>Tea<td>31<td>30</table>"
)


@pytest.mark.parametrize(
    ("html", "said"),
    [
        (f"<p>All amounts are in millions unless otherwise stated.<h2>Sales</h2><table>{SALES}", "in millions"),
        (f"<table><caption>Sales*</caption>{SALES}<p>* Without tax.", "Without tax."),
        (
            "<table>" + SALES.replace("2031", '2031<sup><a href="#n">[1]</a></sup>') + "<ol><li id=n>Unaudited.</ol>",
            "2031: Unaudited.",
        ),
    ],
)
def test_what_the_page_says_of_a_whole_table_reaches_its_reader(html, said):
    [table] = wrapper.extract(html=html)
    assert all(said in text for text in (table.to_markdown(), *(one["text"] for one in table.to_chunks(1))))


def test_a_chunk_has_the_footnote_of_its_group_and_the_key_to_its_signs():
    [table] = wrapper.extract(
        html="""<table><tr><th>Item<th>2031<th>2030<tr><th colspan=3>Assets<sup>2</sup><tr><td>Cash<td>120<td>110
        <tr><td>Stock<td>x<td>90<tr><th colspan=3>Debts<tr><td>Loans<td>31<td>30<tr><td>Other<td>9<td>8</table>
        <p><sup>2</sup> At cost.<p>Notes: x = withheld."""
    )
    texts = [chunk["text"] for chunk in table.to_chunks(1)]
    assert ["At cost." in text for text in texts] == [True, True, False, False]
    assert ["withheld" in text for text in texts] == [False, True, False, False]
