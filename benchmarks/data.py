"""Simulated input for the benchmarks. Large sets repeat one week under new ids and dates."""

import random
import re
import subprocess
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import pokerkit
from measure import HANDAUDIT

HEADER = b"PokerStars Hand #"
DATE = re.compile(rb"(\d{4}/\d\d/\d\d)")
PHH_DISTINCT = 2_000


def simulate(folder: Path, game: str, hands: int, *options: str) -> Path:
    if not folder.exists():
        command = [*HANDAUDIT, "simulate", "--game", game, "--hands", str(hands), "--tables", "20"]
        subprocess.run([*command, "--out", str(folder), *options], check=True, capture_output=True)
    return folder


def holdem_week(work: Path, hands: int, faults: float) -> bytes:
    folder = work / f"week-{hands}-{faults}"
    simulate(folder, "holdem", hands, "--format", "pokerstars", "--faults", str(faults))
    return b"".join(path.read_bytes() for path in sorted(folder.iterdir()))


def weeks(week: bytes, numbers: range) -> Iterator[bytes]:
    parts = DATE.split(week)
    days = parts[1::2]
    for number in numbers:
        later = {day: _later(day, number) for day in set(days)}
        parts[1::2] = [later[day] for day in days]
        yield b"".join(parts).replace(HEADER, HEADER + b"%d" % (number + 100))


def _later(day: bytes, weeks_on: int) -> bytes:
    moved = date(*map(int, day.split(b"/"))) + timedelta(weeks=weeks_on)
    return moved.isoformat().replace("-", "/").encode()


def one_file(path: Path, texts: Iterator[bytes]) -> Path:
    with path.open("wb") as file:
        file.writelines(texts)
    return path


def many_files(folder: Path, texts: Iterator[bytes], hands_each: int) -> Path:
    for number, text in enumerate(texts):
        part = folder / f"{number:03}"
        part.mkdir(parents=True, exist_ok=True)
        hands = text.split(HEADER)[1:]
        for start in range(0, len(hands), hands_each):
            some = hands[start : start + hands_each]
            (part / f"{start:06}.txt").write_bytes(b"".join(HEADER + hand for hand in some))
    return folder


def phh_stud(path: Path, hands: int) -> Path:
    """Random legal stud, played and written by PokerKit itself."""
    random.seed(1)
    distinct = [_stud_hand() for _ in range(min(hands, PHH_DISTINCT))]
    tables = (f"[{n + 1}]\nhand = {n + 1}\n{distinct[n % len(distinct)]}\n\n" for n in range(hands))
    return one_file(path, (table.encode() for table in tables))


def _stud_hand() -> str:
    game = pokerkit.FixedLimitSevenCardStud(tuple(pokerkit.Automation), True, 60, 120, 240, 480)
    state = game(60_000, 6)
    while state.status:
        if state.can_post_bring_in():
            state.post_bring_in()
        elif state.checking_or_calling_amount and random.random() < 0.45:
            state.fold()
        elif random.random() < 0.35 and state.completion_betting_or_raising_count < 3:
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()
    history = pokerkit.HandHistory.from_game_state(game, state, finishing_stacks=state.stacks)
    return history.dumps()
