"""The features of the networks for kinds and traits, and how any network's are read by name."""

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, cast

import numpy as np

from wrapper.errors import ModelError
from wrapper.facts import FACTS, TableFacts
from wrapper.facts.content import ALL_MARK_COUNT
from wrapper.facts.sample import Sample
from wrapper.facts.shares import REGIONS, SHARE_POSITIONS
from wrapper.networks import table_features
from wrapper.perceptrons.network import Array

PUBLISHED_FEATURES = (
    *("rows", "columns", "longest_text", "mean_length", "length_variance", "colspan_share", "rowspan_share"),
    *("tag_share", "th_share", "link_share", "image_share", "input_share", "select_share", "font_share", "br_share"),
    *("distinct_share", "final_comma_share", "digit_share", "number_share", "filled_share", "inner_table_position"),
    *("ordered_list_share", "unordered_list_share", "comma_share", "parentheses_share"),
)
"""The thesis's 25, in its order: twenty from section 2.3.2 and five from 4.2.1."""

_ADDED = (
    *("filled_rows", "full_rows", "most_values", "usual_values", "pair_share", "lone_share", "top_length"),
    *("left_distinct_share", "named_top_share", "blank_corner", "top_contrast", "left_contrast"),
    *("likeness_down", "likeness_across", "top_likeness", "units_down", "units_across"),
    *("length_change_down", "length_change_across", "top_length_change", "repeats_down", "repeats_across"),
    *("has_caption", "has_head", "has_border", "is_presentation", "depth"),
)
KIND_FEATURES = tuple(dict.fromkeys((*PUBLISHED_FEATURES, *_ADDED, *SHARE_POSITIONS, *table_features.FEATURES)))
TRAIT_FEATURES = (
    *("long_item_lists", "item_lists", "item_pairs", "line_lists", "line_pairs", "unlike_lines", "link_lists"),
    *("marked_lists", "list_column_share", "list_lengths", "parallel_lists", "asides", "joined_numbers"),
    *("composed_column_share", "ranges"),
    *("filled_rows", "usual_values", "body_length", "lone_share", "inner_headings", "inner_headers", "top_repeats"),
    *("colspan_share", "rowspan_share", "lone.th_share", "lone.colspan_share", "body.lines_share"),
    *("body.parentheses_share", "body.comma_share", "body.final_stop_share", "body.link_share", "body.long_share"),
    *("body.number_share", "body.date_share", "body.colon_share", "left.lines_share", "left.th_share", "top.th_share"),
)


class Sampled(NamedTuple):
    """Stands for a table whose page is gone. The bundled trait network reads nothing but the sample."""

    sample: Sample


@lru_cache(maxsize=8)
def table_reader(names: tuple[str, ...]) -> Callable[[TableFacts | Sampled], Array]:
    """A function from a table to these features of it."""
    internal = table_features.FEATURES if set(names) & set(table_features.FEATURES) else ()
    singles = [name for name in names if name not in SHARE_POSITIONS and name not in internal]
    paths = list(map(_path, singles))
    read_singles = attrgetter(*paths) if len(paths) > 1 else lambda table: [attrgetter(one)(table) for one in paths]
    # The shares are counted together, so they are divided together and not asked for one by one.
    singles += internal
    places = [singles.index(name) if name in singles else len(singles) + SHARE_POSITIONS[name] for name in names]
    divisors = [0 if name in singles else 1 + SHARE_POSITIONS[name] // ALL_MARK_COUNT for name in names]
    order, regions = np.array(places), np.array(divisors)
    pack = struct.Struct(f"{1 + len(REGIONS) + len(singles)}f").pack

    def read(table: TableFacts | Sampled) -> Array:
        counts, sizes = table.sample.tally
        measured = table_features.measure(cast(TableFacts, table)) if internal else ()
        own = np.frombuffer(pack(1, *sizes, *read_singles(table), *measured), np.float32)
        numerators = np.concatenate([own[1 + len(sizes) :], np.frombuffer(counts, np.uint8)])
        return cast(Array, numerators.take(order) / own.take(regions))

    return read


@lru_cache(maxsize=8)
def attribute_reader(names: tuple[str, ...], known: tuple[str, ...]) -> Callable[[Sequence[object]], Array]:
    """A function from rows or titles to these of their `known` attributes."""
    if unknown := set(names).difference(known):
        raise _unknown(min(unknown))
    read = attrgetter(*names)
    return lambda subjects: packed(list(map(read, subjects))).reshape(-1, len(names))


def packed(rows: Sequence[Sequence[float]]) -> Array:
    """Return rows as an array, several times as quickly as NumPy does where truths and numbers are mixed."""
    width = len(rows[0]) if rows else 1
    return np.frombuffer(b"".join([struct.pack(f"{width}f", *row) for row in rows]), np.float32).reshape(-1, width)


def _path(name: str) -> str:
    """From a table's facts to this one."""
    fact = FACTS.get(name)
    if not fact or fact.type == "text" or fact.scope != "table" or not (fact.path or "").startswith("table."):
        raise _unknown(name)
    return (fact.path or "").removeprefix("table.")


def _unknown(name: str) -> ModelError:
    return ModelError(f"it needs the feature '{name}', which this version does not measure")
