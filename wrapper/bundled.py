"""Where `rules/` and `dtd/` are: inside the package in a wheel, beside it in a checkout."""

from functools import lru_cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

_RULES = _ROOT / "rules"
RULE_SETS = {name: _RULES / f"{name}.rules" for name in ("default", "published")}
BASE_RULES = _RULES / "base.rules"
DTD = _ROOT / "dtd" / "tableau.dtd"
XSD = _ROOT / "dtd" / "tableau.xsd"
MODEL = _PACKAGE / "networks" / "model.npz"
QUANTITY_MODEL = _PACKAGE / "values" / "quantities.npz"


@lru_cache(maxsize=256)
def bundled_name(file: str) -> str | None:
    """Return the name of a bundled rule file within `rules/`, such as `default/title.rules`. None for another file."""
    path = Path(file)
    is_bundled = path in (*RULE_SETS.values(), BASE_RULES) or path.parent in (_RULES / "base", _RULES / "default")
    return path.relative_to(_RULES).as_posix() if is_bundled else None
