"""Lists of addresses as people save them, web archives, and what is no page."""

import gzip
import io
import json
import random
import tarfile
import zipfile
import zlib

import brotli
import pytest
from batches import manifest, statuses, titled, titles, warc
from pages import page, respond

LISTS = {
    "notepad.txt": lambda a, b: f"{a}\r\n{b}\r\n".encode("utf-16"),
    "unmarked": lambda a, b: f"{a}\n{b}".encode("utf-16-be"),
    "comment.txt": lambda a, b: f"# pages with a <table> in <html>\r{a}  # a <table> too\r<{b}>\r".encode(),
    "quoted.csv": lambda a, b: f'"url"\n"{a}"\n"{b}"\n'.encode("utf-8-sig"),
    "typed.csv": lambda a, b: f"Address\n{a}\n{b}\n".encode(),
    "first.csv": lambda a, b: f'{a},Alby\n"{b}",Brill\n'.encode(),
    "second.csv": lambda a, b: f'My farms;\n\nFarm;Link\n"Alby,\nNorth";{a}\nBl\xe9;{b}\n;\n'.encode("cp1252"),
    "excel.txt": lambda a, b: f"{a}\tAlby\n{b}\tBrill, <i>East</i>\n".encode("utf-16"),
    "header": lambda a, b: f'url,farm\n{a},Alby\n"{b}",Brill\n'.encode(),
    "untidy.txt": lambda a, b: f'url,farm,crop\n{a},"Alby\t\nNorth",Oats\n"{b}",Brill,Rye\n'.encode(),
    "titled.txt": lambda a, b: f"Farms, 2031\n{b}\n{a}\n".encode(),
    "zipped.txt.gz": lambda a, b: gzip.compress(f"{a}\n{b}\n".encode()),
}


def errors(folder):
    return {source: entry["error"] for source, entry in manifest(folder).items() if "error" in entry}


def record(type, address, block, **fields):
    fields = {"WARC-Type": type, "WARC-Target-URI": address, "Content-Length": len(block), **fields}
    head = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
    return f"WARC/1.1\r\n{head}\r\n".encode() + block + b"\r\n\r\n"


def answer(body=b"", *headers, status="200 OK", type="text/html"):
    return "\r\n".join([f"HTTP/1.1 {status}", f"Content-Type: {type}", *headers, "", ""]).encode() + body


def chunks(content):
    pieces = [content[start : start + 7] for start in range(0, len(content), 7)]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces) + b"0\r\nX-Sum: 1\r\n\r\n"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as package:
        for name, member in members.items():
            package.writestr(name, member)
    return content.getvalue()


def test_lists_as_people_save_them(run, write, serve, tmp_path):
    host = serve(lambda request: respond(request, titled("A").encode()))
    pairs = {name: (f"{host}/{name}/a", f"{host}/{name}/b?c=1,2") for name in [*LISTS, "-"]}
    for name, saved in LISTS.items():
        write(name, saved(*pairs[name]))
    run("batch", *pairs, "-o", "out", input=LISTS["notepad.txt"](*pairs["-"]))
    assert statuses(tmp_path / "out") == {address: "ok" for pair in pairs.values() for address in pair}
    merged = run("merge", "second.csv", "--format", "csv").stdout
    assert all(address in merged for address in pairs["second.csv"])


def test_a_line_that_gives_no_one_address_is_named(run, write, serve, tmp_path):
    host = serve(lambda request: respond(request, titled("A").encode()))
    write("a.txt", f"site.test/a\n{host}/a\n{host}/blé\n{host}/b {host}/c\n".encode("cp1252"))
    write("b.csv", f'old,new\n{host}/b,{host}/c\nAlby,\n"Brill,{host}/d\nCorve,{host}/e\n')
    run("batch", "a.txt", "b.csv", "-o", "out", status=1)
    causes = {"a.txt:1": "not an http", "a.txt:3": "as UTF-8", "a.txt:4": "several", "b.csv:2": "several"}
    causes |= {"b.csv:3": "'Alby' is not", "b.csv:4": "not read from here on"}
    found = errors(tmp_path / "out")
    assert found.keys() == causes.keys()
    assert all(cause in found[place] for place, cause in causes.items()), found


