"""Any list, archive, mail, XHTML page or compressed answer gives pages and their tables, or a WrapperError.

pip install atheris
python fuzz/inputs.py -max_total_time=180
"""

import gzip
import io
import sys
import tempfile
import warnings
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris
import brotli

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

with atheris.instrument_imports(include=["wrapper.sources", "wrapper.batch", "warcio", "email"]):
    import warcio.recordloader  # noqa: F401

    import wrapper
    import wrapper.sources.mail
    from wrapper.batch.folder import wished_name
    from wrapper.batch.inputs import find_pages
    from wrapper.pipeline import Pipeline
    from wrapper.sources.unpacking import require_html

TABLE = b"<table><tr><th>Crop<th>Tonnes<tr><td><a href=a>Oats</a><td class=a>12<tr><td>Rye<td>7</table>"
# Each byte of the input is one piece, so that every mutation is another file and few are only other text.
ANYWHERE = [b"\n", b"\r", b" ", b"\0", b"\xff", b'"', b";", b",", b"=", b"%", "é²".encode(), b"-1", b"9" * 5000, TABLE]
ADDRESS = [b"http://127.0.0.1/", b"a.html", b"a.css", b"cid:a", b"http://[", b"//", b"u:p@", b":", b"#", b"?", b"../"]
CHARSET = [
    *(b"; charset*0=a; charset*=", b"; charset*=utf-8''", b"; name*=idna''"),
    *(b"; charset=", b"; charset*=", b"; charset*0*=", b"; charset*1=", b"; charset*", b"''", b"%00", b"\\ud800"),
    *(b"utf-8", b"utf-16", b"utf-7", b"shift_jis", b"idna", b"hex", b"undefined", b"unicode_escape", b"iso-2022-kr"),
]
LIST = [*ANYWHERE, *ADDRESS, *(b"\nhttp://127.0.0.1/", b"\t", b"|", b"'", b"<", b">", b"url", b"\xef\xbb\xbf") * 2]
MAIL = [
    *(*ANYWHERE, *ADDRESS, *CHARSET, b"\n\n", b"\n\n" + TABLE, b"\n--a", b"\n--a--", b"\n--b", b"=\n", b"=3D"),
    *(b"\nContent-Type: " + type for type in (b"text/html", b"text/css", b"application/xhtml+xml", b"message/rfc822")),
    *(b"\nContent-Type: " + type for type in (b"application/octet-stream", b"message/delivery-status", b"")),
    *(b"\nContent-Type: multipart/%s; boundary=b" % type for type in (b"related", b"alternative", b"digest")),
    *(b"\nContent-Transfer-Encoding: " + name for name in (b"base64", b"quoted-printable", b"x-uuencode")),
    *(b"\nContent-Location: ", b"\nContent-Base: ", b"\nContent-ID: <a>", b"; name=", b"; name*=", b"; boundary*="),
    *(b"\n\n" + b64encode(TABLE), b"\n\nbegin 644 a\n", b"<iframe src=", b"<link rel=stylesheet href=", b"<base href="),
    *(b">", b"<frameset>", b"<meta charset=", b"@import '", b"';", b"data:", b"text/html", b";base64,", b'@charset "'),
]
XHTML = [
    *(*ANYWHERE, *CHARSET, b"<td/>", b"<b/>", b"<h:b>a</h:b>", b"<br></br>", b"<script/>", b"<![CDATA[<a>]]>", b"'"),
    *(b"<![CDATA[", b"]]>", b"<!--", b"-->", b"<?a ", b"?>", b"<b>", b"</b>", b"<style>", b"</style>", b">", b"["),
    *(b"&a;", b"&b;", b"&nbsp;", b"&#60;", b"&#38;", b"&#xd800;", b"%a;", b"<!ENTITY a '", b"<!ENTITY b '", b"'>"),
    *(b"<!ENTITY % a '", b"<!ENTITY a SYSTEM 'a'>", b"<!ATTLIST b c CDATA '", b"\xef\xbb\xbf", *[b"\1"] * 6),
]
XHTML_PAGE = b"""<?xml version="1.0" encoding="%s"?><!DOCTYPE html [%s]><html xmlns:h="http://www.w3.org/1999/xhtml">
<table><tr><th>Crop</th><th>Tonnes</th></tr><tr><td>%s</td><td>12</td></tr></table>%s</html>"""
PACKERS: dict[bytes, Callable[[bytes], bytes]] = {
    b"identity": bytes,
    b"gzip": partial(gzip.compress, mtime=0),
    b"deflate": zlib.compress,
    b"br": partial(brotli.compress, quality=1),
    b"zstd": zstd.compress,
    b"chunked": lambda content: b"%x\r\n%s\r\n0\r\n\r\n" % (len(content), content),
}
RECORD = [
    *(*ANYWHERE, *ADDRESS, *CHARSET, *PACKERS, b"\r\n\r\n", b"HTTP/1.1 100 Continue", b"HTTP/1.1 304", *[b"\1"] * 6),
    *(b"\r\nWARC-Type: " + type for type in (b"response", b"revisit", b"resource", b"request", b"")),
    *(b"\r\nWARC-%s: " % name for name in (b"Target-URI", b"Truncated", b"Segment-Number", b"Payload-Digest", b"Date")),
    *(b"\r\n%s: " % name for name in (b"Content-Encoding", b"Transfer-Encoding", b"Content-Length", b"Content-Type")),
    *(b"\r\nContent-Type: text/html", b"\r\nWARC-Refers-To: <a>", b"\r\n ", b"20310504120000", b"f" * 20, b"\r\n"),
]
RULES = wrapper.load_rules("default")
PIPELINE = Pipeline(RULES, RULES.settings.changed({"links": True, "max_page_bytes": 1_000_000}))


