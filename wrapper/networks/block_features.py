"""What only the network for blocks measures: whether a run of alike blocks is a table, and of what kind."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise

import numpy as np

from wrapper.facts import RowFacts, TableFacts
from wrapper.facts.content import ENDS_WITH_COLON, ENDS_WITH_STOP, HAS_DIGIT, STARTS_WITH_DIGIT
from wrapper.model.cell import HAS_IMAGE, HAS_LINK, Cell
from wrapper.networks.features import table_reader
from wrapper.networks.table_features import SORTS
from wrapper.perceptrons.classifier import Texts
from wrapper.perceptrons.network import Array
from wrapper.perceptrons.ngrams import Lesson, NgramModel, in_own_alphabet

CLASSES = ("formatting", "horizontal", "vertical")
GROUPS = 5

_ROWS, _TEXTS, _ANCESTORS = 30, 10, 3
_ROW_TAGS = ("li", "p", "a", "dt")
_CELL_TAGS = ("div", "span", "p", "a")
_WORDS = re.compile(r"[A-Z]?[a-z]{3,}")
_SHARES = (
    *("bold", "mostly_linked", "links", "image", "input", "heading", "block", "br", "unordered_list", "sign", "digit"),
    *("number", "date", "leading_digit", "final_colon", "final_stop", "colon", "comma", "lines", "parentheses"),
    *("words", "long", "tiny", "attribute_word", "dimension_word", "action_word"),
)
_OWN = (
    *("full", "usual", "label_length", "longest_label", "label_words", "value_length", "longest_value", "colons"),
    *("short_values", "sentences", "digit_values", "digit_labels", "pictures", "links", "distinct_labels"),
    *("distinct_values", "lower_labels", "lower_values", "dl", "css", "same_rows", "same_labels", "same_values"),
    *("classed_labels", "classed_values", "loose_values", "unlike_cells"),
    *(f"row_is_{tag}" for tag in _ROW_TAGS),
    *(f"{cell}_is_{tag}" for cell in ("label", "value") for tag in _CELL_TAGS),
    *(f"{cell}_sort_{sort}" for cell in ("label", "value") for sort in range(SORTS)),
)
_FACTS = (
    *("rows", "columns", "most_values", "usual_values", "mean_length", "distinct_share", "left_contrast"),
    *("top_contrast", "likeness_down", "length_change_down", "units_down", "repeats_down", "depth"),
    *(f"{region}.{name}_share" for region in ("left", "body") for name in _SHARES),
    *(f"~{way}.{what}" for way in ("down", "left") for what in ("outline", "pattern", "start", "end", "length_change")),
)
FEATURES = (*_FACTS, *(f"block.{name}" for name in _OWN))


def measure(table: TableFacts, words: NgramModel) -> Array:
    """In the order of FEATURES. `words` are the n-grams that know the names and values of real tables."""
    rows, marks, name_of = _full_rows(table), table.marks, table.context.origin_name
    labels, values = [row.filled[0] for row in rows], [row.filled[-1] for row in rows]
    origins = [dict(zip(row.source.cells, row.source.cell_origins, strict=True)) for row in rows]
    row_names = [name_of(row.source.origin) for row in rows]
    label_names, value_names = (
        [name_of(at[cell]) for at, cell in zip(origins, cells, strict=True)] for cells in (labels, values)
    )

    def share(cells: Sequence[Cell], wanted: int) -> float:
        return _mean((cell.marks | marks[cell.text]) & wanted != 0 for cell in cells)

    def each(measured: Callable[[str], float], cells: Sequence[Cell]) -> float:
        return _mean(measured(cell.text) for cell in cells)

    own = [
        len(rows) / min(len(table.text_rows) or 1, _ROWS),
        _mean(row.values == table.sample.usual_values for row in rows),
        each(len, labels),
        max([len(cell.text) for cell in labels], default=0),
        each(lambda text: text.count(" "), labels),
        each(len, values),
        max([len(cell.text) for cell in values], default=0),
        share(labels, ENDS_WITH_COLON),
        each(lambda text: len(text) < 20, values),
        share(values, ENDS_WITH_STOP),
        share(values, HAS_DIGIT),
        share(labels, STARTS_WITH_DIGIT),
        _mean(any(cell.marks & HAS_IMAGE for cell in row.source.cells) for row in rows),
        _mean(any(cell.marks & HAS_LINK for cell in row.source.cells) for row in rows),
        *[len({cell.text for cell in cells}) / (len(cells) or 1) for cells in (labels, values)],
        *[each(lambda text: text[0].islower(), cells) for cells in (labels, values)],
        table.markup == "dl",
        table.markup == "css",
        *[_mean(one == other for one, other in pairwise(names)) for names in (row_names, label_names, value_names)],
        *[_mean(bool(classes) for _, classes in names) for names in (label_names, value_names)],
        _mean(row == value for row, value in zip(row_names, value_names, strict=True)),
        _mean(label != value for label, value in zip(label_names, value_names, strict=True)),
        *[_mean(own == tag for own, _ in row_names) for tag in _ROW_TAGS],
        *[_mean(own == tag for own, _ in names) for names in (label_names, value_names) for tag in _CELL_TAGS],
    ]
    sorts = words.means([[cell.text for cell in cells[:_TEXTS]] for cells in (labels, values)])
    return np.concatenate([table_reader(_FACTS)(table), np.array(own, np.float32), sorts.ravel()])


def texts_of(table: TableFacts) -> Texts:
    """The labels, the values, the words in the classes around and in a row, and the heading."""
    rows, context = _full_rows(table)[:_TEXTS], table.context
    around = [one.get(name, "") for one in islice(context.attributes_upwards(), _ANCESTORS) for name in ("class", "id")]
    inner = [context.origin_name(one)[1] for row in rows[:2] for one in (row.source.origin, *row.source.cell_origins)]
    return (
        [row.label for row in rows],
        [row.filled[-1].text for row in rows],
        *[
            list(map(in_own_alphabet, dict.fromkeys(_WORDS.findall(" ".join(names)[:400]))))
            for names in (around, inner)
        ],
        [context.heading],
    )


def lessons_in(texts: Texts, kind: str) -> list[Lesson]:
    return [Lesson(text, CLASSES.index(kind), len(group) ** -0.5) for group in texts for text in group if text]


def _full_rows(table: TableFacts) -> list[RowFacts]:
    return [row for row in table.text_rows[:_ROWS] if row.values > 1]


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed) if listed else 0.0
