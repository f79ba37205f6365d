"""Cut the body of a rule into its declarations: https://www.w3.org/TR/css-syntax-3/#consume-declaration"""

import re
from collections.abc import Iterator

from wrapper.styles.selectors import STRING

_TOKEN = re.compile(
    rf"""{STRING}|/\*.*?(?:\*/|\Z)|\\(?:[0-9a-f]{{1,6}}\s?|.)|url\((?!\s*["'])[^)]*+\)?|[;()\[\]{{}}]""",
    re.DOTALL | re.IGNORECASE,
)
_NEEDS_TOKENS = re.compile(r"""[(\[{"'\\]|/\*""")
_VARIABLE = re.compile(r"\bvar\(", re.IGNORECASE)


def split_body(body: str) -> Iterator[tuple[str, bool, str]]:
    """Each name, whether it is important, and its value. All come, since one that is invalid undoes no other."""
    for declaration in _split(body) if _NEEDS_TOKENS.search(body) else body.split(";"):
        name, colon, value = declaration.partition(":")
        if not colon:
            continue
        important = False
        if "!" in value:
            before, _, after = value.rpartition("!")
            if important := after.strip().lower() == "important":
                value = before
            elif after.strip().isalpha():  # a hack for old browsers, such as `!ie`
                continue
        name = name.strip()
        yield name if name.startswith("--") else name.lower(), important, value.strip()


def _split(body: str) -> list[str]:
    depth = 0

    def rewritten(found: re.Match[str]) -> str:
        nonlocal depth
        token = found[0]
        if len(token) == 1:
            depth = max(0, depth + (token in "([{") - (token in ")]}"))
            return "\0" if token == ";" and not depth else token
        return " " if token[0] == "/" else _unescaped(token) if token[0] == "\\" else token

    return _VARIABLE.sub("var(", _TOKEN.sub(rewritten, body)).split("\0")


def _unescaped(escape: str) -> str:
    """Only letters: the `\\9` that ends a value meant for old browsers must go on spoiling it."""
    try:
        letter = chr(int(escape[1:], 16))
    except ValueError:
        letter = escape[1]
    return letter if letter.isalpha() else escape
