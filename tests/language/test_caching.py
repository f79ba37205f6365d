"""The bundled rules are parsed once, and a stale or damaged copy of their trees is never used."""

import os
import shutil
import subprocess
import sys

from pages import ROOT

LOAD = "import sys, wrapper; print(wrapper.load_rules().settings.separator, 'pyparsing' in sys.modules)"


def test_the_copy_is_used_only_while_it_is_good(tmp_path):
    for folder in ("wrapper", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pickle"))

    def load():
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        return subprocess.check_output([sys.executable, "-c", LOAD], cwd=tmp_path, env=environment, text=True).split()

    assert [load(), load()] == [[".", "True"], [".", "False"]]
    with (tmp_path / "rules" / "base.rules").open("a", encoding="utf-8") as rules:
        rules.write("# edited")
    assert load() == [".", "True"]
    (tmp_path / "wrapper" / "language" / "grammar.py").touch()
    assert load() == [".", "True"]
    [copy] = tmp_path.rglob("default.rules.pickle")
    copy.write_bytes(copy.read_bytes()[:-1000])
    assert [load(), load()] == [[".", "True"], [".", "False"]]
