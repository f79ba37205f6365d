"""The plans of a page's tables, and of its blocks if they are wanted."""

from collections.abc import Callable, Iterator, Sequence

from wrapper.deciding import Plan
from wrapper.finders import find_blocks, find_tables
from wrapper.language import RuleSet
from wrapper.model.grid import Candidate
from wrapper.page.page import Page


def plan_page(
    page: Page, rules: RuleSet, plan: Callable[[Sequence[Candidate]], Iterator[Plan]], highest_wanted: int
) -> Iterator[Plan]:
    """Blocks are searched for on request, by a setting or by number, or where the page has no data table."""
    tables = find_tables(page, rules.selectors())
    has_data = False
    for one in plan(tables):
        has_data = has_data or one.kept
        yield one
    if page.settings.blocks or highest_wanted > len(tables):
        yield from plan(find_blocks(page, tables))
    elif page.settings.blocks_if_none and not has_data:
        blocks = list(plan(find_blocks(page, tables)))
        yield from blocks if any(block.kept for block in blocks) else ()
