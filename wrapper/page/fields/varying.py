"""The texts of a page that other pages of its site do not share."""

from collections.abc import Iterator, Sequence

from turbohtml import Element, Text

from wrapper.model.fields import letters
from wrapper.page.fields.labels import COLON, texts_in
from wrapper.page.fields.records import Record
from wrapper.page.queries import common_ancestor

_OF_OTHERS = frozenset({"review", "video", "comment", "isPartOf", "mainEntityOfPage", "image"})
_PROSE = 80
_LONGEST = 1000


def varying_values(record: Record, others: Sequence[Record]) -> Iterator[tuple[list[str], bool]]:
    """Yield each value that differs on other pages, as the items that a user would give and whether it is a list."""
    reader = record.reader
    shared = set.intersection(*({letters(text.data) for text in texts_in(one.elements)} for one in others))
    yield from (([name], False) for heading in record.select("h1")[:1] if (name := reader.text_of(heading)))
    for key, texts in reader.linked_data.items():
        kind, *steps = key.split(".")
        if not 0 < len(steps) < 3 or reader.page.settings.page_types.fullmatch(kind) or texts[0].startswith("http"):
            continue
        is_own = not _OF_OTHERS.intersection(steps) and not reader.linked_data.get(key.rpartition(".")[0], [])[1:]
        if is_own and any(one.reader.linked_data.get(key, texts) != texts for one in others):
            yield texts, any(one.reader.linked_data.get(key, [])[1:] for one in (record, *others))
    seen = set()
    for text in texts_in(record.elements):
        holder = common_ancestor(text)
        if letters(text.data) in shared or holder.closest("head,button") or not record.is_own(holder):
            continue
        if (listing := _list_around(holder)) is not None:
            items = [reader.text_of(item) for item in listing if type(item) is Element]
            if listing not in seen and any(items):
                seen.add(listing)
                yield [item for item in items if item], True
        elif (holder not in seen or len(holder) > 1) and not _is_prose(holder):
            seen.add(holder)
            yield from (([value], False) for value in _values_at(text, holder, record) if 0 < len(value) < _LONGEST)


def _list_around(holder: Element) -> Element | None:
    """Return the list that the element is in, unless its items are labels with their values."""
    listing = holder.closest("ul,ol")
    items = [item.text for item in listing or () if type(item) is Element]
    return listing if items and sum(bool(COLON.search(item[:60])) for item in items) * 2 < len(items) else None


def _is_prose(holder: Element) -> bool:
    """Tell whether the element is, or lies in, one of the paragraphs of a running text."""
    paragraph = holder.closest("p")
    return paragraph is not None and len(paragraph.text) > _PROSE and paragraph.matches("p + p, p:has(+ p)")


def _values_at(text: Text, holder: Element, record: Record) -> Iterator[str]:
    whole = record.reader.text_of(holder)
    label, *rest = COLON.split(whole, 1)
    if rest and "\n" not in whole and len(label.split()) < 5 and not holder.closest("h1"):
        yield rest[0].strip()
    else:
        yield whole if "\n" not in whole else " ".join(text.data.split())
