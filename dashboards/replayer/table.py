"""The drawn table, as parts that each last for a run of steps.

The page holds every look of every part once, and shows those that cover the current step. So the
script only hides and reveals, and a link to a step works without it.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final, Generic, NamedTuple, TypeVar

from dashboards.formats import words
from dashboards.replayer.amounts import IN_CHIPS, Amounts
from dashboards.replayer.buttons import Choice, choice_at
from poker.games import GAMES, STUD, ULTIMATE
from replayer import Card, PotShown, SeatShown, Step

Look = TypeVar("Look")

# Seats along the bottom and at each end, for so many players. The rest go along the top.
_BOTTOM: Final = {6: 2, 7: 2, 8: 3, 9: 3}
_FEWEST_FOR_ENDS: Final = 4
_SAID: Final = {"show": "Shows", "muck": "Mucks", "look": "Looks", "award": "Wins"}


class Run(NamedTuple, Generic[Look]):
    first: int
    last: int
    look: Look


class SeatLook(NamedTuple):
    seat: SeatShown
    said: str  # what he has just done
    to_act: bool
    at_fault: bool


class Middle(NamedTuple):
    boards: tuple[tuple[str, ...], ...]
    pot: int
    pots: tuple[PotShown, ...]  # only if there is a side pot


class Chapter(NamedTuple):
    first: int
    last: int
    title: str


class Drawing(NamedTuple):
    sides: dict[str, list[list[Run[SeatLook]]]]  # for each side of the table, its seats
    middle: list[Run[Middle]]
    house: list[Run[tuple[tuple[Card, ...], str]]]
    choices: list[Run[Choice]]
    chapters: list[Chapter]
    against_house: bool
    has_button: bool


def runs(looks: Iterable[Look]) -> list[Run[Look]]:
    found: list[Run[Look]] = []
    for look, same in groupby(looks):
        first = found[-1].last + 1 if found else 0
        found.append(Run(first, first + len(list(same)) - 1, look))
    return found


def draw(
    steps: Sequence[Step], game_name: str, nearest: str, amounts: Amounts = IN_CHIPS
) -> Drawing:
    """`nearest` is the player who sits at the bottom, if he is at this table."""
    game = GAMES[game_name]
    names = [seat.player for seat in steps[0].seats]
    seats = [runs(_seat(step, index) for step in steps) for index in range(len(names))]
    if game.family == ULTIMATE:
        sides = {"bottom": seats}
    else:
        start = names.index(nearest) if nearest in names else 0
        sides = around(seats[start:] + seats[:start])
    return Drawing(
        sides=sides,
        middle=runs(_middle(step) for step in steps),
        house=runs((step.house, step.house_holding) for step in steps),
        choices=runs(choice_at(step, game, amounts) for step in steps),
        chapters=[
            Chapter(first, last, words(street) or "Start")
            for first, last, street in runs(step.street for step in steps)
        ],
        against_house=game.family == ULTIMATE,
        has_button=game.family != STUD,
    )


def around(seats: list[Look]) -> dict[str, list[Look]]:
    """Seat them clockwise, the first at the bottom. Each side is listed from left to right."""
    count = len(seats)
    bottom = _BOTTOM.get(count, 1 if count < min(_BOTTOM) else 4)
    ends = int(count >= _FEWEST_FOR_ENDS)
    to_his_right = count - (bottom - 1) // 2
    order = seats[to_his_right:] + seats[:to_his_right]
    return {
        "bottom": order[:bottom][::-1],
        "left": order[bottom : bottom + ends],
        "top": order[bottom + ends : count - ends],
        "right": order[count - ends :],
    }


def _seat(step: Step, index: int) -> SeatLook:
    seat = step.seats[index]
    said = ""
    if step.player == seat.player:
        said = words(step.taken.action) if step.taken else _SAID.get(step.kind, "")
    at_fault = any(finding.player == seat.player for finding in step.findings)
    return SeatLook(seat, said, step.to_act == seat.player, at_fault)


def _middle(step: Step) -> Middle:
    """A bet that nobody has yet answered is no side pot to an onlooker."""
    contested = tuple(pot for pot in step.pots if len(pot.players) > 1)
    return Middle(step.boards, step.pot, contested if len(contested) > 1 else ())
