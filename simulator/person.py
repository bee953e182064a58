"""A member of a room: how he plays, when he comes and how long he thinks."""

from typing import Final

from simulator.chance import Dice
from simulator.styles import STYLES, Style

EVENING_PLAYERS: Final = 0.75  # the others work shifts, or live far away


class Person:
    def __init__(self, name: str, dice: Dice) -> None:
        def about(value: float) -> float:
            return min(value * (0.85 + 0.3 * dice.roll()), 1)

        kind = dice.pick(STYLES)
        self.name = name
        self.style = Style(
            kind.name, *map(about, (kind.looseness, kind.aggression, kind.bluffing, kind.care))
        )
        self.pace = 1.6 + 2.4 * dice.roll()  # his usual seconds over an ordinary decision
        self.attendance = 0.5 + 0.4 * dice.roll()  # the share of days on which he comes
        self.arrives = 17 + 4 * dice.roll() if dice.chance(EVENING_PLAYERS) else 24 * dice.roll()
        self.hours = 2.5 + 3 * dice.roll()  # in a usual visit
