"""The commands that make and judge a model: train and evaluate."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from wrapper.cli.messages import console, print_table, say
from wrapper.cli.options import RulesOption, TextOrJson
from wrapper.language import load_rules
from wrapper.model.taxonomy import KINDS
from wrapper.networks.labels import find_page, read_labels, read_texts
from wrapper.output.files import InputFiles, replace_file

if TYPE_CHECKING:
    from wrapper.training.evaluation import Evaluation

LabelFiles = Annotated[list[Path], Argument(help="JSON Lines files with page, index, kind and more.")]
Pages = Annotated[Path, Option(metavar="DIR", help="The folder of the labelled pages.")]
Split = Annotated[str | None, Option(metavar="NAME", help="Only the labels of this split.")]
Exclude = Annotated[list[str] | None, Option(metavar="GLOB", help="Leave out pages with such a name.")]
Published = Annotated[bool, Option("--published", help="The thesis's 25-30-5 and 28-35-5 networks.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same model.")]

_FEATURES_SHOWN = 15


def train(
    labels: LabelFiles,
    target: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model file to write.")],
    pages: Pages = Path(),
    split: Split = None,
    exclude: Exclude = None,
    published: Published = False,
    seed: Seed = 0,
    rules: RulesOption = "default",
    keep_traits: Annotated[
        bool, Option("--keep-traits", help="Take the network for traits from the model in use.")
    ] = False,
    only: Annotated[
        Literal["kinds", "traits", "rows", "titles", "blocks", "totals", "outlines"] | None,
        Option(help="Train this network, and take the others from the model in use."),
    ] = None,
) -> None:
    """Train the networks on labelled pages."""
    from wrapper.networks.model import load_model
    from wrapper.networks.table_features import lessons_in_words
    from wrapper.training import fitting
    from wrapper.training.examples import measure

    design = fitting.PUBLISHED if published else fitting.BUNDLED
    chosen = read_labels(labels, split, exclude or ())
    loaded = load_rules(rules)
    InputFiles([*labels, *loaded.files, *(find_page(pages, label.page) for label in chosen)]).protect([target])
    # The networks for kinds and traits are measured together.
    wanted = {name: own for name, own in design.features.items() if only in (None, name, "kinds", "traits")}
    examples = measure(chosen, pages, wanted, loaded, _progress)
    lessons = list(lessons_in_words(loaded.settings, read_texts(labels)))
    in_use = load_model(loaded.settings.model)._asdict() if only or keep_traits else {}
    kept = {name: one for name, one in in_use.items() if one and (name != only if only else name == "traits")}
    replace_file(target, fitting.train(examples, design, lessons, seed, _progress, kept).to_bytes())
    say(f'trained on {len(chosen)} tables; to use the model, write in a rule file: set model = "{target}"')


def evaluate(
    labels: LabelFiles,
    pages: Pages = Path(),
    split: Split = None,
    exclude: Exclude = None,
    model: Annotated[
        str | None, Option(metavar="FILE|bundled", help="Score this model; do not cross-validate.")
    ] = None,
    published: Published = False,
    folds: Annotated[int, Option(min=2, help="The number of folds.")] = 10,
    seed: Seed = 0,
    rules: RulesOption = "default",
    curves: Annotated[Path | None, Option(metavar="FILE.svg", help="Draw the precision-recall curves.")] = None,
    format: TextOrJson = "text",
) -> None:
    """Cross-validate the networks on labelled pages, or score a model."""
    from wrapper.networks.model import load_model
    from wrapper.networks.table_features import lessons_in_words
    from wrapper.training import evaluation, fitting
    from wrapper.training.examples import measure

    loaded = load_rules(rules)
    settings = loaded.settings
    design = fitting.PUBLISHED if published else fitting.BUNDLED
    given = None if model is None else load_model("" if model == "bundled" else model)
    chosen = read_labels(labels, split, exclude or ())
    if curves:
        labelled = (find_page(pages, label.page) for label in chosen)
        InputFiles([*labels, *loaded.files, model or "", *labelled]).protect([curves])
    examples = measure(chosen, pages, (given or design).features, loaded, _progress)
    lessons = list(lessons_in_words(settings, read_texts(labels)))
    folded = evaluation.cross_validate(examples, design, lessons, folds, seed, _progress)
    result = evaluation.evaluate([(given, examples)] if given else folded, settings, seed)
    if curves:
        replace_file(curves, evaluation.draw_curves(result.curves).encode())
    if format == "json":
        print(json.dumps(asdict(result), indent=2))
    else:
        _print_evaluation(result)


def _print_evaluation(result: "Evaluation") -> None:
    for titles, scores in ((["Class", "Tables"], result.scores), (["Role", "Rows"], result.roles)):
        rows = [
            [name, str(s.tables), *(f"{x:.3f}" for x in (s.precision, s.recall, s.f1))] for name, s in scores.items()
        ]
        if rows:
            print_table([*titles, "Precision", "Recall", "F1"], rows)
    if result.titles is not None:
        print(f"The best candidate is an acceptable title for {result.titles:.3f} of the tables.")
    print_table(
        ["Labelled ↓ Predicted →", *KINDS], [[kind, *map(str, result.confusion[kind].values())] for kind in KINDS]
    )
    ranked = list(result.importance.items())[:_FEATURES_SHOWN]
    print_table(["Feature", "Loss added by shuffling it"], [[name, f"{loss:.4f}"] for name, loss in ranked])


def _progress(items: Sequence[Any], task: str) -> Iterable[Any]:
    from rich.progress import track

    return track(items, task, console=console(stderr=True))
