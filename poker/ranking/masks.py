"""Sets of ranks as 13-bit masks. Of two sets of one size, the higher is the bigger number."""

from typing import Final

RANK_COUNT: Final = 13
ALL_RANKS: Final = 0x1FFF
ACE_BIT: Final = 0x1000


def _sizes() -> list[int]:
    sizes = [0]
    for _ in range(RANK_COUNT):
        sizes += [size + 1 for size in sizes]
    return sizes


def _tops() -> list[int]:
    tops = [0]
    for rank in range(RANK_COUNT):
        tops += [1 << rank] * len(tops)
    return tops


SIZE: Final = _sizes()
TOP: Final = _tops()

# Indexed by card. The extra last entry is for UNKNOWN (-1), which so adds nothing to a hand.
RANK_BIT: Final = [1 << (card >> 2) for card in range(52)] + [0]
ACE_LOW_BIT: Final = [1 << ((card >> 2) + 1) % RANK_COUNT for card in range(52)] + [0]
# Four masks side by side, one for each suit.
SUITED_BIT: Final = [1 << ((card >> 2) + RANK_COUNT * (card & 3)) for card in range(52)] + [0]


def repeats(cards: list[int], rank_bits: list[int]) -> tuple[int, int, int, int]:
    """The ranks held at least once, twice, three times and four times."""
    once = twice = thrice = four_times = 0
    for card in cards:
        rank = rank_bits[card]
        four_times |= thrice & rank
        thrice |= twice & rank
        twice |= once & rank
        once |= rank
    return once, twice, thrice, four_times


def ranks_in_suit(cards: list[int], suit: int) -> int:
    ranks = 0
    for card in cards:
        if card & 3 == suit:
            ranks |= RANK_BIT[card]
    return ranks


def highest(ranks: int, count: int) -> int:
    while SIZE[ranks] > count:
        ranks &= ranks - 1
    return ranks


def lowest(ranks: int, count: int) -> int:
    while SIZE[ranks] > count:
        ranks ^= TOP[ranks]
    return ranks


def straight_top(ranks: int, low_ace: int) -> int:
    """The top card of the best straight, or 0.

    `low_ace` is where the ace also plays, as a bit of `ranks << 1`; 0 if it only plays high.
    """
    run = ranks << 1
    if ranks & ACE_BIT:
        run |= low_ace
    run &= run >> 1
    run &= run >> 2
    return TOP[run & (run >> 1)] << 3


def flush_ranks(suited: int) -> int:
    """The ranks held in a suit of five or more cards, or 0."""
    while suited:
        ranks = suited & ALL_RANKS
        if SIZE[ranks] >= 5:
            return ranks
        suited >>= RANK_COUNT
    return 0
