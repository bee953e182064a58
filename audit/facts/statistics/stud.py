"""What only the stud games have."""

from typing import Final

from audit.facts.positions import up_cards
from audit.facts.record import SeatFacts
from audit.facts.statistic import BY_DOOR_CARD, Count, Once, Play, Rate, Statistic
from ingest.cards import UNKNOWN
from ingest.events import NOBODY
from poker.games import STUD, Game

BRING_IN: Final = Once(9)
COMPLETE: Final = Once(10)
DOUBLE_BETS: Final = Count("tallies", 29, 4)
DOUBLE_BET_CHANCES: Final = Count("tallies", 33, 4)


def _is_stud(game: Game) -> bool:
    return game.family == STUD


def _has_open_pair(game: Game) -> bool:
    return game.open_pair


def _bring_in(seats: list[SeatFacts], play: Play) -> None:
    """Where up-cards are hidden, whoever brought in is taken to have been due."""
    due = play.table.bring_in_due
    if due == NOBODY and play.first_round and play.first_round[0].forced:
        due = play.first_round[0].player
    for player in play.table.players:
        if player.dealt_in:
            BRING_IN.note(seats[player.index], player.index == due)


def _completions(seats: list[SeatFacts], play: Play) -> None:
    stakes = play.table.hand.stakes
    needed = stakes.ante + (stakes.small_bet or stakes.min_bet)
    for decision in play.first_round:
        player = play.table.players[decision.player]
        if player.stack + player.staked + player.dead + player.returned < needed:
            continue  # his all-in would be no full bet
        if decision.raises():
            COMPLETE.note(seats[decision.player], True)
            return
        if decision.can_raise:
            COMPLETE.note(seats[decision.player], False)


def _double_bets(seats: list[SeatFacts], play: Play) -> None:
    for decision in play.later_rounds:
        if decision.either_size and decision.raises() and _pair_is_seen(play):
            DOUBLE_BET_CHANCES.add(seats[decision.player])
            if decision.big:
                DOUBLE_BETS.add(seats[decision.player])
                return  # from here on only the big size is legal


def _pair_is_seen(play: Play) -> bool:
    boards = up_cards(play.table.hand)
    return any([len(up) > 1 and up[0] != UNKNOWN and up[0] >> 2 == up[1] >> 2 for up in boards])


STATISTICS: Final = [
    Statistic("bring_in", "Bring-in", "Was due to bring in",
              BRING_IN, _bring_in, _is_stud, by=(BY_DOOR_CARD,)),
    Statistic("complete", "Complete", "Made the first full bet, when able to",
              COMPLETE, _completions, _is_stud, by=(BY_DOOR_CARD,)),
    Statistic("double_bet", "Double bet", "Chose the big bet when both sizes were legal",
              Rate([DOUBLE_BETS], [DOUBLE_BET_CHANCES]), _double_bets, _has_open_pair),
]  # fmt: skip
