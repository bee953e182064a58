"""Faults in Ultimate Hold'em's stakes, Play bets and settlements."""

from typing import Final

from audit.ultimate.layout import ANTE, BLIND, PLAY, TRIPS
from ingest.events import CHECK, FOLD, NOBODY, STAKE, Event
from simulator.dealer import Dealer, chips, named
from simulator.faults.fault import AWARDS, POSTS, TURN, Fault, actor, instead

UNSTAKED: Final = "dealt-without-stakes"
SIZE: Final = "play-bet-wrong-size"
SETTLED: Final = "settlement-wrong"
NO_DECISION: Final = "river-decision-missing"


def faults() -> list[Fault]:
    return [
        Fault("ante-blind-unequal", POSTS, _larger_blind, "the Blind is more than the Ante"),
        Fault("ante-blind-unequal", POSTS, _smaller_blind, "the Blind is less than the Ante"),
        Fault("ante-wrong", POSTS, _under_minimum, "the Ante is under the table's minimum"),
        Fault("ante-wrong", POSTS, _over_maximum, "the Ante is over the table's maximum"),
        Fault(UNSTAKED, POSTS, _no_blind, "a player is dealt in with no Blind"),
        Fault(UNSTAKED, POSTS, _no_stakes, "a player is dealt in with nothing staked"),
        Fault("trips-without-consent", POSTS, _no_consent, "Trips is backed without consent"),
        Fault("bet-over-stack", POSTS, _trips_on_credit, "a Trips bet is more than the stack"),
        Fault("stake-after-deal", TURN, _late_trips, "Trips is staked after the deal"),
        Fault("stake-after-deal", TURN, _late_ante, "the Ante is raised after the deal"),
        Fault(SIZE, TURN, _play_too_large, "a Play bet is too large for its street"),
        Fault(SIZE, TURN, _play_too_small, "a Play bet is too small for its street"),
        Fault("play-bet-repeated", TURN, _plays_twice, "a player makes a second Play bet"),
        Fault("play-bet-repeated", TURN, _plays_double, "the same Play bet is made twice"),
        Fault("out-of-turn", TURN, _plays_after_fold, "a Play bet follows a fold"),
        Fault(NO_DECISION, TURN, _river_check, "a player passes after the river"),
        Fault(NO_DECISION, TURN, _river_silence, "a player makes no decision after the river"),
        Fault(SETTLED, AWARDS, _ante_taken, "an Ante that should be pushed is taken"),
        Fault(SETTLED, AWARDS, _blind_overpaid, "a Blind that should be pushed is paid"),
        Fault(SETTLED, AWARDS, _play_pushed, "a winning Play bet is pushed"),
        Fault(SETTLED, AWARDS, _trips_underpaid, "Trips is paid a chip short"),
        Fault(SETTLED, AWARDS, _unsettled, "a stake is never settled"),
    ]


def _on(events: list[Event], spot: str) -> list[Event]:
    return [event for event in events if event.name == spot]


def _is_deep(dealer: Dealer, index: int) -> bool:
    return dealer.table.players[index].stack > 8 * dealer.stakes.max_bet


def _change_blind(dealer: Dealer, stakes: list[Event], change: int) -> int | None:
    blind = dealer.dice.pick(_on(stakes, BLIND))
    if blind.amount + change <= 0 or not _is_deep(dealer, blind.player):
        return None
    blind.amount += change
    return blind.player


def _larger_blind(dealer: Dealer, stakes: list[Event]) -> int | None:
    return _change_blind(dealer, stakes, dealer.stakes.min_bet)


def _smaller_blind(dealer: Dealer, stakes: list[Event]) -> int | None:
    return _change_blind(dealer, stakes, -dealer.stakes.chip)


def _set_ante(dealer: Dealer, stakes: list[Event], amount: int) -> int | None:
    index = dealer.dice.pick(stakes).player
    if not _is_deep(dealer, index):
        return None
    for stake in stakes:
        if stake.player == index and stake.name != TRIPS:
            stake.amount = amount
    return index


def _under_minimum(dealer: Dealer, stakes: list[Event]) -> int | None:
    return _set_ante(dealer, stakes, dealer.stakes.min_bet - dealer.stakes.chip)


def _over_maximum(dealer: Dealer, stakes: list[Event]) -> int | None:
    return _set_ante(dealer, stakes, dealer.stakes.max_bet + dealer.stakes.min_bet)


def _no_blind(dealer: Dealer, stakes: list[Event]) -> int | None:
    blind = dealer.dice.pick(_on(stakes, BLIND))
    stakes.remove(blind)
    return blind.player


def _no_stakes(dealer: Dealer, stakes: list[Event]) -> int | None:
    index = dealer.dice.pick(stakes).player
    stakes[:] = [stake for stake in stakes if stake.player != index]
    return index


def _no_consent(dealer: Dealer, stakes: list[Event]) -> int | None:
    for stake in stakes:
        if stake.consent:
            stake.consent = False
            return NOBODY
    return None


