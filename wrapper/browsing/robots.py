"""What a site's robots.txt allows: https://www.rfc-editor.org/rfc/rfc9309

The standard library's reader knows no wildcards, and `Disallow: /*?page=` is how sites close their later pages.
"""

import re
from contextlib import suppress
from urllib.parse import quote, unquote_to_bytes, urlsplit

from wrapper.sources.download import AGENT

_LONGEST = 512_000
_PRODUCT_TOKEN = re.compile(r"[a-z_-]+|\*(?!\S)|")


class Robots:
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
        """The longest rule that matches decides, and of two as long the one that allows."""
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
    """Without a regular expression, which a rule of many stars would keep busy."""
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
