"""The flow: source → page → Grid → facts → Plan → shapers → Table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from wrapper.choosing import Choice, Extraction, check_expected, choose, keep_best_matches
from wrapper.choosing.planned import Planned
from wrapper.deciding.plan import Plan
from wrapper.deciding.planning import Planner
from wrapper.errors import OptionError
from wrapper.language import RuleSet
from wrapper.page.page import Page
from wrapper.settings import Settings
from wrapper.shaping.shapes import Shaper, check_shape
from wrapper.sources.addresses import check_headers, is_address
from wrapper.sources.secrets import masked, redacted
from wrapper.sources.source import Markup, Source, read_source


@dataclass(frozen=True)
class Pipeline:
    """All that is chosen about an extraction except its page. It can be sent to another process."""

    rules: RuleSet
    settings: Settings
    shape: str = "flat"
    encoding: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    choice: Choice = field(default_factory=Choice)
    keep_rejected: bool = False
    base_url: str | None = None
    """The address of a page that does not come from one."""

    browses: ClassVar[bool] = False
    """Whether a result depends on more than the page's bytes, as those of `BrowsingPipeline` do."""

    def __post_init__(self) -> None:
        check_shape(self.shape)
        check_headers(self.headers)
        if self.base_url is not None and not is_address(self.base_url):
            shown = redacted(self.base_url)
            raise OptionError(f"the base URL '{shown}' is no whole address, such as https://example.org/shop/")

    def fetch(self, source: Source | Markup) -> Markup:
        markup = source if isinstance(source, Markup) else read_source(source, self.settings, self.headers)
        if self.base_url and not markup.address:
            return replace(markup, name=markup.name or masked(self.base_url, self.settings), address=self.base_url)
        return markup

    def read(self, source: Source | Markup) -> Page:
        return Page(self.fetch(source), self.settings, self.encoding)

    def extract(self, source: Source | Markup) -> Extraction:
        """Take a page through the whole flow, a group of tables at a time, so that their cells can go early."""
        page = self.read(source)
        planned = self._planned(page, classify_rejected=self.keep_rejected)
        warnings = [*self.rules.warnings, *page.warnings, *check_expected(planned, self.rules)]
        shaped = ((one.plan, self.choice.shape(one)) for one in planned)
        return choose(shaped, self.choice, warnings)

    def examine(self, page: Page) -> list[Planned]:
        """Plan every table of a page, and find the kind of rejected ones too."""
        return list(self._planned(page, classify_rejected=True))

    def _planned(self, page: Page, *, classify_rejected: bool) -> Iterable[Planned]:
        shaper = Shaper(page, self.rules, self.shape, self.keep_rejected)
        return keep_best_matches((Planned(plan, shaper) for plan in self._plans(page, classify_rejected)), self.rules)

    def _plans(self, page: Page, classify: bool) -> Iterable[Plan]:
        return Planner(page, self.rules, self.shape, classify, self.keep_rejected).plans(self.choice.highest)
