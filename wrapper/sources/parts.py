"""Find what a page refers to among what was saved with it. Nothing here reaches the network."""

from contextlib import suppress
from urllib.parse import unquote, urljoin

from wrapper.settings import Settings
from wrapper.sources.addresses import without_credentials
from wrapper.sources.source import Attachment, Markup, page_type


class SavedParts:
    def __init__(self, markup: Markup, settings: Settings) -> None:
        self._folder = markup.folder
        self._most = settings.max_page_bytes
        self._parts: dict[str, Attachment] = {}
        for part in reversed(markup.parts):
            if part.address:
                self._parts[_key(part.address)] = part
            if part.content_id:
                self._parts[_key(f"cid:{part.content_id}")] = part
        self._files: dict[str, Attachment] = {}

    def sheet(self, reference: str, base: str) -> Attachment | None:
        """Return a saved style sheet. Any name will do, since browsers save sheets as `css2` or `load.php`."""
        part = self._find(reference, base, page=False)
        return None if part is None or part.is_page else part

    def frame(self, reference: str, base: str) -> Attachment | None:
        """Return a saved frame. It must be HTML, so that a page cannot show the private files beside it."""
        part = self._find(reference, base, page=True)
        return part if part and part.is_page else None

    def _find(self, reference: str, base: str, *, page: bool) -> Attachment | None:
        reference = reference.strip()
        with suppress(ValueError):
            if reference[:5].lower() == "data:":
                return _in_data_address(reference)
            # Most references lead to the web, and working out an address takes longer than reading a row.
            may_be_file = self._folder and not reference.startswith(("http:", "https:", "//"))
            if reference.partition("#")[0] and (self._parts or may_be_file):
                address = urljoin(base, reference.replace("\\", "/"))
                return self._parts.get(_key(address)) or self._file(address, page=page)
        return None

    def _file(self, address: str, *, page: bool) -> Attachment | None:
        if not self._folder or not (name := self._folder.name_of(address)) or name == self._folder.page.name:
            return None
        if page != bool(media_type := page_type(name)):
            return None
        if name not in self._files and (content := self._folder.read(name, self._most)) is not None:
            self._files[name] = Attachment(content, media_type or "text/css", None, address, is_file=True)
        return self._files.get(name)


def _key(address: str) -> str:
    return unquote(without_credentials(address).partition("#")[0])


def _in_data_address(address: str) -> Attachment:
    from urllib.request import DataHandler, Request

    with DataHandler().data_open(Request(address)) as response:
        return Attachment(response.read(), response.headers.get_content_type(), response.headers.get_content_charset())
