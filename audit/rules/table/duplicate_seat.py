from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.state import Table
from audit.rules.example import THIRD
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from ingest.model import Hand

RULE = Rule(
    "duplicate-seat",
    EVERY_GAME,
    EVERYONE,
    summary="A player has two seats, or a seat has two players.",
    clause="Each player has one seat and each seat one player, sitting out or not.",
    why="One person with two hands sees extra cards and can squeeze others between them.",
)


@RULE.at(moments.SEATING)
def check(table: Table, hand: Hand) -> Answer:
    found: list[Breach] = []
    for index, seat in enumerate(hand.seats):
        for earlier in range(index):
            other = hand.seats[earlier]
            if other.name == seat.name:
                actual = f"{seat.name} in seats {other.number} and {seat.number}"
                message = f"{seat.name} holds both seat {other.number} and seat {seat.number}."
            elif other.number == seat.number:
                actual = f"{other.name} and {seat.name} in seat {seat.number}"
                message = f"Seat {seat.number} is held by both {other.name} and {seat.name}."
            else:
                continue
            found.append(Breach(index, message, "one player to a seat", actual, line=seat.line))
            break
    return found


_PLAY = THIRD + "ana bring_in 3; bo fold; cy fold; ana wins"

RULE.trips("ana plays in seat 1 and is sitting out in seat 4.", _PLAY, sitting_out=["ana"])
RULE.near_miss("The player sitting out is dee.", _PLAY, sitting_out=["dee"])
