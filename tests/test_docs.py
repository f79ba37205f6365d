"""The examples in the docs run, their links resolve, and the generated reference is complete and current.

A page's blocks run in order, in one folder that holds a copy of samples/:

- console: each `$ ` line goes to bash, and the lines under it are its output, where `...` matches anything;
- pycon: a doctest, whose names stay for the page's later blocks;
- rules: it must load, and a first line `# NAME.rules` saves it under that name.

http://localhost:8000 stands for a server of samples/shop.
"""

import doctest
import importlib
import os
import re
import shutil
import subprocess
import sysconfig
from collections import Counter
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from pages import ROOT, SAMPLES

import wrapper
from wrapper.language.stages import STAGES

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]

# A command goes on after a line that ends in a backslash.
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def matches(expected, actual):
    """Whether the output is as shown, spaces at the ends of lines aside. A line of `...` may stand for no line."""
    expected, actual = (
        "".join(f"{line.rstrip()}\n" for line in text.rstrip().splitlines()) for text in (expected, actual)
    )
    return doctest.OutputChecker().check_output(re.sub(r"(?m)^ *\.\.\.\n", "...", expected), actual, doctest.ELLIPSIS)


def run_console(block, place):
    before, *rest = COMMAND.split(block)
    assert not before.strip(), f"{place}: a console block starts with '$ '"
    for command, expected in zip(rest[::2], rest[1::2], strict=True):
        result = subprocess.run(
            ["bash", "-c", command], input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120
        )
        actual = result.stdout.decode()
        said = (
            f"{place}: $ {command}\nshould print\n{expected}\nand printed, with status {result.returncode},\n{actual}"
        )
        assert matches(expected, actual) and "Traceback" not in actual, said
        assert result.returncode == 0 or re.search("(?i:error)|FAIL", actual), said


def run_pycon(block, place, names):
    test = doctest.DocTestParser().get_doctest(block, names, place, None, 0)
    said = []
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        test, out=said.append, clear_globs=False
    )
    assert result.attempted and not result.failed, "".join(said) or f"{place}: a pycon block has no '>>> '"
    names.update(test.globs)


def run_rules(block):
    named = re.match(r"# ([\w-]+\.rules)\n", block)
    path = Path(named[1] if named else ".unnamed")
    path.write_text(block, encoding="utf-8")
    wrapper.load_rules(path)


