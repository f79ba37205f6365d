"""Each NAME.html under cases/ gives the tables in NAME.json."""

import json

import pytest
from pages import ROOT

import wrapper

CASES = sorted((ROOT / "tests" / "cases").glob("*/*.html"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
@pytest.mark.filterwarnings("error")
def test_case(case):
    for run in json.loads(case.with_suffix(".json").read_text(encoding="utf-8"))["runs"]:
        tables = wrapper.extract(case, **run.get("options", {}))
        assert len(tables) == len(run["tables"])
        for table, expected in zip(tables, run["tables"], strict=True):
            assert {field: getattr(table, field) for field in expected} == expected
