"""How much faster `wrapper batch` is with more jobs. Run it on a machine that does nothing else."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory


def seconds(pages: Path, jobs: int) -> float:
    """The wall time of the whole command, into an empty folder."""
    with TemporaryDirectory() as target:
        command = [sys.executable, "-m", "wrapper", "batch", str(pages), "-o", target, "--jobs", str(jobs)]
        start = time.perf_counter()
        result = subprocess.run(command, capture_output=True, text=True)
        elapsed = time.perf_counter() - start
    if result.returncode:
        sys.exit(result.stderr)
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=Path("../shared/corpus"), help="holds pages/")
    parser.add_argument("--jobs", type=int, default=2, help="what --jobs 1 is compared with")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    # In turns, so that a drift in the machine's speed hits both alike.
    rounds = [[seconds(options.corpus / "pages", jobs) for jobs in (1, options.jobs)] for _ in range(options.rounds)]
    one, many = map(median, zip(*rounds, strict=True))
    print(f"median of {options.rounds} rounds on {os.cpu_count()} cores")
    print(f"--jobs 1: {one:.1f} s\n--jobs {options.jobs}: {many:.1f} s\nspeed-up: {one / many:.2f}")
    print("each round:", *(f"{alone / together:.2f}" for alone, together in rounds))


if __name__ == "__main__":
    main()
