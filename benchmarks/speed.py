"""Make the data, run handaudit beside PokerKit, check that they agree, and print the table.

    make benchmark            or, with a compiled install:  python benchmarks/speed.py [--help]

It runs on Linux. docs/performance.md has the method, and the time and space that it takes.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from auditing import arrival, audit, cheats, cluster, files, house, large, server
from bench import Bench
from checking import logs, phh, text
from measure import HANDAUDIT

PARTS = {
    part.__name__: part
    for part in (text, phh, logs, audit, arrival, house, files, cluster, cheats, large, server)
}
REAL_STUD = Path(os.environ.get("HANDAUDIT_TEST_DATA", "../shared"), "corpus/phh/stud")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"of {', '.join(PARTS)}; arrival needs audit, and server large"
    )
    parser.add_argument("--day", type=int, default=40_000, help="distinct hands; scales it all")
    parser.add_argument("--runs", type=int, default=3, help="runs of which to take the median")
    parser.add_argument("--phh", type=Path, default=REAL_STUD, help="a folder of PHH stud hands")
    parser.add_argument("--work", type=Path, help="keep the data in this folder, and reuse it")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    subprocess.run([*HANDAUDIT, "--version"], check=True)
    print("\n| Work | Target | Measured |\n|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)) / f"day-{options.day}"
        work.mkdir(parents=True, exist_ok=True)
        bench = Bench(work, options.day, options.runs, options.phh)
        for name in options.parts or PARTS:
            for row in PARTS[name](bench):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
