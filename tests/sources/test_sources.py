"""Where a page can come from, what is refused, what is warned of, and how a run ends when it is cut off."""

import gzip
import io
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from email.message import EmailMessage
from pathlib import Path

import pytest
from pages import COLUMNS, ROWS, page, respond, table

import wrapper

pytestmark = pytest.mark.filterwarnings("error::wrapper.WrapperWarning")

PAGE = page(table()).encode()
CSV = ["Farm,Crop,Tonnes", "Alby,Barley,120", "Brill,Oats,85", "Corve,Rye,64"]
RUSSIAN = [["Альби", "Ячмень", "120"], ["Брилл", "Овёс", "85"], ["Корв", "Рожь", "64"]]
COMMAND = [sys.executable, "-m", "wrapper", "extract"]


def rows_of(source, **options):
    (found,) = wrapper.extract(source, **options)
    return found.rows


def mhtml(markup, charset="utf-8", transfer="quoted-printable", subtype="html"):
    message = EmailMessage()
    message["Subject"] = "Harvest"
    location = ["Content-Location: http://farms.example/2031/"]
    message.add_related(markup, subtype=subtype, charset=charset, cte=transfer, headers=location)
    message.add_related(b"GIF89a", maintype="image", subtype="gif")
    return message.as_bytes()


@pytest.mark.parametrize("name", ["page.html", "page", "page.xls", "a page é 表.htm", "http:page.html"])
def test_a_file_is_read_whatever_its_name(write, name):
    path = write(name, PAGE)
    (found,) = wrapper.extract(path)
    assert (found.columns, found.rows, found.source) == (COLUMNS, ROWS, str(path))
    assert wrapper.extract(str(path)) == [found]


@pytest.mark.parametrize("carrier", [bytes, bytearray, io.BytesIO, gzip.compress])
def test_bytes_and_binary_files(carrier):
    assert rows_of(carrier(PAGE)) == ROWS


def test_a_gzip_file(run, write):
    write("page.html.gz", gzip.compress(PAGE))
    assert run("extract", "page.html.gz", "--format", "csv").stdout.splitlines() == CSV


@pytest.mark.parametrize("content", [PAGE, gzip.compress(PAGE)], ids=["plain", "gzip"])
def test_standard_input(run, content):
    result = run("extract", "-", "--format", "csv", input=content)
    assert (result.stdout.splitlines(), result.stderr) == (CSV, "")


def test_an_empty_page_gives_an_empty_document_and_says_so(run):
    result = run("extract", "-")
    assert wrapper.read_xml(result.stdout.encode()) == []
    assert "no tables" in result.stderr


@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_mhtml_is_read_in_the_charset_of_its_part(transfer, line_end):
    assert rows_of(mhtml(table(rows=RUSSIAN), "koi8-r", transfer).replace(b"\n", line_end)) == RUSSIAN


def test_links_in_mhtml_lead_to_where_the_page_was_saved_from():
    saved = mhtml(table().replace("Alby", '<a href="alby">Alby</a>'))
    assert "http://farms.example/2031/alby" in rows_of(saved, links=True)[0]


def test_the_encoding_given_wins_over_the_one_declared(run):
    content = page(table(rows=RUSSIAN)).encode("cp1251")
    result = run("extract", "-", "--encoding", "windows-1251", "--format", "csv", input=content)
    assert (result.stdout.splitlines()[1], result.stderr) == ("Альби,Ячмень,120", "")


def test_a_download_sends_the_headers_given(run, serve):
    seen = []

    def answer(request):
        seen.append((request.headers["X-Farm"], request.headers.get_all("User-Agent")))
        respond(request, PAGE)

    result = run("extract", serve(answer), "--header", "X-Farm: a: b", "--header", "user-agent:mine", "--format", "csv")
    assert (result.stdout.splitlines(), seen) == (CSV, [("a: b", ["mine"])])


def test_a_header_without_a_colon_is_wrong_usage(run):
    assert "--header" in run("extract", "-", "--header", "X-Farm", status=2).stderr


def test_a_header_cannot_hold_another(serve):
    with pytest.raises(wrapper.WrapperError, match="header"):
        wrapper.extract(serve(lambda request: respond(request, PAGE)), headers={"X-Farm": "a\r\nX-Other: b"})


def test_an_address_may_hold_spaces_and_accents(serve):
    address = serve(lambda request: respond(request, PAGE if request.path == "/bl%C3%A9%20dur?a=%20%2F" else b""))
    assert rows_of(f"{address}/blé dur?a= %2F") == ROWS


