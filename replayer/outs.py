"""The next cards that would help a hand, and which of them are dead."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Final, NamedTuple

from audit.facts.equity import deck_of
from ingest.cards import Cards, parse_card
from poker.games import STUD, Game
from poker.ranking import high
from poker.ranking.kinds import Ranking
from poker.ranking.low import LOW_CEILING
from poker.ranking.masks import SIZE

_MADE: Final = {
    high.PAIR: "a pair",
    high.TWO_PAIR: "two pair",
    high.TRIPS: "three of a kind",
    high.STRAIGHT: "a straight",
    high.FLUSH: "a flush",
    high.FULL_HOUSE: "a full house",
    high.QUADS: "four of a kind",
    high.STRAIGHT_FLUSH: "a straight flush",
}
_LOWS: Final = {"5": "a five", "6": "a six", "7": "a seven", "8": "an eight", "9": "a nine"}
_EIGHT: Final = parse_card("8s")
_FLOP: Final = 3
_HAND: Final = 5

Aim = tuple[int, str]  # how good it is, and its name


class Outs(NamedTuple):
    makes: str
    live: Cards
    dead: Cards  # they would have done, but are out of the deck


class Drawing:
    """A hand with a card to come. In stud that card is his own, and otherwise the board's."""

    def __init__(self, game: Game, own: Cards, board: Cards, trips_first: bool) -> None:
        self.game, self.own, self.board, self.trips_first = game, own, board, trips_first
        self.to_come = game.cards - len(own) - len(board)
        drawing = self.to_come > 0 and (game.family == STUD or len(board) >= _FLOP)
        self.next_cards = [card for card in deck_of(game) if drawing and card not in own + board]

    def improving(self, seen: Collection[int]) -> Iterator[Outs]:
        """What he could count at the table: by the hand that they make, the best first."""
        aims: list[Callable[[int], Aim | None]] = []
        if not self.game.ranking.lowball:
            aims += [self._high_hand, self._four_to_a_flush]
        if self.game.ranking.lowball or self.game.split:
            aims += [self._low_hand]
        for aim in aims:
            cards: dict[Aim, list[int]] = {}
            for card in self.next_cards:
                if made := aim(card):
                    cards.setdefault(made, []).append(card)
            for made in sorted(cards, reverse=True):
                yield _outs(made[1], cards[made], seen)

    def leading(self, others: Sequence[Cards], dead: Cards) -> Iterator[Outs]:
        """For each half in which he is behind, the cards that put him level with the best or ahead.

        In stud he is compared with the other hands as they stand, before their own next cards.
        """
        game, stud = self.game, self.game.family == STUD
        if not self.next_cards or (game.ranking.lowball and len(self.own) < _HAND):
            return  # unfinished lows of unequal sizes cannot be compared
        held = [card for other in others for card in other]
        possible = [card for card in self.next_cards if stud or card not in held]
        halves = {False: "the best high", True: "the best low"}

        def leads(low: bool, *card: int) -> bool:
            rivals = [self._score(low, other, *([] if stud else card)) for other in others]
            return self._score(low, self.own, *card) >= max([1, *rivals])

        for low, makes in (halves if game.split else {False: "the best hand"}).items():
            if not leads(low):
                cards = [card for card in possible if leads(low, card)]
                if cards or not low:
                    yield _outs(makes, cards, [*dead, *held])

    def _score(self, low: bool, own: Cards, *card: int) -> int:
        board = [*self.board, *card]
        return (
            self.game.low([*own], board) if low else self.game.high([*own], board, self.trips_first)
        )

    def _high_hand(self, card: int) -> Aim | None:
        """With a board, a pair is often everybody's, so only a straight or better counts."""
        now, then = self._score(False, self.own), self._score(False, self.own, card)
        made = high.category(then)
        if made == high.category(now):
            return None
        common = high.category(high.best_high([*self.board, card]))
        return (made, _MADE[made]) if not self.board or high.STRAIGHT <= made != common else None

    def _four_to_a_flush(self, card: int) -> Aim | None:
        suited = sum(own & 3 == card & 3 for own in self.own)
        return (
            (0, "four to a flush") if not self.board and suited == 3 and self.to_come > 1 else None
        )

    def _low_hand(self, card: int) -> Aim | None:
        split, ranking = self.game.split, self.game.other_half or self.game.ranking
        now, then = self._score(split, self.own), self._score(split, self.own, card)
        top = _top_card(ranking, then)
        if top in _LOWS and then > now:
            better = top == _top_card(ranking, now)
            name = f"a better {_LOWS[top].split()[1]}" if better else _LOWS[top]
            return -int(top), f"{name} low"
        if self.board or ranking.place(card) > ranking.place(_EIGHT):
            return None
        lows = {own >> 2 for own in self.own if ranking.place(own) <= ranking.place(_EIGHT)}
        helps = card >> 2 not in lows and _HAND - self.to_come <= len(lows) < _HAND - 1
        return (-10, "another low card") if helps else None


def _top_card(ranking: Ranking, score: int) -> str:
    """Of a whole low with no pair; empty for anything else."""
    as_high = LOW_CEILING - score
    whole = high.category(as_high) == high.HIGH_CARD and SIZE[high.kicker_ranks(as_high)] == _HAND
    return ranking.describe(score)[0] if whole else ""


def _outs(makes: str, cards: list[int], gone: Collection[int]) -> Outs:
    live = tuple([card for card in cards if card not in gone])
    return Outs(makes, live, tuple([card for card in cards if card in gone]))
