"""The forced bets and each street's cards, as the procedure has them."""

from typing import Final

from audit.engine.limits import most_discards
from audit.engine.state import Player
from ingest import events as ev
from ingest.cards import Cards
from ingest.events import HOUSE, NOBODY, Event
from ingest.model import NO_LIMIT, POT_LIMIT
from poker.games import FLOP, STUD, ULTIMATE
from simulator.dealer import Dealer, chips, with_cards
from simulator.strength import discards

STRADDLES: Final = 0.15  # of the hands in which a wild enough player is next to the big blind


def forced_bets(dealer: Dealer) -> list[Event]:
    stakes = dealer.stakes
    order = dealer.from_button()
    posts: list[Event] = []
    if stakes.ante:
        posts = [_post(ev.ANTE, player, stakes.ante, 0) for player in order]
    if stakes.small_blind:
        small, big = (order[1], order[0]) if len(order) == 2 else (order[0], order[1])
        posts.append(_post(ev.SMALL_BLIND, small, stakes.small_blind, 0))
        posts.append(_post(ev.BIG_BLIND, big, stakes.big_blind, 0))
        if len(order) > 3 and _straddles(dealer, order[2]):
            posts.append(chips(ev.STRADDLE, order[2].index, 2 * stakes.big_blind))
    elif stakes.big_blind and order[-1].stack > stakes.ante:
        posts.append(_post(ev.BIG_BLIND, order[-1], stakes.big_blind, stakes.ante))
    return posts


def _post(kind: int, player: Player, amount: int, anted: int) -> Event:
    return chips(kind, player.index, min(amount, player.stack - anted))


def _straddles(dealer: Dealer, player: Player) -> bool:
    if dealer.plan.as_text or dealer.game.family != FLOP:
        return False
    return (
        dealer.hand.limit in (NO_LIMIT, POT_LIMIT)
        and dealer.style(player).aggression > 0.9
        and player.stack > 10 * dealer.stakes.big_blind
        and dealer.dice.chance(STRADDLES)
    )


def street_cards(dealer: Dealer) -> list[Event]:
    street, deck, game = dealer.street, dealer.deck, dealer.game
    events: list[Event] = []
    if street.burn:
        burnt = deck.draw()
        deck.muck.append(burnt)
        events.append(with_cards(ev.BURN, NOBODY, (burnt,)))
    board = street.board
    if street.down or street.up:
        receivers = [player.index for player in dealer.from_button()]
        if game.family == ULTIMATE:
            receivers.append(HOUSE)
        if street.name == "seventh" and len(deck.cards) < len(receivers):
            board = 1
        elif game.family in (STUD, ULTIMATE) or game.blind_round:
            events += _one_at_a_time(dealer, receivers)
        else:
            events += [with_cards(ev.DEAL, index, deck.take(street.down)) for index in receivers]
    if board:
        events.append(with_cards(ev.BOARD, NOBODY, deck.take(board)))
    dealer.rig(events)
    return events


def _one_at_a_time(dealer: Dealer, receivers: list[int]) -> list[Event]:
    deck = dealer.deck
    events: list[Event] = []
    for _ in range(dealer.street.down):
        events += [with_cards(ev.DEAL, index, (deck.draw(),)) for index in receivers]
    for _ in range(dealer.street.up):
        events += [with_cards(ev.DEAL, index, (), (deck.draw(),)) for index in receivers]
    return events


def draw_for(dealer: Dealer, player: Player) -> list[Event]:
    thrown = discards(dealer.game, dealer.cards_of(player), most_discards(dealer.pot_table))
    return exchange(dealer, player.index, thrown)


def exchange(dealer: Dealer, index: int, thrown: Cards) -> list[Event]:
    """A discard, and its replacements if there are any."""
    events = [with_cards(ev.DISCARD, index, thrown)]
    if thrown:
        events.append(with_cards(ev.DEAL, index, dealer.deck.take(len(thrown))))
    return events
