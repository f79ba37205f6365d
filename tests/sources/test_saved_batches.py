"""Saved pages in a batch, whose workers may be on other machines."""

import pickle
import shutil

from batches import files
from pages import table

from wrapper.language.loader import load_rules
from wrapper.page.sheets import with_side_files
from wrapper.pipeline import Pipeline
from wrapper.sources.source import read_source

MARKED = '<link rel="stylesheet" href="a.css">' + table().replace("Alby", '<i class="x">X</i>Alby')
HIDE = ".x { display: none }"


def test_a_page_is_done_again_when_its_sheet_comes_or_changes(run, write, tmp_path):
    write("site/page.html", MARKED)
    write("site/mail.eml", f"From: ann\nContent-Type: text/html\n\n{table()}")
    command = ["batch", "site", "-o", "out", "--jobs", 1]
    assert "2 done, 0 unchanged" in run(*command).stderr
    for sheet, shown in [(HIDE, b">Alby"), ("", b">XAlby")]:
        write("site/a.css", sheet)
        assert "1 done, 1 unchanged" in run(*command).stderr
        assert shown in files(tmp_path / "out")["page.xml"]
    assert "0 done, 2 unchanged" in run(*command).stderr


def test_a_packed_page_needs_no_folder(write, tmp_path):
    write("site/page_files/a.css", HIDE)
    write("site/page_files/frame.html", MARKED)
    rules = load_rules("default")
    markup = read_source(write("site/page.html", '<iframe src="page_files/frame.html"></iframe>'), rules.settings)
    packed = pickle.dumps(with_side_files(markup, rules.settings, None))
    shutil.rmtree(tmp_path / "site")
    assert Pipeline(rules, rules.settings).extract(pickle.loads(packed)).tables[0].rows[0][0] == "Alby"
