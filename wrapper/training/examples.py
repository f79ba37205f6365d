"""From labelled pages to the examples that each network learns from."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wrapper.errors import ModelError
from wrapper.facts import TableFacts
from wrapper.language import RuleSet
from wrapper.model import regrid
from wrapper.model.taxonomy import DATA_KINDS, KINDS, RECORD_ROLES, SCORED_ROLES, TRAITS
from wrapper.networks import block_features, row_features, table_features, title_features, total_features
from wrapper.networks.features import attribute_reader, packed, table_reader
from wrapper.networks.labels import Label, find_page
from wrapper.networks.model import bundled_words
from wrapper.page.finders import find_blocks, find_tables
from wrapper.page.page import Page
from wrapper.perceptrons.classifier import Texts
from wrapper.perceptrons.network import Array
from wrapper.perceptrons.ngrams import Lesson
from wrapper.sources.source import read_source
from wrapper.training.augmentation import row_variants, variants
from wrapper.training.outlines import labelled_evidence, labelled_places

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
"""A function that iterates over the items of a named task, and may show its progress."""
Features = Mapping[str, tuple[str, ...]]
"""The names of the features that each network reads, by the network's name."""


def no_progress(items: Sequence[Any], task: str) -> Iterable[Any]:
    return items


class TrainingExample(NamedTuple):
    """One example for a network: a table, a run of blocks, a row, a place in an outline or a candidate for a title."""

    network: str
    label: Label
    values: Array
    target: Sequence[float]
    texts: Texts = ()
    lessons: Sequence[Lesson] = ()
    is_variant: bool = False


def measure(
    labels: Sequence[Label], pages: Path, features: Features, rules: RuleSet, progress: Progress = no_progress
) -> list[TrainingExample]:
    """Return the examples for the networks named in `features`. `labels` must be sorted by page."""
    examples: list[TrainingExample] = []
    settings = rules.settings
    by_page = [list(group) for _, group in groupby(labels, lambda label: label.page)]
    for group in progress(by_page, "Reading pages"):
        page = Page(read_source(find_page(pages, group[0].page), settings), settings)
        found = find_tables(page)
        if "blocks" in features and (of_blocks := [label for label in group if label.block]):
            blocks = {block.start: TableFacts(block, settings) for block in find_blocks(page, found)}
            examples += [_of_block(blocks, label) for label in of_blocks]
        for label in [label for label in group if not label.block]:
            if not 1 <= label.index <= len(found):
                raise ModelError(f"{label.page} has {len(found)} tables, but table {label.index} is labelled")
            table = TableFacts(found[label.index - 1], settings)
            if "kinds" in features:
                examples += _of_table(table, label, features, is_variant=False)
                for variant, relabelled in variants(table, label):
                    examples += _of_table(variant, relabelled, features, is_variant=True)
            if label.kinds[0] in DATA_KINDS and table.text_rows:
                table = table.of_grid(regrid.whole(table.grid))
                examples += _of_layout(table, label, features)
                examples += _of_outline(table, label, features, rules)
    return examples


def stacked(examples: Sequence[TrainingExample]) -> tuple[Array, Array]:
    """Return the examples' values and their targets, as two arrays."""
    return np.array([one.values for one in examples]), np.array([one.target for one in examples], dtype=np.float32)


def _shares(kinds: Sequence[str], classes: Sequence[str]) -> list[float]:
    """Return each class's target probability. The better of two defensible kinds counts three times the other."""
    shares = [2 * (kind == kinds[0]) + (kind in kinds) for kind in classes]
    return [share / sum(shares) for share in shares]


def _of_block(blocks: Mapping[Any, TableFacts], label: Label) -> TrainingExample:
    if (table := blocks.get(label.block)) is None:
        raise ModelError(f"no run of blocks starts at {':'.join(map(str, label.block))} of {label.page}")
    kinds = [{"matrix": "horizontal", "navigational": "formatting"}.get(kind, kind) for kind in label.kinds]
    texts, values = block_features.texts_of(table), block_features.measure(table, bundled_words())
    lessons = block_features.lessons_in(texts, kinds[0]) if len(kinds) == 1 else []
    return TrainingExample("blocks", label, values, _shares(kinds, block_features.CLASSES), texts, lessons)


def _of_table(table: TableFacts, label: Label, features: Features, *, is_variant: bool) -> Iterator[TrainingExample]:
    target, lessons = _shares(label.kinds, KINDS), () if is_variant else table_features.lessons_in(table, label)
    values = table_reader(features["kinds"])(table)
    yield TrainingExample("kinds", label, values, target, table_features.texts_of(table), lessons, is_variant)
    if label.traits is not None:
        traits = [trait in label.traits for trait in TRAITS]
        yield TrainingExample("traits", label, table_reader(features["traits"])(table), traits, is_variant=is_variant)


def _of_layout(table: TableFacts, label: Label, features: Features) -> Iterator[TrainingExample]:
    if "rows" in features:
        yield from _of_rows(table, label, features["rows"])
        for variant, relabelled in row_variants(table, label):
            plain = _of_rows(variant, relabelled, features["rows"])
            yield from (one._replace(lessons=(), is_variant=True) for one in plain)
    if "titles" in features:
        yield from _of_titles(table, label, features["titles"])


def _of_rows(table: TableFacts, label: Label, features: tuple[str, ...]) -> Iterator[TrainingExample]:
    roles = dict(row_features.labelled_rows(table, label))
    values = attribute_reader(features, row_features.FEATURES)(row_features.views_of(table, list(roles)))
    for (row, role), own in zip(roles.items(), values, strict=True):
        target = [role == at for at in range(len(SCORED_ROLES))]
        yield TrainingExample(
            "rows", label, own, target, row_features.texts_of(row), row_features.lessons_in(row, role)
        )


def _of_outline(table: TableFacts, label: Label, features: Features, rules: RuleSet) -> Iterator[TrainingExample]:
    if not label.roles or label.kinds[0] == "vertical" or features.keys().isdisjoint(("totals", "outlines")):
        return
    evidence, roles = labelled_evidence(table, label, rules), dict(label.roles)
    if "totals" in features and label.has_totals:
        for row in [row for row in table.text_rows if row.values > 1 and roles.get(row.number) in RECORD_ROLES]:
            is_total, texts = roles[row.number] == "total", total_features.texts_of(row)
            (values,) = packed([total_features.measure(row, evidence)])
            lessons = [Lesson(text, is_total) for (text,) in texts]
            yield TrainingExample("totals", label, values, [not is_total, is_total], texts, lessons)
    for place, is_right, is_variant in labelled_places(evidence, label) if "outlines" in features else ():
        yield TrainingExample("outlines", label, packed([place])[0], [not is_right, is_right], is_variant=is_variant)


def _of_titles(table: TableFacts, label: Label, features: tuple[str, ...]) -> Iterator[TrainingExample]:
    accepted = tuple(filter(None, map(_letters, label.titles)))
    candidates = title_features.candidates_of(table, title_features.leading_rows(table)) if accepted else []
    for candidate, own in zip(candidates, attribute_reader(features, title_features.FEATURES)(candidates), strict=True):
        is_title = _letters(candidate.text).startswith(accepted)
        yield TrainingExample(
            "titles",
            label,
            own,
            [not is_title, is_title],
            candidate.texts,
            [Lesson(text, is_title) for (text,) in candidate.texts],
        )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