@pytest.fixture
def run_page(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    # The same width and order of lines as on a plain terminal of 80 columns, wherever the tests run.
    for name, value in {"COLUMNS": "80", "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run_page(text, name="page"):
        names = {}
        for block in MarkdownIt().parse(text):
            if block.info == "console":
                run_console(block.content, f"{name}:{block.map[0] + 1}")
            elif block.info == "pycon":
                run_pycon(block.content, f"{name}:{block.map[0] + 1}", names)
            elif block.info == "rules":
                run_rules(block.content)

    return run_page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(run_page, serve, launcher, monkeypatch, page):
    if page.name not in ("README.md", "batch.md"):  # these run the installed command, with real workers
        monkeypatch.setenv("PATH", str(launcher.programs), prepend=os.pathsep)

    def answer(request):
        file = SAMPLES / "shop" / (request.path[1:] or "index.html")
        request.send_response(200 if file.is_file() else 404)
        request.end_headers()
        request.wfile.write(file.read_bytes() if file.is_file() else b"")

    run_page(page.read_text(encoding="utf-8").replace("http://localhost:8000", serve(answer)), page.name)


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ echo a\nb",
        "console\n$ echo a; echo b\na",
        "console\n$ echo a >&2",
        "console\n$ false",
        "console\necho a",
        "pycon\n>>> 1\n2",
        "rules\ntitel a:",
    ],
)
def test_a_wrong_example_fails(run_page, block):
    with pytest.raises((AssertionError, wrapper.RuleError)):
        run_page(f"```{block}\n```")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings: a repeated one gets a number."""
    seen = Counter()
    for opening, heading in pairwise(tokens_of(page)):
        if opening.type == "heading_open":
            text = "".join(part.content for part in heading.children)
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def links_of(page):
    """The file and the anchor of each link and picture that stays in the project."""
    for token in tokens_of(page):
        for part in token.children or ():
            if part.type in ("link_open", "image"):
                link = urlsplit(part.attrs.get("href") or part.attrs["src"])
                if not link.scheme:
                    yield (page.parent / unquote(link.path or page.name)).resolve(), unquote(link.fragment)


def broken_links(page):
    return [
        f"{target.name}#{anchor}" if anchor else target.name
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_resolve(page):
    assert broken_links(page) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `b`, c\n# A b c\n[1](#a-b-c) [2](page.md#a-b-c-1) [3](https://example.org/#x) ![4](gone.png)\n\n"
        "| a |\n|---|\n| [5](#gone) |\n"
    )
    assert broken_links(page) == ["gone.png", "page.md#gone"]


def test_the_readme_links_to_every_page():
    linked = {target for target, _ in links_of(ROOT / "README.md")}
    assert [page.name for page in DOCS.glob("*.md") if page.resolve() not in linked] == []


@pytest.fixture
def generate_cli(monkeypatch):
    monkeypatch.syspath_prepend(DOCS)
    return importlib.import_module("generate_cli")


def test_the_command_line_reference_is_current(generate_cli):
    generated = "\n\n".join(generate_cli.blocks()) + "\n"
    assert (DOCS / "cli.md").read_text(encoding="utf-8") == generated, "run python docs/generate_cli.py > docs/cli.md"


def test_every_command_and_option_has_help(generate_cli):
    commands = dict(generate_cli.commands())
    assert [name for name, command in commands.items() if not command.help] == []
    assert [(name, one.name) for name, command in commands.items() for one in command.params if not one.help] == []


def test_the_command_line_reference_describes_each_option_once(generate_cli):
    lines = "\n".join(generate_cli.blocks()).splitlines()
    described = Counter(line for line in lines if line.startswith("- `-"))
    rows = [generate_cli.row_of(one) for _, command in generate_cli.commands() for one in command.params]
    declared = generate_cli.row_list([row for row in rows if row.flag.startswith("-")]).splitlines()
    assert described == dict.fromkeys(declared, 1)


def test_the_command_line_reference_says_which_part_of_a_group_a_command_takes(generate_cli):
    a, b, c, other_a = (generate_cli.Row(text, "", "", text[:3]) for text in ("--a", "--b", "--c", "--a N"))
    extents = [generate_cli.extent(taken, [a, b, c, other_a]) for taken in ([a, b, c], [a, b], [c], [other_a, b, c])]
    assert extents == ["", " (without `--c`)", " (only `--c`)", " (only `--a N`, `--b`, `--c`)"]


def test_every_command_is_in_the_manual_beyond_the_reference(generate_cli):
    manual = " ".join(" ".join(page.read_text(encoding="utf-8").split()) for page in PAGES if page.name != "cli.md")
    assert [name for name, _ in generate_cli.commands() if name not in manual] == []


def test_every_public_name_is_in_the_library_reference():
    words = set(re.findall(r"\w+", (DOCS / "library.md").read_text(encoding="utf-8")))
    methods = [name for name, member in vars(wrapper.Table).items() if callable(member) and name[0] != "_"]
    assert [name for name in (*wrapper.__all__, *methods) if name not in words] == []


@pytest.mark.parametrize("name", STAGES)
def test_the_section_of_a_stage_has_each_of_its_keywords(name):
    section = (DOCS / "rules.md").read_text(encoding="utf-8").split(f"\n### {name}\n")[1]
    words = set(re.findall(r"[\w-]+", section.split("\n##")[0]))
    keywords = {word for form in (*STAGES[name].actions, *STAGES[name].further) for word in form.split()}
    assert {word for word in keywords if word[0] != "<"} <= words
