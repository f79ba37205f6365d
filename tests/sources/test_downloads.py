"""What servers send, and what a download must keep to itself. Every server and proxy is on the loopback."""

import gzip
import os
import signal
import socket
import ssl
import subprocess
import threading
import tracemalloc
import zlib
from base64 import b64encode
from contextlib import suppress

import brotli
import pytest
from batches import files, manifest, started, warc
from pages import ROWS, page, respond, table

import wrapper

try:
    from compression import zstd
except ImportError:
    from backports import zstd

PAGE = page(table()).encode()
LINKED = page(table().replace("Alby", '<a href="alby">Alby</a>')).encode()
CODINGS = [
    pytest.param("gzip", gzip.compress, id="gzip"),
    pytest.param("deflate", zlib.compress, id="deflate"),
    pytest.param("Deflate", lambda content: zlib.compress(content, wbits=-15), id="raw deflate"),
    pytest.param("br", lambda content: brotli.compress(content, quality=4), id="br"),
    pytest.param("zstd", zstd.compress, id="zstd"),
    pytest.param("deflate, gzip", lambda content: gzip.compress(zlib.compress(content)), id="two"),
]


def rows_of(source, **options):
    (found,) = wrapper.extract(source, **options)
    return found.rows


def basic(pair):
    return f"Basic {b64encode(pair.encode()).decode()}"


@pytest.fixture
def coded(serve):
    return lambda body, coding: serve(lambda request: respond(request, body, headers={"Content-Encoding": coding}))


@pytest.mark.parametrize(("coding", "compress"), CODINGS)
def test_a_compressed_answer_is_read_whole_or_refused(coded, coding, compress):
    long = compress(b"<!--" + b" " * 3_000_000 + b"-->" + PAGE)
    assert rows_of(coded(long, coding)) == ROWS
    with pytest.raises(wrapper.SourceError, match="damaged"):
        wrapper.extract(coded(long[:-12], coding))


@pytest.mark.parametrize(("coding", "compress"), CODINGS)
def test_a_compression_bomb_stops_at_the_limit(coded, coding, compress):
    rows_of(coded(compress(PAGE), coding))  # imports are no part of the peak
    address = coded(compress(bytes(40_000_000)), coding)
    tracemalloc.start()
    try:
        with pytest.raises(wrapper.LimitError, match="max_page_bytes"):
            wrapper.extract(address, max_page_bytes=500_000)
        assert tracemalloc.get_traced_memory()[1] < 15_000_000
    finally:
        tracemalloc.stop()


def test_an_unknown_coding_is_named_and_a_wrong_label_costs_nothing(coded):
    with pytest.raises(wrapper.SourceError, match="compressed as compress"):
        wrapper.extract(coded(b"\x1f\x9d\x90\x00\x01", "compress"))
    assert [rows_of(coded(PAGE, label)) for label in ("UTF-8", "gzip", "br")] == [ROWS] * 3


def test_interim_answers_are_passed_over_and_transfer_codings_undone(serve):
    zipped = gzip.compress(PAGE)
    answer = b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\nHTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 102 Wait\r\n\r\n"
    answer += b"HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip, Chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (
        len(zipped),
        zipped,
    )
    assert rows_of(serve(lambda request: request.wfile.write(answer))) == ROWS


def test_a_cookie_of_a_redirect_is_sent_back_in_that_download_only(serve):
    seen = []

    def answer(request):
        seen.append(request.headers["Cookie"])
        has_cookie = "visit=new" in (seen[-1] or "")
        respond(request, *((PAGE,) if has_cookie else (b"", 302, {"Location": "/", "Set-Cookie": "visit=new"})))

    address = serve(answer)
    assert rows_of(address, headers={"cookie": "visit=old; farm=Alby"}) == rows_of(address) == ROWS
    assert seen == ["visit=old; farm=Alby", "visit=new; farm=Alby", None, "visit=new"]


def test_an_international_host_name_is_one_origin_in_both_spellings(serve, monkeypatch):
    seen = []

    def answer(request):
        seen.append((request.headers["Host"], request.path, request.headers["X-Key"]))
        onward = {"/": f"http://xn--strae-oqa.localhost:{port}/a", "/a": f"http://straße.localhost:{port}/blé?5%&%20"}
        location = onward.get(request.path, "").encode().decode("latin-1")
        respond(request, *((b"", 302, {"Location": location}) if location else (PAGE,)))

    port = serve(answer).rpartition(":")[2]
    monkeypatch.setenv("no_proxy", "*")
    assert rows_of(f"http://Straße.localhost:{port}/", headers={"X-Key": "k"}) == ROWS
    assert seen == [(f"xn--strae-oqa.localhost:{port}", path, "k") for path in ("/", "/a", "/bl%C3%A9?5%25&%20")]


