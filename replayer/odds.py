"""The numbers at each decision: equity where the cards are known, dead cards and outs.

Nothing is read but the hand and its steps, so cards that were taken out of it cannot show here.
"""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import Final, NamedTuple

from audit.facts.equity import Race, deck_of
from audit.settings import Settings
from ingest.cards import UNKNOWN, Cards, parse_card
from ingest.model import Hand
from poker.games import DRAW, GAMES, STUD, ULTIMATE, Game
from replayer.equity import Chance, Counted, count
from replayer.known import Held, held_at, numbers
from replayer.model import PotShown, Price, Step
from replayer.outs import Drawing, Outs

HOUSE: Final = "The house"
_MISDEALT: Final = "The cards were misdealt."


class PotEquity(NamedTuple):
    amount: int
    shares: dict[str, Chance]  # by contender


class Equity(NamedTuple):
    share: Chance  # his own, of all the pots that he could win
    pots: list[PotEquity]  # the main pot, which is among everyone still in, and then the side pots
    cards: dict[str, Cards]  # each contender's, which the table may not have seen yet
    run_outs: int
    margin: float  # 0 unless they are a sample
    by_order: list[str]  # those whose first down-cards are told only by the order of their showdown


class Odds(NamedTuple):
    step: int  # the one that makes the decision
    player: str
    price: Price | None
    dead: Cards  # what the table saw of the hands that have folded
    outs: Sequence[Outs] = ()  # as he could count them, from his own cards and the exposed ones
    leads: Sequence[Outs] = ()  # against the other hands that are known
    equity: Equity | None = None
    unknown: str = ""  # why there is no equity
    among_known: Equity | None = None  # instead, as if those whose cards are unknown had folded


def odds_of(hand: Hand, settings: Settings, steps: Sequence[Step]) -> list[Odds]:
    """One for each betting decision that was made in turn."""
    return [
        _Decision(hand, settings, steps, step).odds(step.taken.price)
        for step in steps
        if step.taken and step.taken.choices and step.taken.choices[0].action != "discard"
    ]


class _Decision:
    def __init__(self, hand: Hand, settings: Settings, steps: Sequence[Step], step: Step) -> None:
        self.game, self.steps, self.step = GAMES[hand.game], steps, step
        self.trips_first = bool(settings.trips_beat_straight)
        self.board = tuple([parse_card(card) for board in step.boards[:1] for card in board])
        self.seats = held_at(hand, steps, step)
        self.own = self.seats[hand.events[step.number - 1].player]
        if self.game.family == ULTIMATE:
            house = Held(HOUSE, numbers(steps[-1].house) or (UNKNOWN, UNKNOWN), (), False)
            self.seats = [self.own, house]
        self.live = [seat for seat in self.seats if not seat.folded]
        self.known = [seat for seat in self.live if UNKNOWN not in seat.cards]
        self.dead = _exposed([seat for seat in self.seats if seat.folded])

    def odds(self, price: Price | None) -> Odds:
        odds = Odds(self.step.number, self.own.player, price, self.dead)
        if obstacle := self._obstacle():
            return odds._replace(unknown=obstacle)
        if hidden := [seat.player for seat in self.live if seat not in self.known]:
            odds = odds._replace(unknown=f"The cards of {_listed(hidden)} are not known.")
        if self.own not in self.known:
            return odds
        drawing = Drawing(self.game, self.own.cards, self.board, self.trips_first)
        odds = odds._replace(outs=list(drawing.improving(_exposed(self.seats))))
        others = [seat.cards for seat in self.known if seat is not self.own]
        if not others:
            return odds
        gone = _exposed([seat for seat in self.seats if seat not in self.known])
        odds = odds._replace(leads=list(drawing.leading(others, gone)))
        one_pot = [PotShown(0, tuple([seat.player for seat in self.known]))]
        if hidden:
            return odds._replace(among_known=self._equity(one_pot, gone))
        return odds._replace(
            equity=self._equity(price.pots if price and price.pots else one_pot, gone)
        )

    def _obstacle(self) -> str:
        if any(step.taken and len(step.boards) > 1 for step in self.steps):
            return "Equity is not worked out for a hand with two boards."
        if self.game.family == DRAW and _draws_left(self.game, self.steps[: self.step.number]):
            return "It depends on the draws that are still to be chosen."
        if UNKNOWN in self.board:
            return "The board is not known."
        return "" if _is_sound(self.game, self.live, self.board, self.dead) else _MISDEALT

    def _equity(self, pots: Sequence[PotShown], dead: Cards) -> Equity:
        names = [seat.player for seat in self.known]
        contenders = [tuple([names.index(name) for name in pot.players]) for pot in pots]
        hands = tuple([tuple(sorted(seat.cards)) for seat in self.known])
        counted = _counted(self.game, hands, self.board, dead, self.trips_first, tuple(contenders))
        found = [
            PotEquity(pot.amount, dict(zip(pot.players, shares, strict=True)))
            for pot, shares in zip(pots, counted.pots, strict=True)
        ]
        his = [pot.shares[self.own.player] for pot in found]
        weights = [pot.amount or 1 for pot in pots]
        share = Chance(*[fmean(part, weights) for part in zip(*his, strict=True)])
        by_order = [seat.player for seat in self.known if seat.by_order]
        cards = {seat.player: seat.cards for seat in self.known}
        return Equity(share, found, cards, counted.run_outs, counted.margin, by_order)


def _exposed(seats: Sequence[Held]) -> Cards:
    return tuple([card for seat in seats for card in seat.exposed])


def _draws_left(game: Game, so_far: Sequence[Step]) -> bool:
    """A record may announce the draw, the betting after it, or both."""
    streets = [step.street for step in so_far if step.kind == "street"]
    return max(streets.count("draw"), streets.count("postdraw")) < game.street_names.count("draw")


def _is_sound(game: Game, live: Sequence[Held], board: Cards, dead: Cards) -> bool:
    """Whether these could be the cards of some street, with enough left to finish the hand."""
    sizes, own, common = set(), 0, 0
    for street in game.streets:
        own, common = own + street.down + street.up, common + street.board
        sizes.add((own, common))
    if game.family == STUD:
        sizes.add((own - 1, 1))  # the deck ran short
    held = {(len(seat.cards), len(board)) for seat in live}
    named = [c for cards in (*[s.cards for s in live], board, dead) for c in cards if c != UNKNOWN]
    left = len(set(deck_of(game)).difference(named))
    in_one_deck = left + len(named) == len(deck_of(game))
    return len(held) == 1 and held <= sizes and in_one_deck and left >= game.cards - sum(*held)


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]


@lru_cache(maxsize=512)
def _counted(
    game: Game,
    hands: tuple[Cards, ...],
    board: Cards,
    dead: Cards,
    trips_first: bool,
    pots: tuple[tuple[int, ...], ...],
) -> Counted:
    """The same cards face several decisions in a round, and again whenever the hand is opened."""
    return count(Race(game, list(hands), board, dead, trips_first), pots)
