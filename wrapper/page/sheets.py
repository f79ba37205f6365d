"""Put the style sheets that were saved with a page into its tree, as `style` elements."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from turbohtml import Element, Text

from wrapper.errors import WrapperError
from wrapper.page.assembly import Assembly
from wrapper.settings import Settings
from wrapper.sources.css import Import, decode_text, imports_of, under_conditions
from wrapper.sources.source import Attachment, Markup
from wrapper.sources.unpacking import unpack

_MOST_USES = 4
"""Of one sheet in one scope. The last uses are the ones that win, so the others go."""
_MOST_IMPORTS = 10_000
_DEEPEST_IMPORT = 16


def inline_sheets(assembly: Assembly) -> None:
    """A `link` gives way to its sheet, and what a sheet imports comes before it. One that cannot be read stays."""
    _Inliner(assembly).run()


class _Inliner:
    def __init__(self, assembly: Assembly) -> None:
        self._assembly = assembly
        self._uses: Counter[tuple[Element | None, Attachment, str, tuple[str, ...]]] = Counter()
        self._imports_left = _MOST_IMPORTS
        self._decoded: dict[tuple[Attachment, str | None], tuple[str, str, list[Import]]] = {}

    def run(self) -> None:
        document, scopes = self._assembly.document, self._assembly.scopes
        links = [link for link in document.select("link") if "stylesheet" in _relations(link)]
        styles = [(style, imports) for style in document.select("style") if (imports := imports_of(style.text))]
        for style, imports in reversed(styles):
            origin = self._assembly.origin_of(style)
            self._insert(style, self._imported(style, imports, origin.base, origin.encoding, (), ()))
        # Of the sheets with titles, among which a reader can choose, a browser starts with the first.
        chosen: dict[Element | None, str] = {}
        for link in links:
            if (title := link.attr("title")) and "alternate" not in _relations(link):
                chosen.setdefault(scopes.get(link), title)
        for link in reversed(links):
            title = link.attr("title")
            is_off = "disabled" in link.attrs or "alternate" in _relations(link)
            if is_off or (title and title != chosen[scopes.get(link)]):
                link.extract()
                continue
            origin = self._assembly.origin_of(link)
            if part := self._assembly.parts.sheet(link.attr("href") or "", origin.base):
                self._insert(link, self._sheets(link, part, origin.base, origin.encoding, (), ()))
                link.extract()

    def _sheets(
        self,
        owner: Element,
        part: Attachment,
        base: str,
        encoding: str | None,
        conditions: tuple[str, ...],
        importers: tuple[Attachment, ...],
    ) -> list[str]:
        """The text of a sheet after all that it imports."""
        use = (self._assembly.scopes.get(owner), part, owner.attr("media") or "", conditions)
        self._uses[use] += 1
        if part in importers or len(importers) > _DEEPEST_IMPORT or self._uses[use] > _MOST_USES:
            return []
        is_known = (part, encoding) in self._decoded
        self._assembly.parser.spend_bytes(len(part.content), is_copy=is_known)
        if not is_known:
            text, own_encoding = decode_text(part.content, part.charset, encoding)
            self._decoded[part, encoding] = text, own_encoding, imports_of(text)
        text, encoding, imports = self._decoded[part, encoding]
        # Chromium moves each `style` element into a part, whose imports still start from the document.
        base = part.address if part.address and not part.address.startswith("cid:") else base
        imported = self._imported(owner, imports, base, encoding, conditions, (*importers, part))
        return [*imported, under_conditions(text, conditions)]

    def _imported(
        self,
        owner: Element,
        imports: list[Import],
        base: str,
        encoding: str | None,
        conditions: tuple[str, ...],
        importers: tuple[Attachment, ...],
    ) -> list[str]:
        backwards: list[str] = []
        for rule in reversed(imports):
            if not self._imports_left:
                break
            self._imports_left -= 1
            if part := self._assembly.parts.sheet(rule.reference, base):
                backwards += self._sheets(owner, part, base, encoding, conditions + rule.conditions, importers)[::-1]
            if rule.layers_before and backwards:
                backwards.append(under_conditions(rule.layers_before, conditions))
        return backwards[::-1]

    def _insert(self, owner: Element, sheets: list[str]) -> None:
        """Each in an element of its own, so that a block which one leaves open cannot swallow the next."""
        media, scopes = owner.attr("media"), self._assembly.scopes
        for sheet in sheets:
            owner.insert_before(style := Element("style", {"media": media} if media else {}, [Text(sheet)]))
            if owner in scopes:
                scopes[style] = scopes[owner]


def _relations(link: Element) -> list[str]:
    return (link.attr("rel") or "").lower().split()


def with_side_files(markup: Markup, settings: Settings, encoding: str | None) -> Markup:
    """The page with its saved sheets and frames, for another machine. Only parsing it tells which those are."""
    if markup.folder is None:
        return markup
    with suppress(WrapperError):  # whoever reads the page will meet it again
        if (page := unpack(markup, settings)).folder:
            inline_sheets(Assembly(page, settings, encoding))
    return replace(markup, folder=replace(markup.folder, on_disk=False))
