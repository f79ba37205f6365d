"""Small tables of numbers, read with a fixed kind and header so that no test depends on the networks."""

import tempfile
from functools import cache
from pathlib import Path

import wrapper

FARMS = ["Alby", "Brill", "Corve", "Dunn", "Esk", "Fell"]


def grid(*rows, caption=""):
    """The first row is the header. Cells are markup."""
    lines = [
        f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in row)}</tr>"
        for tag, row in zip(["th", *["td"] * len(rows)], rows, strict=False)
    ]
    return f"<table>{f'<caption>{caption}</caption>' if caption else ''}{''.join(lines)}</table>"


@cache
def rules_for(kind, more=""):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fixed.rules")
        path.write_text(f"validity all: accept\nkind all: use {kind}\n{more}", "utf-8")
        return wrapper.load_rules(path)


def one(markup, kind="horizontal", language="", rules="", **options):
    """The last table of the page."""
    return wrapper.extract(html=f'<html lang="{language}">{markup}', rules=rules_for(kind, rules), **options)[-1]
