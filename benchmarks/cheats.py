"""Play simulated rooms, and print how soon each cheat is caught and how often honesty is suspected.

    python benchmarks/cheats.py [--blatant|--subtle|--small|--large ROOMS HANDS] [--keep DIR]

Each room has 30 people, and a crooked one has all nine cheats. The tests are asked each time that
its hands have doubled. They get the rows that an import would store, with no files or database.
The exit status is 1 if there is a false lead, or a blatant cheat is missed.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from functools import cache, partial
from heapq import merge
from itertools import islice
from math import ceil, inf
from pathlib import Path
from typing import NamedTuple

import duckdb
import polars as pl

from audit.auditor import Auditor
from audit.result import CLEAN
from audit.rulebooks import load_rulebooks
from ingest.hand_text import HandText
from ingest.model import FIXED_LIMIT, Hand
from integrity.examine import suspects
from integrity.hands import BLOCK
from integrity.sums import Tables, summed
from simulator.cheats.catalogue import CHEATS, STRENGTHS, read_cheats
from simulator.plan import ROOM_GAMES, ROOM_PLAYERS, Simulation, table_plans
from simulator.room.cast import cast_of
from simulator.table import play_table
from warehouse.frames import lent
from warehouse.load import derive
from warehouse.load.batch import Batch
from warehouse.load.columns import Columns
from warehouse.queries.play import seats_and_events
from warehouse.schema.actions import VIEW
from warehouse.sql import Where

FIRST_LOOK = 1500  # hands
TABLES = 2  # of each game
# Rooms and hands. The last two kinds are honest.
SIZES = {
    "blatant": (10, 24_000),
    "subtle": (10, 48_000),
    "small": (200, 700),
    "large": (4, 24_000),
}
FIRST_SEEDS = {kind: 1000 * number for number, kind in enumerate(SIZES, 1)}
AUDITOR = Auditor(load_rulebooks(), trace=True)
MEMORY = duckdb.connect(config={"threads": 1})

Lead = tuple[str, frozenset[str]]  # the test, and whom it names
Frames = list[pl.DataFrame]  # the rows of seats and of actions


class Trial(NamedTuple):
    hands: int
    caught: dict[str, int]  # each cheat that was, and after how many hands
    false: set[Lead]  # they name someone honest, or else a deck or house that is


def hands_in_order(room: Simulation) -> Iterator[Hand]:
    tables = [(played.records[0] for played in play_table(plan)) for plan in table_plans(room)]
    return merge(*tables, key=lambda hand: hand.started_at or 0)


def rows_of(hands: Iterator[Hand], first_key: int) -> Frames:
    columns = Columns()
    for hand in hands:
        outcome = AUDITOR.outcome_of(HandText("", 0, "", ""), hand)
        if outcome.verdict != CLEAN:
            sys.exit(f"hand {hand.hand_id} at {hand.table} is not clean: {outcome.verdict}")
        columns.add(outcome, 0)
    batch = Batch.of(columns.audited())
    rows = derive.by_hand(batch, batch.items.with_columns(hand_key=pl.col("item") + first_key))
    return [rows[derive.SEATS], rows[derive.ACTIONS]]


def room_of(kind: str, seed: int, hands: int) -> Simulation:
    cheats = read_cheats([f"all:{kind}"]) if kind in STRENGTHS else ()
    return Simulation(
        ROOM_GAMES, hands * TABLES, TABLES, seed=seed, limit=FIXED_LIMIT,
        players=ROOM_PLAYERS, cheats=cheats,
    )  # fmt: skip


def played(kind: str, seed: int, most: int, keep: Path | None) -> Frames:
    """Playing costs several times as much as testing, and does not depend on the tests."""
    files = [Path(f"{keep}/{kind}-{seed}-{most}.{part}.parquet") for part in ("seats", "actions")]
    if keep and all([file.exists() for file in files]):
        return [pl.read_parquet(file) for file in files]
    hands = hands_in_order(room_of(kind, seed, most))
    parts = [rows_of(islice(hands, min(BLOCK, most - at)), at) for at in range(0, most, BLOCK)]
    frames = [pl.concat(part) for part in zip(*parts, strict=True)]
    for frame, file in zip(frames, files, strict=True) if keep else ():
        frame.write_parquet(file)
    return frames


def sums_of(frames: Frames, first: int, end: int) -> Tables:
    seats, actions = [
        frame.filter(pl.col("hand_key").is_between(first, end - 1)) for frame in frames
    ]
    with lent(MEMORY, "seat_facts", seats), lent(MEMORY, derive.ACTIONS, actions):
        MEMORY.execute(VIEW)
        return summed(*seats_and_events(MEMORY, Where()))


def looks(most: int) -> list[int]:
    return [FIRST_LOOK << n for n in range(most.bit_length()) if FIRST_LOOK << n < most] + [most]


def trial(kind: str, seed: int, most: int, keep: Path | None) -> Trial:
    cast = cast_of(room_of(kind, seed, most))
    key = {(cheat.name, frozenset(cheat.names)) for cheat in cast.cheats}
    guilty = {name for _, names in key for name in names}
    block = cache(partial(sums_of, played(kind, seed, most, keep)))
    caught: dict[str, int] = {}
    false: set[Lead] = set()
    for look in looks(most):
        sums = [block(at, min(at + BLOCK, look)) for at in range(0, look, BLOCK)]
        for first, *_ in suspects(*sums):
            test, names = lead = (first.check.id, frozenset(first.players))
            if lead in key:
                caught.setdefault(test, look)
            elif not (names and names <= guilty):
                false.add(lead)
    return Trial(most, caught, false)


def run(kind: str, size: tuple[int, int], keep: Path | None) -> list[Trial]:
    rooms, most = size
    trials = []
    for seed in range(FIRST_SEEDS[kind], FIRST_SEEDS[kind] + rooms):
        trials.append(trial(kind, seed, most, keep))
        print(f"{time.process_time():.0f} s: {kind}, seed {seed}: {trials[-1]}", file=sys.stderr)
    return trials


def needed(test: str, trials: list[Trial]) -> str:
    """The hands by which nine rooms in ten had the lead, and how many had it in the end."""
    hands = sorted([one.caught.get(test, inf) for one in trials])
    if not hands:
        return ""
    enough = hands[ceil(0.9 * len(hands)) - 1]
    figure = f"over {max([one.hands for one in trials]):,}" if enough == inf else f"{enough:,}"
    return f"{figure} ({len(hands) - hands.count(inf)} of {len(hands)})"


def false_leads(test: str, trials: list[Trial]) -> str:
    return str(sum([name == test for one in trials for name, _ in one.false]))


def table(blatant: list[Trial], subtle: list[Trial], honest: list[Trial]) -> list[str]:
    crooked = blatant + subtle
    rows = [
        [
            "Test", "Hands to catch a blatant cheat", "A subtle one",
            f"False leads in {len(honest)} honest rooms", f"In {len(crooked)} crooked rooms",
        ],
        ["---", *["--:"] * 4],
    ]  # fmt: skip
    for test in CHEATS:
        found = [needed(test, blatant), needed(test, subtle)]
        rows.append([f"`{test}`", *found, false_leads(test, honest), false_leads(test, crooked)])
    return ["| " + " | ".join(row) + " |" for row in rows]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for kind, size in SIZES.items():
        parser.add_argument(
            f"--{kind}", nargs=2, type=int, metavar=("ROOMS", "HANDS"), default=size,
            help="default: %(default)s",
        )  # fmt: skip
    parser.add_argument("--keep", type=Path, help="a folder for the rooms, to play each only once")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    blatant, subtle, small, large = [run(k, vars(options)[k], options.keep) for k in SIZES]
    honest = small + large
    print("\n".join(table(blatant, subtle, honest)))
    missed = any([len(one.caught) < len(CHEATS) for one in blatant])
    return int(missed or any([one.false for one in blatant + subtle + honest]))


if __name__ == "__main__":
    sys.exit(main())
