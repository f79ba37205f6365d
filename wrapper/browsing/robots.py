"""What a site's robots.txt allows: https://www.rfc-editor.org/rfc/rfc9309

The standard library's reader knows no wildcards, and `Disallow: /*?page=` is how sites close their later pages.
"""

from collections import defaultdict
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from wrapper.sources.download import AGENT


class Robots:
    def __init__(self, text: str) -> None:
        groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
        agents: list[str] = []
        is_naming = False
        for line in text.splitlines():
            key, _, value = (part.strip() for part in line.partition("#")[0].partition(":"))
            if (key := key.lower()) == "user-agent":
                agents = [*(agents if is_naming else []), value.lower().partition("/")[0]]
                is_naming = True
            elif key in ("allow", "disallow", "crawl-delay"):
                is_naming = False
                for agent in agents:
                    groups[agent].append((key, unquote(value)))
        lines = groups.get(AGENT, groups["*"])
        self._rules = [(value, key == "allow") for key, value in lines if value and key != "crawl-delay"]
        self.delay = 0.0
        with suppress(ValueError):
            self.delay = max([0.0, *(float(value) for key, value in lines if key == "crawl-delay")])

    def allows(self, address: str) -> bool:
        """The longest rule that matches decides, and of two as long the one that allows."""
        parts = urlsplit(address)
        path = unquote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""))
        return max([(len(rule), allows) for rule, allows in self._rules if _matches(rule, path)], default=(0, True))[1]


def _matches(rule: str, path: str) -> bool:
    """Without a regular expression, which a rule of many stars would keep busy."""
    first, *pieces = (rule[:-1] + "\n" if rule.endswith("$") else rule).split("*")
    path += "\n"
    if not path.startswith(first):
        return False
    at = len(first)
    for piece in pieces:
        if (at := path.find(piece, at)) < 0:
            return False
        at += len(piece)
    return True
