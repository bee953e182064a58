"""What honest people in a room make of each other's cards and bets, and how long they think."""

from typing import Final

from audit.engine.state import Player
from ingest import events as ev
from ingest.events import SECOND, Event
from poker.games import STUD
from simulator.dealer import Dealer
from simulator.person import Person
from simulator.strategy import PATIENCE, wagers_made

REACTION: Final = 0.3  # seconds
SPREAD: Final = 0.35  # of the logarithm of a person's times, which have a long tail
# How long each choice takes, beside a check.
_EFFORT: Final = {ev.FOLD: 1.2, ev.CALL: 1.3, ev.BET: 1.3, ev.RAISE: 1.6, ev.DISCARD: 1.5}
_FIRST_FOLD: Final = 0.6


def weigh_opponents(dealer: Dealer, player: Player, read: float) -> float:
    """His hand is worth less against many, and against those who bet or show better cards.

    A careful player heeds them more, and knows that a bet means more from someone timid.
    """
    others = {other.index: other for other in dealer.live() if other is not player}
    threat = 0.0
    if dealer.pot_table.round_number:
        bettors = [others[index] for index in wagers_made(dealer) if index in others]
        threat += sum([1.1 - dealer.style(bettor).aggression for bettor in bettors]) / 2
    if dealer.game.family == STUD:
        showing = dealer.game.ranking.showing
        own = showing(player.up)
        threat += 0.2 * sum([showing(other.up) > own for other in others.values()]) - 0.2
    crowd = 0.35 + 0.12 * len(others)
    weighed: float = max(read, 0) ** (crowd * (1 + dealer.style(player).care * threat))
    return weighed


def thinking_time(dealer: Dealer, person: Person, action: Event) -> float:
    """In seconds: a log-logistic spread about his pace, cut off at the time allowed."""
    first_street = dealer.street is dealer.game.streets[0]
    effort = _FIRST_FOLD if first_street and action.kind == ev.FOLD else _EFFORT.get(action.kind, 1)
    if dealer.street.big:
        effort *= 1.2
    usual = person.pace * effort
    longest = (dealer.settings.time_limit or PATIENCE) / SECOND - REACTION
    share = dealer.dice.roll() / (1 + (usual / longest) ** (1 / SPREAD))
    seconds: float = REACTION + usual * (share / (1 - share)) ** SPREAD
    return seconds
