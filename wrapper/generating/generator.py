"""Write a wrapper: a rule file that finds a table or some fields on further pages, and gives the same columns."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wrapper.bundled import RULE_SETS
from wrapper.choosing import Extraction, PageDoubt
from wrapper.choosing.repairs import changes_reading
from wrapper.deciding.plan import Plan
from wrapper.errors import OptionError
from wrapper.generating.clues import is_pinned_as
from wrapper.generating.draft import WrapperDraft
from wrapper.generating.examples import chosen_example, reread
from wrapper.generating.expressions import setting_literal
from wrapper.generating.fields.given import GivenExamples
from wrapper.generating.fields.teaching import Teacher
from wrapper.generating.fields.writing import fields_rule, joining_rules, recognising_rules
from wrapper.language import RuleSet
from wrapper.language.files import parsed
from wrapper.language.loader import FROM_TEXT
from wrapper.language.syntax import Node, RuleFile, quote
from wrapper.model.fields import Template
from wrapper.model.taxonomy import BLOCK_MARKUPS
from wrapper.model.text import folded
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup

_AS_RECORDS = (
    "a list of counts gains and loses names, so its rows are pinned as records; --kind vertical makes them columns"
)


@dataclass(frozen=True)
class Generated:
    text: str
    warnings: Sequence[str]
    remarks: Sequence[str] = ()
    doubts: Sequence[PageDoubt] = ()
    """The doubts about the reading that the wrapper pins."""


def generate_wrapper(
    pages: Sequence[Markup],
    pipeline: Pipeline,
    target: Path | None = None,
    *,
    keep_new: bool = False,
    given: GivenExamples | None = None,
) -> Generated:
    """Return the wrapper for the `given` fields, for the table that `pipeline` chooses, or for both in one row."""
    if given is None:
        return _for_table(pages, pipeline, target, keep_new, None)
    if pipeline.choice.names_a_table and given.has_many:
        raise OptionError("only the fields of a whole page can join a table; give one example for each page")
    if not pipeline.choice.names_a_table and (keep_new or changes_reading(pipeline.rules)):
        raise OptionError("--keep-new, --kind and --header-rows are about a table; choose one with --table")
    read = list(map(pipeline.read, pages))
    learned = Teacher(read, given, pipeline.rules).learn()
    if pipeline.choice.names_a_table:
        generated = _for_table(pages, pipeline, target, keep_new, learned.template)
    else:
        first = next(page for page, records in zip(pages, given.pages, strict=True) if records)
        rules = [fields_rule(learned.template), *recognising_rules(learned, _source(first))]
        text = "\n\n".join([*_preamble("fields", first, pipeline, target), *rules]) + "\n"
        generated = Generated(text, [warning for page in read for warning in page.warnings])
    return replace(generated, warnings=[*generated.warnings, *learned.warnings])


def _for_table(
    pages: Sequence[Markup], pipeline: Pipeline, target: Path | None, keep_new: bool, beside: Template | None
) -> Generated:
    """Return the wrapper for the table that is chosen on the first page, tried out on every page."""
    first = chosen_example(pages[0], pipeline)
    if first.plan.facts.markup in BLOCK_MARKUPS and not pipeline.settings.blocks:  # on any page, whatever else it has
        with_blocks = replace(pipeline, settings=replace(pipeline.settings, blocks=True))
        return _for_table(pages, with_blocks, target, keep_new, beside)
    is_counts = is_pinned_as("records", first.plan, pipeline.rules) and not _is_kind_chosen(first.plan, pipeline)
    first = reread(first, pipeline, "horizontal") if is_counts else first
    draft = WrapperDraft(first, pipeline, keep_new=keep_new, is_counts=is_counts, has_fields=bool(beside))
    warnings = [*first.warnings, *draft.learn_from(pages[1:])]
    draft.rule_out_rivals()
    draft.try_out()
    recognition = draft.recognition
    if recognition.needs_rows:
        warnings.append("only its rows tell the table from another, so the wrapper loses it if they all change")
    if not recognition.titles and len(draft.chosen[0].columns) > 1 + bool(recognition.labels):
        warnings.append("the table has no column titles, so the wrapper cannot tell if its columns change places")
    rules = list(draft.paragraphs([field.name for field in beside.fields] if beside else ()))
    if beside:
        rules = [fields_rule(beside), *joining_rules(beside), *rules]
        titles = {folded(title) for table in draft.chosen for title in table.columns}
        if taken := [field.name for field in beside.fields if folded(field.name) in titles]:
            raise OptionError(f"the table has a column '{taken[0]}' already; leave that example out, or rename it")
    text = "\n\n".join([*_preamble("one table", pages[0], draft.base, target), *rules]) + "\n"
    doubts = Extraction(draft.chosen, [], [], first.plan.doubts).all_doubts
    return Generated(text, warnings, [_AS_RECORDS] if is_counts else [], doubts)


def _is_kind_chosen(plan: Plan, pipeline: Pipeline) -> bool:
    """Tell whether the user has named the table's kind, or columns that only this kind gives."""
    is_ruled = any(ruling.stage == "kind" and ruling.rule in pipeline.rules.own for ruling in plan.rulings)
    return is_ruled or bool(pipeline.choice.columns)


