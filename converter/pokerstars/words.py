"""PokerStars' words for games, streets and hands."""

from typing import Final

from ingest.cards import RANKS
from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from poker.games import Game
from poker.ranking import high, names
from poker.ranking.kinds import ACE_TO_FIVE, BADUGI, DEUCE_TO_SEVEN, SHORT_DECK
from poker.ranking.low import LOW_CEILING

LIMIT_NAMES: Final = {FIXED_LIMIT: "Limit", POT_LIMIT: "Pot Limit", NO_LIMIT: "No Limit"}
# Each street's heading, and when the summary says that a player folded on it.
STREETS: Final = {
    "second": ("2nd STREET", "on the 2nd Street"),
    "third": ("3rd STREET", "on the 3rd Street"), "fourth": ("4th STREET", "on the 4th Street"),
    "fifth": ("5th STREET", "on the 5th Street"), "sixth": ("6th STREET", "on the 6th Street"),
    "seventh": ("RIVER", "on the River"), "predraw": ("DEALING HANDS", "before the Draw"),
    "preflop": ("HOLE CARDS", "before Flop"), "flop": ("FLOP", "on the Flop"),
    "turn": ("TURN", "on the Turn"), "river": ("RIVER", "on the River"),
    "showdown": ("SHOW DOWN", ""),
}  # fmt: skip
TRIPLE_DRAWS: Final = (
    ("FIRST DRAW", "after the 1st Draw"),
    ("SECOND DRAW", "after the 2nd Draw"),
    ("THIRD DRAW", "after the 3rd Draw"),
)
RUNS: Final = ("FIRST", "SECOND", "THIRD")

_RANK_WORDS: Final = (
    "Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight",
    "Nine", "Ten", "Jack", "Queen", "King", "Ace",
)  # fmt: skip
_ACE_LOW_WORDS: Final = (_RANK_WORDS[-1], *_RANK_WORDS[:-1])
_FIVE_HIGH: Final = RANKS.index("5")


def hand_words(game: Game, own: list[int], board: list[int]) -> str:
    score = game.high(own, board)
    if not score:
        return "no hand"
    if game.ranking is BADUGI:
        ranks = _commas(names.describe_badugi(score))
        size = ranks.count(",") + 1
        return f"Badugi: {ranks}" if size == 4 else f"{size}-card: {ranks}"
    if game.ranking in (ACE_TO_FIVE, DEUCE_TO_SEVEN):
        words = game.describe(own, board)
        if words.endswith(" low"):
            return "Lo: " + _commas(words)
        order = _ACE_LOW_WORDS if game.ranking is ACE_TO_FIVE else _RANK_WORDS
        return "Lo: " + _high_words(LOW_CEILING - score, order, False)
    words = _high_words(score % (1 << high.SCORE_BITS), _RANK_WORDS, game.ranking is SHORT_DECK)
    if not game.split:
        return words
    low = game.low(own, board)
    return f"HI: {words}; LO: {_commas(names.describe_low(low))}" if low else f"HI: {words}"


def _commas(description: str) -> str:
    return description.partition(" ")[0].replace("-", ",")


def _high_words(score: int, order: tuple[str, ...], short_deck: bool) -> str:
    if score == high.ROYAL_FLUSH_SCORE:
        return "a Royal Flush"
    kind = high.category(score)
    ranks = _ranks(high.made_ranks(score)) + _ranks(high.kicker_ranks(score))
    first, second = order[ranks[0]], order[ranks[min(1, len(ranks) - 1)]]
    if kind in (high.STRAIGHT, high.STRAIGHT_FLUSH):
        wheel = ranks[0] == _FIVE_HIGH + 4 * short_deck
        run = f"{'Ace' if wheel else order[ranks[0] - 4]} to {first}"
        return f"a straight, {run}" if kind == high.STRAIGHT else f"a straight flush, {run}"
    if kind == high.PAIR:
        return f"a pair of {_plural(first)}"
    if kind == high.TWO_PAIR:
        return f"two pair, {_plural(first)} and {_plural(second)}"
    if kind == high.FULL_HOUSE:
        return f"a full house, {_plural(first)} full of {_plural(second)}"
    if kind in (high.TRIPS, high.QUADS):
        return f"{'three' if kind == high.TRIPS else 'four'} of a kind, {_plural(first)}"
    return f"a flush, {first} high" if kind == high.FLUSH else f"high card {first}"


def _ranks(mask: int) -> list[int]:
    return [rank for rank in range(len(RANKS) - 1, -1, -1) if mask >> rank & 1]


def _plural(word: str) -> str:
    return "Sixes" if word == "Six" else word + "s"
