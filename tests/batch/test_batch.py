"""Inputs, names, formats and the manifest."""

import gzip
import json
import os
import random
from urllib.parse import quote

import pytest
from batches import files, manifest, statuses, titled, titles, warc
from pages import page, table


@pytest.mark.real_workers
def test_the_tree_mirrors_a_folder_and_each_file_is_what_extract_gives(run, write, tmp_path):
    write("site/a.html", titled("A"))
    write("site/deep/a.html.gz", gzip.compress(titled("Deep").encode()))
    write("site/deep/view.php", titled("View"))
    write("site/none.htm", page("<p>No table</p>"))
    for name in ("site/style.css", "site/old.xml", "site/.hidden.html"):
        write(name, "<tableaux/>")
    result = run("batch", "site", "-o", "out", "--annotate")
    out = tmp_path / "out"
    assert titles(out) == {"a.xml": "A", "deep/a.xml": "Deep", "deep/view.php.xml": "View", "none.xml": None}
    assert files(out)["a.xml"].decode() == run("extract", "site/a.html", "--annotate").stdout
    assert result.stdout == ""
    assert "4 pages: 4 done, 0 unchanged, 0 failed. 3 tables" in result.stderr
    expected = {"version": 1, "status": "ok", "tables": 1, "outputs": ["deep/a.xml"], "warnings": []}
    assert manifest(out)["site/deep/a.html.gz"].items() >= expected.items()


def test_equal_names_do_not_collide_and_a_page_given_twice_counts_once(run, write, tmp_path):
    names = ["x/a.htm", "x/a.html", "x/A.xhtml", "x/a.xml/a.html", "y/a.html", "z/b[1].html"]
    for name in names:
        write(name, titled(name))
    run("batch", "x", "y/**/*.html", "z/b[1].html", tmp_path / "x/a.htm", "-o", "out")
    found = titles(tmp_path / "out")
    assert sorted(found.values()) == sorted(names)
    assert len({name.lower() for name in found}) == len(names)
    assert found["y/a.xml"] == "y/a.html"


def test_a_later_run_does_not_take_the_name_of_another_page(run, write, tmp_path):
    for site in ("x", "y"):
        write(f"{site}/index.html", titled(site))
        run("batch", site, "-o", "out")
    assert sorted(titles(tmp_path / "out").values()) == ["x", "y"]


def test_a_page_is_not_overwritten_by_its_result(run, write):
    source = write("a.xml", titled("A"))
    run("batch", "a.xml", "-o", ".")
    assert source.read_text() == titled("A")


def test_no_address_leads_out_of_the_folder_or_to_the_file_of_another(run, write, tmp_path):
    chance = random.Random(6)
    pieces = ["..", "%2e%2e", "%2F", "/", "/", "a", "A", "-1", ".xml", "%00", "\\", "?", quote("é" * 150), ".", "%1b"]
    addresses = ["http://site.test/" + "".join(chance.choices(pieces, k=chance.randint(0, 8))) for _ in range(120)]
    addresses += ["http://../../a", "http://[bad", "http://site.test/" + "deep/" * 2000, addresses[0]]
    write("crawl.warc.gz", warc(*((address, titled(f"T{number}")) for number, address in enumerate(addresses))))
    run("batch", "crawl.warc.gz", "-o", "in/here")
    assert set(titles(tmp_path / "in/here").values()) == {f"T{number}" for number in range(len(addresses))}
    assert [name for name in files(tmp_path) if not name.startswith("in/here/")] == ["crawl.warc.gz"]


def test_neither_a_link_nor_the_manifest_leads_out_of_the_folder(run, write, tmp_path):
    write("site/a.html", titled("A"))
    run("batch", "site", "-o", "out")
    entry = manifest(tmp_path / "out")["site/a.html"] | {"outputs": ["../mine/precious.txt"]}
    write("out/manifest.jsonl", json.dumps(entry) + "\n")
    write("mine/precious.txt", "kept")
    write("site/sub/b.html", titled("B"))
    (tmp_path / "out/sub").symlink_to(tmp_path / "mine")
    assert "a link leads it out" in run("batch", "site", "-o", "out", status=1).stderr
    assert files(tmp_path / "mine") == {"precious.txt": b"kept"}


def test_numbered_files_keep_clear_of_other_pages_and_stale_ones_go(run, write, tmp_path):
    write("site/a.html", titled("One", "Two", "Three"))
    write("site/a-1.html", page(table(rows=[["Dale", "Flax", "7"], ["Esk", "Hops", "9"]])))
    out = tmp_path / "out"
    for titles_of_a, options in [("123", []), ("123", ["--split"]), ("123", ["--format", "csv"]), ("12", ["--split"])]:
        write("site/a.html", titled(*(f"Title {one}" for one in titles_of_a)))
        run("batch", "site", "-o", "out", *options)
        a, other = (manifest(out)[f"site/{name}.html"]["outputs"] for name in ("a", "a-1"))
        assert sorted(a + other) == sorted(name for name in files(out) if name.endswith(a[0][-4:]))
        assert len(a) == (len(titles_of_a) if options else 1)
        assert [b"Flax" in files(out)[name] for name in other + a] == [True] + [False] * len(a)