def test_the_proxy_of_the_environment_is_used_with_its_password(serve, monkeypatch):
    seen = []

    def answer(request):
        seen.append((request.path, request.headers["Proxy-Authorization"]))
        respond(request, PAGE)

    proxy = serve(answer)
    monkeypatch.setenv("http_proxy", proxy.replace("http://", "ann:hunter2@"))
    assert rows_of("http://bücher.test/a") == rows_of(f"{proxy}/direct") == ROWS
    assert seen == [("http://xn--bcher-kva.test/a", basic("ann:hunter2")), ("/direct", None)]


def test_a_refused_connection_is_no_timeout(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(wrapper.SourceError, match="Failed to connect"):
            wrapper.extract(f"http://127.0.0.1:{unused.getsockname()[1]}/")


def test_a_password_is_sent_to_its_origin_only(serve):
    seen = {}

    def answer(request):
        seen[request.path] = request.headers["Authorization"]
        onward = {"/": "/same", "/same": f"{other}/other"}.get(request.path)
        respond(request, *((b"", 302, {"Location": onward}) if onward else (PAGE,)))

    first, other = serve(answer), serve(answer)
    assert rows_of(first.replace("//", "//ann:é%2F@x@")) == ROWS
    assert seen == {"/": basic("ann:é/@x"), "/same": basic("ann:é/@x"), "/other": None}


@pytest.fixture
def guarded(serve):
    """The address of a site that wants a password, without it and with it."""

    def answer(request):
        status = 404 if "gone" in request.path or "robots" in request.path else 200
        body = LINKED + b'<p>1-3 of 6 <a href="/next">Next</a>' if request.path == "/paged" else LINKED
        body = PAGE.replace(b"Alby", b"Dale") if request.path == "/next" else body
        respond(request, body, status if request.headers["Authorization"] == basic("ann:hunter2") else 401)

    address = serve(answer)
    return address, address.replace("//", "//ann:hunter2@")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("extract URL --annotate --links", 0),
        ("extract URL/paged --follow 2 --set pause=0 --format json --links --strict", 0),
        ("extract a.html --base-url URL --format json --links", 0),
        ("report URL", 0),
        ("merge URL a.html --format csv", 0),
        ("merge URL URL/gone --keep-going", 1),
        ("join URL a.html --on Nothing", 1),
        ("census URL URL/gone", 1),
        ("extract URL/gone", 1),
        ("extract a.html URL", 2),
        ("validate URL", 1),
        pytest.param("extract URL/paged --render --follow 2 --links --annotate --strict", 0, marks=pytest.mark.slow),
        pytest.param("extract URL/gone --render", 1, marks=pytest.mark.slow),
    ],
)
def test_an_address_is_shown_without_its_password(run, write, guarded, command, status):
    write("a.html", LINKED)
    result = run(*command.replace("URL", guarded[1]).split(), status=status)
    said = result.stdout + result.stderr
    assert guarded[0].removeprefix("http://") in said
    assert "hunter2" not in said and "answered 401" not in said


def test_rules_see_no_password(write, guarded):
    rules = write("my.rules", "title mine:\n    use address\n")
    (found,) = wrapper.extract(f"{guarded[1]}/a", rules=rules)
    assert (found.title, found.source) == (f"{guarded[0]}/a",) * 2


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["http://ann:hunter2/x#y@127.0.0.1/"], 1, "%2F"),
        (["http://ann:hunter2@127.0.0.1:port/"], 1, "port"),
        (["ftp://ann:hunter2@127.0.0.1/"], 1, "only http"),
        (["ann:hunter2@127.0.0.1/"], 1, "No such file"),
        (["-", "--base-url", "ann:hunter2@site.test"], 2, "no whole address"),
        (["-", "--header", "Bearer hunter2"], 2, "NAME:VALUE"),
        (["-", "--header", "Bearer hunter2:x"], 2, "no valid name"),
        (["-", "--header", "X-Key: hunter2\nx"], 2, "X-Key holds a line break"),
        (["-", "--header", "X-Key: hunter2€"], 2, "Latin-1"),
        (["-", "--header", "X-Key:", "hunter2"], 2, "in quotes"),
    ],
)
def test_a_mistyped_secret_is_not_quoted(run, arguments, status, cause):
    said = run("extract", *arguments, status=status).stderr
    assert cause in said and "hunter2" not in said


def test_a_batch_stores_no_secret(run, write, guarded, tmp_path):
    plain, secret = guarded
    write("list.txt", f"{secret}/a\n{secret}/a\n{plain}/a\n{secret}/gone\nann:hunter2@site.test/\n")
    write("crawl.warc", warc(("http://ann:hunter2@site.test/a b", LINKED), zipped=False))
    write(
        "saved.mhtml",
        b"MIME-Version: 1.0\nContent-Type: text/html\nContent-Location: %s\n\n" % secret.encode() + LINKED,
    )
    inputs = ["list.txt", "crawl.warc", "saved.mhtml", "ann:hunter2@site.test"]
    said = run("batch", *inputs, "-o", "out", "--links", "--annotate", "--header", "X-Key: hunter2", status=1).stderr
    assert "7 pages: 3 done, 0 unchanged, 4 failed" in said
    assert f"{plain}/gone" in manifest(tmp_path / "out")
    said += run("batch", "crawl.warc", "-o", "out", "--header", "X-Key:", "hunter2", status=2).stderr
    assert "hunter2" not in repr([said, files(tmp_path / "out"), (tmp_path / "out/manifest.jsonl").read_text()])


