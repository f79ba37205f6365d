"""What the network for totals measures of a row."""

from collections.abc import Sequence

from wrapper.facts import Evidence, RowFacts
from wrapper.perceptrons.classifier import Texts
from wrapper.values.figures import figure_in

GROUPS = 2

_TERMS = 8
FEATURES = (
    *("is_sum", "terms", "is_difference", "is_freely_signed", "sums_sums", "sums_from_top", "is_term", "follows_sum"),
    *("sums", "is_flush_with_terms", "is_bold_like_terms", "bold", "bold_values", "bolder_than_above", "italic"),
    *("bolder_than_below", "capitals", "ruled_above", "ruled_below", "above_ruled", "above_ruled_below", "set_in"),
    *("set_out", "below_set_in", "below_set_out", "is_last", "before_lone", "after_lone", "before_gap", "after_gap"),
    *("later_column", "in_foot", "number_share", "rows_above", "names_section", "outgrows", "has_sign", "sign_above"),
)


def measure(row: RowFacts, evidence: Evidence) -> Sequence[float]:
    """In the order of FEATURES."""
    table, at = evidence.table, row.position
    rows, total = table.text_rows, table.sums.get(at)
    above, below = rows[max(0, at - 1)], rows[min(at + 1, len(rows) - 1)]
    terms = [rows[term] for term in total.terms] if total else []
    before = [one for one in rows[max(0, at - 4 * _TERMS) : at] if one.number > evidence.header.header_end][::-1]
    run = next((count for count, one in enumerate(before) if one.values == 1), len(before))

    def step(one: RowFacts, other: RowFacts) -> float:
        own = evidence.indents[one.position] - evidence.indents[other.position] if evidence.indents else 0
        return own if abs(own) >= evidence.settings.indent_step else 0

    return (
        total is not None,
        len(terms),
        total is not None and -1 in total.signs,
        total is not None and len(set(total.signs[1:])) > 1,
        sum([term.position in table.sums for term in terms]),
        total is not None and bool(before) and total.start <= before[max(0, run - 1)].position,
        at in table.totals_by_term,
        above.position in table.sums,
        len(table.sums) / len(rows),
        bool(terms) and not step(row, terms[-1]),
        bool(terms) and row.has_bold_label == terms[-1].has_bold_label,
        row.has_bold_label,
        row.bold_share,
        row.bold_share > above.bold_share,
        row.italic_share,
        row.bold_share > below.bold_share,
        row.label.isupper() and not above.label.isupper(),
        *row.borders,
        *above.borders,
        step(row, above) > 0,
        step(row, above) < 0,
        step(below, row) > 0,
        step(below, row) < 0,
        below is row,
        below.values == 1,
        above.values == 1,
        below.number > row.number + 1,
        above.number < row.number - 1,
        row.start > above.start,
        row.in_foot,
        row.number_share,
        run,
        any(one.values == 1 and one.label.rstrip(":：").lower() in row.label.lower() for one in before),
        run > 1 and _size(row) >= max(map(_size, before[: min(run, _TERMS)])) > 0,
        _has_sign(row),
        _has_sign(above),
    )


def texts_of(row: RowFacts) -> Texts:
    """The label's start, and its end."""
    return [row.label[:18]], [row.label[-8:]]


def _size(row: RowFacts) -> float:
    figures = filter(None, (figure_in(cell.text) for cell in row.filled[1:4]))
    return next((abs(float(figure.value(""))) for figure in figures), 0.0)


def _has_sign(row: RowFacts) -> bool:
    """Accounts write the currency on a first row and on totals."""
    return row.values > 1 and row.filled[1].text[0] in "$€£¥"
