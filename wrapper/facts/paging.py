"""Facts about the signs that a table has more rows than were read."""

from __future__ import annotations

from wrapper.facts.evidence import Evidence
from wrapper.facts.registry import derived_fact
from wrapper.model.paging import NO_PAGING


@derived_fact("table")
def paging_has_signs(evidence: Evidence, _: None) -> bool:
    """False if nothing at the table's edges looks like a counter or a pager, and it has no `aria-rowcount`."""
    return evidence.table.context.paging is not NO_PAGING


@derived_fact("table", after="row")
def paging_records(evidence: Evidence, _: None) -> int:
    """How many rows are records."""
    return evidence.roles.count("record")


@derived_fact("table")
def paging_row_count(evidence: Evidence, _: None) -> int:
    """The table's `aria-rowcount`, or 0. It counts header rows too, and is -1 where the number is unknown."""
    return evidence.table.context.paging.row_count


@derived_fact("table")
def paging_total_rows(evidence: Evidence, _: None) -> int:
    """The 200 of a counter such as `11–20 of 200` at the table's edge, or 0."""
    return evidence.table.context.paging.rows.total


@derived_fact("table")
def paging_shown_rows(evidence: Evidence, _: None) -> int:
    """How many rows that counter says are shown, on all pages that were read."""
    first, last, total = evidence.table.context.paging.rows
    return last - first + 1 if total else 0


@derived_fact("table")
def paging_total_pages(evidence: Evidence, _: None) -> int:
    """The 20 of a counter such as `Page 1 of 20` at the table's edge, or 0. The pages of a printout do not count."""
    return evidence.table.context.paging.pages.total


@derived_fact("table")
def paging_has_next(evidence: Evidence, _: None) -> bool:
    """A link or a button at the table's edge leads to a next page that was not read."""
    return evidence.table.context.paging.pager is not None


@derived_fact("table")
def paging_later_pages(evidence: Evidence, _: None) -> int:
    """How many numbers of later pages that pager shows."""
    pager = evidence.table.context.paging.pager
    return pager.later_pages if pager else 0


@derived_fact("table")
def paging_is_marked(evidence: Evidence, _: None) -> bool:
    """That pager has `aria-controls`, or fits the setting `pager_classes` or `page_addresses`."""
    pager = evidence.table.context.paging.pager
    return pager is not None and pager.is_marked


@derived_fact("table")
def paging_share(evidence: Evidence, _: None) -> float:
    """The table's share of the text in the smallest element that also holds its counter or pager."""
    return evidence.table.context.paging.share


@derived_fact("table")
def paging_pages_read(evidence: Evidence, _: None) -> int:
    """How many pages the rows come from. It is 1 without `--follow`."""
    return evidence.table.context.paging.pages_read


@derived_fact("table")
def paging_is_rendered(evidence: Evidence, _: None) -> bool:
    """The table has signs of paging, and was read with `--render`."""
    return evidence.table.context.paging.is_rendered


@derived_fact("table")
def paging_remedy(evidence: Evidence, _: None) -> str:
    """The end of a warning, which names the options that would give the other rows."""
    paging = evidence.table.context.paging
    if paging.is_cut_short:
        return "--follow could not go on"
    if paging.pager:
        if paging.pages_read > 1:
            return "a higher --follow reads on"
        return "--follow N reads on" if paging.pager.address or paging.is_rendered else "--render --follow N reads on"
    if max(paging.rows.first, paging.pages.first) > 1:
        return "--follow N reads them all from the first page"
    if paging.is_rendered or paging.pages_read > 1:
        return "no way to the others was found"
    return "--render scrolls to the others, and --follow N turns pages"
