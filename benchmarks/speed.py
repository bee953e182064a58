"""Make the data, run handaudit beside PokerKit, check that they agree, and print the table.

    make benchmark            or, with a compiled install:  python benchmarks/speed.py [--help]

It runs on Linux. docs/performance.md has the method, and the time and space that it takes.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any

import data
import pages
from measure import HANDAUDIT, Measured, measure

POKERKIT = [sys.executable, Path(__file__).with_name("pokerkit_side.py")]
HOUSE_GAMES = ("stud", "stud-hilo", "blind-draw", "ultimate-holdem")
FAULTS = 0.001
Row = tuple[str, str, str]  # work, target, measured


class Setup:
    """`week` is the number of distinct hands; 20 weeks make the small set and 200 the large."""

    def __init__(self, work: Path, week: int) -> None:
        self.work, self.week, self.out = work, week, work / "output"

    def lines(self) -> list[Any]:
        return [json.loads(line) for line in self.out.read_bytes().splitlines()]

    def check(self, path: Path, cores: int = 1) -> float:
        command = [*HANDAUDIT, "check", path, "--format", "jsonl", "--jobs", cores]
        return measure(command, self.out, cores).seconds

    def clean_hands(self) -> list[Any]:
        hands = self.lines()
        agree(all(hand["verdict"] == "clean" for hand in hands), "a legal hand was not clean")
        return hands

    def audit(
        self, path: Path, database: str, hands: int, jobs: int = 2, cores: int = 2
    ) -> Measured:
        command = [*HANDAUDIT, "audit", path, "--db", self.work / database, "--format", "json"]
        measured = measure([*command, "--jobs", jobs], self.out, cores)
        seen = json.loads(self.out.read_bytes())["hands_seen"]
        agree(seen == hands, f"audit saw {seen:,} of {hands:,} hands")
        return measured

    def first_audit(self, path: Path, database: str, hands: int, **machine: int) -> Measured:
        (self.work / database).unlink(missing_ok=True)
        return self.audit(path, database, hands, **machine)

    @cached_property
    def legal_week(self) -> Path:
        return data.one_file(
            self.work / "week.txt", iter([data.holdem_week(self.work, self.week, 0)])
        )

    @cached_property
    def faulty_week(self) -> bytes:
        return data.holdem_week(self.work, self.week, FAULTS)

    def weeks(self, name: str, numbers: range) -> tuple[Path, int]:
        path = data.one_file(self.work / name, data.weeks(self.faulty_week, numbers))
        return path, self.faulty_week.count(data.HEADER) * len(numbers)

    @cached_property
    def pokerkit(self) -> tuple[float, list[Any]]:
        """Its hands a second on PokerStars text, and what it read."""
        seconds = measure([*POKERKIT, "pokerstars", self.legal_week], self.out, 1).seconds
        return self.week / seconds, self.lines()

    @cached_property
    def small(self) -> tuple[Path, int, Measured]:
        path, hands = self.weeks("small.txt", range(20))
        return path, hands, self.first_audit(path, "small.duckdb", hands)


def agree(condition: bool, otherwise: str) -> None:
    if not condition:
        sys.exit(f"The work was not the same: {otherwise}.")


def versus(hands: int, seconds: float, theirs: float) -> str:
    return (
        f"{hands / seconds / theirs:.1f} x ({hands / seconds:,.0f} hands/s against {theirs:,.0f})"
    )


def memory(measured: Measured) -> str:
    return f"{measured.peak_bytes / 1e9:.2f} GB"


def text(setup: Setup) -> Iterator[Row]:
    rate, theirs = setup.pokerkit
    seconds = setup.check(setup.legal_week)
    ours = [[hand["hand_id"], sorted(hand["net"])] for hand in setup.clean_hands()]
    agree(ours == theirs, "the hands or their players differ")
    yield "`check`, PokerStars hold'em text, one core", "50 x", versus(setup.week, seconds, rate)


def phh(setup: Setup) -> Iterator[Row]:
    hands = setup.week // 4
    path = data.phh_stud(setup.work / "stud.phhs", hands)
    rate = hands / measure([*POKERKIT, "phh", path], setup.out, 1).seconds
    theirs = [list(map(Decimal, payoffs)) for payoffs in setup.lines()]
    seconds = setup.check(path)
    ours = [list(map(Decimal, hand["net"].values())) for hand in setup.clean_hands()]
    agree(ours == theirs, "the payoffs differ")
    yield "`check`, PHH stud, one core", "10 x", versus(hands, seconds, rate)


def logs(setup: Setup) -> Iterator[Row]:
    hands = setup.week // 2
    for game in HOUSE_GAMES:
        seconds = setup.check(data.simulate(setup.work / f"{game}-{hands}", game, hands))
        agree(len(setup.clean_hands()) == hands, "hands are missing")
        yield f"`check`, {game} table logs, one core", "", f"{hands / seconds:,.0f} hands/s"


def audit(setup: Setup) -> Iterator[Row]:
    path, hands, two = setup.small
    yield (
        f"`audit`, {hands:,} hands, two cores",
        "50 x",
        versus(hands, two.seconds, setup.pokerkit[0]),
    )
    each = f"{two.own_cpu / hands * 1e6:.0f} µs against {two.workers_cpu / hands * 1e6:.0f}"
    yield "CPU for each of those hands, the writer's process against the workers", "", each
    yield f"Peak memory, {hands:,} hands in one file", "1.5 GB", memory(two)
    again = setup.audit(path, "small.duckdb", hands).seconds
    yield (
        "A second run over unchanged files",
        "20 x",
        f"{two.seconds / again:.0f} x ({again:.1f} s)",
    )


def workers(setup: Setup) -> Iterator[Row]:
    path, hands, two = setup.small
    gain = setup.check(path, 1) / setup.check(path, 2)
    yield "`check`, one file, two workers against one on one core", "1.7 x", f"{gain:.2f} x"
    for cores, where in ((1, "on one core"), (2, "whose writer has the other core")):
        one = setup.first_audit(path, "other.duckdb", hands, jobs=1, cores=cores)
        gain = one.seconds / two.seconds
        yield f"`audit`, one file, two workers against one {where}", "1.7 x", f"{gain:.2f} x"


def files(setup: Setup) -> Iterator[Row]:
    hands = setup.faulty_week.count(data.HEADER) * 20
    folder = data.many_files(setup.work / "files", data.weeks(setup.faulty_week, range(20)), 10)
    first = setup.first_audit(folder, "other.duckdb", hands)
    count = f"{sum(1 for _ in folder.glob('*/*')):,} files"
    yield f"Peak memory, {hands:,} hands in {count}", "1.5 GB", memory(first)
    again = setup.audit(folder, "other.duckdb", hands).seconds
    yield (
        f"A second run over those {count}",
        "20 x",
        f"{first.seconds / again:.0f} x ({again:.1f} s)",
    )


def large(setup: Setup) -> Iterator[Row]:
    _, few, small = setup.small
    path, hands = setup.weeks("large.txt", range(200))
    full = setup.first_audit(path, "large.duckdb", hands)
    path.unlink()
    yield f"Peak memory, {hands:,} hands in one file", "1.5 GB", memory(full)
    took = (
        f"{full.seconds / small.seconds:.1f} x ({full.seconds:.0f} s against {small.seconds:.0f})"
    )
    yield f"Time at {hands:,} hands against {few:,}", "12 x", took
    path, new = setup.weeks("night.txt", range(200, 204))
    ratio = setup.audit(path, "large.duckdb", new).seconds
    ratio /= setup.first_audit(path, "other.duckdb", new).seconds
    yield f"{new:,} new hands into that database against an empty one", "1.3 x", f"{ratio:.2f} x"


def server(setup: Setup) -> Iterator[Row]:
    for name, seconds in pages.percentiles(setup.work / "large.duckdb").items():
        target = "1 s" if name == "/" else "300 ms"
        yield f"`GET {name}` there, 95th percentile", target, f"{seconds * 1000:,.0f} ms"


PARTS: dict[str, Callable[[Setup], Iterator[Row]]] = {
    part.__name__: part for part in (text, phh, logs, audit, workers, files, large, server)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; server needs large")
    parser.add_argument("--week", type=int, default=50_000, help="distinct hands; scales it all")
    parser.add_argument("--work", type=Path, help="keep the data in this folder, and reuse it")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    subprocess.run([*HANDAUDIT, "--version"], check=True)
    print("\n| Work | Target | Measured |\n|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        setup = Setup(options.work or Path(scratch), options.week)
        setup.work.mkdir(parents=True, exist_ok=True)
        for name in options.parts or PARTS:
            for row in PARTS[name](setup):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
