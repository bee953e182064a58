"""The numbers at each decision: equity where the cards are known, dead cards and outs.

Nothing is read but the hand and its steps, so cards that were taken out of it cannot show here.
"""

from collections.abc import Sequence
from functools import lru_cache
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
    run_outs: int
    margin: float  # 0 unless they are a sample
    by_order: list[str]  # those whose first down-cards are told only by the order of their showdown


class Odds(NamedTuple):
    step: int  # the one that makes the decision
    player: str
    price: Price | None
    equity: Equity | None
    unknown: str  # why there is no equity
    dead: Cards  # what the table saw of the hands that have folded
    outs: list[Outs]  # as he could count them, from his own cards and the exposed ones
    leads: list[Outs]  # against the other hands, where all are known


def odds_of(hand: Hand, settings: Settings, steps: Sequence[Step]) -> list[Odds]:
    """One for each betting decision that was made in turn."""
    return [
        _odds(hand, bool(settings.trips_beat_straight), steps, step, step.taken.price)
        for step in steps
        if step.taken and step.taken.choices and step.taken.choices[0].action != "discard"
    ]


def _odds(
    hand: Hand, trips_first: bool, steps: Sequence[Step], step: Step, price: Price | None
) -> Odds:
    game, seats = GAMES[hand.game], held_at(hand, steps, step)
    board = tuple([parse_card(card) for board in step.boards[:1] for card in board])
    own = seats[hand.events[step.number - 1].player]
    if game.family == ULTIMATE:
        seats = [own, Held(HOUSE, numbers(steps[-1].house) or (UNKNOWN,) * 2, (), False)]
    live = [seat for seat in seats if not seat.folded]
    dead = tuple([card for seat in seats if seat.folded for card in seat.exposed])
    odds = Odds(step.number, own.player, price, None, "", dead, [], [])
    if any(later.taken and len(later.boards) > 1 for later in steps):
        return odds._replace(unknown="Equity is not worked out for a hand with two boards.")
    if game.family == DRAW and _draws_left(game, steps[: step.number]):
        return odds._replace(unknown="It depends on the draws that are still to be chosen.")
    if not _is_sound(game, live, board, dead):
        return odds._replace(unknown=_MISDEALT)
    drawing = Drawing(game, own.cards, board, trips_first)
    if UNKNOWN not in own.cards + board:
        seen = {card for seat in seats for card in seat.exposed}
        odds = odds._replace(outs=list(drawing.improving(seen)))
    hidden = [seat.player for seat in live if UNKNOWN in seat.cards + board]
    if hidden:
        return odds._replace(unknown=f"The cards of {_listed(hidden)} are not known.")
    others = [seat.cards for seat in live if seat is not own]
    leads = list(drawing.leading(others, {*dead, *(card for cards in others for card in cards)}))
    pots = price.pots if price and price.pots else (PotShown(0, tuple(s.player for s in live)),)
    return odds._replace(
        equity=_equity(game, trips_first, own, live, board, dead, pots), leads=leads
    )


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


def _equity(
    game: Game,
    trips_first: bool,
    own: Held,
    live: Sequence[Held],
    board: Cards,
    dead: Cards,
    pots: Sequence[PotShown],
) -> Equity:
    contenders = [tuple(at for at, s in enumerate(live) if s.player in pot.players) for pot in pots]
    hands = tuple([tuple(sorted(seat.cards)) for seat in live])
    counted = _counted(game, hands, board, dead, trips_first, tuple(contenders))
    found = [
        PotEquity(pot.amount, {live[at].player: one for at, one in zip(seats, shares, strict=True)})
        for pot, seats, shares in zip(pots, contenders, counted.pots, strict=True)
    ]
    his = [pot.shares[own.player] for pot in found]
    total = sum(pot.amount for pot in pots)
    weights = [pot.amount / total if total else 1.0 for pot in pots]
    share = Chance(
        high=sum(one.high * weight for one, weight in zip(his, weights, strict=True)),
        low=sum(one.low * weight for one, weight in zip(his, weights, strict=True)),
        scoop=sum(one.scoop * weight for one, weight in zip(his, weights, strict=True)),
    )
    by_order = [seat.player for seat in live if seat.by_order]
    return Equity(share, found, counted.run_outs, counted.margin, by_order)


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