@pytest.mark.parametrize("format", ["jsonl", "sqlite"])
def test_formats_are_as_for_extract(run, write, tmp_path, format):
    write("manifest.html", titled("A"))
    run("batch", "manifest.html", "-o", "out", "--format", format, "--types")
    run("extract", "manifest.html", "-o", f"one.{format}", "--types")
    assert list(files(tmp_path / "out").values()) == [(tmp_path / f"one.{format}").read_bytes()]
    assert statuses(tmp_path / "out") == {"manifest.html": "ok"}


def test_a_bad_input_costs_only_itself(run, write, tmp_path):
    write("site/good.html", titled("Good"))
    write("site/paper.html", b"%PDF-1.7")
    write("site/cut.html.gz", gzip.compress(titled("Cut").encode())[:-20])
    os.mkfifo(tmp_path / "site/pipe.html")
    result = run("batch", "site", "gone.html", "site/no*.html", "-o", "out", status=1)
    assert titles(tmp_path / "out") == {"good.xml": "Good"}
    errors = {source: entry["error"] for source, entry in manifest(tmp_path / "out").items() if "error" in entry}
    assert errors.keys() == {"site/paper.html", "site/cut.html.gz", "site/pipe.html", "gone.html", "site/no*.html"}
    assert all(error in result.stderr for error in errors.values())
    assert "PDF" in errors["site/paper.html"]


def test_warnings_are_in_the_manifest_and_strict_makes_them_failures(run, write, tmp_path):
    write("a.html", titled("A").encode().replace(b"Alby", b"Al\xff"))
    result = run("batch", "a.html", "-o", "out")
    warning, *_ = manifest(tmp_path / "out")["a.html"]["warnings"]
    assert f"warning: a.html: {warning}" in result.stderr
    run("batch", "a.html", "-o", "strict", "--strict", status=1)
    assert files(tmp_path / "strict") == {}


def test_a_page_from_standard_input_and_a_name_that_is_no_text(run, write, tmp_path):
    write(os.fsdecode(b"site/caf\xe9.html"), titled("A"))
    run("batch", "-", "site", "-o", "out", input=titled("Piped").encode())
    assert titles(tmp_path / "out") == {"stdin.xml": "Piped", "caf_.xml": "A"}


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["empty", "-o", "out"], 1, "no pages"),
        (["a.html", "-o", "a.html"], 1, "cannot make the folder"),
        (["a.html", "-o", "out", "--set", "model=a.html"], 1, "not a model file"),
        (["a.html", "-o", "out", "--timeout", "0"], 2, "--timeout"),
        (["a.html", "-o", "-"], 2, "a folder"),
    ],
)
def test_what_cannot_start_says_why(run, write, tmp_path, arguments, status, message):
    write("a.html", titled("A"))
    (tmp_path / "empty").mkdir()
    assert message in run("batch", *arguments, status=status).stderr


def test_a_warc_file_gives_its_html_responses(run, write, tmp_path):
    russian = titled("Урожай").encode("koi8-r")  # its meta element says UTF-8
    zipped = gzip.compress(titled("Zipped").encode())
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(zipped), zipped)
    archive = warc(
        ("http://site.test/", russian, {"Content-Type": "text/html; charset=koi8-r"}),
        ("http://site.test/a/b.html?p=2", chunked, {"Content-Encoding": "gzip", "Transfer-Encoding": "chunked"}),
        ("http://site.test/logo", b"\x89PNG", {"Content-Type": "image/png"}),
        ("http://site.test/gone", titled("Gone"), {}, "404 Not Found"),
        zipped=False,
    )
    write("crawl.warc.gz", gzip.compress(archive))
    run("batch", "crawl.warc.gz", "-o", "out")
    assert titles(tmp_path / "out") == {"site.test/index.xml": "Урожай", "site.test/a/b@p=2.xml": "Zipped"}
    assert manifest(tmp_path / "out")["http://site.test/"]["archive"] == "crawl.warc.gz"
    run("batch", "-", "-o", "piped", input=archive)
    assert files(tmp_path / "piped") == files(tmp_path / "out")


@pytest.mark.parametrize("zipped", [True, False])
def test_a_cut_warc_file_is_reported_and_its_whole_records_are_kept(run, write, tmp_path, zipped):
    first, second = ("http://site.test/a", titled("A")), ("http://site.test/b", titled("B"))
    whole = warc(first, second, zipped=zipped)
    start = whole.rindex(b"\x1f\x8b\x08" if zipped else b"WARC/1.")
    ends = range(start + 5, len(whole) - 20, 23)
    for end in ends:
        write(f"crawl/{end}.warc", whole[:end])
    result = run("batch", "crawl", "-o", "out", status=1)
    assert result.stderr.count("is a damaged WARC file") == len(ends)
    assert list(titles(tmp_path / "out").values()) == ["A"] * len(ends)
