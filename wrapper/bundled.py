"""Where `rules/` and `dtd/` are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

RULE_SETS = {name: _ROOT / "rules" / f"{name}.rules" for name in ("default", "published")}
BASE_RULES = _ROOT / "rules" / "base.rules"
BUNDLED_RULES = (*RULE_SETS.values(), BASE_RULES)
DTD = _ROOT / "dtd" / "tableau.dtd"
XSD = _ROOT / "dtd" / "tableau.xsd"
MODEL = _PACKAGE / "learning" / "model.npz"
