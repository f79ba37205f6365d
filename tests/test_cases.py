"""Each NAME.html under cases/ gives the tables in NAME.json.

`values` and `units` have lines of a table's place, a cell's text, and the readings that would be right.
"""

import json

import pytest
from pages import ROOT

import wrapper

CASES = sorted((ROOT / "tests" / "cases").glob("*/*.html"))


def amount(cell):
    if isinstance(cell.value, int | float):
        return float(f"{cell.value * cell.scale:.12g}")
    return cell.value.isoformat() if hasattr(cell.value, "isoformat") else cell.value and str(cell.value)


READINGS = {"values": amount, "units": lambda cell: cell.unit}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
@pytest.mark.filterwarnings("error")
def test_case(case):
    stated = json.loads(case.with_suffix(".json").read_text(encoding="utf-8"))
    for field, read in READINGS.items():
        for place, text, *accepted in stated.get(field, ()):
            cells = [cell for row in wrapper.extract(case)[place].cells for cell in row]
            alike = [cell for cell in cells if cell.text == text] or [one for one in cells if one.text[1:] == text]
            assert alike and [read(cell) for cell in alike if read(cell) not in accepted] == [], text
    for run in stated.get("runs", ()):
        tables = wrapper.extract(case, **run.get("options", {}))
        assert len(tables) == len(run["tables"])
        for table, expected in zip(tables, run["tables"], strict=True):
            assert {field: getattr(table, field) for field in expected} == expected