def test_what_is_not_html_fails_by_name(run, write, serve, tmp_path):
    with tarfile.open(tmp_path / "site.tar", "w") as archive:
        archive.add(write("page.txt", titled("A")), "a.html")
    others = {
        "data.json": ('{"link": "http://site.test/", "body": "<html></html>"}', "JSON"),
        "data.csv": ("Farm,Crop\nAlby,Oats\n", "plain text"),
        "feed.html": ('<?xml version="1.0"?><rss><title>News</title></rss>', "XML"),
        "list.html": ("# with a <table>\nhttp://site.test/\n", "plain text"),
        "empty.html": ("\n", "empty"),
        "noise.html": (zlib.compress(titled("A").encode()), "binary data"),
        "other.wacz": (zipped({"a.html": titled("A")}), "no WARC file"),
        "cut.wacz": (zipped({"a.warc": warc()})[:-30], "damaged WACZ"),
        "new.arc": ("filedesc://new.arc 0.0.0.0 20310101000000 text/plain 200 - - 0 new.arc 9\n2 0 Farm\n", "version"),
    }
    pages = {"bare.html": "<p>None", "late.html": f"Notice: x\n{page()}", "wide.html": page().encode("utf-16")}
    for name, content in {**{name: content for name, (content, _) in others.items()}, **pages}.items():
        write(name, content)
    host = serve(lambda request: respond(request, b"[[1, 2]]"))
    causes = {name: cause for name, (_, cause) in others.items()} | {"site.tar": "a tar", host: "JSON"}
    run("batch", *causes, *pages, "page.txt", "-o", "out", status=1)
    found = errors(tmp_path / "out")
    assert found.keys() == causes.keys()
    assert all(cause in found[name] for name, cause in causes.items()), found
    assert "1 failed" in run("census", "data.json", "bare.html", status=1).stdout
    assert "data.json is JSON" in run("merge", "page.txt", "data.json", status=1).stderr


@pytest.mark.slow
def test_a_browser_makes_no_page_of_json(run, write, serve, tmp_path):
    host = serve(lambda request: respond(request, b"[[1, 2]]", headers={"Content-Type": "application/json"}))
    write("data.json", "[[1, 2]]")
    assert run("batch", host, "data.json", "-o", "out", "--render", "-j", 1, status=1).stderr.count("is JSON") == 2


def test_merge_passes_over_other_xml_in_a_folder(run, write):
    write("site/a.html", titled("A"))
    write("site/sitemap.xml", "<urlset/>")
    assert "Alby" in run("merge", "site").stdout


def test_answers_are_read_as_they_were_sent(run, write, tmp_path):
    body = titled("A").encode()
    good = {
        "continued": b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: <a>\r\n\r\n" + answer(body),
        "capitals": answer(chunks(body), "TRANSFER-ENCODING: Chunked"),
        "brotli": answer(chunks(brotli.compress(body)), "Transfer-Encoding: chunked", "Content-Encoding: BR"),
        "decoded": answer(body, "Transfer-Encoding: chunked", "Content-Encoding: deflate"),
        "second": answer(body).replace(b"HTTP/1.1 200 OK", b"HTTP/2 200"),
    }
    records = [record("response", f"http://site.test/{name}", block) for name, block in good.items()]
    records += [
        record("response", "http://site.test/interim", b"HTTP/1.1 100 Continue\r\n\r\n"),
        record("response", "http://site.test/damaged", answer(zlib.compress(body)[:-9], "Content-Encoding: deflate")),
        record("response", "http://site.test/segment", answer(body), WARC_Segment_Number=1),
        record("response", "http://site.test/cut", answer(chunks(body)[:-40], "Transfer-Encoding: chunked")),
    ]
    write("crawl.warc", b"".join(records))
    assert "its chunks break off" in run("batch", "crawl.warc", "-o", "out", status=1).stderr
    expected = run("extract", "-", input=body).stdout
    assert [(tmp_path / f"out/site.test/{name}.xml").read_text() for name in good] == [expected] * len(good)
    assert errors(tmp_path / "out").keys() == {f"http://site.test/{name}" for name in ("interim", "damaged", "segment")}


def test_a_revisit_gets_the_content_of_its_first_capture_in_any_input(run, write, tmp_path):
    first = [
        record("response", "http://site.test/a", answer(titled("A").encode()), WARC_Payload_Digest="sha1:A"),
        record("response", "http://site.test/b", answer(titled("B").encode()), WARC_Record_ID="<urn:b>"),
        record("response", "http://site.test/logo", answer(b"GIF89a", type="image/gif"), WARC_Date="2031"),
    ]
    later = [
        record("revisit", "http://site.test/copy", answer(), WARC_Payload_Digest="sha1:A"),
        record("revisit", "http://site.test/same", b"HTTP/1.1 304 Not Modified\r\n\r\n", WARC_Refers_To="<urn:b>"),
        record("revisit", "http://site.test/lost", answer(), WARC_Payload_Digest="sha1:C"),
        record("revisit", "http://site.test/icon", answer(type="image/gif"), WARC_Payload_Digest="sha1:D"),
        record(
            "revisit",
            "http://x.test/",
            b"",
            WARC_Refers_To_Target_URI="http://site.test/logo",
            WARC_Refers_To_Date=2031,
        ),
    ]
    write("crawl/1.warc", b"".join(later))
    write("crawl/2.wacz", zipped({"datapackage.json": "{}", "archive/data.warc.gz": gzip.compress(b"".join(first))}))
    run("batch", "crawl", "-o", "out", "--annotate", status=1)
    out = tmp_path / "out"
    assert titles(out) == {
        f"site.test/{name}.xml": title for name, title in zip(["a", "b", "copy", "same"], "ABAB", strict=True)
    }
    assert "http://site.test/copy" in (out / "site.test/copy.xml").read_text()
    assert manifest(out)["http://site.test/a"]["archive"] == "crawl/2.wacz"
    [(source, error)] = errors(out).items()
    assert source == "http://site.test/lost" and "revisit" in error
    assert "4 unchanged" in run("batch", "crawl", "-o", "out", "--annotate", status=1).stderr
    merged = run("merge", "crawl", "--keep-going", "--format", "jsonl", status=1).stdout
    assert len(list(map(json.loads, merged.splitlines()))) == 12