@pytest.mark.parametrize(
    ("label", "actual", "given"),
    [("koi8-r", "koi8-r", None), ("no-such-label", "utf-8", None), ("koi8-r", "cp1251", "windows-1251")],
    ids=["beats the page", "unless it is unknown", "but not the user"],
)
def test_the_charset_of_a_response(serve, label, actual, given):
    content = page(table(rows=RUSSIAN)).encode(actual)
    address = serve(lambda request: respond(request, content, headers={"Content-Type": f"text/html; charset={label}"}))
    assert rows_of(address, encoding=given) == RUSSIAN


def test_a_compressed_response(serve):
    assert (
        rows_of(serve(lambda request: respond(request, gzip.compress(PAGE), 200, {"Content-Encoding": "gzip"}))) == ROWS
    )


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_followed_and_links_start_from_its_end(serve, status):
    linked = table().replace("Alby", '<a href="alby">Alby</a>').encode()
    address = serve(
        lambda request: respond(
            request, *((linked,) if request.path == "/new/" else (b"", status, {"Location": "/new/"}))
        )
    )
    assert f"{address}/new/alby" in rows_of(address, links=True)[0]


SECRETS = dict.fromkeys(("authorization", "Cookie", "X-Api-Key", "Proxy-Authorization", "User-Agent"), "secret")


def test_headers_follow_a_redirect_only_within_their_origin(serve):
    seen = {}

    def answer(request):
        seen[request.path] = [name for name in SECRETS if request.headers[name] == "secret"]
        onward = {"/": "/same", "/same": f"{other}/other", "/other": f"{first}/back"}.get(request.path)
        respond(request, *((b"", 302, {"Location": onward}) if onward else (PAGE,)))

    first, other = serve(answer), serve(answer)
    assert rows_of(first, headers=SECRETS) == ROWS
    sent = [name for name in SECRETS if name != "Proxy-Authorization"]  # which only a proxy gets
    assert seen == {"/": sent, "/same": sent, "/other": [], "/back": []}


def test_a_circle_of_redirects_ends(serve):
    with pytest.raises(wrapper.SourceError, match="redirect"):
        wrapper.extract(serve(lambda request: respond(request, status=302, headers={"Location": "/"})))


@pytest.mark.parametrize("scheme", ["file", "ftp"])
def test_other_schemes_are_refused_also_after_a_redirect(serve, write, scheme):
    server = serve(lambda request: respond(request, PAGE))
    address = write("page.html", PAGE).as_uri() if scheme == "file" else server.replace("http", "ftp")
    with pytest.raises(wrapper.SourceError, match="only http and https"):
        wrapper.extract(address, timeout=1)
    with pytest.raises(wrapper.SourceError, match=r"only http and https|not allowed"):
        wrapper.extract(serve(lambda request: respond(request, status=302, headers={"Location": address})), timeout=1)


@pytest.mark.parametrize("status", [403, 404, 500])
def test_an_error_page_is_not_taken_for_the_page(serve, status):
    with pytest.raises(wrapper.SourceError, match=f"answered {status}"):
        wrapper.extract(serve(lambda request: respond(request, PAGE, status)))


@pytest.mark.parametrize(
    "start",
    [None, b"HTTP/1.0 200 OK\r\n\r\n", b"HTTP/1.0 200 OK\r\nX-Slow: "],
    ids=["silent", "dripping body", "dripping header"],
)
def test_a_slow_server_is_not_waited_for(serve, start):
    given_up, finished = threading.Event(), threading.Event()

    def answer(request):
        with suppress(OSError):
            request.wfile.write(start or b"")
            for _ in range(100):
                if given_up.wait(0.02):
                    return
                request.wfile.write(b"x" if start else b"")
            finished.set()

    with pytest.raises(wrapper.SourceError, match="timed out"):
        wrapper.extract(serve(answer), timeout=0.2)
    given_up.set()
    assert not finished.is_set()


@pytest.mark.parametrize("stated", [b"", b"Content-Length: 5000\r\n"], ids=["unstated", "stated"])
def test_a_download_has_a_size_cap(serve, stated):
    address = serve(lambda request: request.wfile.write(b"HTTP/1.0 200 OK\r\n" + stated + b"\r\n" + PAGE.ljust(5000)))
    with pytest.raises(wrapper.LimitError, match="max_page_bytes"):
        wrapper.extract(address, max_page_bytes=4999)
    assert rows_of(address, max_page_bytes=5000) == ROWS


