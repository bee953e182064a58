"""Faults in what leaves the pot: returns, rake, awards and the carried pot."""

from typing import Final

from audit.settings import ANY, Settings
from ingest import events as ev
from ingest.events import NOBODY, Event
from poker.ranking import high
from poker.ranking.kinds import SHORT_DECK
from simulator.dealer import Dealer, chips
from simulator.faults.fault import AWARDS, CARRY, OUTCOME, RAKE, RETURN, Fault, of_kind
from simulator.payout import scheduled_rake
from simulator.plan import TablePlan
from simulator.rulebook import RAKE_CAP

WINNER: Final = "wrong-winner"
SHARES: Final = "payout-wrong-amount"
ODD_CHIP: Final = "odd-chip-misplaced"
OVER_RAKE: Final = "rake-over-schedule"


def faults(plan: TablePlan, settings: Settings) -> list[Fault]:
    found = [
        Fault("uncalled-bet-wrong", RETURN, _short_return, "too little of a bet is returned"),
        Fault("uncalled-bet-wrong", RETURN, _long_return, "too much of a bet is returned"),
        Fault(OVER_RAKE, RAKE, _over_percentage, "the rake is a chip over its percentage"),
        Fault(OVER_RAKE, RAKE, _over_cap, "the rake is over its cap"),
        Fault(OVER_RAKE, RAKE, _too_early, "a hand that ends in the first round is raked"),
        Fault("pot-mismatch", AWARDS, _skimmed, "an award is short"),
        Fault("pot-mismatch", AWARDS, _padded, "an award is more than the pot"),
        Fault(WINNER, AWARDS, _pays_loser, "a beaten hand is paid"),
        Fault(WINNER, AWARDS, _pays_folded, "a player who is out is paid"),
        Fault(WINNER, AWARDS, _pays_one_of_several, "one winner takes another's share"),
        Fault(SHARES, AWARDS, _uneven, "part of one winner's share goes to another"),
        Fault(SHARES, AWARDS, _swapped, "two winners get each other's shares"),
    ]
    # A site's history states neither the smallest chip nor which share bore the rake.
    if plan.game.split:
        found.append(Fault(ODD_CHIP, AWARDS, _odd_chip_low, "the low half has the odd chip", False))
    if settings.odd_chip != ANY:
        found.append(Fault(ODD_CHIP, AWARDS, _odd_chip_tie, "a tie's odd chip is misplaced", False))
    if plan.game.blind_round:
        found += [
            Fault("pot-carry-wrong", OUTCOME, _awarded, "a pot that nobody bet for is awarded"),
            Fault("pot-carry-wrong", OUTCOME, _carried, "a contested pot is carried"),
            Fault("pot-mismatch", CARRY, _short_carry, "less is carried than the pot holds"),
        ]
    return found


def _misreturn(dealer: Dealer, planned: list[Event], error: int) -> int | None:
    if not planned or planned[0].amount + error <= 0:
        return None
    planned[0].amount += error
    return planned[0].player


def _short_return(dealer: Dealer, planned: list[Event]) -> int | None:
    return _misreturn(dealer, planned, -dealer.dice.between(1, 4) * dealer.stakes.chip)


def _long_return(dealer: Dealer, planned: list[Event]) -> int | None:
    return _misreturn(dealer, planned, dealer.dice.between(1, 2) * dealer.stakes.chip)


def _rake_of(planned: list[Event], amount: int) -> int:
    planned[:] = [chips(ev.RAKE, NOBODY, amount)]
    return NOBODY


def _over_percentage(dealer: Dealer, planned: list[Event]) -> int | None:
    due = scheduled_rake(dealer)
    return _rake_of(planned, due + dealer.stakes.chip) if 0 < due < RAKE_CAP else None


