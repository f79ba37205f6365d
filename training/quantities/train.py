"""Train the network that tells which rows and columns of a table hold another quantity than the table states.

    python training/quantities/train.py SHARED     # write wrapper/values/quantities.npz
    python training/quantities/train.py --score    # measure the product on held-out.txt

The model-written files beside this one:

- `labels.txt` has lines of a language, a quantity, and labels that name it.
- `tables.txt` and `held-out.txt` have tables, each under a line with its language, unit, scale and caption. A `!` marks
  the rows and columns that the caption's measure is not meant for.
- `pages.jsonl` names real pages, and the rows and columns of their tables that would have a `!`.
"""

import argparse
import json
import warnings
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

import numpy as np

import wrapper
from wrapper.bundled import QUANTITY_MODEL
from wrapper.model.columns import ROW_STEP, originals_of
from wrapper.perceptrons.classifier import Classifier, Scaling
from wrapper.perceptrons.network import Recipe, fit
from wrapper.perceptrons.ngrams import Lesson, NgramModel
from wrapper.table import view_of
from wrapper.training.optimisers import adam
from wrapper.values.measures import Measures
from wrapper.values.quantity_network import QUANTITIES, Lines, features
from wrapper.values.reading import TableReader

HERE = Path(__file__).parent
RECIPE = Recipe((), adam, hidden=32, epochs=60, decay=0.08, members=5)
BUCKETS, NGRAM_EPOCHS = 1 << 15, 8
PERIODS = ["", "2030", "1999", "Q1 2031", "FY2030", "2030/31", "31.12.2030", "2030年", "1", "12"]
REAL_WEIGHTS = {False: 0.5, True: 2.0}
"""Real pages have far more lines, nearly all of them plain sums of money."""
EXTRACTS = {True: 1, False: 3}
"""How often a few lines of a real or a written table count as a table of their own."""


class Written(NamedTuple):
    page: str
    unit: str
    scale: int
    rows: set[int]
    columns: set[int]
    """Those that have a `!`, from 1."""


class Example(NamedTuple):
    lines: Lines
    truths: list[bool | None]
    """Whether each line holds another quantity. None where the network is not asked of a real line."""
    is_real: bool


def read_written(name: str) -> Iterator[Written]:
    for block in (HERE / name).read_text(encoding="utf-8").strip().split("\n\n"):
        first, *lines = block.split("\n")
        language, unit, scale, caption = map(str.strip, first.removeprefix("##").split("|", 3))
        rows = [[text.strip() for text in line.split("|")] for line in lines]
        markup = "".join(
            "<tr>" + "".join(f"<t{'d' if at else 'h'}>{escape(text.lstrip('!'))}" for text in row)
            for at, row in enumerate(rows)
        )
        yield Written(
            f"<html lang={language}><table><caption>{escape(caption)}</caption>{markup}</table>",
            unit,
            int(scale),
            {at for at, row in enumerate(rows, 1) if at > 1 and row[0].startswith("!")},
            {at for at, title in enumerate(rows[0], 1) if title.startswith("!")},
        )


