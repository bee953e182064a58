"""What the parts of the speed benchmark share: the data, the commands, and how a figure is put."""

import json
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import data
from measure import HANDAUDIT, Measured, measure

THEIRS = [sys.executable, Path(__file__).with_name("other_side.py")]
FAULTS = ("--faults", "0.001")
Row = tuple[str, str, str]  # work, target, measured


class Input(NamedTuple):
    path: Path
    hands: int


class Bench:
    """`day` is the number of distinct hold'em hands. Every size follows from it."""

    def __init__(self, work: Path, day: int, runs: int, phh: Path) -> None:
        self.work, self.day, self.runs, self.phh = work, day, runs, phh
        self.out = work / "output"

    def medians(self, run: Callable[[], tuple[float, ...]]) -> list[float]:
        """Each run does both sides of a comparison, so a drift in the machine meets them both."""
        return [median(one) for one in zip(*(run() for _ in range(self.runs)), strict=True)]

    def run(self, *arguments: object, cores: int = 2) -> Measured:
        return measure([*HANDAUDIT, *arguments], self.out, cores)

    def lines(self) -> list[Any]:
        return [json.loads(line) for line in self.out.read_bytes().splitlines()]

    def check(self, given: Input, *options: object, cores: int = 1) -> tuple[float, list[Any]]:
        """Hands a second, and their verdicts."""
        options = (*options, "--format", "jsonl", "--jobs", cores)
        seconds = self.run("check", given.path, *options, cores=cores).seconds
        verdicts = self.lines()
        agree(len(verdicts) == given.hands, "hands are missing")
        agree(all(one["verdict"] == "clean" for one in verdicts), "a legal hand was not clean")
        return given.hands / seconds, verdicts

    def theirs(self, reader: str, given: Input) -> tuple[float, list[Any]]:
        """Hands a second on one core, and what was read."""
        return given.hands / measure(
            [*THEIRS, reader, given.path], self.out, 1
        ).seconds, self.lines()

    def audit(self, given: Input, database: str, *options: object, anew: bool = True) -> Measured:
        if anew:
            (self.work / database).unlink(missing_ok=True)
        options = (*options, "--db", self.work / database, "--format", "json")
        measured = self.run("audit", given.path, *options)
        seen = json.loads(self.out.read_bytes())["hands_seen"]
        agree(seen == given.hands, f"audit saw {seen:,} of {given.hands:,} hands")
        return measured

    def days(self, name: str, room: data.Room, numbers: range) -> Input:
        path = data.one_file(self.work / name, map(room.day, numbers))
        return Input(path, room.hands * len(numbers))

    @cached_property
    def text_room(self) -> data.Room:
        return data.Room(self.work, "holdem", self.day, "--format", "pokerstars", *FAULTS)

    @cached_property
    def legal_room(self) -> data.Room:
        return data.Room(self.work, "holdem", self.day // 10, "--format", "pokerstars")

    @cached_property
    def stud_room(self) -> data.Room:
        return data.Room(self.work, "stud", self.day // 4)

    @cached_property
    def night(self) -> Input:
        return self.days("night.txt", self.text_room, range(15))

    @cached_property
    def pokerkit_text(self) -> Input:
        return self.days("pokerkit.txt", self.legal_room, range(1))

    @cached_property
    def stud_logs(self) -> Input:
        return self.days("stud.jsonl", self.stud_room, range(5))


def agree(condition: bool, otherwise: str) -> None:
    if not condition:
        sys.exit(f"The work was not the same: {otherwise}.")


def versus(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.3g} x ({ours:,.0f} hands/s against {theirs:,.0f})"


def memory(peak_bytes: float) -> str:
    return f"{peak_bytes / 1e9:.2f} GB"
