"""Simulate each house game with planted faults, audit it, and print what was found.

    python benchmarks/detection.py [--hands N] [--game NAME]... [--seed N]

The hands go through `handaudit audit`, since only a database finds conflicting records.
The exit status is 1 if a legal hand is accused, or a fault is missed or echoes.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from handaudit.common import EXIT_CANNOT_RUN
from simulator.key import read_key
from simulator.output import key_path, rulebook_path, write_folder
from simulator.plan import HOUSE_GAMES, Simulation
from simulator.score import Answer, Score, score
from warehouse.database import Database
from warehouse.queries.answers import answers

FAULTS = 0.05
TABLES = 6


def measure(simulation: Simulation) -> Score:
    with tempfile.TemporaryDirectory() as scratch:
        folder, database = Path(scratch, "hands"), Path(scratch, "audit.duckdb")
        write_folder(simulation, folder, jobs=0)
        audit = ["audit", folder, "--db", database, "--rulebook", rulebook_path(folder)]
        command = [sys.executable, "-m", "handaudit", *map(str, audit)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode == EXIT_CANNOT_RUN or not database.exists():
            sys.exit(done.stderr)
        with key_path(folder).open() as lines, Database(database).read() as connection:
            stored = (Answer(*row) for row in answers(connection))
            return score(read_key(lines, "the answer key"), stored, stored=True)


def table(scores: dict[str, Score]) -> list[str]:
    results = list(scores.values())
    rows = [
        ["", *scores],
        ["---", *["--:"] * len(scores)],
        ["Hands", *[f"{result.hands:,}" for result in results]],
        ["Legal hands", *[f"{result.legal:,}" for result in results]],
        ["**Legal hands accused**", *[f"**{result.accused:,}**" for result in results]],
        ["Hands not audited", *[f"{result.set_aside:,}" for result in results]],
        ["**Planted / found / echoes**", *[f"**{_counts(result, '')}**" for result in results]],
    ]
    for rule in sorted({rule for result in results for rule in result.planted}):
        rows.append([f"`{rule}`", *[_counts(result, rule) for result in results]])
    return ["| " + " | ".join(row) + " |" for row in rows]


def _counts(result: Score, rule: str) -> str:
    counters = (result.planted, result.found, result.echoes)
    counts = [counter[rule] if rule else counter.total() for counter in counters]
    return " / ".join([f"{count:,}" for count in counts]) if any(counts) else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--hands", type=int, default=110_000, help="of each game")
    parser.add_argument("--game", action="append", help="default: the four house games")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    scores: dict[str, Score] = {}
    for game in options.game or HOUSE_GAMES:
        print(f"{game}: simulating and auditing {options.hands:,} hands", file=sys.stderr)
        simulation = Simulation(
            (game,), options.hands, TABLES, 30, seed=options.seed, faults=FAULTS
        )
        scores[game] = measure(simulation)
        for problem in scores[game].problems:
            print(f"{game}: {problem}", file=sys.stderr)
    print("\n".join(table(scores)))
    return 0 if all([result.is_perfect() for result in scores.values()]) else 1


if __name__ == "__main__":
    sys.exit(main())
