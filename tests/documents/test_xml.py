import gzip
import io
import random
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from lxml import etree
from pages import COLUMNS, ROOT, ROWS, page, respond, table
from tables import PLAIN_RULES, make, random_table, save

import wrapper

PAPER_DTD = """
<!ELEMENT tableau (titre, nb-col, contenu)> <!ELEMENT titre (titre-tableau?, titre-col+)>
<!ELEMENT titre-tableau (#PCDATA)> <!ELEMENT titre-col (#PCDATA)> <!ELEMENT nb-col (#PCDATA)>
<!ELEMENT contenu (ligne+)> <!ELEMENT ligne (case+)> <!ELEMENT case (#PCDATA)>
"""
DOCUMENT = """<tableaux>
<tableau>
<titre><titre-col>Crop</titre-col><titre-col>Tonnes</titre-col></titre>
<nb-col>2</nb-col>
<contenu>
<ligne><case>Oats</case><case>85</case></ligne>
<ligne><case>Rye</case><case>64</case></ligne>
</contenu>
</tableau>
</tableaux>
"""


@pytest.fixture
def extract(run, write):
    write("plain.rules", PLAIN_RULES)
    write("page.html", page(table(caption="Spring"), table(caption="Autumn")))
    return lambda *arguments, **keywords: run("extract", "page.html", "--rules", "plain.rules", *arguments, **keywords)


def test_the_document_has_the_papers_elements(extract):
    root = ElementTree.fromstring(extract().stdout)
    assert [root.tag, *(one.findtext("titre/titre-tableau") for one in root)] == ["tableaux", "Spring", "Autumn"]
    assert [title.text for title in root[0].iter("titre-col")] == COLUMNS
    assert root[0].findtext("nb-col") == "3"
    assert [[cell.text for cell in row] for row in root[0].iter("ligne")] == ROWS


def test_a_table_without_records_is_not_written(tmp_path):
    root = ElementTree.parse(save(tmp_path / "t.xml", make(COLUMNS))).getroot()
    assert (root.tag, len(root)) == ("tableaux", 0)


@pytest.mark.parametrize(
    ("target", "pattern"), [("out.xml", "out-{}.xml"), ("new/deep/", "new/deep/table-{}.xml"), (".", "table-{}.xml")]
)
def test_split_writes_a_document_for_each_table(extract, tmp_path, target, pattern):
    extract("--split", "-o", target)
    paths = sorted(tmp_path.rglob("*.xml"))
    assert paths == [tmp_path / pattern.format(number) for number in (1, 2)]
    roots = [ElementTree.parse(path).getroot() for path in paths]
    assert [(root.tag, root.findtext("titre/titre-tableau")) for root in roots] == [
        ("tableau", "Spring"),
        ("tableau", "Autumn"),
    ]


def test_split_on_standard_output_needs_one_table(extract):
    assert "-o FILE.xml" in extract("--split", status=1).stderr
    assert ElementTree.fromstring(extract("--split", "--table", 2).stdout).tag == "tableau"


@pytest.mark.parametrize("target", [".", "absent/out.xml"])
def test_an_unwritable_target_is_one_message(extract, target):
    assert extract("-o", target, status=1).stderr.startswith(f"error: cannot write {target}: ")


