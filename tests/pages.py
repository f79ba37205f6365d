"""Small pages for tests."""

import cProfile
import pstats
from html import escape
from pathlib import Path

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
COLUMNS = ["Farm", "Crop", "Tonnes"]
ROWS = [["Alby", "Barley", "120"], ["Brill", "Oats", "85"], ["Corve", "Rye", "64"]]


def table(columns=COLUMNS, rows=ROWS, caption="", attributes=""):
    lines = [f"<table {attributes}>" + (f"<caption>{escape(caption)}</caption>" if caption else "")]
    for tag, row in [("th", columns), *(("td", row) for row in rows)]:
        lines.append("<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in row) + "</tr>")
    return "\n".join([*lines, "</table>"])


def written(lines, caption=""):
    """A table from a text such as `Farm|Sheep; Alby|310; Brill|95`."""
    titles, *rows = (line.split("|") for line in lines.split("; "))
    return table(titles, rows, caption)


def page(*parts):
    return "\n".join(['<!DOCTYPE html><html><head><meta charset="utf-8"></head><body>', *parts, "</body></html>"])


def respond(request, body=b"", status=200, headers=None):
    """Answer a request to the `serve` fixture."""
    request.send_response(status)
    for name, value in {"Content-Length": len(body), **(headers or {})}.items():
        request.send_header(name, str(value))
    request.end_headers()
    request.wfile.write(body)


def calls_made(work):
    """A measure of work that, unlike time, does not depend on what else the machine does."""
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls
