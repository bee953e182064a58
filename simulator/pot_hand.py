"""Playing one hand of a stud, draw or flop game. The replay says whose turn it is."""

from audit.engine.state import Player
from ingest import events as ev
from ingest.events import NOBODY
from simulator import dealing, payout
from simulator.dealer import Dealer, chips
from simulator.faults import fault as stages
from simulator.faults.planter import Planter
from simulator.strategy import choose, read_hand, wager


def play_for_pot(dealer: Dealer, planter: Planter) -> None:
    planter.play(stages.POSTS, dealer, dealing.forced_bets(dealer))
    for street in dealer.game.streets:
        dealer.street = street
        dealer.announce(street.name)
        if street.drawing:
            _draw(dealer, planter)
            continue
        planter.play(stages.DEAL, dealer, dealing.street_cards(dealer))
        if dealer.game.blind_round and street.down:
            _blind_round(dealer, planter)
        else:
            _betting(dealer, planter)
        if dealer.pot_table.live() < 2:
            break
    _settle(dealer, planter)


def _betting(dealer: Dealer, planter: Planter) -> None:
    replay, players = dealer.replay, dealer.table.players
    reads: dict[int, float] = {}
    while (index := replay.to_act()) != NOBODY:
        player = players[index]
        if index not in reads:
            reads[index] = read_hand(dealer, player)
        dealer.actor = index
        options, read = replay.options(index), dealer.judge(player, reads[index])
        action = dealer.act(player, options, choose(dealer, player, options, read))
        planned = [action]
        if action.kind == ev.FOLD and _is_unseen(dealer, player) and dealer.dice.chance(0.7):
            planned.insert(0, chips(ev.LOOK, index))
        planter.play(stages.TURN, dealer, planned)
    planter.play(stages.RETURN, dealer, payout.uncalled_bet(dealer))


def _is_unseen(dealer: Dealer, player: Player) -> bool:
    return dealer.game.blind_round and dealer.pot_table.street_index == 0 and not player.looked


def _blind_round(dealer: Dealer, planter: Planter) -> None:
    index = dealer.actor = dealer.replay.to_act()
    if index != NOBODY:
        first = dealer.table.players[index]
        style = dealer.style(first)
        planned = [chips(ev.LOOK, index)]
        if dealer.dice.chance(style.looseness * style.aggression):
            planned = [wager(dealer, first, dealer.replay.options(index)[1:])]
        planter.play(stages.BLIND_OPENING, dealer, planned)
        if dealer.pot_table.round.level:
            _betting(dealer, planter)
    if dealer.pot_table.live() > 1:
        dealer.play_all([chips(ev.LOOK, p.index) for p in dealer.from_button() if not p.looked])


def _draw(dealer: Dealer, planter: Planter) -> None:
    while (index := dealer.replay.to_act()) != NOBODY:
        dealer.actor = index
        planned = dealing.draw_for(dealer, dealer.table.players[index])
        planter.play(stages.DRAW, dealer, planned)
        if planned:
            dealer.deck.muck.extend(planned[0].cards)


def _settle(dealer: Dealer, planter: Planter) -> None:
    table = dealer.pot_table
    if dealer.game.blind_round:
        live = dealer.live()
        unbet = table.street_index > 0 and not table.round.level
        dealer.carries = unbet and len(live) > 1 and not any([player.all_in for player in live])
        planter.play(stages.OUTCOME, dealer, [])
    if dealer.carries:
        planter.play(stages.CARRY, dealer, [chips(ev.CARRY, NOBODY, table.in_pot)])
        return
    contested = table.live() > 1
    if contested:
        dealer.announce("showdown")
    pots = table.pots = payout.won_pots(dealer)
    if contested:
        planter.play(stages.SHOWS, dealer, payout.shows(dealer, pots))
    rake = payout.rake(dealer)
    planter.play(stages.RAKE, dealer, rake)
    taken = sum([event.amount for event in rake])
    planter.play(stages.AWARDS, dealer, payout.awards(dealer, pots, taken))
