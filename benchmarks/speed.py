"""Speed and memory beside pandas.read_html (lxml flavour) and the bare parser, measured in one run.

python benchmarks/speed.py [CORPUS] [--only corpus|large|cold|growth]
"""

import argparse
import gzip
import io
import json
import os
import subprocess
import sys
import time
import tracemalloc
import warnings
from contextlib import suppress
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parent.parent
ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
REPEATS = 3


def with_wrapper(page):
    import wrapper

    return wrapper.extract(page)


def with_pandas(page):
    import pandas

    with suppress(ValueError, IndexError):  # a page on which it finds no table, or trips
        return pandas.read_html(io.BytesIO(page), flavor="lxml")


def with_parser(page):
    import turbohtml

    return [cell.text for cell in turbohtml.parse(page, detect_encoding=True).select("td,th")]


READERS = {"wrapper": with_wrapper, "pandas": with_pandas, "parser": with_parser}


def table(rows, columns=10):
    header = "<tr>" + "".join(f"<th>Reading {column}</th>" for column in range(columns)) + "</tr>"
    body = (
        f"<tr><td>Station {row}</td>" + "".join(f"<td>{row * n % 9973}.{n}</td>" for n in range(1, columns)) + "</tr>"
        for row in range(rows)
    )
    return "\n".join(["<table>", header, *body, "</table>"])


def nested(depth):
    return "<table><tr><td>Menu</td><td>" * depth + table(3, 3) + "</td></tr></table>" * depth


def seconds(read, page):
    start = time.perf_counter()
    read(page)
    return time.perf_counter() - start


def corpus(folder):
    pages = [gzip.decompress(path.read_bytes()) for path in sorted((folder / "pages").glob("*.gz"))]
    totals = dict.fromkeys(READERS, 0.0)
    for read in READERS.values():
        read(table(3).encode())
    for page in pages:  # turn by turn, so that a busy moment slows all alike
        for name, read in READERS.items():
            totals[name] += seconds(read, page)
    report(f"{len(pages)} corpus pages", totals, "s")


def large():
    """Each reader runs in a process of its own, for its peak memory."""
    turns = [{name: json.loads(run(__file__, "--child", name)) for name in READERS} for _ in range(7)]
    runs = {name: [turn[name] for turn in turns] for name in READERS}
    report("50,000 rows by 10 columns", {name: min(one[0] for one in own) for name, own in runs.items()}, "s")
    report("  peak memory", {name: min(one[1] for one in own) for name, own in runs.items()}, "MB")


def child(name):
    import resource

    READERS[name](table(3).encode())
    elapsed = seconds(READERS[name], table(50_000).encode())
    unit = 1e6 if sys.platform == "darwin" else 1e3
    print(json.dumps([elapsed, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit]))


def cold():
    page = str(ROOT / "samples" / "harvest.html")
    commands = {
        "wrapper": ["-m", "wrapper", "extract", page],
        "pandas": ["-c", f"import pandas; print(pandas.read_html({page!r}, flavor='lxml'))"],
    }
    turns = [{name: seconds(lambda words: run(*words), words) for name, words in commands.items()} for _ in range(15)]
    report("cold start", {name: min(turn[name] for turn in turns) for name in commands}, "s")


def growth():
    for what, page, size in (
        ("rows", table, 5_000),
        ("tables", lambda count: f"<h2>Readings</h2>{table(8, 4)}" * count, 200),
        ("depth", nested, 12),
        ("depth of data tables", nested_data, 12),
        ("rules by class", partial(styled, ".r{} td"), 600),
        ("rules by attribute", partial(styled, "[data-row='{}'] td"), 600),
        ("rules by sibling", partial(styled, ".r{} + tr td"), 600),
        ("rules by position", partial(styled, "tr:nth-child({}) td"), 600),
        ("sections", partial(repeated, "<tr><th colspan=2>Site {0}<tr><td>Rain<td>{0}<tr><td>Wind<td>7"), 300),
        ("parts", partial(repeated, "<tr><th colspan=2>Site {0}<tr><th>Name:<td>a{0}<tr><th>Size:<td>{0}"), 300),
        ("indents", partial(repeated, "<tr><td style='padding-left: {0}0px'>Site {0}<td>{0}"), 300),
    ):
        small, big = page(size).encode(), page(10 * size).encode()
        times = [min(cpu_seconds(one) for _ in range(REPEATS)) for one in (small, big)]
        memory = peak(big) / peak(small)
        print(f"ten times the {what} ({size:,}): {times[1] / times[0]:.1f} times the time, {memory:.1f} the memory")


def nested_data(depth):
    return (table(100, 3).removesuffix("</table>") + "<tr><td>More<td>1<td>") * depth + "</table>" * depth


def repeated(rows, count):
    return "<table><tr><th>Reading<th>Value" + "".join(map(rows.format, range(count))) + "</table>"


def styled(selector, count):
    """A rule for each row."""
    sheet = "".join(selector.format(row) + "{ font-style: italic }" for row in range(count))
    return f"<style>{sheet}</style>" + repeated("<tr class=r{0} data-row={0}><td class=c{0}>Site {0}<td>{0}", count)


def cpu_seconds(page):
    start = time.process_time()
    with_wrapper(page)
    return time.process_time() - start


def peak(page):
    tracemalloc.start()
    with_wrapper(page)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, check=True).stdout


def report(what, values, unit):
    listed = ", ".join(f"{name} {value:.2f} {unit}" for name, value in values.items())
    print(f"{what}: {listed}; pandas / wrapper = {values['pandas'] / values['wrapper']:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=ROOT.parent / "shared" / "corpus")
    parser.add_argument("--only", choices=["corpus", "large", "cold", "growth"])
    parser.add_argument("--child", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    os.environ.update(ONE_CORE)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its byte code, as pandas does
    warnings.simplefilter("ignore")
    if arguments.child:
        return child(arguments.child)
    # A child's peak memory starts from its parent's, so `large` comes while this process is small.
    benchmarks = {"large": large, "corpus": lambda: corpus(arguments.corpus), "cold": cold, "growth": growth}
    for name in [arguments.only] if arguments.only else benchmarks:
        benchmarks[name]()
    return None


if __name__ == "__main__":
    main()
