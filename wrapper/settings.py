"""What `set` can change. The values here are neutral; the bundled rule files set the judgements."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from wrapper.errors import OptionError, did_you_mean

SettingValue = str | float | bool | re.Pattern[str] | tuple[str, ...] | list[str]
T = TypeVar("T")

NEVER = re.compile(r"(?!)")
_SHARES = (
    "quantity_threshold",
    "money_threshold",
    "staff_threshold",
    "threshold",
    "keep_threshold",
    "trait_threshold",
    "list_threshold",
    "number_share",
    "union_overlap",
)


def _setting(default: T, meaning: str) -> T:
    return field(default=default, metadata={"meaning": meaning})


def _selector(meaning: str) -> str:
    return field(default="", metadata={"meaning": meaning, "is_selector": True})


def _words(meaning: str) -> str:
    """Declare a list whose entries are parted by commas or line ends."""
    return field(default="", metadata={"meaning": meaning, "is_word_list": True})


@dataclass(frozen=True)
class Settings:
    separator: str = _setting(".", "Joins the levels of a column title, a row label or a part's title.")
    line_break: str = _setting(" ", "Stands for a line break or a block boundary in a value.")
    links: bool = _setting(False, "Add columns with the addresses of links and images.")
    fill_down: bool = _setting(False, "Fill each blank value from the row above, in every column.")
    hidden: bool = _setting(False, "Read hidden content too.")
    comments: bool = _setting(False, "Read tables that stand inside HTML comments too.")
    blocks: bool = _setting(False, "Give the tables that are made of `div`s and lists beside the others.")
    blocks_if_none: bool = _setting(False, "Give them where the page has no other data table.")
    continued: bool = _setting(True, "Join a table that goes on after a page break to its beginning.")
    hide: str = _selector("A CSS selector for elements that count as hidden whatever the page's styles say.")
    assumed_css: str = _setting("", "CSS for a page that links to style sheets which cannot be read.")
    icons: tuple[str, ...] = _setting((), "Classes of icons, each list after the sign that they show.")
    screen_width: int = _setting(1280, "The width in pixels at which media queries are judged.")
    superscripts: bool = _setting(
        True, "Keep superscripts, after a `^`. When false they go, except ordinals and cents."
    )
    underlines: re.Pattern[str] = _setting(NEVER, "A cell's last line that only rules off the text above it.")
    ordinals: re.Pattern[str] = _setting(NEVER, "Superscripts that stay part of the number before them.")
    raised_cents: re.Pattern[str] = _setting(NEVER, "Cents that are raised with their point, and so need no `^`.")
    reference_marks: re.Pattern[str] = _setting(NEVER, "Superscripts that only refer to a source, and go.")
    linked_references: bool = _setting(False, "A superscript that is a link is a reference mark too.")
    amounts: re.Pattern[str] = _setting(NEVER, "Cells that a sign in the next cell can rejoin.")
    leading_signs: re.Pattern[str] = _setting(NEVER, "Cells that rejoin the number to their right.")
    trailing_signs: re.Pattern[str] = _setting(NEVER, "Cells that rejoin the number to their left.")
    indent_marks: re.Pattern[str] = _setting(NEVER, "Leading characters that indent a label, as in `-- Oats`.")
    level_class: re.Pattern[str] = _setting(NEVER, "A class name whose first group is a level, as in `sub2`.")
    indent_step: float = _setting(3.0, "The least difference in pixels between two levels of indentation.")
    keep_whole: re.Pattern[str] = _setting(NEVER, "Stretches of a value, such as a date, that are never split.")
    missing_marks: tuple[str, ...] = _setting((), "Values that mean no value when columns are given types.")
    locale: str = _setting("", "How numbers and dates are written, as in `de`. Unless it is set, the page shows it.")
    column_types: tuple[str, ...] = _setting((), "Types that are fixed by title, such as `Price=number`.")
    scale_words: str = _words("Lines of a factor and the words for it, such as `1000: thousand, tsd`.")
    scale_letters: str = _words("The same for letters that need a currency beside them, as in `$5m`.")
    scale_prefixes: str = _words("The same for letters that are joined to a currency, as in `TEUR`.")
    scale_suffixes: str = _words("Letters and words of scale that may be joined to a currency's code, as in `SEKm`.")
    scale_leads: str = _words("Phrases that lead a statement of scale or unit, such as `in`.")
    statement_cues: str = _words("Phrases without which a whole sentence states no scale, such as `amounts`.")
    rate_words: str = _words("Phrases after which a word of scale states none, such as `per`.")
    per_words: str = _words("Those that join a unit to another, as in `pence per kWh`.")
    exception_words: str = _words("Phrases that start the exceptions from a scale.")
    count_words: str = _words("Phrases by which a statement of scale names counted things, such as `shares`.")
    currencies: str = _words("Codes and short forms of currencies. Their signs are known without it.")
    currency_names: str = _words("Lines of a currency's sign and its names, such as `$: dollar, dollars`.")
    currency_signs: str = _words("Lines of a sign and the currencies that it may stand for, such as `¥: JPY, CNY`.")
    small_units: str = _words("Units after which `1000` is a dose, a race or a rating, and no scale.")
    units: str = _words("Units. Compounds such as `km/h` follow from them.")
    doubtful_units: str = _words("Units that are as likely plain words if a text goes on after them.")
    unit_followers: str = _words("Words that may follow the name of a unit, as in `feet below datum`.")
    unit_endings: str = _words("Endings that the name of a unit takes after `in`, as in `in Metern`.")
    plurals_in_s: str = _words("The languages in which a unit's name after `in` ends in `s`, or is a plain noun.")
    timed_labels: str = _words("Titles after which `(s)` and `(h)` are units, beside the `duration_titles`.")
    step_words: str = _words("Words that make the unit after them a step of a tariff, as in `Each extra km`.")
    unit_prefixes: str = _words("Words that make another unit of the one after them, such as `square`.")
    quantity_labels: str = _words("Phrases in the labels of physical quantities, beside those that a network knows.")
    unit_titles: str = _words("Phrases that title a column which gives each row's unit.")
    sum_labels: str = _words("Phrases in the labels of sums of money that also speak of shares.")
    term_labels: str = _words(
        "Phrases in the labels in which `($1,000)` is a prize or a term of contract, and no scale."
    )
    tally_labels: str = _words("Phrases in the labels of counts that do not share the scale of money.")
    count_labels: str = _words("Phrases in the labels of counts, which have no currency.")
    percent_labels: str = _words("Phrases in the labels of percents.")
    price_labels: str = _words("Phrases in the labels of amounts for each share or piece, which have no scale.")
    unscaled_labels: str = _words("Phrases in the labels of numbers with neither currency nor scale.")
    quantity_threshold: float = _setting(
        1.0, "Above this score, a row or a column holds another quantity than the table states."
    )
    money_threshold: float = _setting(1.0, "Above this score for money, a label keeps the table's currency and scale.")
    staff_labels: str = _words("Phrases in the labels that count people far more often than they give their cost.")
    staff_threshold: float = _setting(1.0, "The score above which a row or a column with such a label is a count.")
    paired_titles: str = _words("Two titles side by side, of which the second is then no abbreviation, as in `yes no`.")
    odds_titles: re.Pattern[str] = _setting(NEVER, "The titles of a ratio and of its interval, joined by `|`.")
    money_labels: str = _words("Phrases in the labels of sums of money, whatever section they stand in.")
    level_words: str = _words("Those of the next list that name a level, before which an arrow is only a trend.")
    change_labels: str = _words("Phrases in the labels under which `(4%)` is negative.")
    afternoon_titles: str = _words("Phrases that title a column whose times of a 12-hour clock are after noon.")
    quantity_titles: str = _words("Phrases that title a quantity, which a column of units is about.")
    price_titles: str = _words("Phrases that title a price, which does not take the unit of the quantity before it.")
    balance_titles: str = _words("Phrases that title a column in which `Cr` is a credit, and not a crore.")
    total_labels: str = _words("Phrases that make a row or a column a total.")
    total_titles: str = _words("Further phrases for a column of totals. A row with one must also add up.")
    overall_labels: str = _words("Labels of a first or last row that has the rates for all the others together.")
    due_labels: str = _words("Phrases in the label of what is left of a total after a payment.")
    payment_labels: str = _words("Phrases in the label of that payment.")
    frequency_titles: re.Pattern[str] = _setting(NEVER, "The title of a column that counts the members of classes.")
    class_labels: re.Pattern[str] = _setting(NEVER, "The whole label of such a class, as `18–29`.")
    count_legends: re.Pattern[str] = _setting(NEVER, "A legend such as `n (%)`, whose percent is no unit of the table.")
    whole_labels: str = _words("Phrases that label a first or last row which is a total if it adds up.")
    mean_labels: str = _words("Phrases that make a row or a column a total if it is the average of the others.")
    note_titles: str = _words("Phrases that title a column of references to notes, which are no values.")
    part_labels: re.Pattern[str] = _setting(NEVER, "The label of a row that is part of one above, as `of which` is.")
    aside_labels: str = _words("Phrases in the labels of rows whose brackets are no minus, as `t stat*`.")
    code_titles: str = _words("Phrases that title a column in which a long row of digits is no number.")
    serial_titles: str = _words("Phrases beside the `code_titles` that title a column in which `20310504` is no date.")
    version_titles: str = _words("Phrases that title a column in which `3.10` is no number.")
    naming_words: str = _words("Words after a number that make it a name, a date or a bound, and so are no unit.")
    bracket_words: str = _words("Phrases by which a note speaks of the numbers in brackets.")
    uncertain_words: str = _words("Phrases by which such a note says that they are uncertain.")
    negative_words: str = _words("Phrases by which such a note says that they are negative.")
    placeholder_pictures: re.Pattern[str] = _setting(
        NEVER, "Addresses of pictures for which the `later_sources` count."
    )
    later_sources: tuple[str, ...] = _setting(
        (), "The attributes in which a picture that is loaded later has its address."
    )
    file_names: re.Pattern[str] = _setting(NEVER, "The name of a picture that only names its file, and so is no value.")
    fall_pictures: re.Pattern[str] = _setting(NEVER, "The name of a picture that shows as `↓` before a number.")
    fall_icons: re.Pattern[str] = _setting(NEVER, "A class of an icon that shows as `↓` before a decimal or a percent.")
    cents_classes: re.Pattern[str] = _setting(
        NEVER, "A class of the two digits that stand apart from a price's whole part."
    )
    multiply_scales: bool = _setting(False, "With types and in the tidy shape, multiply each number by its scale.")
    clock_titles: str = _words("Phrases that title a column in which `10.30` and `3:45` are times of day.")
    birth_titles: str = _words("Phrases that title a column in which the year `35` may be 1935.")
    duration_titles: str = _words("Phrases that title a column in which `3:45` is a duration.")
    time_words: str = _words("Lines of a number of seconds and the words for it, such as `60: min, minutes`.")
    period_words: str = _words("Phrases that make a title a period, beside years and months.")
    range_words: str = _words("Phrases that stand between the ends of a range, beside dashes.")
    prepositions: str = _words(
        "Words that tie a noun to the word before it, as in `Height of users` and `millones de euros`."
    )
    million_labels: str = _words("Phrases in a label after which `(m)` means millions.")
    price_bases: str = _words("Phrases that may stand before the currency of a title, as in `(current US$)`.")
    price_remarks: str = _words("Phrases that follow a price and leave it as it is, such as `incl. VAT`.")
    approximation_words: str = _words("Phrases that stand before a rough number.")
    number_share: float = _setting(0.8, "The tidy shape gives a column a type if this share of its values have it.")
    parent_totals: bool = _setting(True, "Add up the result's numbers to find more totals than the `row` rules do.")
    attribute_words: str = _words("Words that name attributes.")
    dimension_words: str = _words("Words that are values of a dimension, such as months.")
    action_words: str = _words("Words that links and buttons say.")
    title_dates: re.Pattern[str] = _setting(NEVER, "Dates and times, which do not count when titles are compared.")
    plain_words: str = _words("Words that a title can gain or lose and mean the same, such as `total`.")
    telling_words: str = _words("Words that make a title another one, such as `new` or `average`.")
    row_counter: re.Pattern[str] = _setting(NEVER, "A text such as `1–10 of 200`, with no other numbers.")
    page_counter: re.Pattern[str] = _setting(NEVER, "A text such as `Page 1 of 20`, with no other numbers.")
    next_words: re.Pattern[str] = _setting(NEVER, "All that a link or a button to the next page says.")
    next_arrows: tuple[str, ...] = _setting((), "Signs that lead to the next page, the surest first.")
    next_classes: re.Pattern[str] = _setting(NEVER, "The class, id or `rel` of such a control without words.")
    pager_classes: re.Pattern[str] = _setting(NEVER, "The class, id or label of an element that holds a pager.")
    page_addresses: re.Pattern[str] = _setting(NEVER, "What marks an address as that of one page among several.")
    generated_names: re.Pattern[str] = _setting(NEVER, "Ids and classes that a tool has made, which wrappers avoid.")
    styling_names: re.Pattern[str] = _setting(NEVER, "Classes that tell how an element looks, and not what it holds.")
    asides: str = _selector("A CSS selector for the parts of a page in which its own fields are not sought.")
    fillers: str = _selector("A CSS selector for what stands among the records of a list and is none, as a pager.")
    aside_headings: str = _words("Phrases of the headings over such parts, as `Similar jobs` is.")
    group_leads: str = _words("Phrases that start the name of a group in a list, as in `For the icing`.")
    plural_endings: str = _words("Endings of a singular and its plural, as in `y/ies`. A label matches in either.")
    two_amounts: re.Pattern[str] = _setting(
        NEVER, "A field's value that holds two sums of money, and so gives a doubt."
    )
    quotations: str = _selector("A CSS selector for a record that is quoted in another, and so is no reply to it.")
    inner_items: str = _selector("A CSS selector for items of microdata whose properties are not the page's own.")
    prose: re.Pattern[str] = _setting(NEVER, "An example that may go on for several paragraphs on other pages.")
    label_icons: str = _selector("A CSS selector for the icons that name the value after them, as a pin does a town.")
    struck_out: str = _selector("A CSS selector for text that no longer holds, and is no part of a field.")
    badges: str = _selector("A CSS selector for the tags, such as `New`, that are no part of the field around them.")
    page_types: re.Pattern[str] = _setting(NEVER, "Types of JSON-LD that describe a page, and not what it is about.")
    model: str = _setting("", "A model file in place of the bundled one, relative to the rule file.")
    threshold: float = _setting(0.7, "The probability from which the network is sure of a kind.")
    keep_threshold: float = _setting(0.5, "A table is kept if the data kinds together are this likely.")
    trait_threshold: float = _setting(0.7, "The probability from which the network gives a table a trait.")
    list_threshold: float = _setting(0.0, "The same for simple-multivalued alone, if it is higher.")
    max_list_rows: int = _setting(1000, "A row whose lists would multiply past this stays unsplit.")
    union_overlap: float = _setting(1.0, "The share of their titles from which `merge --union` unites two tables.")
    key_aliases: str = _words("For `join`, a line for each key with its other names: `Alby = Alby Farm = Albey`.")
    timeout: float = _setting(30.0, "Seconds that a download may take, or a page in the browser to settle.")
    scroll_timeout: float = _setting(120.0, "Seconds that scrolling through the grids of a rendered page may take.")
    patience: float = _setting(5.0, "Seconds that a rendered page which has its tables gets to finish its work.")
    pause: float = _setting(1.0, "Seconds between the requests for two pages of a table.")
    secret_names: str = _words("Names in a query whose values are masked wherever an address is shown.")
    possible_secret_names: str = _words("The same, but a page's links keep a value that its own address lacks.")
    browser: str = _setting("", "The Chromium to render with, if not the first that is found. No rule file can set it.")
    max_page_bytes: int = _setting(256_000_000, "Limit on a page's size after decompression.")
    max_cells: int = _setting(5_000_000, "Limit on a page's cells after spans are expanded, and on a result's.")
    max_elements: int = _setting(300_000, "Limit on a page's elements, beyond ten for each cell.")
    max_growth: int = _setting(10, "Limit on how many times spans, padding or repeated keys multiply a large table.")
    max_output_characters: int = _setting(
        500_000_000, "Limit on the text of a page's tables after shaping, and of a join."
    )
    max_nesting: int = _setting(40, "Limit on the depth of a rule's expression.")

    def threshold_of(self, trait: str) -> float:
        return max(self.trait_threshold, self.list_threshold if trait == "simple-multivalued" else 0)

    def changes_from(self, other: "Settings") -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != getattr(other, name)}

    def changed(self, values: Mapping[str, SettingValue]) -> Self:
        return replace(self, **{name: _checked(name, value) for name, value in values.items()}) if values else self

    def extended(self, name: str, more: SettingValue) -> Self:
        """Return the settings with further entries in one of their lists."""
        added, old = _checked(name, more), getattr(self, name)
        if not isinstance(old, tuple) and name not in WORD_LISTS:
            raise OptionError(f"the setting '{name}' is no list, so nothing can be added to it; use =")
        return self.changed({name: old + added if isinstance(old, tuple) else f"{old}\n{added}"})


DEFAULTS: dict[str, Any] = {setting.name: setting.default for setting in fields(Settings)}
WORD_LISTS = [setting.name for setting in fields(Settings) if setting.metadata.get("is_word_list")]
SELECTORS = [setting.name for setting in fields(Settings) if setting.metadata.get("is_selector")]


def single_words(listed: str) -> list[str]:
    """Return the entries of a list that holds no phrases, and in which a space therefore parts them too."""
    return listed.replace(",", " ").split()


def _checked(name: str, value: SettingValue) -> Any:
    if name not in DEFAULTS:
        raise OptionError(f"unknown setting '{name}'{did_you_mean(name, DEFAULTS)}")
    match DEFAULTS[name], value:
        case (bool(), bool()) | (str(), str()) | (re.Pattern(), re.Pattern()):
            return value
        case tuple(), tuple() | list():
            return tuple(value)
        case bool(), _:
            wanted = "true or false"
        case (int() | float()) as default, _:
            most = 1 if name in _SHARES else math.inf
            if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= most and value < 1e18:
                return type(default)(value)
            wanted = "a number from 0 to 1" if name in _SHARES else "a number, 0 or more"
        case str(), _:
            wanted = "text in quotes"
        case tuple(), _:
            wanted = 'a list such as ["a", "b"]'
        case _:
            wanted = "a pattern such as /a|b/"
    raise OptionError(f"the setting '{name}' takes {wanted}")
