"""How good a player thinks his cards are, and which of them he throws away."""

from bisect import bisect_left
from typing import Final

from ingest.cards import ACE, Cards
from poker.games import FLOP, STUD, Game
from poker.ranking import high, low
from poker.ranking.kinds import BADUGI, Ranking
from poker.ranking.masks import SIZE
from simulator.chance import Deck, Dice

SAMPLES: Final = 200
NINE: Final = 7  # ranks count from the deuce

_samples: Final[dict[tuple[str, int, int], list[int]]] = {}


def strength(game: Game, own: list[int], board: list[int]) -> float:
    """About the share of hands of as many cards that his are ahead of."""
    if len(board) < 3:
        board = []
    share = bisect_left(_sample(game, len(own), len(board)), _merit(game, own, board)) / SAMPLES
    if game.split and not game.ranking.lowball:
        return max(share * 0.95, _low_promise(game, own, board))
    return share


def _sample(game: Game, held: int, common: int) -> list[int]:
    key = (game.name, held, common)
    merits = _samples.get(key)
    if merits is None:
        dice = Dice(repr(key))
        merits = []
        for _ in range(SAMPLES):
            deck = Deck(game, dice)
            merits.append(_merit(game, list(deck.take(held)), list(deck.take(common))))
        merits.sort()
        _samples[key] = merits
    return merits


def _merit(game: Game, own: list[int], board: list[int]) -> int:
    if game.ranking.aces_low:
        return game.high(own, board)
    if game.ranking.lowball:
        score = game.high(own, board) or game.ranking.showing(own)
        return len(_kept(game, own)) << high.SCORE_BITS | score
    if len(own) + len(board) < 5 or (game.family == FLOP and not board):
        return _promise(own)
    score = game.high(own, board)
    if not board:
        return score
    # What the board gives everybody is worth nothing.
    return score - (high.category(high.showing(board[:5])) << high.CATEGORY_SHIFT)


def _promise(cards: list[int]) -> int:
    """Points for a hand still to be made: high cards, pairs, suits and neighbours."""
    points = 0
    for place, card in enumerate(cards):
        rank = card >> 2
        points += 2 * rank + 4 * (rank == ACE)
        for other in cards[:place]:
            gap = abs(rank - (other >> 2))
            points += 26 + rank if not gap else 2 * (gap < 3) + 4 * (card & 3 == other & 3)
    return points


def _low_promise(game: Game, own: list[int], board: list[int]) -> float:
    ranks = SIZE[low.low_ranks(own)]
    if game.family == STUD:
        if ranks >= 5 or ranks == len(own):
            return 0.88
        return 0.65 if ranks == len(own) - 1 > 2 else 0.0
    if not board:
        return 0.85 if low.low_ranks(own) & 3 == 3 else 0.0  # an ace and a deuce
    return 0.75 if len(board) > 2 and game.low(own, board) else 0.0


def discards(game: Game, cards: list[int], most: int) -> Cards:
    kept = _kept(game, cards)
    thrown = [card for card in cards if card not in kept]
    thrown.sort(reverse=game.ranking.lowball)
    return tuple(thrown[:most])


def _kept(game: Game, cards: list[int]) -> list[int]:
    if game.ranking.lowball:
        return _kept_for_low(cards, game.ranking)
    if len(cards) >= 5 and high.category(high.best_high(cards)) >= high.STRAIGHT:
        return cards
    ranks = [card >> 2 for card in cards]
    suits = [card & 3 for card in cards]
    matched = [card for card in cards if ranks.count(card >> 2) > 1]
    suited = [card for card in cards if suits.count(card & 3) > 3]
    return matched or suited or sorted(cards)[-1:]


def _kept_for_low(cards: list[int], ranking: Ranking) -> list[int]:
    badugi = ranking is BADUGI
    kept: list[int] = []
    aces = [card for card in cards if card >> 2 == ACE] if ranking.aces_low else []
    for card in aces + [card for card in sorted(cards) if card >> 2 <= NINE + badugi]:
        if not any([card >> 2 == o >> 2 or (badugi and card & 3 == o & 3) for o in kept]):
            kept.append(card)
    return kept