@pytest.mark.parametrize("parameters", ["charset*=a; charset*0=b", "charset*=%00''a", "charset*=utf-8''%00"])
def test_a_charset_that_makes_no_sense_is_passed_over(serve, parameters):
    headers = {"Content-Type": f"text/html; {parameters}"}
    assert wrapper.extract(serve(lambda request: respond(request, table().encode(), headers=headers)))[0].rows == ROWS


def test_codings_do_not_stack_without_end(serve):
    headers = {"Content-Encoding": "gzip," * 9}
    with pytest.raises(wrapper.SourceError, match="more than 8 codings"):
        wrapper.extract(serve(lambda request: respond(request, gzip.compress(b"a"), headers=headers)))


def raw(serve, head, body):
    return serve(lambda request: request.wfile.write(b"HTTP/1.1 200 OK\r\n" + head + b"\r\n" + body))


@pytest.mark.parametrize("odd", [b"X-Frame-Options : DENY\r\n", b"Link: </a.js>\r\n" * 150, b"X-A: \xff\r\n b\r\n"])
def test_an_odd_header_puts_no_chunk_size_into_a_cell(serve, odd):
    cut = PAGE.index(b"120") + 1
    chunks = b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in (PAGE[:cut], PAGE[cut:], b""))
    assert rows_of(raw(serve, odd + b"Transfer-Encoding: chunked\r\n", chunks)) == ROWS


def test_a_second_content_type_keeps_the_charset_of_the_first(serve):
    body = b"<meta charset=windows-1251>" + table(rows=[["Омск", "a", "1"], *ROWS]).encode("koi8-r")
    head = b"Content-Type: text/html; charset=koi8-r\r\nContent-Type: text/html\r\n"
    assert rows_of(raw(serve, head, body))[0][0] == "Омск"


def test_a_location_may_come_twice_and_with_an_endless_body(serve):
    def answer(request):
        if request.path == "/ok":
            respond(request, PAGE)
            return
        request.wfile.write(b"HTTP/1.1 302 Found\r\n" + b"Location: /ok\r\n" * 2 + b"\r\n")
        with suppress(OSError):
            for _ in range(10_000):
                request.wfile.write(bytes(10_000))

    assert rows_of(serve(answer), max_page_bytes=1000) == ROWS


@pytest.mark.parametrize(
    ("variables", "way"),
    [
        ({"all_proxy": "PROXY"}, "proxy"),
        ({"HTTP_PROXY": "PROXY"}, "proxy"),
        ({"https_proxy": "PROXY"}, "direct"),
        ({"http_proxy": "PROXY", "no_proxy": "site.test, 127.0.0.0/8"}, "direct"),
        ({"http_proxy": "PROXY", "no_proxy": "127.0.1.0/24"}, "proxy"),
        ({"all_proxy": "PROXY", "no_proxy": "HOST"}, "direct"),
    ],
)
def test_the_variables_of_the_environment_choose_the_way(serve, monkeypatch, variables, way):
    def answering(name):
        return serve(lambda request: respond(request, table(caption=name).encode()))

    site, proxy = answering("direct"), answering("proxy")
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name, value in variables.items():
        monkeypatch.setenv(name, value.replace("PROXY", proxy).replace("HOST", site.removeprefix("http://")))
    assert wrapper.extract(site)[0].title == way


@pytest.fixture
def secure(serve, tmp_path):
    """The address of an https server, its certificate, and the ports that it has been asked from."""
    key, certificate, ports = tmp_path / "key.pem", tmp_path / "certificate.pem", []
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=127.0.0.1"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    def answer(request):
        ports.append(request.client_address[1])
        assert not request.headers["Cookie"]
        respond(request, PAGE, headers={"Set-Cookie": "visit=1"})

    return serve(answer, tls=context), certificate, ports


def test_the_pages_of_a_host_share_connections_and_no_cookies(run, secure, monkeypatch):
    address, certificate, ports = secure
    assert "certificate" in run("extract", address, status=1).stderr
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    run("batch", *(f"{address}/{number}" for number in range(12)), "-o", "out", "--jobs", 1)
    assert len(ports) == 12 and len(set(ports)) <= 2


def test_ctrl_c_ends_a_download_that_waits(serve, tmp_path):
    asked, done = threading.Event(), threading.Event()
    address = serve(lambda request: (asked.set(), done.wait(60)))
    with started(tmp_path, "extract", address, "--set", "timeout=600") as process:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        assert (process.wait(50), process.stderr.read().strip()) == (130, "")
    done.set()
