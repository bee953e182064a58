"""Play simulated rooms, and print how soon each cheat is caught and how often honesty is suspected.

    python benchmarks/cheats.py [--honest ROOMS HANDS]... [--blatant ROOMS HANDS] [--subtle ...]

Each room has 30 people, and a crooked one has all nine cheats. The tests are asked each time that
its hands have doubled. They get the rows that an import would store, with no files or database.
The exit status is 1 if there is a false lead, or a blatant cheat is missed.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from heapq import merge
from itertools import count, islice
from math import ceil, inf
from typing import NamedTuple

import duckdb
import polars as pl

from audit.auditor import Auditor
from audit.result import CLEAN
from audit.rulebooks import load_rulebooks
from ingest.hand_text import HandText
from ingest.model import FIXED_LIMIT, Hand
from integrity.examine import suspects
from integrity.sums import BLOCK, Tables, summed
from simulator.cheats.catalogue import CHEATS, read_cheats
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
HONEST = "honest"
AUDITOR = Auditor(load_rulebooks(), trace=True)
MEMORY = duckdb.connect(config={"threads": 1})

Lead = tuple[str, frozenset[str]]  # the test, and whom it names


class Trial(NamedTuple):
    hands: int
    caught: dict[str, int]  # each cheat that was, and after how many hands
    false: set[Lead]  # they name someone honest, or else a deck or house that is


def hands_in_order(room: Simulation) -> Iterator[Hand]:
    tables = [(played.records[0] for played in play_table(plan)) for plan in table_plans(room)]
    return merge(*tables, key=lambda hand: hand.started_at)


def sums_of(hands: Iterator[Hand], first_key: int) -> Tables:
    columns = Columns()
    for hand in hands:
        outcome = AUDITOR.outcome_of(HandText("", 0, "", ""), hand)
        if outcome.verdict != CLEAN:
            sys.exit(f"hand {hand.hand_id} at {hand.table} is not clean: {outcome.verdict}")
        columns.add(outcome, 0)
    batch = Batch.of(columns.audited())
    rows = derive.by_hand(batch, batch.items.with_columns(hand_key=pl.col("item") + first_key))
    seats, actions = rows[derive.SEATS], rows[derive.ACTIONS]
    with lent(MEMORY, "seat_facts", seats), lent(MEMORY, derive.ACTIONS, actions):
        MEMORY.execute(VIEW)
        return summed(*seats_and_events(MEMORY, Where()))


def looks(most: int) -> list[int]:
    return [FIRST_LOOK << n for n in range(most.bit_length()) if FIRST_LOOK << n < most] + [most]


def trial(kind: str, seed: int, most: int) -> Trial:
    """A crooked room closes as soon as all its cheats are caught."""
    cheats = () if kind == HONEST else read_cheats([f"all:{kind}"])
    room = Simulation(
        ROOM_GAMES, most * TABLES, TABLES, seed=seed, limit=FIXED_LIMIT,
        players=ROOM_PLAYERS, cheats=cheats,
    )  # fmt: skip
    key = {(cheat.name, frozenset(cheat.names)) for cheat in cast_of(room).cheats}
    guilty = {name for _, names in key for name in names}
    hands, blocks, played = hands_in_order(room), [], 0
    caught: dict[str, int] = {}
    false: set[Lead] = set()
    for look in looks(most):
        for start in range(played, look, BLOCK):
            blocks.append(sums_of(islice(hands, min(BLOCK, look - start)), start))
        played = look
        for first, *_ in suspects(*blocks):
            test, names = lead = (first.check.id, frozenset(first.players))
            if lead in key:
                caught.setdefault(test, look)
            elif not (names and names <= guilty):
                false.add(lead)
        if key and len(caught) == len(key):
            break
    return Trial(played, caught, false)


def run(kind: str, rooms: int, most: int, seeds: Iterator[int]) -> list[Trial]:
    trials = []
    for seed in islice(seeds, rooms):
        trials.append(trial(kind, seed, most))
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
    size = {"nargs": 2, "type": int, "metavar": ("ROOMS", "HANDS")}
    parser.add_argument("--honest", action="append", help="default: 200 12000", **size)
    parser.add_argument("--blatant", default=(30, 24_000), help="default: 30 24000", **size)
    parser.add_argument("--subtle", default=(30, 96_000), help="default: 30 96000", **size)
    parser.add_argument("--seed", type=int, default=1000, help="the first room's")
    options = parser.parse_args()
    seeds = count(options.seed)
    blatant = run("blatant", *options.blatant, seeds)
    honest = [
        one for size in options.honest or [(200, 12_000)] for one in run(HONEST, *size, seeds)
    ]
    subtle = run("subtle", *options.subtle, seeds)
    print("\n".join(table(blatant, subtle, honest)))
    missed = any([len(one.caught) < len(CHEATS) for one in blatant])
    return int(missed or any([one.false for one in blatant + subtle + honest]))


if __name__ == "__main__":
    sys.exit(main())