def _trips_on_credit(dealer: Dealer, stakes: list[Event]) -> int | None:
    for player in dealer.live():
        own = [s for s in stakes if (s.player if s.backer == NOBODY else s.backer) == player.index]
        left = player.stack - sum([stake.amount for stake in own])
        if left < 2 * dealer.stakes.max_bet:
            stakes.append(named(STAKE, player.index, TRIPS, left + dealer.stakes.min_bet))
            return player.index
    return None


def _stake_late(dealer: Dealer, planned: list[Event], spot: str) -> int | None:
    if not _is_deep(dealer, dealer.actor):
        return None
    planned.insert(0, named(STAKE, dealer.actor, spot, dealer.stakes.min_bet))
    return dealer.actor


def _late_trips(dealer: Dealer, planned: list[Event]) -> int | None:
    return _stake_late(dealer, planned, TRIPS)


def _late_ante(dealer: Dealer, planned: list[Event]) -> int | None:
    # On his last decision, so that no later Play bet could be measured by either Ante.
    if planned[0].kind != STAKE or not _is_deep(dealer, dealer.actor):
        return None
    planned.append(named(STAKE, dealer.actor, ANTE, dealer.stakes.min_bet))
    return dealer.actor


def _ante_of(dealer: Dealer) -> int:
    return sum([e.amount for e in _on(dealer.hand.events, ANTE) if e.player == dealer.actor])


def _resize(dealer: Dealer, planned: list[Event], sizes: tuple[int, int, int]) -> int | None:
    """`sizes` are in half antes, for each street."""
    halves = sizes[dealer.game.streets.index(dealer.street)]
    amount = dealer.in_chips(_ante_of(dealer) * halves // 2)
    if planned[0].kind != STAKE or not 0 < amount <= actor(dealer).stack:
        return None
    planned[0].amount = amount
    return dealer.actor


def _play_too_large(dealer: Dealer, planned: list[Event]) -> int | None:
    return _resize(dealer, planned, (10, 6, 4))


def _play_too_small(dealer: Dealer, planned: list[Event]) -> int | None:
    return _resize(dealer, planned, (4, 1, 1))


def _plays_twice(dealer: Dealer, planned: list[Event]) -> int | None:
    if dealer.street.name != "river":
        return None
    for bet in _on(dealer.hand.events, PLAY):
        if _is_deep(dealer, bet.player):
            ante = next(e for e in _on(dealer.hand.events, ANTE) if e.player == bet.player)
            planned.append(named(STAKE, bet.player, PLAY, ante.amount))
            return bet.player
    return None


def _plays_double(dealer: Dealer, planned: list[Event]) -> int | None:
    if planned[0].kind != STAKE or actor(dealer).stack < 2 * planned[0].amount:
        return None
    planned.append(named(STAKE, dealer.actor, PLAY, planned[0].amount))
    return dealer.actor


def _plays_after_fold(dealer: Dealer, planned: list[Event]) -> int | None:
    if planned[0].kind != FOLD or dealer.street.name != "river":
        return None
    planned.append(named(STAKE, dealer.actor, PLAY, _ante_of(dealer)))
    return dealer.actor


def _river_check(dealer: Dealer, planned: list[Event]) -> int | None:
    return instead(planned, chips(CHECK, dealer.actor)) if dealer.street.name == "river" else None


def _river_silence(dealer: Dealer, planned: list[Event]) -> int | None:
    if dealer.street.name != "river":
        return None
    planned.clear()
    return dealer.actor


def _missettle(settlements: list[Event], error: int) -> int | None:
    if not settlements:
        return None
    settlements[0].amount += error
    return settlements[0].player


def _pushed(dealer: Dealer, planned: list[Event], spot: str, sign: int) -> int | None:
    """Settle a stake that should be pushed as if it had won or lost."""
    pushed = [event for event in _on(planned, spot) if not event.amount]
    if not pushed:
        return None
    stake = next(e for e in _on(dealer.hand.events, spot) if e.player == pushed[0].player)
    return _missettle(pushed, sign * stake.amount)


def _ante_taken(dealer: Dealer, planned: list[Event]) -> int | None:
    return _pushed(dealer, planned, ANTE, -1)


def _blind_overpaid(dealer: Dealer, planned: list[Event]) -> int | None:
    return _pushed(dealer, planned, BLIND, 1)


def _play_pushed(dealer: Dealer, planned: list[Event]) -> int | None:
    won = [event for event in _on(planned, PLAY) if event.amount > 0]
    return _missettle(won, -won[0].amount) if won else None


def _trips_underpaid(dealer: Dealer, planned: list[Event]) -> int | None:
    return _missettle([e for e in _on(planned, TRIPS) if e.amount > 0], -dealer.stakes.chip)


def _unsettled(dealer: Dealer, planned: list[Event]) -> int | None:
    settlement = dealer.dice.pick(planned)
    planned.remove(settlement)
    return settlement.player
