"""What a player did in each betting round, and against what, as the bits of `moves`.

Each round has a bit for raising, staying and folding, against none, one, two, and three or more
bets that others or he chose to make. A later choice has a higher bit, so the highest is his last.
"""

from typing import Final, NamedTuple

from audit.engine.pot_table import PotTable
from audit.facts.record import SeatFacts
from ingest.events import CALL, CHECK, FOLD
from poker.games import STUD, ULTIMATE, Game

ALL_IN_POT: Final = 1 << 0  # he was all-in, or went to the showdown with somebody who was
_FIRST_CHECK: Final = 1  # only in round one can he either check or call with nobody having bet
_ROUNDS: Final = (2, 14, 26, 38, 50)  # where each one's bits begin
_RAISES: Final = 0
_STAYS: Final = 1
_FOLDS: Final = 2
_WAYS: Final = 3
_MOST_BETS: Final = 3

ACTIONS: Final = ("fold", "check", "call", "bet", "raise")
FACED: Final = ("none", "bet", "raise", "three_bet", "four_bet")


class Move(NamedTuple):
    bit: int
    round: int
    street: str
    action: str
    faced: str


def note_moves(facts: list[SeatFacts], table: PotTable) -> None:
    round_ = bets = 0
    for decision in table.decisions:
        if decision.round != round_:
            round_, bets = decision.round, 0
        kind = decision.kind
        bit = _ROUNDS[round_] + _WAYS * bets
        if decision.raises():
            bets = min(bets + 1, _MOST_BETS)
        elif kind == FOLD:
            bit += _FOLDS
        elif kind in (CALL, CHECK) and decision.has_choice():
            bit = _FIRST_CHECK if kind == CHECK and round_ + bets == 0 else bit + _STAYS
        else:
            continue
        facts[decision.player].moves |= 1 << bit
    for player in table.players:
        if player.all_in:
            for other in table.players:
                if other is player or (table.showdown and not other.folded):
                    facts[other.index].moves |= ALL_IN_POT


def moves_of(game: Game) -> list[Move]:
    """What each bit means in this game. A big blind is the first bet, as a completion is."""
    if game.family == ULTIMATE:
        return []
    streets = [street.name for street in game.streets if not street.drawing]
    moves = [Move(_FIRST_CHECK, 0, streets[0], "check", "none")]
    for round_, street in enumerate(streets):
        forced = round_ == 0 and not game.blind_round
        blinds = 1 if forced and game.family != STUD else 0
        for bets in range(_MOST_BETS + 1):
            bit = _ROUNDS[round_] + _WAYS * bets
            faced = FACED[bets + blinds if bets else 0]
            moves += [
                Move(bit + _RAISES, round_, street, "raise" if bets or forced else "bet", faced),
                Move(bit + _STAYS, round_, street, "call" if bets or forced else "check", faced),
                Move(bit + _FOLDS, round_, street, "fold", faced),
            ]
    return moves
