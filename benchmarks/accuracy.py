"""The tables of docs/accuracy.md: our figures beside those of pandas, in all and by genre.

python benchmarks/accuracy.py [SHARED]
"""

import subprocess
import sys
from pathlib import Path

FIGURES = ("right", "columns", "rows", "outline", "text", "title", "data")


def score(shared, *options):
    """Each figure that the scorer prints, with the number of tables behind it."""
    command = [sys.executable, "-W", "ignore", shared / "tools" / "score.py", *options]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    return {words[0]: (words[2], words[4]) for words in map(str.split, lines) if len(words) == 5 and words[3] == "of"}


def main():
    shared = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[2] / "shared"
    genres = sorted({page.name.split("-")[0] for page in (shared / "corpus" / "pages").iterdir()})
    print("| Genre | Data tables | " + " | ".join(FIGURES) + " |\n" + "|---" * (len(FIGURES) + 2) + "|")
    for genre in ["", *genres]:
        ours, theirs = (score(shared, "--genre", genre, *reader) for reader in ((), ("--pandas",)))
        cells = [f"{ours[name][0]} ({theirs[name][0]})" if name in ours else "" for name in FIGURES]
        print(f"| {genre or '**all**'} | {ours.get('right', ('', 0))[1]} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
