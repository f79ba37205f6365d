"""Training and evaluating on a user's own labelled pages, and using the model."""

import io
import json
import random
from collections import Counter

import numpy as np
import pytest
from lxml import etree
from pages import page, table

import wrapper
from wrapper.bundled import MODEL
from wrapper.networks.labels import Label
from wrapper.training.evaluation import assign_folds

pytestmark = pytest.mark.slow

KINDS = ["horizontal", "vertical", "matrix", "formatting", "navigational"]
WORDS = ["Alby", "Barley", "Corve", "Dunn", "Eyre", "Fallow", "Grange", "Holt", "Ings", "Jersey"]
SITES = 6


def tables_of_each_kind(chance):
    words = chance.sample(WORDS, chance.randint(4, 8))
    return [
        table(rows=[[word, chance.choice(WORDS), str(chance.randrange(500))] for word in words]),
        "<table>" + "".join(f"<tr><th>{word}:<td>{chance.choice(WORDS)} farm" for word in words) + "</table>",
        table(["", "2030", "2031", "2032"], [[word, *(f"{chance.random():.2f}" for _ in "abc")] for word in words]),
        f'<table><tr><td><img src="a.png"><td><p>{" ".join(words * 9)}.</p><tr><td colspan="2"></table>',
        "<table>" + "".join(f'<tr><td><a href="/{word}">{word}</a>' for word in words) + "</table>",
    ]


@pytest.fixture
def labelled(write):
    """Write pages and their labels, and return the arguments that name them."""

    def labelled(kinds=KINDS):
        labels = []
        for site in range(SITES):
            write(f"pages/{site}.html", page(*tables_of_each_kind(random.Random(site))))
            common = {"page": str(site), "site": f"site-{site}", "split": "train" if site else "dev"}
            labels += [{**common, "index": index, "kind": kind} for index, kind in enumerate(kinds, 1)]
        write("labels.jsonl", "\n".join(map(json.dumps, labels)))
        return "labels.jsonl", "--pages", "pages"

    return labelled


def test_the_same_seed_gives_the_same_bytes(run, labelled, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        result = run("train", *labelled(), "-o", name, "--seed", seed)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() != (tmp_path / "c").read_bytes()
    assert result.stdout == "" and "100%" in result.stderr and "30 tables" in result.stderr


def test_the_published_networks_have_the_sizes_of_the_thesis(run, labelled, tmp_path):
    run("train", *labelled(), "--published", "-o", "model.npz")
    with np.load(tmp_path / "model.npz", allow_pickle=False) as model:
        layers = [model[name].shape for name in model if model[name].ndim == 2]
    assert layers == [(25, 30), (30, 5), (28, 35), (35, 5)]


def test_a_model_that_a_rule_file_names_decides(run, labelled, write):
    swapped = ["navigational", "matrix", "vertical", "formatting", "horizontal"]
    rules = write("site/my.rules", 'extends nothing\nset model = "model.npz"')
    run("train", *labelled(swapped), "-o", "site/model.npz")
    unseen = page(*tables_of_each_kind(random.Random(SITES)))
    assert [verdict.kind for verdict in wrapper.classify(html=unseen, rules=rules)] == swapped


def test_cross_validation(run, labelled, tmp_path):
    options = "--published", "--folds", 3, "--curves", "curves.svg", "--format", "json"
    result = json.loads(run("evaluate", *labelled(), *options).stdout)
    for kind in KINDS:
        assert result["scores"][kind]["tables"] == sum(result["confusion"][kind].values()) == SITES
        assert result["scores"][kind]["f1"] > 0.8
    assert len(result["importance"]) == 25 and max(result["importance"].values()) > 0
    drawn = "".join(etree.parse(tmp_path / "curves.svg").getroot().itertext())
    assert all(kind in drawn for kind in KINDS)


def test_scores_follow_from_the_confusion_matrix(run, labelled):
    run("train", *labelled(), "--published", "-o", "model.npz")
    two_wrong = labelled(["horizontal", "horizontal", "horizontal", "formatting", "navigational"])
    result = json.loads(run("evaluate", *two_wrong, "--model", "model.npz", "--format", "json").stdout)
    assert list(result["confusion"]["horizontal"].values()) == [SITES, SITES, SITES, 0, 0]
    assert result["scores"]["horizontal"] == pytest.approx({"tables": 18, "precision": 1, "recall": 1 / 3, "f1": 0.5})


def test_the_bundled_model_is_scored_for_people(run, labelled):
    shown = run("evaluate", *labelled(), "--model", "bundled", "--split", "dev").stdout
    assert all(word in shown for word in ("Precision", "Recall", "F1", "Predicted", "Feature", *KINDS))


def test_split_and_exclude_choose_the_labels(run, labelled):
    options = "--published", "--split", "train", "--exclude", "[12]", "-o", "model.npz"
    assert "15 tables" in run("train", *labelled(), *options).stderr


def test_a_site_stays_in_one_fold(run, labelled, tmp_path):
    """Two sites give opposite labels to like tables, so only a leak between folds could get one right."""
    arguments = labelled()
    labels = [
        {"page": page, "site": "ab"[page % 2], "index": index, "kind": KINDS[(index + page) % 2]}
        for page in range(SITES)
        for index in (1, 2)
    ]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    result = json.loads(run("evaluate", *arguments, "--published", "--folds", 2, "--format", "json").stdout)
    assert result["scores"]["horizontal"]["recall"] == result["scores"]["vertical"]["recall"] == 0
    assert "have 2; lower --folds" in run("evaluate", *arguments, "--published", status=1).stderr


@pytest.mark.parametrize("seed", range(3))
def test_folds_are_stratified(seed):
    labels = [Label(f"{kind}{site}", 1, (kind,), (), f"{kind}{site}") for kind in KINDS for site in range(20)]
    folds = assign_folds(labels, 10, seed)
    assert set(Counter((folds[label.site], label.kinds) for label in labels).values()) == {2}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "labels.jsonl:2: "),
        ("[]", "labels.jsonl:2: "),
        ('{"page": "0", "index": 1}', "labels.jsonl:2: the label has no 'kind'"),
        ('{"page": "0", "index": 1, "kind": "upright"}', "'upright' is none of horizontal"),
        ('{"page": "0", "index": 9, "kind": "matrix"}', "has 5 tables, but table 9"),
        ('{"page": "gone", "index": 1, "kind": "matrix"}', "gone is not in pages"),
        ('{"page": "0", "index": 4, "kind": "formatting"}', "no label names a data table"),
        ('{"names": ["Price"], "keys": 5}', "labels.jsonl:2: 'names' and 'keys' take a list"),
        ("", "no labels"),
    ],
)
def test_bad_labels_leave_the_old_model(run, labelled, write, line, message):
    arguments, old = labelled(), write("model.npz", "the old model")
    write("labels.jsonl", f"\n{line}")
    assert message in run("train", *arguments, "-o", old, status=1).stderr
    assert old.read_text() == "the old model"