def test_a_chunked_download_must_reach_its_last_chunk(serve):
    start = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n" % (len(PAGE), PAGE)
    assert rows_of(serve(lambda request: request.wfile.write(start + b"0\r\n\r\n"))) == ROWS
    with pytest.raises(wrapper.SourceError, match=r"(?i)incomplete"):
        wrapper.extract(serve(lambda request: request.wfile.write(start)))


@pytest.fixture
def refuse(run, write, tmp_path):
    """Check that an extraction fails with one message and changes no file, and return the message."""

    def refuse(*arguments, target="out.xml"):
        old = write("out.xml", "the old output")
        before = set(tmp_path.rglob("*"))
        result = run("extract", *arguments, "-o", target, status=1)
        assert (result.stdout, result.stderr.count("error: ")) == ("", 1)
        assert (old.read_text(), set(tmp_path.rglob("*"))) == ("the old output", before)
        return result.stderr

    return refuse


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "a PDF", id="pdf"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "an image", id="png"),
        pytest.param(gzip.compress(PAGE)[:-20], "damaged gzip", id="cut gzip"),
    ],
)
def test_what_is_no_page_is_refused(refuse, write, content, cause):
    message = refuse(write("page.html", content).name)
    assert cause in message and "page.html" in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"\xff\xd8\xff\xe0\0\x10JFIF\0", "an image", id="jpeg"),
        pytest.param(b"GIF89a\x01\0\x01\0", "an image", id="gif"),
        pytest.param(b"RIFF\n\0\0\0WEBPVP8 ", "an image", id="webp"),
        pytest.param(b"PK\x03\x04\x14\0", "ZIP", id="xlsx"),
        pytest.param(gzip.compress(b"%PDF-1.7"), "a PDF", id="compressed pdf"),
        pytest.param(mhtml("Harvest", subtype="plain"), "no HTML part", id="mhtml"),
    ],
)
def test_other_files_are_named_for_what_they_are(content, cause):
    with pytest.raises(wrapper.SourceError, match=cause):
        wrapper.extract(content)


def test_a_missing_file(refuse):
    assert "nowhere.html: No such file" in refuse("nowhere.html")


def test_a_folder(refuse, write):
    write("pages/page.html", PAGE)
    assert "pages: it is a folder" in refuse("pages")


def test_an_unknown_encoding(refuse, write):
    assert "unknown encoding 'klingon'" in refuse(write("page.html", PAGE), "--encoding", "klingon")


def test_a_broken_rule_file(refuse, write):
    assert "my.rules:1:" in refuse(write("page.html", PAGE), "--rules", write("my.rules", "titel mine:"))


def test_a_short_download(refuse, serve):
    assert "incomplete" in refuse(serve(lambda request: respond(request, PAGE, headers={"Content-Length": 9999})))


@pytest.mark.parametrize("target", ["nowhere/out.xml", "out.xml/out.xml", "."])
def test_an_unwritable_target(refuse, write, target):
    assert f"cannot write {target}" in refuse(write("page.html", PAGE), target=target)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs a user whom permissions bind")
def test_a_read_only_target(run, write):
    (old := write("out.xml", "the old output")).chmod(0o444)
    assert "Permission denied" in run("extract", "-", "-o", old, input=PAGE, status=1).stderr
    assert old.read_text() == "the old output"


