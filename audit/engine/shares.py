"""Whether payments are a fair division of the pots, given rake and odd chips.

The record does not say which pot the rake came from, nor which tied hand got an odd chip, so
payments are tested for being possible rather than compared with one answer.
"""

from itertools import combinations
from math import gcd
from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.trace import Pot
from audit.settings import ANY, BY_SUIT
from ingest.model import TOURNAMENT_CHIPS, UNSTATED
from ingest.money import CENT, UNIT
from poker.games import STUD

# Parts of a pot: divisible by up to three boards, two halves and any number of tied winners.
PARTS: Final = 6 * 2 * 2520
MOST_WINNERS_COMBINED: Final = 10


def chip_sizes(table: PotTable) -> list[int]:
    """What the smallest chip may be, largest first."""
    hand = table.hand
    size = hand.stakes.chip
    for event in hand.events:
        size = gcd(size, event.amount)
    if hand.stakes.chip:
        return [size]
    for seat in hand.seats:
        if seat.stack != UNSTATED:
            size = gcd(size, seat.stack)
    size = size or UNIT
    finest = gcd(size, UNIT if hand.currency == TOURNAMENT_CHIPS else CENT)
    return list(dict.fromkeys([size, gcd(size, UNIT), finest]))


def parts_won(pot: Pot, seats: int) -> list[int]:
    """Each seat's share of the pot, out of PARTS."""
    parts = [0] * seats
    for run, highs in enumerate(pot.high):
        halves = [highs, pot.low[run]] if pot.low[run] else [highs]
        for winners in halves:
            for index in winners:
                parts[index] += PARTS // (len(pot.high) * len(halves) * len(winners))
    return parts


