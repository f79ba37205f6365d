"""Where a table's later pages may come from, and how soon. For robots.txt, see https://www.rfc-editor.org/rfc/rfc9309"""

import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, unquote_to_bytes, urljoin, urlsplit

from wrapper.errors import SourceError
from wrapper.lazy import lazy
from wrapper.settings import Settings
from wrapper.sources.addresses import origin_of
from wrapper.sources.download import AGENT, LONGEST_PAUSE, RETRY_PAUSES, DownloadError, download
from wrapper.sources.source import Folder, Markup

_LONGEST = 512_000
_PRODUCT_TOKEN = re.compile(r"[a-z_-]+|\*(?!\S)|")
T = TypeVar("T")


class Robots:
    """What a robots.txt allows. The standard library's reader knows no wildcards, as in `Disallow: /*?page=`."""

    def __init__(self, content: bytes) -> None:
        lines = content[:_LONGEST].removeprefix(b"\xef\xbb\xbf").splitlines()
        if len(content) > _LONGEST:
            lines.pop()  # a rule that is cut short would cover more than it does
        groups: dict[str, list[tuple[str, str]]] = {}
        agents: dict[str, None] = {}
        is_naming = False
        for line in (line.decode(errors="surrogateescape") for line in lines):
            key, _, value = (part.strip() for part in line.partition("#")[0].partition(":"))
            if (key := key.lower()) == "user-agent":
                agents, is_naming = agents if is_naming else {}, True
                if (agent := _PRODUCT_TOKEN.findall(value.lower())[0]) in (AGENT, "*"):
                    agents[agent] = None
                    groups.setdefault(agent, [])
            else:
                is_naming = is_naming and key not in ("allow", "disallow")  # no other line ends a group's names
                for agent in agents:
                    groups[agent].append((key, value))
        own = groups.get(AGENT, groups.get("*", []))
        self._rules = [
            (_pattern(value), key == "allow") for key, value in own if value and key in ("allow", "disallow")
        ]
        self.delay = 0.0
        with suppress(ValueError):
            self.delay = max([0.0, *(float(value) for key, value in own if key == "crawl-delay")])

    def allows(self, address: str) -> bool:
        """Tell whether the address may be fetched. The longest matching rule decides, and `Allow` wins a tie."""
        parts = urlsplit(address)
        path = _escaped((parts.path or "/") + (f"?{parts.query}" if "?" in address.partition("#")[0] else ""))
        matching = [(len(rule), allows) for rule, allows in self._rules if _matches(rule, path)]
        return path == "/robots.txt" or max(matching, default=(0, True))[1]


def _pattern(rule: str) -> str:
    """Escape a rule as addresses are, but for its wildcards and its closing `$`."""
    return _escaped(rule.removesuffix("$"), keep="*") + "$" * rule.endswith("$")


def _escaped(path: str, keep: str = "") -> str:
    """Spell a path in one way: `/a%7e$` and `/a~%24` are the same, but `%2F` is a slash only in the query."""

    def spelled(part: str, kept: str) -> str:
        pieces = re.split(f"([{kept}])", part) if kept else [part]
        raw = (unquote_to_bytes(piece.encode(errors="surrogateescape")) for piece in pieces)
        return "".join(quote(piece, safe=kept if at % 2 else "") for at, piece in enumerate(raw))

    before, mark, query = path.partition("?")
    return spelled(before, f"/{keep}") + mark + spelled(query, keep)


def _matches(rule: str, path: str) -> bool:
    """Tell whether a rule matches a path. A regular expression would be very slow for a rule with many stars."""
    first, *pieces = rule.split("*")
    path += "$"
    if not path.startswith(first):
        return False
    at = len(first)
    for piece in pieces:
        if (at := path.find(piece, at)) < 0:
            return False
        at += len(piece)
    return True


class Site:
    """Where a table's later pages may be: the origin of its first page, or the folder if that is a file."""

    def __init__(self, first: Markup, asked: str | None, headers: Mapping[str, str], settings: Settings) -> None:
        """`headers` are sent only to the origin that the user `asked` for, not to one named by a redirect or a file."""
        self._address = first.address or ""
        self._folder = None if is_on_web(self._address) else first.folder
        self._settings = settings
        self.headers = headers if asked and origin_of(asked) == origin_of(self._address) else {}

    def check(self, address: str) -> None:
        """Raise unless a later page may be fetched from this address."""
        if self._folder:
            if file_in(self._folder, address) is None:
                raise SourceError(f"{address} is not in the folder of the first page")
        elif not self._address:
            raise SourceError("the first page has no address; give its address in place of its markup")
        elif origin_of(address) != origin_of(self._address):
            raise SourceError(f"{address} is not on the origin of the first page")
        elif not self._robots.allows(address):
            raise SourceError(f"robots.txt forbids {address}")

    def pause(self, since: float) -> None:
        """Wait until enough time has passed `since` the last request."""
        if self._address and not self._folder:
            delay = self._robots.delay if "_robots" in vars(self) else 0
            if delay > LONGEST_PAUSE:
                raise SourceError(f"robots.txt asks for a pause of {delay:,.0f} s")
            time.sleep(max(0, since + min(max(self._settings.pause, delay), 1e6) - time.monotonic()))

    @lazy
    def _robots(self) -> Robots:
        address = urljoin(self._address, "/robots.txt")
        try:
            content = with_retries(lambda: download(address, self.headers, self._settings))[0]
        except DownloadError as error:
            if error.status and error.status < 500 and error.status != 429:
                return Robots(b"")
            raise
        return Robots(content)


def is_on_web(address: str) -> bool:
    return address.startswith(("http:", "https:"))


def with_retries(request: Callable[[], T]) -> T:
    """Make a request, and repeat it after a transient failure, no sooner than the server asks."""
    for least in RETRY_PAUSES:
        try:
            return request()
        except DownloadError as error:
            if not error.is_transient:
                raise
            if (asked := error.retry_seconds) > LONGEST_PAUSE:
                raise SourceError(f"{error}, and asked for a pause of {asked:,.0f} s") from error
            time.sleep(max(least, asked))
    return request()


def file_in(folder: Folder, address: str) -> Path | None:
    """The file that an address names, if it lies in the folder also when links are followed."""
    name = folder.name_of(address)
    if not name or "\0" in name or not folder.on_disk:
        return None
    path = Path(os.path.realpath(folder.page.parent / name))
    return path if folder.page.parent in path.parents else None
