"""The library's `generate` and `find_fields`."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from wrapper.browsing import with_browsing
from wrapper.choosing import Choice, HeaderRows, TableNumbers, repaired
from wrapper.errors import OptionError, warn_caller
from wrapper.generating.fields.given import Examples, GivenExamples
from wrapper.generating.fields.survey import survey
from wrapper.generating.generator import generate_wrapper
from wrapper.generating.updating import update_wrapper
from wrapper.language.loader import Rules, load_rules
from wrapper.pipeline import Pipeline
from wrapper.settings import SettingValue
from wrapper.sources.source import Markup, Source


def generate(
    pages: Source | list[Source] | tuple[Source, ...] = (),
    rules: Rules = "default",
    shape: str = "flat",
    *,
    html: str | Iterable[str] = (),
    examples: Examples | None = None,
    table: TableNumbers = None,
    match: str | None = None,
    title: str | Iterable[str] | None = None,
    select: str | None = None,
    columns: str | Iterable[str] | None = None,
    kind: str | None = None,
    header_rows: HeaderRows = None,
    keep_new: bool = False,
    update: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    headers: Mapping[str, str] | None = None,
    render: bool = False,
    follow: int = 1,
    base_url: str | None = None,
    **settings: SettingValue,
) -> str:
    """The text of a wrapper: a rule file that finds one table, or some fields, on further pages.

    `pages` is one example or a list of them, and `html` the same for markup in a `str`. They are read, and the
    table is chosen on the first, by the arguments of `extract`. `keep_new` keeps the columns that later pages add.
    `examples` has an entry for each of the first pages: a record such as `{"price": "$42", "tags": ["a", "b"]}`, or a
    list of records if the page holds many. The wrapper then gives these fields, beside the table if one is chosen.
    With `update`, the path of a wrapper, the result is its text with what the pages show added. No file is written.
    """
    choice = Choice(table, match, select, columns, title)
    loaded = repaired(load_rules(rules), choice, kind, header_rows)
    pipeline = Pipeline(
        loaded, loaded.settings.changed(settings), shape, encoding, headers or {}, choice, base_url=base_url
    )
    pipeline = with_browsing(pipeline, render, follow)
    markups = [pipeline.fetch(page) for page in (pages if isinstance(pages, list | tuple) else [pages])]
    texts = [html] if isinstance(html, str) else list(html)
    if not all(isinstance(text, str) for text in texts) or not isinstance(update, str | os.PathLike | None):
        raise OptionError("html takes markup in a str, or several, and update the path of a wrapper")
    markups += [pipeline.fetch(Markup(text)) for text in texts]
    if not markups:
        raise OptionError("give an example page, or html=")
    given = None if examples is None else GivenExamples(examples, len(markups))
    if update is None:
        generated = generate_wrapper(markups, pipeline, keep_new=keep_new, given=given)
    elif keep_new:
        raise OptionError("with update, add the line `keep others` to the wrapper in place of keep_new")
    else:
        generated = update_wrapper(Path(update), markups, pipeline, given=given)
    warn_caller(generated.warnings)
    return generated.text


def find_fields(
    pages: list[Source] | tuple[Source, ...], rules: Rules = "default", **settings: SettingValue
) -> list[dict[str, str | list[str]]]:
    """For each of some pages of a site, the values that vary between them, by their labels.

    The result, or a part of each entry, can be given to `generate` as its `examples`.
    """
    if not isinstance(pages, list | tuple):
        raise OptionError("give a list of pages")
    loaded = load_rules(rules)
    found = survey(list(map(Pipeline(loaded, loaded.settings.changed(settings)).read, pages)))
    return [
        {field.name: own[at].split("\n") if field.is_list else own[at] for field, own in found if own[at]}
        for at in range(len(pages))
    ]
