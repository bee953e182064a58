"""Playing one hand of Ultimate Hold'em."""

from typing import Final

from audit.engine.state import Option, Player
from audit.ultimate.layout import ANTE, BLIND, FULL_BOARD, HOLE_CARDS, PLAY, TRIPS, Box
from audit.ultimate.payouts import FOLDED, LOST, TIED, WON, Result, odds_for, payout, qualifies
from audit.ultimate.paytable import pay_line
from audit.ultimate.replay import UltimateReplay
from audit.ultimate.strategy import advice
from ingest import events as ev
from ingest.events import NOBODY, Event
from poker.ranking.high import best_high
from simulator.dealer import Dealer, named, with_cards
from simulator.dealing import street_cards
from simulator.faults import fault as stages
from simulator.faults.planter import Planter
from simulator.lineup import ULTIMATE_ANTES
from simulator.strategy import give_up

BACKED: Final = 0.04  # the chance that a team-mate puts something on a player's Trips


def play_against_house(dealer: Dealer, planter: Planter) -> None:
    replay = dealer.replay
    assert isinstance(replay, UltimateReplay)
    order = dealer.from_button()
    planter.play(stages.POSTS, dealer, _stakes(dealer, order))
    for street in dealer.game.streets:
        dealer.street = street
        dealer.announce(street.name)
        planter.play(stages.DEAL, dealer, street_cards(dealer))
        for player in order:
            options = replay.options(player.index)
            if options:
                dealer.actor = player.index
                action = dealer.act(player, options, _decide(dealer, player, options))
                planter.play(stages.TURN, dealer, [action])
    dealer.announce("showdown")
    shows = [with_cards(ev.SHOW, p.index, tuple(dealer.cards_of(p))) for p in dealer.from_button()]
    planter.play(stages.SHOWS, dealer, shows)
    house = best_high(dealer.cards_of(replay.house) + dealer.table.board)
    settlements = [e for p in order for e in _settlements(dealer, replay.boxes[p.index], house)]
    planter.play(stages.AWARDS, dealer, settlements)


def _stakes(dealer: Dealer, order: list[Player]) -> list[Event]:
    dice, unit = dealer.dice, dealer.stakes.min_bet
    events: list[Event] = []
    for player in order:
        style = dealer.style(player)
        units = 1 + dice.below(1 + int(4 * style.aggression))
        ante = unit * max(min(units, player.stack // (ULTIMATE_ANTES * unit)), 1)
        events += [named(ev.STAKE, player.index, spot, ante) for spot in (ANTE, BLIND)]
        if dice.chance(style.looseness):
            events.append(named(ev.STAKE, player.index, TRIPS, unit))
        backer = dice.pick(order) if dice.chance(BACKED) else player
        if backer is not player and backer.stack > dealer.stakes.min_buy_in + len(order) * unit:
            backing = named(ev.STAKE, player.index, TRIPS, unit)
            backing.backer, backing.consent = backer.index, True
            events.append(backing)
    return events


def _decide(dealer: Dealer, player: Player, options: list[Option]) -> Event:
    """Careful players follow the simple strategy. The others sometimes go by a hunch."""
    dice, style = dealer.dice, dealer.style(player)
    hole, board = dealer.cards_of(player), dealer.table.board
    bets = [option.low for option in options if option.action == PLAY]
    regular = len(hole) == HOLE_CARDS and len(board) in (0, 3, FULL_BOARD)
    if not regular or dice.chance(0.25 * (1 - style.care)):
        if bets and dice.chance(style.looseness):
            return named(ev.STAKE, player.index, PLAY, dice.pick(bets))
    elif bets and advice(hole, board):
        return named(ev.STAKE, player.index, PLAY, max(bets))
    return give_up(player, options)


def _settlements(dealer: Dealer, box: Box, house: int) -> list[Event]:
    terms, player = dealer.settings.ultimate, box.player
    score = best_high(dealer.cards_of(player) + dealer.table.board)
    fate = FOLDED if player.folded else WON if score > house else LOST if score < house else TIED
    result = Result(fate, qualifies(terms, pay_line(house)), pay_line(score))
    events: list[Event] = []
    for wager in box.wagers:
        net = payout(wager.staked, odds_for(terms, wager.spot, result), dealer.stakes.chip)
        event = named(ev.SETTLE, player.index, wager.spot, net)
        event.backer = NOBODY if wager.payer == player.index else wager.payer
        events.append(event)
    return events