def changed_model(**changes):
    with np.load(MODEL) as model:
        arrays = {name: changes.get(name, lambda array: array)(model[name]) for name in model}
    np.savez(content := io.BytesIO(), **arrays)
    return content.getvalue()


BAD_MODELS = {
    "empty": (lambda: b"", "not a model file"),
    "text": (lambda: b"weights", "not a model file"),
    "cut short": (lambda: MODEL.read_bytes()[:-500], "damaged"),
    "pickled": (lambda: changed_model(kinds_features=lambda names: names.astype(object)), "not a model file"),
    "later version": (lambda: changed_model(version=lambda _: 99), "version 99"),
    "unknown feature": (lambda: changed_model(kinds_features=lambda names: ["aura", *names[1:]]), "feature 'aura'"),
    "too few features": (lambda: changed_model(traits_features=lambda names: names[1:]), "damaged|does not fit"),
    "not numbers": (lambda: changed_model(kinds_span=lambda span: span * np.nan), "damaged|does not fit"),
}


@pytest.mark.parametrize(("content", "message"), BAD_MODELS.values(), ids=BAD_MODELS)
def test_a_model_that_cannot_be_used(write, content, message):
    write("mine.npz", content())
    with pytest.raises(wrapper.ModelError, match=rf"mine\.npz.*({message})"):
        wrapper.extract(html=table(), rules=write("my.rules", 'extends nothing\nset model = "mine.npz"'))


def test_a_missing_model(run, write):
    rules = write("my.rules", 'extends nothing\nset model = "gone.npz"')
    assert "gone.npz: No such file" in run("classify", "-", "--rules", rules, input=table().encode(), status=1).stderr


def test_the_network_for_traits_can_be_kept(run, labelled, tmp_path):
    run("train", *labelled(), "--keep-traits", "-o", "model.npz")
    with np.load(tmp_path / "model.npz") as own, np.load(MODEL) as bundled:
        assert np.array_equal(own["traits_hidden_weights"], bundled["traits_hidden_weights"])
        assert not np.array_equal(own["kinds_hidden_weights"], bundled["kinds_hidden_weights"])
