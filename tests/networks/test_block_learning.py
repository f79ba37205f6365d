"""Learning the network for blocks alone, and doing without it."""

import json

import numpy as np
import pytest

import wrapper
from wrapper.bundled import MODEL

SPECS = "<dl>\n<dt>Length<dd>{} m<dt>Beam<dd>1.8 m<dt>Weight<dd>310 kg</dl>"
QUESTIONS = "<dl>\n" + "<dt>Can I visit yard {0}?<dd>Yes, you can come at any time. Write to us first." * 3 + "</dl>"


@pytest.fixture
def labelled(write):
    """The labels are the opposite of what the bundled network says."""

    def labelled(start=(2, 0)):
        labels = []
        for site in range(12):
            markup, kind = (SPECS, "formatting") if site % 2 else (QUESTIONS, "vertical")
            write(f"pages/{site}.html", markup.format(site))
            labels.append({"page": str(site), "block": start, "kind": kind})
        write("labels.jsonl", "\n".join(map(json.dumps, labels)))
        return "labels.jsonl", "--pages", "pages", "-o", "model.npz"

    return labelled


def kept(write, model=""):
    rules = write("my.rules", f'set model = "{model}"' if model else "")
    return [bool(wrapper.extract(html=markup.format(40), rules=rules)) for markup in (SPECS, QUESTIONS)]


def test_only_the_network_for_blocks_is_learned(run, write, labelled, tmp_path):
    run("train", *labelled(), "--only", "blocks")
    assert kept(write) == [True, False]
    assert kept(write, "model.npz") == [False, True]
    with np.load(MODEL) as bundled, np.load(tmp_path / "model.npz") as own:
        changed = {name.partition("_")[0] for name in bundled if not np.array_equal(bundled[name], own[name])}
    assert changed == {"blocks"}


def test_a_label_must_name_the_start_of_a_run(run, labelled):
    assert "no run of blocks starts at 7:0" in run("train", *labelled((7, 0)), "--only", "blocks", status=1).stderr


def test_a_model_of_format_2_takes_the_bundled_network_for_blocks(write, tmp_path):
    with np.load(MODEL) as bundled:
        arrays = {name: bundled[name] for name in bundled if not name.startswith("blocks_")}
    np.savez(tmp_path / "old.npz", **arrays | {"version": np.array(2)})
    assert kept(write, "old.npz") == [True, False]