def rounding(pots: list[Pot], taken: int, chip: int, exact_amounts: bool) -> int:
    """How far odd chips, wherever they go, can move a payment from the exact share."""
    room = 0
    for pot in pots:
        chips = (pot.amount - taken) // chip
        known = exact_amounts and len(pot.high) == 1
        room += (len(pot.high) - 1) * chip
        for run, highs in enumerate(pot.high):
            halves = [highs, pot.low[run]] if pot.low[run] else [highs]
            if len(halves) == 2 and (not known or chips % 2):
                room += (chip + 1) // 2
            for winners in halves:
                ways = len(winners)
                sizes = (chips // len(halves), -(-chips // len(halves)))
                odd = max([size % ways for size in sizes]) if known else ways - 1
                room += -(-odd * (ways - 1) * chip // ways)
    return room


def could_be(
    pots: list[Pot], parts: list[list[int]], paid: list[int], taken: int, room: int
) -> bool:
    """Whether some way of taking `taken` from the pots gives these payments, to within `room`.

    Every group of winners must have been paid an amount that is possible for it, and so must
    the difference between any two.
    """
    winners: list[int] = []
    for index, amount in enumerate(paid):
        if any([share[index] for share in parts]):
            winners.append(index)
        elif amount:
            return False
    sizes = range(1, len(winners) + 1 if len(winners) <= MOST_WINNERS_COMBINED else 2)
    for size in sizes:
        for group in combinations(winners, size):
            weights = [sum([share[index] for index in group]) for share in parts]
            if not _in_range(pots, weights, sum([paid[index] for index in group]), taken, room):
                return False
    for one, other in combinations(winners, 2):
        weights = [share[one] - share[other] for share in parts]
        if not _in_range(pots, weights, paid[one] - paid[other], taken, 2 * room):
            return False
    return True


def _in_range(pots: list[Pot], weights: list[int], paid: int, taken: int, room: int) -> bool:
    weighted = sorted([(weights[at], pot.amount) for at, pot in enumerate(pots)])
    gross = sum([weight * amount for weight, amount in weighted])
    most = gross - _cost(weighted, taken)
    least = gross - _cost(weighted[::-1], taken)
    return least - room * PARTS <= paid * PARTS <= most + room * PARTS


def _cost(weighted: list[tuple[int, int]], taken: int) -> int:
    """What taking this much from the pots, in this order, costs the group."""
    cost = 0
    for weight, amount in weighted:
        cost += weight * min(amount, taken)
        taken -= min(amount, taken)
    return cost


def divide(
    table: PotTable, pots: list[Pot], taken: int, chip: int
) -> tuple[list[int], list[tuple[int, list[int]]]]:
    """Each seat's whole-chip share, and each lot of odd chips with the seats that may have it.

    What is `taken` comes from the pots in order. The odd chip between halves goes high.
    """
    shares = [0] * len(table.players)
    odd: list[tuple[int, list[int]]] = []
    for pot in pots:
        left = pot.amount - min(taken, pot.amount)
        taken -= pot.amount - left
        for run, highs in enumerate(pot.high):
            amount = left - left * (len(pot.high) - run - 1) // (len(pot.high) - run) // chip * chip
            left -= amount
            low_half = amount // (2 * chip) * chip if pot.low[run] else 0
            for winners, half, low in (
                (highs, amount - low_half, False),
                (pot.low[run], low_half, True),
            ):
                if not winners:
                    continue
                each = half // (len(winners) * chip) * chip
                for index in winners:
                    shares[index] += each
                over = half - each * len(winners)
                if over:
                    odd.append((over, _odd_chip_order(table, winners, low, -(-over // chip))))
    return shares, odd


def _odd_chip_order(table: PotTable, winners: list[int], low: bool, chips: int) -> list[int]:
    """The tied winners who may have the odd chips, the most entitled first."""
    start = max(table.first, 0)
    rule = table.settings.odd_chip
    if rule == BY_SUIT and table.game.family == STUD:
        claims = [_claims_by_suit(table, index, low) for index in winners]
    else:
        claims = [[(index - start) % len(table.players)] for index in winners]
    entitled: list[int] = []
    for reading in range(len(claims[0])):
        ranked = sorted([(claims[at][reading], index) for at, index in enumerate(winners)])
        entitled += [index for _, index in (ranked if rule == ANY else ranked[:chips])]
    return list(dict.fromkeys(entitled))


def _claims_by_suit(table: PotTable, index: int, low: bool) -> list[int]:
    """His claim on each reading of "by suit", the least being the best.

    Rulebooks look at all his cards or at the five that play, and for a low at the lowest card
    or the highest.
    """
    own = table.players[index].down + table.players[index].up
    game = table.game
    fives = [list(five) for five in combinations(own + table.board, 5)]
    scores = [game.low(five, []) if low else game.high(five, [], False) for five in fives]
    best = max(scores, default=0)
    playing = [card for at, five in enumerate(fives) if scores[at] == best for card in five] or own
    if not (low or game.ranking.lowball):
        return [-max(own), -max(playing)]
    half = game.other_half if low and game.other_half else game.ranking
    own_low, playing_low = [half.place(c) for c in own], [half.place(c) for c in playing]
    return [min(own_low), -max(playing_low), -max(own)]


def odd_chips_fit(shares: list[int], odd: list[tuple[int, list[int]]], paid: list[int]) -> bool:
    """Whether the odd chips can be handed out so as to give these payments (Hall's condition)."""
    extra = {index: amount - shares[index] for index, amount in enumerate(paid)}
    if min(extra.values()) < 0:
        return False
    takers = [index for index, amount in extra.items() if amount]
    for size in range(1, min(len(takers), MOST_WINNERS_COMBINED) + 1):
        for group in combinations(takers, size):
            within_reach = sum([amount for amount, seats in odd if set(seats) & set(group)])
            if sum([extra[index] for index in group]) > within_reach:
                return False
    return True


def fair_payments(table: PotTable, pots: list[Pot], taken: int, chip: int) -> list[int]:
    """One right answer: rake from the main pot first, odd chips one each to the most entitled."""
    shares, odd = divide(table, pots, taken, chip)
    for amount, seats in odd:
        for index in seats:
            shares[index] += min(chip, amount)
            amount -= min(chip, amount)
    return shares
