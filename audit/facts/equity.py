"""Each contender's share of a pot, over the cards still to come."""

from functools import lru_cache
from random import Random
from typing import Final

from audit.facts.run_outs import RunOut, every_run_out, is_exact, sampled_run_outs
from audit.games import GAMES, OMAHA, SHORT_DECK, STUD, Game
from ingest.cards import Cards

# A sample ranks about this many hands in all, so more players get fewer run-outs each.
RANKINGS: Final = 6_000
OMAHA_RANKINGS: Final = 3_000  # each is the best of 60 or more, and costs accordingly
FEWEST_RUN_OUTS: Final = 500
REMEMBERED: Final = 16_384

_WHOLE: Final = 2 * 27_720  # two halves, each shared by up to twelve
_BOARD: Final = 5
_STUD_HAND: Final = 7
_LOWEST_SHORT_DECK_CARD: Final = 16

Pots = tuple[tuple[int, ...], ...]  # each pot's contenders, as indexes into the hands


def equities(
    game: Game, hands: list[Cards], board: Cards, dead: Cards, pots: Pots, trips_first: bool = False
) -> list[list[int]]:
    """For each pot, a weight for each hand. The same cards always give the same weights."""
    if board or dead or game.family == STUD:
        return _equities(game.name, tuple(hands), board, dead, pots, trips_first)
    # Before the flop the same few matches come up again and again, but for seats and suits.
    keys = [(sorted([-(card >> 2) for card in hand]), at) for at, hand in enumerate(hands)]
    order = [at for _, at in sorted(keys)]
    place = [order.index(at) for at in range(len(hands))]
    moved = tuple([tuple(sorted([place[at] for at in pot])) for pot in pots])
    shares = _remembered(game.name, _renamed([hands[at] for at in order]), moved, trips_first)
    return [[weights[at] for at in place] for weights in shares]


@lru_cache(maxsize=REMEMBERED)
def _remembered(
    game: str, hands: tuple[Cards, ...], pots: Pots, trips_first: bool
) -> list[list[int]]:
    return _equities(game, hands, (), (), pots, trips_first)


def _renamed(hands: list[Cards]) -> tuple[Cards, ...]:
    """The hands with their suits renamed in order of appearance."""
    suits: list[int] = []
    renamed: list[Cards] = []
    for hand in hands:
        cards: list[int] = []
        for card in sorted(hand, reverse=True):
            if card & 3 not in suits:
                suits.append(card & 3)
            cards.append(card & ~3 | suits.index(card & 3))
        renamed.append(tuple(sorted(cards)))
    return tuple(renamed)


def _equities(
    name: str, hands: tuple[Cards, ...], board: Cards, dead: Cards, pots: Pots, trips_first: bool
) -> list[list[int]]:
    game = GAMES[name]
    seen = [card for cards in (*hands, board, dead) for card in cards]
    lowest = _LOWEST_SHORT_DECK_CARD if game.ranking == SHORT_DECK else 0
    deck = [card for card in range(lowest, 52) if card not in seen]
    each, common = 0, _BOARD - len(board)
    if game.family == STUD:
        each, common = _STUD_HAND - len(hands[0]), 0
        while each * len(hands) + common > len(deck):  # a short deck ends in a common card
            each, common = each - 1, common + 1
    cards = each * len(hands) + common
    contest = _Contest(game, hands, board, pots, each, common, trips_first)
    if not is_exact(len(deck), cards, each > 0):
        Random(bytes(seen)).shuffle(deck)  # so that no two matches share a sampling error
        rankings = OMAHA_RANKINGS if game.ranking == OMAHA else RANKINGS
        count = max(rankings // len(hands), FEWEST_RUN_OUTS)
        for run_out in sampled_run_outs(len(deck), cards, count):
            contest.deal(deck, run_out, 1)
    elif each:
        for run_out in every_run_out(len(deck), cards, True):
            contest.deal(deck, run_out, 1)
    else:
        for run_out, ways in _distinct_boards(hands, board, deck, cards):
            contest.deal(deck, run_out, ways)
    return contest.weights


def _distinct_boards(
    hands: tuple[Cards, ...], board: Cards, deck: list[int], cards: int
) -> list[tuple[RunOut, int]]:
    """One run-out of each kind, and how many there are. Only a possible flush makes suits count."""
    lacking: list[int] = []  # by suit, how many more of it would let somebody make a flush
    for suit in range(4):
        held = max([len([card for card in hand if card & 3 == suit]) for hand in hands])
        lacking.append(5 - min(held, 2) - len([card for card in board if card & 3 == suit]))
    kinds: dict[int, int] = {}
    examples: list[RunOut] = []
    ways: list[int] = []
    for run_out in every_run_out(len(deck), cards, False):
        kind = kinds.setdefault(_kind(deck, run_out, lacking), len(ways))
        if kind == len(ways):
            examples.append(run_out)
            ways.append(0)
        ways[kind] += 1
    return list(zip(examples, ways, strict=True))


def _kind(deck: list[int], run_out: RunOut, lacking: list[int]) -> int:
    """A number for the run-out's cards, which ignores each suit that makes no flush."""
    kind = 0
    for place in run_out:
        card = deck[place]
        suited = 0
        for other in run_out:
            if deck[other] & 3 == card & 3:
                suited += 1
        kind = kind * 256 + (card if suited >= lacking[card & 3] else 64 + (card >> 2))
    return kind


class _Contest:
    """The hands and the board, with room for the cards to come, and what each has won so far."""

    def __init__(
        self,
        game: Game,
        hands: tuple[Cards, ...],
        board: Cards,
        pots: Pots,
        each: int,
        common: int,
        trips_first: bool,
    ) -> None:
        self.game = game
        self.trips_first = trips_first
        self.each = each
        self.common = common
        # The cards to come go first, where each run-out overwrites the last.
        self.hands = [[0] * each + list(hand) for hand in hands]
        self.board = [0] * common + list(board)
        self.pots = [list(pot) for pot in pots]
        self.highs = [0] * len(hands)
        self.lows = [0] * len(hands)
        self.weights = [[0] * len(hands) for _ in pots]

    def deal(self, deck: list[int], run_out: RunOut, ways: int) -> None:
        game, board = self.game, self.board
        dealt = self.common
        for at in range(dealt):
            board[at] = deck[run_out[at]]
        for index, hand in enumerate(self.hands):
            for at in range(self.each):
                hand[at] = deck[run_out[dealt]]
                dealt += 1
            self.highs[index] = game.high(hand, board, self.trips_first)
            if game.split:
                self.lows[index] = game.low(hand, board)
        for index, pot in enumerate(self.pots):
            left = _WHOLE * ways
            if game.split and _share(self.weights[index], pot, self.lows, left // 2):
                left //= 2
            _share(self.weights[index], pot, self.highs, left)


def _share(weights: list[int], contenders: list[int], scores: list[int], amount: int) -> bool:
    """Divide the amount among the best hands. False if nobody has a hand."""
    best = tied = 0
    for index in contenders:
        if scores[index] > best:
            best, tied = scores[index], 1
        elif scores[index] == best:
            tied += 1
    if not best:
        return False
    for index in contenders:
        if scores[index] == best:
            weights[index] += amount // tied
    return True
