"""The people of a room: who cheats, who only looks odd, and the answer key that says so."""

import json
from functools import lru_cache
from typing import Final

from poker.games import GAMES
from simulator.chance import Dice
from simulator.cheats.catalogue import CHEATS
from simulator.cheats.cheat import Cheat
from simulator.person import Person
from simulator.plan import ROOM_SITE, CannotSimulate, Simulation
from simulator.styles import EXPERT, HANDLES, MANIAC, NIT, SOLID

ODD_PEOPLE: Final = 7
SEEKS_OUT: Final = 0.6  # the share of days on which the winner follows the maniac about
CHEATS_TOGETHER: Final = 0.75  # of their days; on the others they come separately


class Cast:
    """Parts are handed out by the seed, so a name says nothing about its owner."""

    def __init__(self, simulation: Simulation) -> None:
        _check(simulation)
        dice = Dice(f"{simulation.seed} cast")
        people = [Person(_handle(number), dice) for number in range(simulation.players)]
        self.people = {person.name: person for person in people}
        free = dice.shuffled(people)
        winner, maniac, rock, quick, grinder, *friends = [free.pop() for _ in range(ODD_PEOPLE)]
        winner.style, maniac.style, rock.style = EXPERT, MANIAC, NIT
        quick.pace = 0.8
        grinder.style, grinder.attendance, grinder.arrives, grinder.hours = SOLID, 0.9, 13, 11
        self.odd = {
            "skilled-winner": [winner],
            "maniac": [maniac],
            "rock": [rock],
            "quick-player": [quick],
            "grinder": [grinder],
            "friends": friends,
        }
        self.cheats: list[Cheat] = []
        for name, strength in simulation.cheats:
            kind = CHEATS[name]
            self.cheats.append(kind([free.pop() for _ in range(kind.takes)], strength))
        # Those who share a table, with the share of days on which they do.
        self.pairs = [(friends, 1.0), ([maniac, winner], SEEKS_OUT)]
        self.pairs += [(cheat.people, CHEATS_TOGETHER) for cheat in self.cheats if cheat.takes > 1]

    def key_text(self) -> str:
        lines: list[dict[str, object]] = [
            {"cheat": c.name, "players": c.names, "strength": c.strength, "what": c.what}
            for c in self.cheats
        ]
        for part, people in self.odd.items():
            lines.append({"honest": part, "players": [person.name for person in people]})
        return "".join([json.dumps({"site": ROOM_SITE, **line}) + "\n" for line in lines])


cast_of = lru_cache(maxsize=1)(Cast)


def _handle(number: int) -> str:
    lap, place = divmod(number, len(HANDLES))
    return HANDLES[place] + (str(lap + 1) if lap else "")


def _check(simulation: Simulation) -> None:
    kinds = [CHEATS[name] for name, _ in simulation.cheats]
    needed = ODD_PEOPLE + sum([kind.takes for kind in kinds])
    if simulation.players < needed:
        raise CannotSimulate(f"this room has parts for {needed} people; give --players {needed}")
    for kind in kinds:
        suitable = [name for name, game in GAMES.items() if game.family in kind.families]
        if not set(suitable) & set(simulation.games):
            raise CannotSimulate(
                f"{kind.name} cannot be played in these games; add --game {suitable[0]}"
            )
