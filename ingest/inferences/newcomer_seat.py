"""Seats for players who join and post after partypoker has printed its seat list.

The text never gives such a player's seat or stack. His place follows from the order of the first
round, and he gets the first free seat there, with no stack.
"""

import re
from typing import Final

from ingest.inference import Inference
from ingest.limits import MAX_SEATS
from ingest.model import UNSTATED, Hand, Seat

NEWCOMER_SEAT: Final = Inference(
    "newcomer-seat",
    "a player who joins has no seat line, so he is seated where he acts, with no known stack",
    ("out-of-turn", "bet-over-stack"),
)

JOINS: Final = " has joined the table"
_LEAVES: Final = " has left the table"
_TURN: Final = re.compile(
    r"(.{1,100}?) (?:(?:folds|checks)\.?$|(?:calls|raises|bets|is all-In) {1,2}[\[(\d])"
)
_BLIND: Final = re.compile(r"(.{1,100}?) posts (small|big) blind")


def with_newcomers(hand: Hand, listed: list[Seat], text: str, size: int) -> list[Seat]:
    """The seat list as it stood at the deal. A newcomer with no room to sit is left out."""
    lines = [line.strip("> \t") for line in text.split("\n")]
    deals = [at for at, line in enumerate(lines) if line.startswith("** Dealing")]
    if not deals:
        return listed
    opening = lines[: deals[0]]
    order = _first_round(opening, lines[deals[0] : deals[1] if len(deals) > 1 else len(lines)])
    gone = {line.rstrip(".").removesuffix(_LEAVES) for line in opening} - set(order)
    for name in order:
        joins = f"{name}{JOINS}."
        if joins in opening and all([seat.name != name for seat in listed]):
            staying = [seat for seat in listed if seat.name not in gone]
            number = _free_seat(staying, order, name, size)
            if number:
                newcomer = Seat(number, name, UNSTATED, hand.line + opening.index(joins))
                newcomer.inferred = hand.infer(NEWCOMER_SEAT)
                listed = [seat for seat in listed if seat.number != number] + [newcomer]
    return listed


def _first_round(opening: list[str], turns: list[str]) -> list[str]:
    """Who plays, clockwise, ending with the blinds."""
    blinds: list[str] = []
    for line in opening:
        post = _BLIND.match(line)
        if post is not None:
            blinds.append(post[1])
            if post[2] == "big":
                break
    matches = [_TURN.match(line) for line in turns]
    others = [match[1] for match in matches if match is not None and match[1] not in blinds[:2]]
    return list(dict.fromkeys(others + blinds))[:MAX_SEATS]


def _free_seat(seats: list[Seat], order: list[str], name: str, size: int) -> int:
    """The first empty seat after the player who acts before him and short of the next; or 0."""
    numbers = {seat.name: seat.number for seat in seats}
    at = order.index(name)
    playing = [numbers[other] for other in order[at + 1 :] + order[:at] if other in numbers]
    for step in range(size if playing else 0):
        number = (playing[-1] + step) % size + 1
        if number in playing:
            break
        if number not in numbers.values():
            return number
    return 0
