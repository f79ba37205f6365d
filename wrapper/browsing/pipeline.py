"""The flow for a page that is rendered in a browser, or followed through its later pages."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, Self

from wrapper.browsing.following import PlainReader, Reader, follow_table, has_more_pages
from wrapper.browsing.joining import Continuation
from wrapper.deciding.assembly import Assembled
from wrapper.deciding.layout import decide_layout
from wrapper.deciding.plan import Plan
from wrapper.deciding.planning import select, with_doubts
from wrapper.errors import OptionError, SourceError
from wrapper.facts import Evidence
from wrapper.page.page import Page
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import is_address, require_web, split_credentials
from wrapper.sources.download import fetching, is_timeout
from wrapper.sources.secrets import masked
from wrapper.sources.sniffing import is_our_xml
from wrapper.sources.source import Markup, Source
from wrapper.sources.unpacking import unpack

_STAGES_OF_THE_FIRST_PAGE = ("fields", "find", "grid", "join", "validity")


@dataclass(frozen=True)
class _Browsed(Markup):
    """A page with all that browsing added to it. Reading it needs no more requests."""

    warnings: Sequence[str] = ()
    continuations: Mapping[int, Continuation] = field(default_factory=dict)
    """What the later pages add, by the number of the table."""


class _BrowsedPage(Page):
    continuations: Mapping[int, Continuation]


@dataclass(frozen=True)
class BrowsingPipeline(Pipeline):
    render: bool = False
    follow: int = 1
    """The most pages to read of a table."""
    keeps_browser: bool = False
    """Whether one browser serves all pages, until the process ends."""

    browses = True

    @classmethod
    def of(cls, pipeline: Pipeline, **changes: Any) -> Self:
        return cls(**vars(pipeline) | changes)

    def __post_init__(self) -> None:
        super().__post_init__()
        if type(self.follow) is not int or self.follow < 1:
            raise OptionError("follow takes the most pages to read, a whole number from 1")

    def fetch(self, source: Source | Markup) -> Markup:
        if isinstance(source, _Browsed):
            return source
        try:
            return self._browse(source)
        except SourceError as error:
            # The message may quote an unmasked address from the browser or from a pager.
            error.args = (masked(str(error), self.settings),)
            raise error from error.__cause__ if is_timeout(error) else None

    def _browse(self, source: Source | Markup) -> Markup:
        if isinstance(source, str) and is_address(source):
            # As a header, a password reaches the later pages too, and no address that the browser reports.
            with fetching(source, self.settings):
                require_web(source)
                address, headers = split_credentials(source, self.headers)
            if address != source:
                return replace(self, headers=headers).fetch(address)
        else:
            source = unpack(super().fetch(source), self.settings)
            if is_our_xml(source.content):
                return source
        with self._reader(source) as reader:
            first = reader.open()
            continuations, failures = self._follow(first, reader) if self.follow > 1 else ({}, [])
            warnings = dict.fromkeys(masked(text, self.settings) for text in (*reader.warnings, *failures))
            return _Browsed(**vars(first), warnings=list(warnings), continuations=continuations)

    def read(self, source: Source | Markup) -> Page:
        markup = self.fetch(source)
        if not isinstance(markup, _Browsed):
            return super().read(markup)
        page = _BrowsedPage(markup, self.settings, self.encoding)
        page.warnings = [*page.warnings, *markup.warnings]
        page.continuations = markup.continuations
        return page

    def _plans(self, page: Page, classify: bool) -> Iterable[Plan]:
        continuations = page.continuations if isinstance(page, _BrowsedPage) else {}
        for plan in super()._plans(page, classify):
            continuation = continuations.get(plan.index)
            yield self._replanned(plan, continuation) if plan.kept and continuation else plan

    def _replanned(self, plan: Plan, continuation: Continuation) -> Plan:
        """Plan a table again on the rows of all its pages. Only the decision to keep it stays that of the first."""
        evidence = Evidence.of(plan.facts.of_grid(continuation.after(plan.facts.grid)), self.shape)
        rules = self.rules.about(plan.facts.markup)
        (joined,) = select([Assembled(evidence)], rules, classify_rejected=True)
        judged = joined if joined.kept else plan
        rulings = [one for one in plan.rulings if one.stage in _STAGES_OF_THE_FIRST_PAGE]
        rulings += [one for one in judged.rulings if one.stage == "kind"]
        kept = Plan(evidence._replace(kind=judged.kind), rulings, sure=judged.sure)
        return with_doubts(decide_layout(kept, rules), rules)

    def _reader(self, source: str | Markup) -> AbstractContextManager[Reader]:
        # A mail or an MHTML file holds a page after its scripts have run, and no browser runs them again.
        if not self.render or (isinstance(source, Markup) and source.parts):
            return nullcontext(PlainReader(source, self))
        from wrapper.browsing.rendered import rendering

        return rendering(source, self, keep_browser=self.keeps_browser)

    def _follow(self, first: Markup, reader: Reader) -> tuple[dict[int, Continuation], list[str]]:
        page = Page(first, self.settings, self.encoding)
        plans = [planned.plan for planned in self.examine(page)]
        continuations, failures = {}, []
        for plan in plans:
            if plan.kept and self.choice.allows(plan.index) and has_more_pages(plan):
                continuations[plan.index], failure = follow_table(plan, reader, self, self.follow)
                failures += [f"table {plan.index}: {failure}"] if failure else []
        return continuations, failures


def for_workers(pipeline: Pipeline, *, are_here: bool) -> Pipeline:
    """Return the pipeline for batch workers. A missing browser raises here, once, and not for each page."""
    browsing = BrowsingPipeline.of(pipeline, keeps_browser=True)
    if browsing.render and are_here:
        from wrapper.browsing.chromium import Chromium, find_browser

        if not find_browser(pipeline.settings.browser):
            Chromium("").close()  # only Playwright knows whether it has one
    return browsing
