"""The name that a page's files should have under the output folder, without a suffix."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from wrapper.batch.found import FoundPage
from wrapper.batch.inputs import PAGE_SUFFIX, absolute
from wrapper.sources.addresses import is_address

_UNSAFE = re.compile('[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff<>:"/\\\\|?*]|^[.]')
_DEVICE = re.compile(r"^(?=(?:con|prn|aux|nul|com[0-9]|lpt[0-9]) *(?:\.|$))", re.IGNORECASE)
"""Windows takes these for devices, with any suffix."""
_PART_BYTES = 200
_FOLDERS_BYTES = 600


def wished_name(page: FoundPage, root: str, suffix: str) -> str:
    """A file's path from `root`, or an address's host and path. Another page may wish for the same."""
    if page.archive or is_address(page.name):
        *folders, last = _address_parts(page.name)
    elif page.name == "-":
        folders, last = [], "stdin"
    else:
        path = absolute(page.source if isinstance(page.source, Path) else page.name)
        *folders, last = path.removeprefix(root).split("/") if path.startswith(root) else path.split("/")[-1:]
        last = PAGE_SUFFIX.sub("", last)
    # A folder must not have a name that a file could get, nor an end that Windows drops.
    safe = [_safe(folder) + "_" * folder.lower().endswith((suffix, ".jsonl", ".", " ")) for folder in folders]
    return "/".join(filter(None, [_shortened("/".join(safe), _FOLDERS_BYTES).rstrip("/"), _safe(last)]))


def _address_parts(address: str) -> list[str]:
    try:
        parts = urlsplit(address)
    except ValueError:
        return [address]
    *folders, last = map(unquote, parts.path.split("/"))
    last = (PAGE_SUFFIX.sub("", last) or "index") + (f"@{unquote(parts.query)}" if parts.query else "")
    return [*filter(None, [parts.netloc.rpartition("@")[2].lower(), *folders]), last]


def _safe(part: str) -> str:
    return _shortened(_DEVICE.sub("_", _UNSAFE.sub("_", part)), _PART_BYTES) or "_"


def _shortened(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")
