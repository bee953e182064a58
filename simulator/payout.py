"""The end of a hand played for a pot: uncalled bets, the showdown, the rake and the awards."""

from audit.engine.pots import cut_pots, rank
from audit.engine.shares import fair_payments
from audit.engine.trace import Pot
from ingest import events as ev
from ingest.events import NOBODY, Event
from simulator.dealer import Dealer, chips, named, with_cards
from simulator.rulebook import RAKE_CAP, RAKE_PERCENT, RAKED_FROM


def uncalled_bet(dealer: Dealer) -> list[Event]:
    players = dealer.table.players
    bets = sorted([(player.bet, player.index) for player in players])
    most, top = bets[-1]
    if most == bets[-2][0]:
        return []
    # An opponent with chips who has not matched it has underpaid, and it stays in the pot.
    if any([not (p.folded or p.all_in) and p.index != top for p in players]):
        return []
    return [chips(ev.RETURN, top, most - bets[-2][0])]


def won_pots(dealer: Dealer) -> list[Pot]:
    table = dealer.pot_table
    for player in table.players:
        if player.cards_in_doubt:
            player.down, player.up = dealer.cards_of(player), []
    pots = cut_pots(table)
    for pot in pots:
        contenders = [table.players[index] for index in pot.contenders]
        rank(table, pot, contenders, bool(dealer.settings.trips_beat_straight))
        if not pot.high[0]:  # a faulty deal has left nobody with a hand
            pot.high = [pot.contenders]
    return pots


def shows(dealer: Dealer, pots: list[Pot]) -> list[Event]:
    """A beaten hand may be mucked, unless it is the first to be shown or someone is all-in."""
    winners = [index for pot in pots for index in pot.high[0] + pot.low[0]]
    order = dealer.from_button()
    all_in = any([player.all_in for player in order])
    events: list[Event] = []
    for player in order:
        if player.index in winners or all_in or not events or dealer.dice.chance(0.4):
            events.append(with_cards(ev.SHOW, player.index, tuple(dealer.cards_of(player))))
        else:
            events.append(chips(ev.MUCK, player.index))
    return events


def scheduled_rake(dealer: Dealer) -> int:
    table = dealer.pot_table
    reached = dealer.game.street_names[: table.street_index + 1]
    if not any([street in RAKED_FROM for street in reached]):
        return 0
    return min(dealer.in_chips(table.in_pot * RAKE_PERCENT // 100), RAKE_CAP)


def rake(dealer: Dealer) -> list[Event]:
    amount = scheduled_rake(dealer)
    return [chips(ev.RAKE, NOBODY, amount)] if amount else []


def awards(dealer: Dealer, pots: list[Pot], raked: int) -> list[Event]:
    """Side pots are paid first, and each pot bears its share of the rake."""
    table = dealer.pot_table
    left = sum([pot.amount for pot in pots])
    events: list[Event] = []
    for place in range(len(pots) - 1, -1, -1):
        pot = pots[place]
        taken = dealer.in_chips(raked * pot.amount // left) if place else raked
        raked, left = raked - taken, left - pot.amount
        name = _pot_name(place, len(pots))
        for index, amount in enumerate(fair_payments(table, [pot], taken, dealer.stakes.chip)):
            if amount:
                events.append(named(ev.AWARD, index, name, amount))
    return events


def _pot_name(place: int, count: int) -> str:
    if not place:
        return "pot" if count == 1 else "main pot"
    return "side pot" if count == 2 else f"side pot-{place}"