DAMAGED = {
    "undecodable bytes": (PAGE.replace(b"Rye", b"Bl\xe9"), "did not decode.*--encoding"),
    "UTF-8 under another name": (PAGE.replace(b"utf-8", b"latin1").replace(b"Rye", "Blé".encode()), "--encoding"),
    "nesting past the parser": (page("<div>" * 600, table()).encode(), "depth of 512"),
    "cut inside a cell": (PAGE[: PAGE.index(b"Rye")], "ends inside the table on line 2"),
    "cut inside a tag": (PAGE[: PAGE.index(b">Rye")], "ends inside the table"),
    "cut after a row": (PAGE[: PAGE.index(b"<tr><td>Corve")], "ends inside the table"),
    "cut in UTF-16": (table().partition("Rye")[0].encode("utf-16"), "ends inside the table"),
    "cut after an inner table": (f"<table><tr><td>{table()}".encode(), "ends inside the table"),
    "cut MHTML": (mhtml(table(), transfer="8bit").partition(b"Rye")[0], "ends inside the table"),
    "self-closed script": (page('<script src="a.js"/>', table()).encode(), "self-closed <script/> on line 2"),
    "self-closed title": (f"<html><head><title/></head><body>{table()}</body></html>".encode(), "self-closed <title/>"),
    "filing in plain text": (
        b"<TEXT>\n<TABLE>\n<CAPTION>\n  2031\n<S>   <C>\nOats   85\n</TABLE>\n</TEXT>",
        "plain text",
    ),
    "plain text in a table": (page("<table>\nOats   85\nRye    64\n</table>").encode(), "plain text"),
}
WHOLE = {
    "a replacement character of its own": PAGE.replace(b"Rye", "Rye \ufffd".encode()),
    "a replacement character by number": PAGE.replace(b"Rye", "Blé &#xFFFD;".encode()),
    "nesting within the parser's depth": page("<div>" * 500, table()).encode(),
    "no end tags but the table's": table().replace("</td>", "").replace("</tr>", "").encode(),
    "a comment after the end": f"{table()}<!-- made in 2 ms -->".encode(),
    "markup in a script": page('<script>write("<table>")</script>', table()).encode(),
    "an empty table": page("<table></table>", table()).encode(),
}


@pytest.mark.parametrize(("content", "cause"), DAMAGED.values(), ids=DAMAGED)
@pytest.mark.parametrize("read", [wrapper.extract, wrapper.classify])
def test_a_page_that_is_not_read_whole_has_the_cause_named(read, content, cause, capsys):
    with pytest.warns(wrapper.WrapperWarning, match=cause):
        read(content)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("content", WHOLE.values(), ids=WHOLE)
def test_a_page_that_is_read_whole_has_no_warning(content):
    assert rows_of(content)[:2] == ROWS[:2]


def test_the_command_warns_and_goes_on(run):
    result = run("extract", "-", "--format", "json", input=DAMAGED["undecodable bytes"][0])
    assert result.stderr.startswith("warning: ")
    assert "Bl\ufffd" in json.dumps(json.loads(result.stdout), ensure_ascii=False)


def test_strict_makes_a_warning_an_error(refuse, run, write):
    assert "ends inside the table" in refuse(write("page.html", DAMAGED["cut after a row"][0]), "--strict")
    assert run("extract", "-", "--strict", input=PAGE).stderr == ""


@pytest.mark.parametrize("command", ["show", "classify"])
def test_strict_holds_for_the_other_commands(run, command):
    assert run(command, "-", "--strict", input=DAMAGED["cut after a row"][0], status=1).stdout == ""


@pytest.mark.parametrize("command", ["extract", "show"])
@pytest.mark.parametrize("copies", [1, 500], ids=["short", "long"])
def test_a_closed_pipe_ends_quietly(command, copies):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        content = table(rows=ROWS * copies).encode()
        result = subprocess.run([*COMMAND[:-1], command, "-"], input=content, stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (141, b"")


def test_ctrl_c_ends_quietly_and_leaves_the_output(serve, write, tmp_path):
    asked, ended = threading.Event(), threading.Event()
    old = write("out.xml", "the old output")
    address = serve(lambda request: (asked.set(), ended.wait(60)))
    # A test run in the background inherits an ignored SIGINT.
    start = "import signal, wrapper.cli; signal.signal(signal.SIGINT, signal.default_int_handler); wrapper.cli.main()"
    with subprocess.Popen(
        [sys.executable, "-c", start, "extract", address, "-o", old], stderr=subprocess.PIPE
    ) as process:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    ended.set()
    assert (process.returncode, said.strip()) == (130, b"")
    assert (old.read_text(), list(tmp_path.iterdir())) == ("the old output", [old])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("copies", [1, 500], ids=["short", "long"])
def test_a_full_disk_under_standard_output(copies):
    with Path("/dev/full").open("wb") as full:
        content = table(rows=ROWS * copies).encode()
        result = subprocess.run([*COMMAND, "-"], input=content, stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"error: cannot write the output: No space left on device\n")


def test_a_write_that_fails_halfway_leaves_the_output(write, tmp_path):
    old = write("out.xml", "the old output")
    with_quota = ["sh", "-c", 'ulimit -f 8 && exec "$@"', "sh", sys.executable, "-B", *COMMAND[1:], "-", "-o", old]
    result = subprocess.run(with_quota, input=table(rows=ROWS * 500), capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, f"error: cannot write {old}: File too large\n")
    assert (old.read_text(), list(tmp_path.iterdir())) == ("the old output", [old])