def _over_cap(dealer: Dealer, planned: list[Event]) -> int | None:
    return _rake_of(planned, RAKE_CAP * 3 // 2) if scheduled_rake(dealer) == RAKE_CAP else None


def _too_early(dealer: Dealer, planned: list[Event]) -> int | None:
    table = dealer.pot_table
    if table.street_index or table.in_pot < 10 * dealer.stakes.chip:
        return None
    return _rake_of(planned, dealer.stakes.chip)


def _misaward(dealer: Dealer, planned: list[Event], error: int) -> int | None:
    award = dealer.dice.pick(planned)
    if award.amount + error <= 0:
        return None
    award.amount += error
    return NOBODY


def _skimmed(dealer: Dealer, planned: list[Event]) -> int | None:
    return _misaward(dealer, planned, -dealer.dice.between(1, 10) * dealer.stakes.chip)


def _padded(dealer: Dealer, planned: list[Event]) -> int | None:
    return _misaward(dealer, planned, dealer.dice.between(1, 10) * dealer.stakes.chip)


def _short_carry(dealer: Dealer, planned: list[Event]) -> int | None:
    return _misaward(dealer, planned, -dealer.stakes.ante)


def _paid(planned: list[Event]) -> list[int]:
    return sorted({award.player for award in planned})


def _order_is_open(dealer: Dealer) -> bool:
    """Short deck's rulebook may let trips beat a straight, or be counted instead of one."""
    if dealer.game.ranking is not SHORT_DECK or dealer.settings.trips_beat_straight is not None:
        return False
    board = dealer.table.board
    made = [high.category(dealer.game.high(dealer.cards_of(p), board)) for p in dealer.live()]
    return high.STRAIGHT in made


def _redirect(dealer: Dealer, planned: list[Event], others: list[int]) -> int | None:
    """Give one of the others all that the best-paid winner should have had."""
    robbed = max([(award.amount, award.player) for award in planned])[1]
    others = [index for index in others if index != robbed]
    if not others or _order_is_open(dealer):
        return None
    index = dealer.dice.pick(others)
    for award in planned:
        if award.player == robbed:
            award.player = index
    return NOBODY


def _pays_loser(dealer: Dealer, planned: list[Event]) -> int | None:
    shown = [show.player for show in of_kind(dealer.hand.events, ev.SHOW)]
    return _redirect(dealer, planned, [index for index in shown if index not in _paid(planned)])


def _pays_folded(dealer: Dealer, planned: list[Event]) -> int | None:
    out = [player.index for player in dealer.table.players if player.dealt_in and player.folded]
    return _redirect(dealer, planned, out)


def _pays_one_of_several(dealer: Dealer, planned: list[Event]) -> int | None:
    return _redirect(dealer, planned, _paid(planned))


def _leeway(dealer: Dealer, planned: list[Event]) -> int:
    """Rake may come from any pot, and odd chips may go anywhere, so more than both must move."""
    return scheduled_rake(dealer) + 4 * len(planned) * dealer.stakes.chip


def _swapped(dealer: Dealer, planned: list[Event]) -> int | None:
    first, last = planned[0], planned[-1]
    if abs(first.amount - last.amount) <= _leeway(dealer, planned) or first.player == last.player:
        return None
    if _order_is_open(dealer):
        return None
    first.amount, last.amount = last.amount, first.amount
    return NOBODY


def _uneven(dealer: Dealer, planned: list[Event]) -> int | None:
    moved = max(_leeway(dealer, planned), dealer.in_chips(planned[0].amount // 2))
    giver, taker = planned[0], planned[-1]
    if giver.player == taker.player or giver.amount <= moved or _order_is_open(dealer):
        return None
    giver.amount -= moved
    taker.amount += moved
    return NOBODY


def _move_odd_chip(dealer: Dealer, planned: list[Event], lows: int) -> int | None:
    pots = dealer.pot_table.pots
    if len(pots) != 1 or len(planned) != 2 or len(pots[0].low[0]) != lows:
        return None
    first, second = planned
    if abs(first.amount - second.amount) != dealer.stakes.chip or len(pots[0].high[0]) != 2 - lows:
        return None
    first.amount, second.amount = second.amount, first.amount
    return NOBODY


def _odd_chip_low(dealer: Dealer, planned: list[Event]) -> int | None:
    return _move_odd_chip(dealer, planned, 1)


def _odd_chip_tie(dealer: Dealer, planned: list[Event]) -> int | None:
    return _move_odd_chip(dealer, planned, 0)


def _awarded(dealer: Dealer, planned: list[Event]) -> int | None:
    # "All check" may or may not cover a round with a fold in it.
    if not dealer.carries or dealer.pot_table.round.folds:
        return None
    dealer.carries = False
    return NOBODY


def _carried(dealer: Dealer, planned: list[Event]) -> int | None:
    table = dealer.pot_table
    if not (table.street_index and table.round.level and table.live() > 1):
        return None
    dealer.carries = True
    return NOBODY
