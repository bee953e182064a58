"""Scores in words, for findings and the replayer."""

from typing import Final

from poker.ranking import high
from poker.ranking.low import LOW_CEILING
from poker.ranking.masks import ALL_RANKS, RANK_COUNT

NO_HAND: Final = "no hand"
NO_LOW: Final = "no low"

_WORDS: Final = {
    "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight",
    "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace",
}  # fmt: skip
RANKS: Final = "".join(_WORDS)
_ACE_LOW_RANKS: Final = RANKS[-1] + RANKS[:-1]
_PHRASES: Final = {
    high.HIGH_CARD: "{top} high",
    high.PAIR: "a pair of {tops}",
    high.TWO_PAIR: "two pair, {tops} and {seconds}",
    high.TRIPS: "three of a kind, {tops}",
    high.STRAIGHT: "a straight, {top} high",
    high.FLUSH: "a flush, {top} high",
    high.FULL_HOUSE: "a full house, {tops} full of {seconds}",
    high.QUADS: "four of a kind, {tops}",
    high.STRAIGHT_FLUSH: "a straight flush, {top} high",
}
_BADUGI_SIZES: Final = ("", "one-card hand", "two-card hand", "three-card hand", "badugi")


def describe_high(score: int) -> str:
    """For example "two pair, queens and sevens"."""
    return _describe(score, RANKS) if score else NO_HAND


def describe_with_kickers(score: int) -> str:
    """As `describe_high`, with the cards that break a tie: "a pair of nines (A-J-4)"."""
    kickers = _letters(high.kicker_ranks(score), RANKS)
    if not kickers or high.category(score) == high.FULL_HOUSE:
        return describe_high(score)
    return f"{describe_high(score)} ({'-'.join(kickers)})"


def describe_short_deck(score: int) -> str:
    return describe_high(score & ((1 << high.SCORE_BITS) - 1))


def describe_low(score: int) -> str:
    """An ace-to-five or eight-or-better low, for example "8-7-6-3-A low"."""
    return _describe_low(score, _ACE_LOW_RANKS)


def describe_deuce_to_seven(score: int) -> str:
    return _describe_low(score, RANKS)


def describe_badugi(score: int, aces_low: bool = True) -> str:
    if not score:
        return NO_HAND
    ranks = _letters(~score & ALL_RANKS, _ACE_LOW_RANKS if aces_low else RANKS)
    return f"{'-'.join(ranks)} {_BADUGI_SIZES[len(ranks)]}"


def _describe_low(score: int, order: str) -> str:
    if not score:
        return NO_LOW
    as_high = LOW_CEILING - score
    if high.category(as_high) > high.HIGH_CARD:
        return _describe(as_high, order)
    return "-".join(_letters(high.kicker_ranks(as_high), order)) + " low"


def _describe(score: int, order: str) -> str:
    if score == high.ROYAL_FLUSH_SCORE:
        return "a royal flush"
    ranks = _letters(high.made_ranks(score), order) + _letters(high.kicker_ranks(score), order)
    if not ranks:
        return NO_HAND
    return _PHRASES[high.category(score)].format(
        top=_WORDS[ranks[0]], tops=_plural(ranks[0]), seconds=_plural(ranks[:2][-1])
    )


def _letters(ranks: int, order: str) -> list[str]:
    return [order[rank] for rank in range(RANK_COUNT - 1, -1, -1) if ranks >> rank & 1]


def _plural(letter: str) -> str:
    return "sixes" if letter == "6" else _WORDS[letter] + "s"