def joined(pieces: Sequence[bytes], data: bytes) -> bytes:
    return b"".join(pieces[byte % len(pieces)] for byte in data)


def fields(pieces: Sequence[bytes], data: bytes, count: int) -> list[bytes]:
    """The piece `\\1` ends one."""
    return [*joined(pieces, data).split(b"\1"), *[b""] * count][:count]


def damaged(content: bytes, data: bytes) -> bytes:
    """Three bytes say where, and what is written there. A zero cuts the rest off."""
    for high, low, byte in zip(data[::3], data[1::3], data[2::3], strict=False):
        at = (high * 256 + low) % (len(content) + 1)
        content = content[:at] + (bytes([byte]) + content[at + 1 :] if byte else b"")
    return content


def record(own: bytes, block: bytes) -> bytes:
    """Of two fields of one name, the first holds."""
    usual = b"WARC-Type: response\r\nWARC-Target-URI: http://127.0.0.1/\r\nWARC-Record-ID: <a>"
    return b"WARC/1.1\r\nA: %s\r\n%s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n" % (own, usual, len(block), block)


def answer(headers: bytes, body: bytes = TABLE) -> bytes:
    return b"HTTP/1.1 200 OK\r\nA: %s\r\nContent-Type: text/html\r\n\r\n%s" % (headers, body)


def a_list(data: bytes) -> tuple[str, bytes]:
    return ("a.txt", "a.csv", "a")[len(data) % 3], joined(LIST, data)


def a_mail(data: bytes) -> tuple[str, bytes]:
    start = b"Content-Type: multipart/related; boundary=a\n\n--a" if len(data) % 2 else b"From: a"
    return "a.eml", start + joined(MAIL, data)


def an_xhtml_page(data: bytes) -> tuple[str, bytes]:
    *rest, encoding = fields(XHTML, data, 4)
    return ("a.xhtml", "a.html")[len(data) % 2], XHTML_PAGE % (encoding or b"utf-8", *rest)


def a_warc(data: bytes) -> tuple[str, bytes]:
    headers, own, body, other = fields(RECORD, data, 4)
    return "a.warc", record(own, answer(headers, body or TABLE)) + record(other, answer(b""))


def an_arc(data: bytes) -> tuple[str, bytes]:
    headers, address, date = fields(RECORD, data, 3)
    version, block = b"1 0 a\nURL IP-address Archive-date Content-type Archive-length\n", answer(headers)
    start = b"filedesc://a.arc 0.0.0.0 20310504120000 text/plain %d\n%s\n" % (len(version), version)
    line = b"http://127.0.0.1/%s 0.0.0.0 %s text/html %d" % (address, date or b"20310504120000", len(block))
    return "a.arc", b"%s%s\n%s\n" % (start, line, block)


def a_wacz(data: bytes) -> tuple[str, bytes]:
    with zipfile.ZipFile(package := io.BytesIO(), "w") as writer:
        method = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)[len(data) % 4]
        writer.writestr(zipfile.ZipInfo("a.warc"), record(b"", answer(b"")), method)
    return "a.wacz", damaged(package.getvalue(), data)


def a_coded_answer(data: bytes) -> tuple[str, bytes]:
    codings, body = [list(PACKERS)[byte % len(PACKERS)] for byte in data[:2]], TABLE
    for coding in codings:
        body = PACKERS[coding](body)
    return "a.warc", record(b"", answer(b"\r\nContent-Encoding: " + b", ".join(codings), damaged(body, data[2:])))


MAKERS = (a_list, a_mail, a_mail, an_xhtml_page, a_warc, an_arc, a_wacz, a_coded_answer)


def check(folder: Path, data: bytes) -> None:
    if len(data) < 2:
        return
    name, content = MAKERS[data[0] % len(MAKERS)](data[2:])
    content = PACKERS[b"gzip"](content) if data[1] & 1 else content
    content = damaged(content, data[-3:]) if data[1] & 2 else content
    (path := folder / name).write_bytes(content)
    try:
        # A bad input must not end the search, so not even a WrapperError may come from here.
        for page in find_pages([str(path)], PIPELINE.settings):
            assert not {"", ".", ".."} & set(wished_name(page, f"{folder}/", ".xml").split("/"))
            if not isinstance(page.source, str):  # an address is not fetched
                with suppress(wrapper.WrapperError):
                    if not PIPELINE.extract(markup := page.read(PIPELINE)).tables:
                        require_html(markup, PIPELINE.settings)
    except Exception as error:
        error.add_note(f"{name}: {content!r}")
        raise


if __name__ == "__main__":
    warnings.simplefilter("ignore", wrapper.WrapperWarning)
    with tempfile.TemporaryDirectory() as temporary:
        atheris.Setup([*sys.argv, "-timeout=10", "-max_len=40", "-len_control=0"], partial(check, Path(temporary)))
        atheris.Fuzz()