def test_an_arc_file_gives_its_pages(run, write, tmp_path):
    def entry(address, type, block):
        return f"{address} 0.0.0.0 20310101000000 {type} {len(block)}\n".encode() + block + b"\n"

    version = b"1 0 Farm\nURL IP-address Archive-date Content-type Archive-length\n"
    entries = [entry("filedesc://old.arc", "text/plain", version), entry("dns:site.test", "text/dns", b"2031")]
    entries += [entry(f"http://site.test/{name}", "text/html", answer(titled(name).encode())) for name in "AB"]
    write("crawl/old.arc.gz", b"".join(map(gzip.compress, entries)))
    run("batch", "crawl", "-o", "out")
    assert titles(tmp_path / "out") == {"site.test/A.xml": "A", "site.test/B.xml": "B"}
    assert "an ARC archive" in run("extract", "crawl/old.arc.gz", status=1).stderr


def capture(name, *headers, **fields):
    return record("response", f"http://site.test/{name}", answer(titled(name).encode(), *headers), **fields)


def test_what_would_unpack_without_end_is_refused_by_name(run, write, tmp_path):
    package = zipped({"a.warc": capture("packed")})
    refused = {
        "line.warc": (capture("before") + capture("lost", A="a" * 1_000_000), "do not end within 1,000,000"),
        "lines.warc": (capture("lost", A="a" + f"\r\n {'a' * 1000}" * 1000), "do not end within 1,000,000"),
        "deep.wacz": (zipped({"a.wacz": zipped({"b.wacz": package})}), "a package within a package"),
        "lzma.wacz": (zipped({"a.warc": capture("lost")}, zipfile.ZIP_LZMA), "other than deflate"),
    }
    lists = {
        "line.txt": "# " + "a" * 500_000,
        "row.csv": '"\n",' * 130_000,
    }
    for name, (content, _) in refused.items():
        write(f"in/{name}", content)
    write("in/answer.warc", capture("long", "A: " + "a" * 1_000_000) + capture("after"))
    write("in/several.wacz", zipped({"a.wacz": package}))
    write("in/twice.warc.gz", gzip.compress(gzip.compress(capture("twice"))))
    for name, rest in lists.items():
        write(name, f"Alby,http://\n{rest}")
    run("batch", "in", *lists, "-o", "out", status=1)
    causes = {f"in/{name}": cause for name, (_, cause) in refused.items()} | {
        "http://site.test/long": "no final answer"
    }
    causes |= {f"{name}:2": "more than 500,000 characters" for name in lists}
    found = errors(tmp_path / "out")
    assert all(cause in found[name] for name, cause in causes.items()), found
    assert set(titles(tmp_path / "out").values()) == {"before", "after", "packed", "twice"}


def test_a_record_that_is_longer_than_it_says_is_one_message(run, write):
    write("a.warc", capture("A").replace(b"</html>", b"</html>more") + capture("B"))
    error, summary = run("batch", "a.warc", "-o", "out", status=1).stderr.splitlines()
    assert "a record is longer than it says" in error and "2 done" in summary


def test_of_an_archive_that_is_cut_anywhere_the_whole_records_are_read(run, write, tmp_path):
    chance, whole = random.Random(0), set()
    for number in range(40):
        pack = chance.choice([bytes, gzip.compress])
        names = [f"{number}-{at}" for at in range(chance.randint(1, 3))]
        cut = pack(capture("cut"))[:-30]
        content = b"".join(pack(capture(name)) for name in names) + cut[: chance.randint(1, len(cut))]
        write(f"in/{number}.warc", content if number % 4 else zipped({"a.warc": content}))
        whole.update(names)
    run("batch", "in", "-o", "out", status=1)
    assert set(titles(tmp_path / "out").values()) == whole
    assert len(errors(tmp_path / "out")) == 40


def test_the_addresses_of_any_list_are_fetched(run, write, serve, tmp_path):
    chance, addresses = random.Random(0), []
    host = serve(lambda request: respond(request, page().encode()))
    for number in range(20):
        delimiter, before = chance.choice("\t,;|"), chance.randint(0, 2)
        own = [f"{host}/{number}/{at}" for at in range(chance.randint(1, 3))]
        rows = [["Farm"] * before + ["Link", "Crop"], *(["Blé"] * before + [one, "Oats"] for one in own)]
        lines = (delimiter.join(map(chance.choice([str, '"{}"'.format]), row)) for row in rows)
        text = chance.choice(["\n", "\r\n", "\n\n", "\n# a, b\n"]).join(lines)
        content = text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
        write(f"{number}.csv", chance.choice([bytes, gzip.compress])(content))
        addresses += own
    run("batch", "*.csv", "-o", "out")
    assert statuses(tmp_path / "out") == dict.fromkeys(addresses, "ok")
