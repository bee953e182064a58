"""The answer key: what was planted in which hand. It is written by the planter alone."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class BadKey(Exception):
    """An answer key, or the results to be scored against it, cannot be read."""


class Planted(NamedTuple):
    file: str
    site: str
    hand_id: str
    game: str
    rule: str
    player: str  # whom the finding must name; empty where the rules name nobody
    fault: str


def key_line(planted: Planted) -> str:
    return json.dumps(planted._asdict()) + "\n"


def read_key(lines: Iterable[str], name: str) -> Iterator[Planted]:
    for number, line in enumerate(lines, 1):
        try:
            fields = json.loads(line)
            planted = Planted(*[str(fields[field]) for field in Planted._fields])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise BadKey(f"{name}:{number}: this is not a line of an answer key") from None
        yield planted