def test_annotations_bring_back_every_field(extract, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert wrapper.read_xml(extract("--annotate").stdout.encode()) == wrapper.extract("page.html", "plain.rules")
    one = make(
        ["U.S..Oats"], ["a.b"], column_paths=[["U.S.", "Oats"]], row_paths=[["a", "b"]], notes=["n"], warnings=["w"]
    )
    one = replace(one, kind="matrix", traits=["concise", "nested"], index=4, part=2, line=9)
    path = save(tmp_path / "t.xml", one, annotate=True)
    assert wrapper.read_xml(path) == [one]
    assert etree.DTD(ROOT / "dtd" / "tableau.dtd").validate(etree.parse(path))


def test_any_text_is_valid_by_the_papers_dtd_and_comes_back(tmp_path):
    chance, dtd = random.Random(2), etree.DTD(io.StringIO(PAPER_DTD))
    for _ in range(60):
        one = random_table(chance)
        one = replace(one, notes=[text for text in one.rows[0] if text])
        path = save(tmp_path / "t.xml", one, one)
        assert [dtd.validate(element) for element in etree.parse(path).getroot()] == [True, True]
        assert wrapper.read_xml(path) == [replace(one, source=str(path), index=index) for index in (1, 2)]


def test_characters_that_xml_forbids_are_dropped(tmp_path):
    text = "a\x00\x1b\ufffeb"
    (read,) = wrapper.read_xml(save(tmp_path / "t.xml", make([text], [text], title=text, notes=[text])))
    assert (read.title, read.columns, read.rows, read.notes) == ("ab", ["ab"], [["ab"]], ["ab"])


def test_an_invalid_result_never_takes_the_place_of_a_file(write, tmp_path):
    path = write("t.xml", "old")
    with pytest.raises(wrapper.OutputError, match="would not be valid"):
        save(path, make("ab", "12"), replace(make("ab", "12"), kind="round"), annotate=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_read_xml_takes_files_gzip_and_a_lone_tableau(tmp_path):
    lone = "\n".join(DOCUMENT.splitlines()[1:-1]).replace("Oats", "Oa<!-- a remark -->ts")
    for source in (io.BytesIO(DOCUMENT.encode()), gzip.compress(DOCUMENT.encode()), lone.encode("utf-16")):
        assert wrapper.read_xml(source) == [make(["Crop", "Tonnes"], ["Oats", "85"], ["Rye", "64"])]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<case>64</case>", "", "line 7: ligne has 1 cells"),
        ("</tableaux>", "", "not well-formed"),
        ("tableaux", "html", "the root is html"),
        ("<tableau>", '<tableau index="x">', "line 2: index is not a number"),
        ("<ligne>", '<ligne levels="[1]">', "line 6: levels is not"),
    ],
)
def test_read_xml_refuses_what_is_not_valid(old, new, message):
    with pytest.raises(wrapper.SourceError, match=message):
        wrapper.read_xml(DOCUMENT.replace(old, new).encode())


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, wrapper.cli; print(*{'lxml', 'babel', 'pandas', 'pyarrow', 'xlsxwriter'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


@pytest.mark.parametrize("schema", [[], ["--xsd"]])
def test_validate_names_the_file_and_line_of_each_error(run, write, tmp_path, schema):
    save(tmp_path / "good.xml", make("a", "1", notes=["n"], traits=["nested"], row_paths=[["a", "b"]]), annotate=True)
    assert run("validate", *schema, "good.xml", "-", input=DOCUMENT.encode()).stderr == "good.xml: valid\n-: valid\n"
    write("short.xml", DOCUMENT.replace("<case>85</case>", "").replace("<case>64</case>", "<case/><case/>"))
    write("strange.xml", DOCUMENT.replace("<case>Rye", "<cell/><case>Rye"))
    write("broken.xml", DOCUMENT.replace("</nb-col>", ""))
    write("count.xml", DOCUMENT.replace(">2<", ">two<"))
    names = ["short.xml", "strange.xml", "broken.xml", "count.xml", "absent.xml", "good.xml"]
    lines = run("validate", *schema, *names, status=1).stderr.splitlines()
    assert list(dict.fromkeys(line.partition(": ")[0] for line in lines)) == [
        *("short.xml:6", "short.xml:7", "strange.xml:7", "broken.xml:9", "count.xml:4", "absent.xml", "good.xml")
    ]


def test_validate_counts_lines_past_65535(run):
    document = DOCUMENT.replace("<contenu>", "<contenu>" + "\n" * 70_000).replace("<case>64</case>", "")
    assert run("validate", "-", input=document.encode(), status=1).stderr.startswith("-:70007: ")


def test_validate_against_another_dtd(run, write):
    write("t.xml", DOCUMENT)
    write("paper.dtd", PAPER_DTD + "<!ELEMENT tableaux (tableau*)>")
    write("titled.dtd", PAPER_DTD.replace("titre-tableau?", "titre-tableau") + "<!ELEMENT tableaux (tableau*)>")
    write("broken.dtd", "<!ELEMENT")
    run("validate", "t.xml", "--dtd", "paper.dtd")
    assert run("validate", "t.xml", "--dtd", "titled.dtd", status=1).stderr.startswith("t.xml:3: ")
    for name in ("broken.dtd", "absent.dtd"):
        assert f"cannot read the DTD {name}" in run("validate", "t.xml", "--dtd", name, status=1).stderr
    run("validate", "t.xml", "--dtd", "paper.dtd", "--xsd", status=2)


@pytest.mark.parametrize("schema", [[], ["--xsd"]])
def test_no_external_entity_is_loaded(run, write, serve, schema):
    asked = []
    address = serve(lambda request: (asked.append(request.path), respond(request)))
    using = DOCUMENT.replace("Oats", "&e;")
    write("file.xml", f'<!DOCTYPE tableaux [<!ENTITY e SYSTEM "{write("e.txt", "<leaked/>").as_uri()}">]>{using}')
    write("remote.xml", f'<!DOCTYPE tableaux [<!ENTITY e SYSTEM "{address}/e">]>{using}')
    write("doctype.xml", f'<!DOCTYPE tableaux SYSTEM "{write("t.dtd", "not a DTD").as_uri()}">{DOCUMENT}')
    assert run("validate", *schema, "file.xml", "remote.xml", "doctype.xml", status=1).stderr.splitlines() == [
        "file.xml:6: the entity &e; is not expanded, for safety",
        "remote.xml:6: the entity &e; is not expanded, for safety",
        "doctype.xml: valid",
    ]
    assert asked == []


def test_a_given_dtd_loads_no_other_file(run, write):
    write("t.xml", DOCUMENT)
    write("outer.dtd", f'<!ENTITY % rest SYSTEM "{write("rest.dtd", PAPER_DTD).as_uri()}"> %rest;')
    assert "which is not loaded" in run("validate", "t.xml", "--dtd", "outer.dtd", status=1).stderr


@pytest.mark.parametrize(("old", "new"), [("Oats", "&e9;"), ("<tableau>", '<tableau source="&e9;">')])
def test_entities_are_not_expanded(run, write, old, new):
    entities = '<!ENTITY e0 "oats">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    path = write("t.xml", f"<!DOCTYPE tableaux [{entities}]>{DOCUMENT.replace(old, new)}")
    assert "entity" in run("validate", path, status=1).stderr.removeprefix(str(path))
    with pytest.raises(wrapper.SourceError, match="entity"):
        wrapper.read_xml(path)
