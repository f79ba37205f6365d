"""What the tests of `batch` and `census` share."""

import io
import json
import subprocess
import sys
import time
from contextlib import contextmanager

from lxml import etree
from pages import page, table
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

ENDLESS_RULES = 'validity endless:\n    when caption ~ /^(a+)+$/\n    reject "never"\n'
ENDLESS_PAGE = page(table(caption="a" * 60 + "!"))
"""Under those rules, its caption keeps a worker busy for ever."""


def titled(*titles):
    return page(*(table(caption=title) for title in titles))


def manifest(folder):
    """The last line for each source."""
    entries = map(json.loads, (folder / "manifest.jsonl").read_text().splitlines())
    return {entry["source"]: entry for entry in entries}


def statuses(folder):
    return {source: entry["status"] for source, entry in manifest(folder).items()}


def files(folder):
    own = (folder / "manifest.jsonl", folder / ".wrapper-lock")
    paths = (path for path in folder.rglob("*") if path.is_file() and path not in own)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def titles(folder):
    return {name: etree.fromstring(content).findtext(".//titre-tableau") for name, content in files(folder).items()}


def warc(*responses, zipped=True):
    """A response is an address and a body, then perhaps headers, then perhaps a status."""
    writer = WARCWriter(archive := io.BytesIO(), gzip=zipped)
    writer.write_record(writer.create_warcinfo_record("crawl.warc", {"software": "test"}))

    def add(address, body, headers=None, status="200 OK"):
        http = StatusAndHeaders(status, list({"Content-Type": "text/html", **(headers or {})}.items()), "HTTP/1.1")
        payload = io.BytesIO(body if isinstance(body, bytes) else body.encode())
        writer.write_record(writer.create_warc_record(address, "response", payload, http_headers=http))

    for response in responses:
        add(*response)
    return archive.getvalue()


@contextmanager
def started(folder, *arguments, module="wrapper"):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def wait_for_entries(folder, number):
    path = folder / "manifest.jsonl"
    wait_for(lambda: path.exists() and path.read_bytes().count(b'"status": "ok"') >= number)
