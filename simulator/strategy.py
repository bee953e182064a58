"""Choosing among the legal actions, by cards and style."""

from typing import Final

from audit.engine.double_bet import shows_pair
from audit.engine.state import Option, Player
from ingest import events as ev
from ingest.events import SECOND, Event
from ingest.model import SPREAD_LIMIT
from simulator.dealer import TICK, Dealer, chips, named
from simulator.plan import least_bet
from simulator.strength import strength

TIME_OUTS: Final = 0.002  # of all turns
PATIENCE: Final = 25 * SECOND  # where the rulebook sets no time limit


def read_hand(dealer: Dealer, player: Player) -> float:
    """His own estimate of his cards, from 0 to 1. Careless players misjudge them more."""
    table = dealer.pot_table
    if dealer.game.blind_round and table.street_index == 0:
        return dealer.dice.roll()  # unseen, so it is only a mood
    share = strength(dealer.game, dealer.cards_of(player), table.board)
    # Everyone has drawn to improve, or stayed because he had something.
    rarity: float = share ** (1.0 + 1.5 * table.draw_number + 0.15 * table.round_number)
    return rarity + (dealer.dice.roll() - 0.5) * 0.4 * (1.05 - dealer.style(player).care)


def choose(dealer: Dealer, player: Player, options: list[Option], read: float) -> Event:
    dice, style, table = dealer.dice, dealer.style(player), dealer.pot_table
    if options[0].action == "bring_in":
        if len(options) > 1 and read > 0.8 and dice.chance(style.aggression / 2):
            return chips(ev.BET, player.index, options[1].low)
        return chips(ev.BRING_IN, player.index, options[0].low)
    if len(options) == 1:
        return chips(ev.FOLD, player.index)
    owed = options[1].low
    if dice.chance(TIME_OUTS):
        return time_out(dealer, player, owed)
    pressure = table.round.bets - (table.big_blind > 0 and table.round_number == 0)
    if table.round_number == 0:
        to_stay = 1 - style.looseness * 0.7**pressure - 0.1 * (not table.round.bets)
        to_raise = 1 - style.looseness * style.aggression * 0.45**pressure
    else:
        to_stay = 0.5 - 0.5 * style.looseness + 0.5 * owed / (table.in_pot + owed) + 0.05 * pressure
        to_raise = 1 - (0.12 + 0.35 * style.aggression) * 0.5**pressure
    if owed > 12 * least_bet(dealer.stakes):
        to_stay += (1 - to_stay) * 0.45
    elif player.stack < owed + 2 * table.round.size:
        to_stay = to_raise = to_stay - 0.3  # his last few chips all go in together
    if len(options) > 2 and (read > to_raise or dice.chance(style.bluffing / (1 + 2 * pressure))):
        return wager(dealer, player, options[2:])
    if not owed:
        return chips(ev.CHECK, player.index)
    return chips(ev.CALL, player.index, owed) if read > to_stay else chips(ev.FOLD, player.index)


def wager(dealer: Dealer, player: Player, options: list[Option]) -> Event:
    """A bet or raise of one of these sizes."""
    table, dice = dealer.pot_table, dealer.dice
    round_ = table.round
    option = dice.pick(options)
    needs_pair = dealer.settings.double_bet_opener_needs_pair and not round_.level
    if round_.double and needs_pair and not shows_pair(player):
        option = options[0]
    amount = option.low
    if option.high > amount:
        owed = round_.level - player.bet
        amount = owed + int((table.in_pot + owed) * (0.4 + 0.5 * dice.roll()))
        step = least_bet(dealer.stakes) // (1 if dealer.hand.limit == SPREAD_LIMIT else 4)
        amount -= (player.bet + amount) % step
        if 3 * amount > 2 * player.stack:
            amount = player.stack
        amount = min(max(amount, option.low), option.high)
    return chips(ev.RAISE if round_.level else ev.BET, player.index, amount)


def stay_in(player: Player, options: list[Option]) -> Event:
    """The cheapest way to go on: a bring-in, a call or a check."""
    if options[0].action == "bring_in":
        return chips(ev.BRING_IN, player.index, options[0].low)
    return chips(ev.CALL if options[1].low else ev.CHECK, player.index, options[1].low)


def give_up(player: Player, options: list[Option]) -> Event:
    may_check = any([option.action == "check" for option in options])
    return chips(ev.CHECK if may_check else ev.FOLD, player.index)


def wagers_made(dealer: Dealer) -> list[int]:
    """Who made each bet and raise of the hand so far."""
    return [event.player for event in dealer.hand.events if event.kind in (ev.BET, ev.RAISE)]


def is_protected(dealer: Dealer, player: Player) -> bool:
    return dealer.hand.seats[player.index].protections > player.protections_used


def time_out(dealer: Dealer, player: Player, owed: int) -> Event:
    result = "all_in" if is_protected(dealer, player) else "fold" if owed else "check"
    event = named(ev.TIMEOUT, player.index, result)
    allowed = dealer.settings.time_limit or PATIENCE
    event.at = dealer.clock + allowed + dealer.dice.below(3) * TICK
    return event
