"""The spider of docs/library.md, run by Scrapy itself."""

import json
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt
from numbered import grid
from pages import ROOT

# path -> the farm's name, its encoding, the header's charset, and the page's own declaration
SITE = {
    "/": ("Ферма", "koi8-r", "; charset=koi8-r", '<meta charset="windows-1251">'),
    "/1": ("農場", "shift_jis", "", '<meta charset="shift_jis">'),
    "/2": ("Ærø", "utf-8", "", ""),
}


def answer(request):
    farm, encoding, charset, declaration = SITE[request.path]
    number = list(SITE).index(request.path) + 1
    table = grid(["Farm", "Crop", "Tonnes"], [farm, "Oats", "12"], ["Brill", "Rye", "7"], caption="Harvest")
    link = f'<a rel=next href="{number}">On</a>' if number < len(SITE) else ""
    request.send_response(200)
    request.send_header("Content-Type", f"text/html{charset}")
    request.end_headers()
    request.wfile.write(f"<!DOCTYPE html>{declaration}{table}{link}".encode(encoding))


@pytest.mark.slow
def test_the_spider_reads_each_page_in_its_encoding(serve, write, tmp_path):
    blocks = MarkdownIt().parse((ROOT / "docs" / "library.md").read_text("utf-8"))
    (code,) = (block.content for block in blocks if block.info == "python" and "scrapy.Spider" in block.content)
    address = serve(answer)
    command = [sys.executable, "-m", "scrapy", "runspider", write("tables.py", code), "-a", f"url={address}/"]
    settings = [f"--set={name}=0" for name in ("TELNETCONSOLE_ENABLED", "REMOTE_CONTROL_ENABLED", "HTTPPROXY_ENABLED")]
    result = subprocess.run(
        [*command, "-O", "rows.jsonl", *settings], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0 and "ERROR" not in result.stderr, result.stderr
    items = list(map(json.loads, (tmp_path / "rows.jsonl").read_text("utf-8").splitlines()))
    assert items == [
        {"source": address + path, "title": "Harvest", "record": {"Farm": farm, "Crop": crop, "Tonnes": tonnes}}
        for path, (name, *_) in SITE.items()
        for farm, crop, tonnes in ((name, "Oats", "12"), ("Brill", "Rye", "7"))
    ]
