"""Plays that are wrong, or nearly always, whatever the others hold.

Each rests only on his own cards and on those that lay face up, so it gives no hidden card away.
"""

from itertools import combinations
from typing import Final

from audit.engine.state import Player
from audit.engine.trace import Decision
from audit.facts.positions import up_cards
from audit.facts.record import SeatFacts
from audit.facts.statistic import Count, Play, Rate, Statistic
from ingest.cards import UNKNOWN
from ingest.events import CALL, CHECK, FOLD
from poker.games import FLOP, STUD, Game
from poker.ranking.high import STRAIGHT, TRIPS, category
from poker.ranking.kinds import OMAHA, SHORT_DECK

_DECK: Final = list(range(52))
_SHORT_DECK: Final = _DECK[16:]
_DECK_BY_SUIT: Final = [card for suit in range(4) for card in _DECK[suit::4]]
_MOST_THAT_PLAY: Final = 2  # of a hand in a flop game


class Mistake(Rate):
    """Two bits of `tallies`: that he did it, and that he had the chance."""

    def __init__(self, bit: int) -> None:
        super().__init__([Count("tallies", bit)], [Count("tallies", bit + 1)])

    def note(self, seat: SeatFacts, did: bool) -> None:
        self.could[0].add(seat)
        if did:
            self.did[0].add(seat)


FOLDED_FREE: Final = Mistake(52)
CALLED_BEATEN: Final = Mistake(54)
CALLED_WITH_BOARD: Final = Mistake(56)
FOLDED_UNBEATABLE: Final = Mistake(58)
CHECKED_UNBEATABLE: Final = Mistake(60)


def _has_cards_in_view(game: Game) -> bool:
    return game.family in (STUD, FLOP)


def _has_one_winner(game: Game) -> bool:
    return _has_cards_in_view(game) and not game.split


def _is_high_stud(game: Game) -> bool:
    """For low, any four up-cards may be paired in the hole, and so prove nothing."""
    return game.family == STUD and not game.ranking.lowball


def _board_can_play(game: Game) -> bool:
    return game.family == FLOP and game.ranking is not OMAHA


def _free_folds(seats: list[SeatFacts], play: Play) -> None:
    for decision in play.table.decisions:
        if decision.owed == 0 and decision.can_raise and not decision.forced:
            FOLDED_FREE.note(seats[decision.player], decision.kind == FOLD)


def _last_round(seats: list[SeatFacts], play: Play) -> None:
    table, game = play.table, play.table.game
    for decision in play.later_rounds:
        if decision.round != len(game.streets) - 1 or decision.raises():
            continue
        closes = decision is play.later_rounds[-1] and decision.can_raise and not game.split
        if decision.kind not in (CALL, FOLD) and not (decision.kind == CHECK and closes):
            continue
        player, seat = table.players[decision.player], seats[decision.player]
        known = len(player.down) + len(player.up) + len(table.board) == game.cards
        if not known or player.hidden_cards() or player.cards_in_doubt or UNKNOWN in table.board:
            continue
        view = _View(play, decision)
        if decision.kind == FOLD:
            FOLDED_UNBEATABLE.note(seat, view.is_unbeatable())
        elif decision.kind == CHECK:
            CHECKED_UNBEATABLE.note(seat, not view.plays_the_board() and view.is_unbeatable())
        elif _is_high_stud(game):
            CALLED_BEATEN.note(seat, view.is_beaten())
        elif _board_can_play(game):
            CALLED_WITH_BOARD.note(
                seat, view.plays_the_board() and category(view.strength) < STRAIGHT
            )


class _View:
    """What a player could see at one turn of the last round."""

    def __init__(self, play: Play, decision: Decision) -> None:
        table = self.table = play.table
        self.player = table.players[decision.player]
        self.own = self.player.down + self.player.up
        self.strength = self._high(self.own)
        self.up = up_cards(table.hand) if table.game.family == STUD else []
        later = [one.player for one in play.later_rounds if one.event > decision.event]
        self.rivals: list[Player] = [
            other
            for other in table.players
            if other is not self.player and (not other.folded or other.index in later)
        ]

    def _high(self, cards: list[int]) -> int:
        table = self.table
        return table.game.high(cards, table.board, bool(table.settings.trips_beat_straight))

    def plays_the_board(self) -> bool:
        return _board_can_play(self.table.game) and self.strength == self._high([])

    def is_beaten(self) -> bool:
        """By the up-cards of somebody who is in every pot with him, and he has no low."""
        if self.table.game.low(self.own, self.table.board):
            return False
        for rival in self.rivals:
            covers = not rival.all_in or rival.staked >= self.player.staked
            if covers and self._high(self.up[rival.index]) > self.strength:
                return True
        return False

    def is_unbeatable(self) -> bool:
        """No unseen cards give anybody more; in a split game, for the high half."""
        game = self.table.game
        if game.family == FLOP:
            return category(self.strength) >= TRIPS and not self._can_beat([], _MOST_THAT_PLAY)
        down = game.cards - len(self.table.board) - len(self.player.up)
        for rival in self.rivals:
            up = self.up[rival.index]
            if len(up) != len(self.player.up) or UNKNOWN in up or self._can_beat(up, down):
                return False
        return bool(self.rivals)

    def _can_beat(self, up: list[int], down: int) -> bool:
        """The deck is in whichever order soonest gives a strong hand: unpaired for low."""
        ranking = self.table.game.ranking
        deck = _DECK_BY_SUIT if ranking.lowball else _SHORT_DECK if ranking is SHORT_DECK else _DECK
        seen = set(self.own + self.table.board + [card for cards in self.up for card in cards])
        for hole in combinations([card for card in deck if card not in seen], down):
            if self._high(up + list(hole)) > self.strength:
                return True
        return False


STATISTICS: Final = [
    Statistic("called_beaten", "Called while beaten in view",
              "Called on the end, though another's up-cards alone beat the hand",
              CALLED_BEATEN, _last_round, _is_high_stud, is_flag=True),
    Statistic("called_with_board", "Called playing the board",
              "Called on the river with only the board, and that less than a straight",
              CALLED_WITH_BOARD, _last_round, _board_can_play, is_flag=True),
    Statistic("folded_free", "Folded instead of checking", "Folded with nothing to call",
              FOLDED_FREE, _free_folds, is_flag=True),
    Statistic("folded_unbeatable", "Folded the nuts",
              "Folded, on the end, a hand that could not lose",
              FOLDED_UNBEATABLE, _last_round, _has_cards_in_view, is_flag=True),
    Statistic("checked_unbeatable", "Checked back the nuts",
              "Ended the betting with a check, holding a hand that could not lose",
              CHECKED_UNBEATABLE, _last_round, _has_one_winner, is_flag=True),
]  # fmt: skip
