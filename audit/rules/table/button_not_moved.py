from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.rules.example import PREDRAW
from audit.rules.rule import EVERYONE, Games, Rule
from audit.spanning.link import (
    BUTTON_MOVES,
    CANCELLED,
    Link,
)
from audit.spanning.moments import HAND_BEGINS, Earlier
from audit.spanning.summary import why_unlinked
from ingest.events import NOBODY
from ingest.model import UNSTATED, Hand
from poker.games import GAMES, ULTIMATE

RULE = Rule(
    "button-not-moved",
    Games(
        "blind draw and Ultimate Hold'em", lambda game: game.blind_round or game.family == ULTIMATE
    ),
    EVERYONE,
    summary="The button did not go to the next player dealt in.",
    clause="After each hand the button passes clockwise to the next player dealt in.",
    why="The button decides who is dealt to first, and in blind draw who must speak first.",
    settings=("button_moves",),
    spans_hands=True,
)


@RULE.at(moments.SEATING)
def check_unlinked(table: Table, hand: Hand) -> Answer:
    if not table.settings.button_moves or hand.button == UNSTATED:
        return None
    reason = why_unlinked(hand, table.settings)
    return CannotTell(reason) if reason else None


@RULE.at(HAND_BEGINS)
def check(link: Link, earlier: Earlier) -> Answer:
    if not link.has(BUTTON_MOVES) or link.button == UNSTATED:
        return None
    if earlier.doubt:
        return CannotTell(earlier.doubt)
    before = earlier.links[0]
    if before.button == UNSTATED or before.game != link.game:
        return CannotTell("the hand before had no button in this game")
    # Whether a seat that is not sitting out, yet gets no cards, takes the button is not settled.
    due = [_next_seat(seats, before.button) for seats in (link.dealt, link.seated) if seats]
    if link.button in due or (before.has(CANCELLED) and link.button == before.button):
        return None
    if link.has(CANCELLED) or not due:
        return CannotTell("the hand was not dealt out")
    if not (GAMES[link.game].blind_round or _same_line_up(before, link)):
        return CannotTell("the players changed since the hand before")
    seat, holder = due[0], link.names[link.seats.index(due[0])]
    went = f"went from seat {before.button} to seat {link.button}"
    if link.button == before.button:
        went = f"stayed at seat {before.button}"
    message = f"The button {went}, but should have passed to {holder} in seat {seat}."
    expected, actual = f"seat {seat} ({holder})", f"seat {link.button}"
    return Breach(NOBODY, message, expected, actual, setting="button_moves")


def _next_seat(seats: list[int], after: int) -> int:
    return min([seat for seat in seats if seat > after] or seats)


def _same_line_up(before: Link, link: Link) -> bool:
    return before.dealt == link.dealt and _playing(before) == _playing(link)


def _playing(link: Link) -> list[tuple[int, str]]:
    return [(seat, link.names[link.seats.index(seat)]) for seat in link.seated]


_PLAY = PREDRAW + "ana bet 1; bo fold; ana wins"
_BO_FIRST = "antes; predraw; bo gets As Ah 2c 7d 9h; ana gets Ks Kh 3c 8d Th;"
_NEXT = {"stacks": {"ana": 501, "bo": 499}}

RULE.trips(
    "bo has the button twice running.", _PLAY, _PLAY, game="blind-draw", button=2, last=_NEXT
)
RULE.near_miss(
    "It passes to ana.",
    _PLAY,
    _BO_FIRST + "bo bet 1; ana fold; bo wins",
    game="blind-draw",
    button=2,
    last=_NEXT | {"button": 1},
)
