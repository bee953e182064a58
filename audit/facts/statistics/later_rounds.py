"""How a player bets after the first round."""

from functools import partial
from typing import Final

from audit.facts.record import SeatFacts
from audit.facts.statistic import Count, Once, Play, Rate, Statistic
from ingest.events import CALL, CHECK, FOLD, NOBODY
from poker.games import Game

BETS: Final = Count("tallies", 0, 10)  # and raises
CALLS: Final = Count("tallies", 10, 10)
FOLDS: Final = Count("tallies", 20, 3)
CHECK_RAISES: Final = Count("tallies", 23, 3)
CHECK_RAISE_CHANCES: Final = Count("tallies", 26, 3)
CONTINUATIONS: Final = [Once(20), Once(21), Once(22), Once(23)]  # from the second round on
FOLDS_TO_CONTINUATION: Final = [Once(27), Once(28), Once(29), Once(30)]


def _aggression(seats: list[SeatFacts], play: Play) -> None:
    for decision in play.later_rounds:
        if decision.kind == CALL:
            CALLS.add(seats[decision.player])
        elif decision.kind == FOLD:
            FOLDS.add(seats[decision.player])
        elif decision.raises():
            BETS.add(seats[decision.player])


def _check_raises(seats: list[SeatFacts], play: Play) -> None:
    round_ = 0
    checked: list[int] = []  # in this round, and has not raised since
    offered: list[int] = []  # of those, who has had the chance
    for decision in play.later_rounds:
        if decision.round != round_:
            round_, checked, offered = decision.round, [], []
        player = decision.player
        if not (decision.can_raise or decision.raises()):
            continue
        if decision.owed == 0:
            if decision.kind == CHECK:
                checked.append(player)
        elif player in checked:
            if player not in offered:
                offered.append(player)
                CHECK_RAISE_CHANCES.add(seats[player])
            if decision.raises():
                checked.remove(player)
                CHECK_RAISES.add(seats[player])


def _continuations(seats: list[SeatFacts], play: Play) -> None:
    round_ = 0
    aggressor = previous_aggressor = NOBODY
    continued = False  # the bet to be called is a continuation bet, and has not been raised
    for decision in play.table.decisions:
        if decision.round != round_:
            previous_aggressor = aggressor if decision.round == round_ + 1 else NOBODY
            round_, aggressor, continued = decision.round, NOBODY, False
        player, raised = decision.player, decision.raises()
        if continued and decision.owed:
            FOLDS_TO_CONTINUATION[round_ - 1].note(seats[player], decision.kind == FOLD)
        if raised:
            aggressor, continued = player, False
        if player == previous_aggressor and decision.owed == 0 and (raised or decision.can_raise):
            CONTINUATIONS[round_ - 1].note(seats[player], raised)
            continued = raised


def _by_street(rounds: list[Once], game: Game) -> dict[str, Rate]:
    """Triple draw's later rounds all have one name, and so are added up."""
    rates: dict[str, Rate] = {}
    for at, name in enumerate([street.name for street in game.streets[1:] if not street.drawing]):
        before, this = rates.get(name, Rate([], [])), rounds[at]
        rates[name] = Rate(before.did + this.did, before.could + this.could)
    return rates


STATISTICS: Final = [
    Statistic("aggression_factor", "Aggression factor",
              "Bets and raises for each call, after the first round",
              Rate([BETS], [CALLS]), _aggression, heading="AF", is_ratio=True),
    Statistic("aggression_frequency", "Aggression",
              "Bet or raised rather than called or folded, later on",
              Rate([BETS], [BETS, CALLS, FOLDS]), _aggression),
    Statistic("check_raise", "Check-raise", "Raised after checking and facing a bet",
              Rate([CHECK_RAISES], [CHECK_RAISE_CHANCES]), _check_raises),
    Statistic("continuation", "C-bet {}", "Bet again, after the last bet of the round before",
              partial(_by_street, CONTINUATIONS), _continuations),
    Statistic("fold_to_continuation", "Fold to c-bet {}", "Folded to a continuation bet",
              partial(_by_street, FOLDS_TO_CONTINUATION), _continuations),
]  # fmt: skip