def examples_of(table: wrapper.Table, rows: set[int], columns: set[int], *, is_real: bool) -> Iterator[Example]:
    """Yield what the product asks the network about a table, with the answers."""
    for original in originals_of(view_of(table).columns):
        quantities = Measures(TableReader(original, original.settings)).quantities
        for lines, question in quantities.questions:
            down, across = quantities.lines
            if lines is down:
                places = (max(original.columns[other.at].places[one.at] for other in across) for one in lines)
                truths = [place // ROW_STEP in rows for place in places]
            else:
                places = (max(original.columns[one.at].places[other.at] for other in down) for one in lines)
                truths = [place % ROW_STEP in columns for place in places]
            asked = [one.is_open or not is_real for one in lines]
            yield Example(question, [truth if own else None for truth, own in zip(truths, asked, strict=True)], is_real)


def all_examples(shared: Path) -> Iterator[Example]:
    for written in read_written("tables.txt"):
        for table in wrapper.extract(html=written.page):
            own = examples_of(table, written.rows, written.columns, is_real=False)
            yield from (one for one in own if one.lines.stated.scale == written.scale)
    for label in map(json.loads, (HERE / "pages.jsonl").read_bytes().splitlines()):
        for table in wrapper.extract(next(shared.glob(f"*/pages/{label['page']}.html.gz"))):
            rows, columns = (set(label.get(side, {}).get(str(table.index), ())) for side in ("rows", "columns"))
            yield from examples_of(table, rows, columns, is_real=True)


def extract_of(example: Example, random: np.random.Generator) -> Example:
    """Take a few lines, at times with fewer numbers or no currency, so that the network does not rely on a sum."""
    lines, across, stated, is_money = example.lines
    taken = sorted(random.choice(len(lines), random.integers(2, min(len(lines), 8)), replace=False))
    width = random.integers(1, len(across) + 1) if random.random() < 0.5 else len(across)
    is_bare = not any(number.unit for line in lines for number in line.numbers)
    if is_money and is_bare and stated.scale > 1 and random.random() < 0.25:
        stated, is_money = stated._replace(unit=""), False
    own = [lines[at]._replace(numbers=lines[at].numbers[:width]) for at in taken]
    have_numbers = [any(number.kind == "number" for number in line.numbers) for line in own]
    truths = [example.truths[at] if has_numbers else None for at, has_numbers in zip(taken, have_numbers, strict=True)]
    return Example(Lines(own, across[:width], stated, is_money), truths, example.is_real)


def lessons() -> Iterator[Lesson]:
    for line in (HERE / "labels.txt").read_text(encoding="utf-8").splitlines():
        language_and_quantity, labels = line.split(": ", 1)
        quantity = QUANTITIES.index(language_and_quantity.split()[1])
        # One short word has few n-grams, and is what tables use most.
        yield from (Lesson(text, quantity, 1 + (len(text) < 12 and " " not in text)) for text in labels.split(" | "))
    texts = map(json.loads, (HERE.parent / "texts.jsonl").read_bytes().splitlines())
    names = [*PERIODS * 5, *(key for own in texts for key in own.get("keys", ()))]
    yield from (Lesson(name, QUANTITIES.index("name")) for name in names)


def train(shared: Path) -> Classifier:
    random = np.random.default_rng(0)
    ngrams = NgramModel.fit(list(lessons()), len(QUANTITIES), BUCKETS, random, NGRAM_EPOCHS)
    whole = list(all_examples(shared))
    extracts = [extract_of(one, random) for one in whole if one.truths[2:] for _ in range(EXTRACTS[one.is_real])]
    lines = [
        (values, truth, REAL_WEIGHTS[truth] if one.is_real else 1)
        for one in (*whole, *extracts)
        if not all(one.truths)
        for values, truth in zip(features(one.lines, ngrams), one.truths, strict=True)
        if truth is not None
    ]
    values, truths, weights = (np.array(column, np.float32) for column in zip(*lines, strict=True))
    scaling = Scaling.of(values, logarithmic=False)
    network = fit(scaling(values), np.column_stack([1 - truths, truths]), weights[:, None], RECIPE, random)
    return Classifier((), scaling, network, ngrams)


def is_right(written: Written) -> bool:
    """Tell whether all the numbers that the caption is meant for have its measure, and no other has."""
    cells = [cell for table in wrapper.extract(html=written.page) for row in table.cells for cell in row]
    numbers = [cell for cell in cells if cell.value is not None and cell.row and cell.row > 1]
    others = [cell for cell in numbers if cell.row in written.rows or cell.column in written.columns]
    meant = {(cell.unit, cell.scale) for cell in numbers if cell.column > 1 and cell not in others}
    if len(meant) != 1:
        return False
    [(unit, scale)] = meant
    is_read = scale == written.scale and (unit == "%") == (written.unit == "%") and bool(unit or scale > 1)
    taken = [cell.scale == scale if scale > 1 else cell.unit == unit and str(unit) not in cell.text for cell in others]
    return is_read and not any(taken)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("shared", type=Path, nargs="?")
    job.add_argument("--score", type=float, nargs="?", const=0.0, metavar="FLOOR", help="exit 1 below the floor")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    if arguments.shared:
        np.savez_compressed(QUANTITY_MODEL, **train(arguments.shared).arrays())
    else:
        results = list(map(is_right, read_written("held-out.txt")))
        print(f"{sum(results) / len(results):.3f} of {len(results)} tables are right")
        raise SystemExit(sum(results) / len(results) < arguments.score)


if __name__ == "__main__":
    main()
