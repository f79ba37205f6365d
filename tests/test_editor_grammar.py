import subprocess
import sys

from pages import ROOT


def test_the_textmate_grammar_is_current():
    script, grammar = "editors/generate_grammar.py", "editors/wrapper-rules.tmLanguage.json"
    generated = subprocess.check_output([sys.executable, ROOT / script], text=True)
    assert (ROOT / grammar).read_text(encoding="utf-8") == generated, f"run python {script} > {grammar}"
