"""Learning row roles, titles and wording from a user's labels, and doing without them."""

import json
import random
import shutil

import numpy as np
import pytest
from pages import ROOT, page

import wrapper

pytestmark = pytest.mark.slow

WORDS = ["Alby", "Barley", "Corve", "Dunn", "Eyre", "Fallow", "Grange", "Holt", "Ings", "Jersey"]
SITES = 6
OUTLINE = [
    {"row": 3, "role": "heading"},
    {"row": 4, "role": "record", "under": [3]},
    {"row": 5, "role": "record", "under": [3]},
    {"row": 6, "role": "note"},
]
LAYOUT = {"header_rows": [2], "outline": OUTLINE, "titles": ["Updated weekly"]}
ROW_AND_TITLE = 'digits(1000 * at_row(3, row.section_score)) + " " + digits(1000 * title_score("Updated weekly"))'


def harvest(seed):
    chance = random.Random(seed)
    farms = "".join(f"<tr><td>{farm}<td>Oats<td>{chance.randrange(500)}" for farm in chance.sample(WORDS, 2))
    return page(
        f"<h2>Harvest at {chance.choice(WORDS)}</h2><p>Updated weekly</p>",
        "<table><tr><td colspan=3>Yields<tr><th>Farm<th>Crop<th>Tonnes",
        f"<tr><td colspan=3><b>{chance.choice(WORDS)}</b>{farms}<tr><td colspan=3>Weighed at the mill.</table>",
    )


@pytest.fixture
def labelled(write):
    """Write pages, their labels with these fields and any further lines, and return the arguments that name them."""

    def labelled(fields, *lines):
        for site in range(SITES):
            write(f"pages/{site}.html", harvest(site))
        labels = [{"page": str(site), "index": 1, "kind": "horizontal", **fields} for site in range(SITES)]
        write("labels.jsonl", "\n".join(map(json.dumps, [*labels, *lines])))
        return "labels.jsonl", "--pages", "pages"

    return labelled


@pytest.fixture
def ask(write):
    """The value of a text expression for an unseen table, with a model or the bundled one."""

    def ask(expression, model=""):
        setting = f'set model = "{model}"' if model else ""
        rules = write("my.rules", f"{setting}\nkind mine: use horizontal\ntitle mine: use {expression}")
        return wrapper.extract(html=harvest(SITES), rules=rules)[0].title

    return ask


def networks_in(path):
    with np.load(path) as model:
        return {name.partition("_")[0] for name in model} - {"version"}


def test_roles_and_titles_are_learned(run, labelled, ask, tmp_path):
    run("train", *labelled(LAYOUT), "-o", "model.npz")
    assert networks_in(tmp_path / "model.npz") == {"kinds", "traits", "rows", "titles", "outlines"}
    assert ask("best_title(true)", "model.npz") == "Updated weekly" != ask("best_title(true)")
    roles = ' + " " + '.join(f"at_row({number}, row.likeliest_role)" for number in range(1, 7))
    assert ask(roles, "model.npz") == "title header section record record note"


@pytest.mark.parametrize("options", [("--folds", 2), ("--model", "bundled")])
def test_roles_and_titles_are_evaluated(run, labelled, options):
    result = json.loads(run("evaluate", *labelled(LAYOUT), *options, "--format", "json").stdout)
    for role in ("title", "header", "section", "note"):
        assert result["roles"][role]["tables"] == SITES and result["roles"][role]["f1"] > 0.8
    assert result["titles"] == (1 if "--folds" in options else 0)


def test_roles_and_titles_are_shown_only_if_labelled(run, labelled):
    for fields in (LAYOUT, {}):
        shown = run("evaluate", *labelled(fields), "--model", "bundled").stdout
        assert ("Role" in shown) == ("acceptable title" in shown) == bool(fields)


def test_traits_that_are_null_are_not_scored(run, labelled):
    options = "--model", "bundled", "--format", "json"
    assert "concise" in json.loads(run("evaluate", *labelled({}), *options).stdout)["scores"]
    assert "concise" not in json.loads(run("evaluate", *labelled({"traits": None}), *options).stdout)["scores"]


def test_names_and_keys_teach_the_wording(run, labelled, ask):
    one, other = ([f"{stem}{word.lower()}" for word in WORDS] for stem in ("zuzuq", "wixiv"))
    for names, keys in ((one, other), (other, one)):
        arguments = labelled({}, {"names": names}, {"keys": keys})
        assert f"{SITES} tables" in run("train", *arguments, "-o", f"{names[0]}.npz").stderr
        name, key = (
            float(ask(f'digits(100 * name_score("{own[0][:5]}"))', f"{names[0]}.npz")) for own in (names, keys)
        )
        assert name > key
    run("evaluate", *arguments, "--folds", 2)


def test_a_model_without_row_and_title_networks_uses_the_bundled_ones(run, labelled, ask, tmp_path):
    run("train", *labelled({}), "-o", "model.npz")
    assert networks_in(tmp_path / "model.npz") == {"kinds", "traits"}
    assert ask(ROW_AND_TITLE, "model.npz") == ask(ROW_AND_TITLE) != "0 0"


def test_so_does_a_model_of_release_1_0(ask, tmp_path):
    shutil.copy(ROOT / "tests" / "released" / "1.0" / "farms.npz", tmp_path)
    for borrowed in (ROW_AND_TITLE, 'digits(1000 * name_score("Price"))'):
        assert ask(borrowed, "farms.npz") == ask(borrowed)
    assert ask("digits(1000 * matrix_score)", "farms.npz") != ask("digits(1000 * matrix_score)")
