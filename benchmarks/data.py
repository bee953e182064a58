"""Input for the benchmarks. A large room is one simulated day, played again by other people."""

import random
import re
import subprocess
import warnings
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import accumulate, permutations
from pathlib import Path

import duckdb
from measure import HANDAUDIT
from pokerkit import HandHistory

from simulator.styles import HANDLES

HEADER = b"PokerStars Hand #"
PEOPLE = 50_000
HANDS_A_TABLE = 100
TABLE_SETS = 10  # a table's name comes back after this many days

# A few regulars play a great deal, and most people play a little.
_HOW_OFTEN = list(accumulate(1 / (rank + 20) + 1 / 6000 for rank in range(PEOPLE)))
_SUIT_ORDERS = list(permutations((b"c", b"d", b"h", b"s")))
_DATE = rb"\d{4}[/-]\d\d[/-]\d\d"
_BLANKS = (
    (rb"%", rb"%%"),
    (rb"(?<![-\w])(%s)\b" % "|".join(HANDLES).encode(), rb"%(\1)s"),
    (rb"(Simulated \S+ \d+-\d+)", rb"\1-%(tables)d"),
    (rb'(Hand #|"hand_id": ")', rb"\1%(serial)d"),
    (rb'(?<="hand_number": )\d+', lambda found: b"%(serial)d" + found[0].zfill(6)),
    (rb"(%s)" % _DATE, rb"%(\1)s"),
)
_SUIT = rb'(?<=[\[ "][2-9TJQKA])([cdhs])(?=[\] "])'


class Room:
    """Each day has its own ids, date and people. In hold'em the suits are exchanged too."""

    def __init__(self, work: Path, game: str, hands: int, *options: str) -> None:
        folder = work / "_".join((game, str(hands), *options))
        if not folder.exists():
            size = ["--hands", str(hands), "--tables", str(hands // HANDS_A_TABLE), "--days", "1"]
            command = [*HANDAUDIT, "simulate", "--game", game, *size, *options]
            subprocess.run([*command, "--out", str(folder)], check=True, capture_output=True)
        tables = [path.read_bytes() for path in sorted(folder.iterdir())]
        self.hands = sum(text.count(HEADER) + text.count(b'"table-log/1"') for text in tables)
        self._dates = {found for text in tables for found in re.findall(_DATE, text)}
        for blank in (*_BLANKS, *[(_SUIT, rb"%(\1)s")] * (game == "holdem")):
            tables = [re.sub(*blank, text) for text in tables]
        self._tables = tables

    def day(self, number: int) -> bytes:
        chance = random.Random(number)
        words: dict[bytes, bytes | int] = {b"serial": number + 100, b"tables": number % TABLE_SETS}
        words |= {day: _later(day, number) for day in self._dates}
        words |= zip(_SUIT_ORDERS[0], _SUIT_ORDERS[number % len(_SUIT_ORDERS)], strict=True)
        return b"".join(table % (words | _people(chance)) for table in self._tables)


def _people(chance: random.Random) -> dict[bytes, bytes]:
    drawn = chance.choices(range(PEOPLE), cum_weights=_HOW_OFTEN, k=2 * len(HANDLES))
    pairs = zip(HANDLES, dict.fromkeys(drawn), strict=False)
    return {handle.encode(): b"player%d" % number for handle, number in pairs}


def _later(day: bytes, days: int) -> bytes:
    moved = date(*map(int, re.split(rb"\D", day))) + timedelta(days)
    return moved.isoformat().encode().replace(b"-", day[4:5])


def hands_of(text: bytes) -> list[bytes]:
    return [HEADER + hand for hand in text.split(HEADER)[1:]]


def one_file(path: Path, texts: Iterable[bytes]) -> Path:
    """A file that is there already is kept."""
    if not path.exists():
        draft = path.with_suffix(".draft")
        with draft.open("wb") as file:
            file.writelines(texts)
        draft.replace(path)
    return path


def many_files(folder: Path, days: Iterable[bytes], hands_each: int) -> Path:
    if not folder.exists():
        for number, hands in enumerate(map(hands_of, days)):
            part = folder / f"{number:03}"
            part.mkdir(parents=True)
            for start in range(0, len(hands), hands_each):
                (part / f"{start:06}.txt").write_bytes(b"".join(hands[start : start + hands_each]))
    return folder


def repeated_phh(path: Path, folder: Path, hands: int) -> Path:
    """The folder's PHH files that PokerKit accepts, over and over under new numbers."""
    texts = filter(_pokerkit_accepts, map(Path.read_bytes, sorted(folder.glob("*.phh"))))
    real = [re.sub(rb"(?m)^hand = .*\n", b"", text) for text in texts]
    tables = (b"[%d]\nhand = %d\n%s\n\n" % (n, n, real[n % len(real)]) for n in range(1, hands + 1))
    return one_file(path, tables)


def _pokerkit_accepts(text: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(list(HandHistory.loads(text.decode())))
    except ValueError:
        return False


def room_export(folder: Path, logs: Path) -> Path:
    """Stud table logs as three CSV files of a room's own, and the mapping that reads them."""
    mapping = folder / "mapping.toml"
    if mapping.exists():
        return mapping
    folder.mkdir(exist_ok=True)
    tables = {
        "hands": 'SELECT hand_id, "table" AS table_name, hand_number, started_at, game, currency,'
        ' stakes.* EXCLUDE ("limit") FROM logs',
        "seats": "SELECT hand_id, unnest(seats, max_depth := 2) FROM logs",
        "events": "SELECT * REPLACE (array_to_string(cards, ' ') AS cards,"
        " array_to_string(down, ' ') AS down, array_to_string(up, ' ') AS up) FROM (SELECT hand_id,"
        " generate_subscripts(events, 1) AS sequence, unnest(events, max_depth := 2) FROM logs)",
    }
    with duckdb.connect() as db:
        db.execute("SET enable_progress_bar = false")
        db.read_json(str(logs)).create_view("logs")
        for name, query in tables.items():
            db.sql(query).write_csv(str(folder / f"{name}.csv"))
    queries = "".join(f'{name} = "SELECT * FROM {name}"\n' for name in tables)
    mapping.write_text(f'site = "simulated"\nrecords = ["burns", "looks", "buy_ins"]\n{queries}')
    return mapping
