"""Fill blank values from the row above."""

from collections.abc import Sequence

from wrapper.model.draft import Draft


def fill_down(draft: Draft, columns: Sequence[int]) -> Draft:
    if not columns:
        return draft
    rows = list(draft.rows[:1])
    for row in map(list, draft.rows[1:]):
        for column in columns:
            if not row[column].text:
                row[column] = rows[-1][column]
        rows.append(row)
    return draft.after("filled blanks down", draft.columns, rows)