def _source(page: Markup) -> str:
    return Path(page.name or "the example").name


def _preamble(what: str, page: Markup, pipeline: Pipeline, target: Path | None) -> Iterator[str]:
    source = quote(Path(page.name or "standard input").name)
    shape = f" --shape {pipeline.shape}" if pipeline.shape != "flat" else ""
    yield (
        f"# A wrapper for {what}, generated from {source}. Edit it freely.\n"
        f"# Use it with: wrapper extract PAGE --rules THIS-FILE{shape}\n"
        f"extends {quote(_parent_name(pipeline.rules, target))}"
    )
    changed = pipeline.settings.changes_from(pipeline.rules.settings)
    changed.pop("browser", None)  # a rule file cannot name a program
    if changed.get("model"):
        changed["model"] = _relative_name(target, Path(changed["model"]))
    if changed:
        yield "\n".join(f"set {name} = {setting_literal(value)}" for name, value in changed.items())


def _parent_name(rules: RuleSet, target: Path | None) -> str:
    """What a wrapper at `target` writes after `extends`, to build on these rules."""
    path = Path(rules.files[-1])
    if name := next((name for name, bundled in RULE_SETS.items() if bundled == path), None):
        return name
    if str(path) == FROM_TEXT:
        raise OptionError("a wrapper extends the rules in use by their name, so they must stand in a file")
    return _relative_name(target, path)


def _relative_name(target: Path | None, path: Path) -> str:
    """Return the name by which a file at `target` refers to `path`. Without a target, start from the working folder."""
    folder = target.parent if target else Path()
    try:
        name = Path(os.path.relpath(path, folder)).as_posix()
        if os.path.realpath(folder / name) != os.path.realpath(path):  # `..` does not lead back through a link
            name = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder))).as_posix()
    except ValueError:  # it lies on another drive
        return path.resolve().as_posix()
    return f"./{name}" if name in RULE_SETS else name


def moved(file: RuleFile, target: Path) -> str:
    """Return the file's text, with its paths changed to name the same files from `target`."""
    text, folder = file.text, Path(file.name).parent
    for node in reversed(list(_paths_in(file))):
        path = folder / node.value
        if "\0" not in node.value and os.path.realpath(target.parent / node.value) != os.path.realpath(path):
            text = text[: node.start] + quote(_relative_name(target, path)) + text[node.end :]
    return text


def _paths_in(file: RuleFile) -> Iterator[Node]:
    for statement in parsed(file)[0]:
        name, value = statement.name, statement.value
        extends_file = statement.keyword == "extends" and name.form != "keyword" and name.value not in RULE_SETS
        if extends_file or statement.keyword == "include":
            yield name
        elif (statement.keyword, name.value) == ("set", "model") and value and value.value:
            yield value
        elif statement.keyword == "example":
            yield from (clause.arguments[0] for clause in statement.clauses if clause.keywords == "page")
