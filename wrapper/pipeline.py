"""The flow: source → page → grid → decisions → shaping → Table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wrapper.choosing import Choice, check_expected, pass_over_runners_up
from wrapper.deciding import Case, decide_layout, decide_traits, select_tables
from wrapper.errors import OptionError, did_you_mean
from wrapper.language import RuleSet
from wrapper.reading.page import Page
from wrapper.reading.source import Markup, Source, read_source
from wrapper.settings import Settings
from wrapper.shaping import SHAPES, shape_table
from wrapper.table import Table


@dataclass(frozen=True)
class Extraction:
    tables: list[Table]
    cases: list[Case]
    warnings: list[str]
    """What concerns the whole page."""

    @property
    def all_warnings(self) -> list[str]:
        return self.warnings + [f"table {table.index}: {one}" for table in self.tables for one in table.warnings]


@dataclass(frozen=True)
class Pipeline:
    """All that is chosen about an extraction except its page. It can be sent to another process."""

    rules: RuleSet
    settings: Settings
    shape: str = "flat"
    encoding: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    choice: Choice = field(default_factory=Choice)
    keep_rejected: bool = False

    def __post_init__(self) -> None:
        if self.shape not in SHAPES:
            advice = did_you_mean(str(self.shape), SHAPES) or f"; use one of {', '.join(SHAPES)}"
            raise OptionError(f"unknown shape '{self.shape}'{advice}")

    @property
    def files(self) -> list[str]:
        """The rule files and the model in use."""
        return [*self.rules.files, self.settings.model]

    def read(self, source: Source | Markup) -> Page:
        markup = source if isinstance(source, Markup) else read_source(source, self.settings, self.headers)
        return Page(markup, self.settings, self.encoding)

    def decide(self, page: Page, *, classify_rejected: bool = True) -> list[Case]:
        cases = select_tables(page, self.rules, classify_rejected=classify_rejected)
        for case in cases:
            if case.kept or self.keep_rejected:
                decide_layout(case)
            if case.kept:
                decide_traits(case)
        pass_over_runners_up(cases, self.rules)
        return cases

    def extract(self, source: Source | Markup) -> Extraction:
        page = self.read(source)
        cases = self.decide(page, classify_rejected=self.keep_rejected)
        warnings = [*page.warnings, *check_expected(cases, self.rules)]
        wanted = [case for case in self.choice.cases(cases) if case.kept or self.keep_rejected]
        tables = [table for case in wanted for table in shape_table(case, self.shape)]
        return Extraction(self.choice.tables(tables, cases), cases, warnings)

    def extract_tables(self, source: Source | Markup) -> Extraction:
        """As `extract`, but without the cases, so that the page's memory is free at once."""
        extraction = self.extract(source)
        for case in extraction.cases:
            vars(case.facts).clear()  # a table and its rows refer to each other
        extraction.cases.clear()
        return extraction
