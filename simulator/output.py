"""A simulation's files: a folder of hands, and beside it the answer key and the rulebook."""

import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from converter.table_log import dump_hand
from ingest.model import Hand
from simulator.key import Planted, key_line
from simulator.plan import CannotSimulate, Simulation, TablePlan, table_plans
from simulator.room.cast import cast_of
from simulator.rulebook import rulebook_text
from simulator.stars import stars_text
from simulator.table import play_table
from workers.ordered import ordered_map


class Written(NamedTuple):
    hands: int
    tables: int
    faults: int


def key_path(folder: Path) -> Path:
    """Beside the folder, because an audit reports every file in one that is not a history."""
    return _beside(folder, ".key.jsonl")


def cheats_path(folder: Path) -> Path:
    return _beside(folder, ".cheats.jsonl")


def rulebook_path(folder: Path) -> Path:
    return _beside(folder, ".rulebook.toml")


def _beside(folder: Path, ending: str) -> Path:
    if folder.name in ("", ".."):
        folder = folder.resolve()
    return folder.parent / (folder.name + ending)


def texts(plan: TablePlan) -> Iterator[tuple[str, list[Planted]]]:
    """Each hand as it is written, with the faults that were planted in it."""
    for played in play_table(plan):
        yield "".join([_text(plan, hand) for hand in played.records]), played.planted


def _text(plan: TablePlan, hand: Hand) -> str:
    if plan.as_text:
        return stars_text(plan, hand)
    line = dump_hand(hand) + "\n"
    if not plan.pretty:
        return line
    # Safe only because no simulated name holds JSON's punctuation.
    for key in ('"game"', '"stakes"', '"seats"', '"events"'):
        line = line.replace(" " + key, "\n " + key)
    return line.replace("[{", "[\n  {").replace("}, {", "},\n  {") + "\n"


def write_folder(simulation: Simulation, folder: Path, jobs: int = 1) -> Written:
    """Raises CannotSimulate before anything is written, or OSError."""
    plans = table_plans(simulation)
    cast = cast_of(simulation) if simulation.players else None
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CannotSimulate(f"{folder} exists and is not an empty folder; choose another --out")
    folder.mkdir(parents=True, exist_ok=True)
    rulebook_path(folder).write_text(rulebook_text(plans), encoding="utf-8")
    if cast is not None:
        cheats_path(folder).write_text(cast.key_text(), encoding="utf-8")
    faults = 0
    with tempfile.TemporaryDirectory() as scratch, key_path(folder).open("wb") as key:
        work = partial(_write_table, simulation, folder, Path(scratch))
        for part, count in ordered_map(work, [plan.serial for plan in plans], jobs):
            with part.open("rb") as lines:
                shutil.copyfileobj(lines, key)
            faults += count
    return Written(sum([plan.hands for plan in plans]), len(plans), faults)


def _write_table(
    simulation: Simulation, folder: Path, scratch: Path, serial: int
) -> tuple[Path, int]:
    """Returns this table's part of the key, and how many faults it lists."""
    plan = TablePlan(simulation, serial)
    part, faults = scratch / plan.file, 0
    with (folder / plan.file).open("wb") as hands, part.open("wb") as key:
        for text, planted in texts(plan):
            hands.write(text.encode())
            key.write("".join([key_line(fault) for fault in planted]).encode())
            faults += len(planted)
    return part, faults
