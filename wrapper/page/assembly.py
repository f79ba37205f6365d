"""Make one tree of a page, its shadow trees and its frames."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin

import turbohtml
from turbohtml import Comment, Document, DocumentFragment, Element, Node, Text

from wrapper.page.parsing import Parser
from wrapper.settings import Settings
from wrapper.sources.parts import SavedParts
from wrapper.sources.source import XHTML, Attachment, Markup

_HOSTS = frozenset(
    {"article", "aside", "blockquote", "body", "div", "footer", "header", "main", "nav", "p", "section", "span"}
    | {"h1", "h2", "h3", "h4", "h5", "h6"}
)
_MODE = "shadowrootmode"
_SAVED_MODE = "shadowmode"  # as Chromium writes it into MHTML
_FRAME_SOURCES = {"iframe": "src", "frame": "src", "object": "data", "embed": "src"}
_DEEPEST_FRAME = 16
_TABLES = "table,[role]:has([role=row]:not(tr))"


class Shadow(NamedTuple):
    host: Element
    template: Element

    @property
    def is_declarative(self) -> bool:
        return _MODE in self.template.attrs


def find_shadows(templates: Iterable[Element]) -> list[Shadow]:
    """In document order. Only some elements can have a shadow tree, and only one; any other template is inert."""
    found: dict[Element, Element] = {}
    for template in templates:
        mode, host = template.attr(_MODE) or template.attr(_SAVED_MODE) or "", template.parent
        if mode.lower() in ("open", "closed") and isinstance(host, Element) and (host.tag in _HOSTS or "-" in host.tag):
            found.setdefault(host, template)
    return [Shadow(*pair) for pair in found.items()]


def flatten(shadows: list[Shadow]) -> dict[Element, Element]:
    """Put shadow trees where a browser shows them, and return the host of each element that was in one.

    https://drafts.csswg.org/css-scoping/#flattening
    """
    for shadow in shadows:
        shadow.template.extract()
    members = [list(shadow.template.iter_elements()) for shadow in shadows]
    slots = [
        [element for element in elements if element.tag == "slot" and element.closest("template") == shadow.template]
        for shadow, elements in zip(shadows, members, strict=True)
    ]
    # Inner trees first: a slot of the outer tree may itself be assigned to a slot of the inner one.
    for shadow, own_slots in zip(reversed(shadows), reversed(slots), strict=True):
        _fill_host(shadow, own_slots)
    return {element: shadow.host for shadow, elements in zip(shadows, members, strict=True) for element in elements}


def drop_fallback(element: Element) -> None:
    """Make content that gives way to something else inert. It stays in the tree, so its tables keep their numbers."""
    if any(isinstance(child, Element) for child in element):
        element.wrap_children(Element("template"))
    else:
        element.clear()


def _fill_host(shadow: Shadow, slots: list[Element]) -> None:
    host, template = shadow
    light: defaultdict[str, list[Node]] = defaultdict(list)
    for node in list(host):
        light[(node.attr("slot") or "") if isinstance(node, Element) else ""].append(node.extract())
    host.extend([node for child in template for node in (child if isinstance(child, DocumentFragment) else [child])])
    for slot in slots:
        nodes = light.pop(slot.attr("name") or "", [])
        if any(isinstance(node, Element | Text) for node in nodes):
            drop_fallback(slot)
        slot.extend(nodes)
    for slot in slots:
        if {"name", "slot", "part"}.issuperset(slot.attrs):  # it makes no box, but with a class it may hide
            slot.unwrap()
    # What no slot takes is not shown. It is hidden and not dropped, like any panel of a closed tab.
    left = [node for nodes in light.values() for node in nodes if not isinstance(node, Text) or node.data.strip()]
    if left:
        host.append(hidden := Element("div", {"hidden": ""}))
        hidden.extend(left)


class Origin(NamedTuple):
    """What the references in a document start from."""

    base: str
    """For its sheets and frames. A `file:` address if it is a file."""
    link_base: str
    """For its links, which tell nothing of the folder that the page lies in."""
    encoding: str | None


class Assembly:
    def __init__(self, markup: Markup, settings: Settings, encoding: str | None) -> None:
        self._settings = settings
        self.parser = Parser(settings, encoding)
        self.parts = SavedParts(markup, settings)
        self.document, self.warnings = self.parser.parse(markup)
        address, folder = markup.address or "", markup.folder
        self.origin = _origin(self.document, folder.page.as_uri() if folder else address, address)
        self.scopes: dict[Element, Element] = {}
        """For each element of a frame its holder, and for each of a shadow tree its host."""
        self.written: dict[Element, int] | None = None
        """The order of the tables that stand in the page's own markup. None if the tree holds no others."""
        self.uncommented: list[Element] = []
        self._markup = markup
        self._lines: dict[Element, int] = {}
        self._origins: dict[Element, Origin] = {}
        self._placed = set(markup.parts[:1])
        self._assemble()

    def frame_of(self, element: Element) -> Element | None:
        """The holder of the nearest frame around an element."""
        scope = self.scopes.get(element)
        while scope is not None and scope not in self._origins:
            scope = self.scopes.get(scope)
        return scope

    def origin_of(self, element: Element) -> Origin:
        frame = self.frame_of(element)
        return self.origin if frame is None else self._origins[frame]

    def line_of(self, element: Element) -> int | None:
        return element.source_line or self._lines.get(element)

    def _assemble(self) -> None:
        document = self.document
        self._uncomment_tables(document)
        if shadows := find_shadows(document.select("template")):
            self._note_written(shadows)
            self.scopes.update(flatten(shadows))
        if any(document.select(tag) for tag in _FRAME_SOURCES):
            self._fill_frames(document.iter_elements(_FRAME_SOURCES), depth=1)
        # A forwarded mail, an attachment, the other sheets of a workbook.
        for part in self._markup.parts:
            if part.is_page and part not in self._placed and (root := document.root):
                self._placed.add(part)
                root.append(holder := Element("div"))
                self._graft(holder, _markup_of(part, part.address or "a later part"), part, "", depth=1)

    def _note_written(self, shadows: Iterable[Shadow] = ()) -> None:
        if self.written is None:
            for shadow in shadows:
                if shadow.is_declarative:  # Chromium's own form is a plain template to a parser, and so has numbers
                    shadow.template.extract()
            self.written = {table: place for place, table in enumerate(self.document.select(_TABLES))}

    def _fill_frames(self, frames: Iterable[Element], depth: int) -> None:
        for frame in list(frames):
            inline = frame.attr("srcdoc") if frame.tag == "iframe" else None
            reference = frame.attr(_FRAME_SOURCES[frame.tag]) or ""
            if frame.closest("template"):
                continue
            part = self.parts.frame(reference, self.origin_of(frame).base) if inline is None else None
            # A part is shown once. That ends loops, and a second showing would only repeat its tables.
            if not inline and (part is None or part in self._placed):
                continue
            place = f"the frame on line {self.line_of(frame)}"
            if depth > _DEEPEST_FRAME:
                if not self._markup.parts or inline:  # a part is still read, after the page
                    self._warn(f"frames nest more than {_DEEPEST_FRAME} deep, and the deeper ones are not read")
            elif part:
                self._placed.add(part)
                name = reference if part.is_file else part.address or place
                self._graft(frame, _markup_of(part, name), part, reference, depth)
            elif inline:
                del frame.attrs["srcdoc"]
                self._graft(frame, Markup(inline, place), None, "", depth)

    def _graft(self, holder: Element, markup: Markup, part: Attachment | None, reference: str, depth: int) -> None:
        self._note_written()
        document, warnings = self.parser.parse(markup)
        # What is wrong with an advertisement is no news.
        if warnings and (document.select("table") or "<table" in document.text.lower()):
            for warning in warnings:
                self._warn(f"in {markup.name}: {warning}")
        outer = self.origin_of(holder)
        if part is None or not part.address:
            origin = _origin(document, outer.base, outer.link_base)
        else:
            link_base = _joined(outer.link_base, reference) if part.is_file else part.address
            origin = _origin(document, part.address, link_base)
        self._origins[holder] = origin = origin._replace(encoding=origin.encoding or outer.encoding)
        if holder.tag == "iframe":
            holder.clear()
        drop_fallback(holder)
        holder.tag = "div"
        # An element forgets its line when it moves to another tree. Those of srcdoc count from where it stands.
        lines = [element.source_line for element in document.iter_elements()]
        lines_before = 0 if part else (self.line_of(holder) or 1) - 1
        holder.extend([document.root] if document.root else [])
        root = holder[len(holder) - 1]
        moved = zip(root.iter_elements(include_self=True), lines, strict=True)
        self._lines.update({element: lines_before + line for element, line in moved if line})
        self._uncomment_tables(root)
        elements = list(root.iter_elements(include_self=True))
        self.scopes.update(dict.fromkeys(elements, holder))
        for element in elements:
            if (name := "src" if element.tag == "img" else "href" if element.tag == "a" else "") in element.attrs:
                element.attrs[name] = _joined(origin.link_base, element.attr(name) or "")
        self.scopes.update(flatten(find_shadows([element for element in elements if element.tag == "template"])))
        self._fill_frames(root.iter_elements(_FRAME_SOURCES), depth + 1)

    def _uncomment_tables(self, root: Node) -> None:
        if not self._settings.comments:
            return
        for comment in [node for node in root.descendants if isinstance(node, Comment)]:
            if "<table" in comment.data.lower() and isinstance(parent := comment.parent, Element):
                # The blank lines make the fragment count its lines from where its parent starts.
                holder = turbohtml.parse_fragment("\n" * ((parent.source_line or 1) - 1) + comment.data)
                comment.replace_with(holder)
                self.uncommented.append(holder)

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings[-1:]:
            self.warnings.append(warning)


def _markup_of(part: Attachment, name: str) -> Markup:
    return Markup(part.content, name, charset=part.charset, is_xhtml=part.media_type == XHTML)


def _origin(document: Document, address: str, link_address: str) -> Origin:
    bases = [base.attr("href") for base in document.select("base") if not base.closest("template")]
    base = next((base for base in bases if base is not None), "")
    with suppress(ValueError):
        address, link_address = urljoin(address, base.strip()), urljoin(link_address, base.strip())
    return Origin(address, link_address, document.encoding)


def _joined(base: str, reference: str) -> str:
    with suppress(ValueError):
        return urljoin(base, reference.strip())
    return reference
