"""One table's hands, one after another."""

from collections.abc import Iterator
from typing import NamedTuple

from audit.rulebooks import load_rulebooks
from ingest.model import Hand
from poker.games import ULTIMATE
from simulator.chance import Dice
from simulator.dealer import Dealer
from simulator.extras import kill_for, payments
from simulator.faults.catalogue import faults_at
from simulator.faults.fault import RECORD, SEATS
from simulator.faults.planter import Planter
from simulator.faults.records import UNSETTLING, second_record
from simulator.key import Planted
from simulator.lineup import Lineup
from simulator.plan import TablePlan
from simulator.pot_hand import play_for_pot
from simulator.room.dealer import RoomDealer
from simulator.room.lineup import RoomLineup
from simulator.ultimate_hand import play_against_house


class Played(NamedTuple):
    records: list[Hand]  # one, unless a conflicting record is planted
    planted: list[Planted]


def play_table(plan: TablePlan) -> Iterator[Played]:
    rulebooks = load_rulebooks()
    settings = rulebooks.settings(plan.site, plan.rulebook, plan.game.name)
    seat, deal = (RoomLineup, RoomDealer) if plan.simulation.players else (Lineup, Dealer)
    lineup = seat(plan, settings, Dice(plan.seed))
    planter = Planter(faults_at(plan, settings), plan.faults, plan.faults_per_hand, lineup.dice)
    previous: Hand | None = None
    for _ in range(plan.hands):
        hand, buy_ins = lineup.next_hand()
        dealer = deal(lineup, hand, settings)
        dealer.previous = previous
        planter.begin_hand()
        planter.offer(SEATS, dealer, buy_ins)
        dealer.settings = rulebooks.settings_for(hand)  # which can depend on the seats
        if plan.has_kills() and not planter.placed:
            hand.kill = kill_for(hand.number)
        dealer.open()
        dealer.play_all(buy_ins)
        if plan.game.family == ULTIMATE:
            play_against_house(dealer, planter)
        else:
            # Faults are sized by the usual stakes, so a kill pot is played straight.
            play_for_pot(dealer, Planter([], 0, 1, lineup.dice) if hand.kill else planter)
        if not plan.as_text and not planter.placed:
            dealer.play_all(payments(dealer))
        lineup.close(hand)
        played = _played(dealer, planter)
        previous = hand
        if not played.planted and not plan.as_text:
            lineup.log_leaving(hand)
        if any([planted.rule in UNSETTLING for planted in played.planted]):
            previous, lineup.last_in_doubt, lineup.doubt_ended = None, hand.number, None
        yield played


def _played(dealer: Dealer, planter: Planter) -> Played:
    hand = dealer.hand
    events = list(hand.events)
    planter.offer(RECORD, dealer, events)
    planted = [
        Planted(dealer.plan.file, hand.site, hand.hand_id, hand.game, fault.rule, who, fault.what)
        for fault, who, _ in planter.placed
    ]
    again = any([placed.fault.stage == RECORD for placed in planter.placed])
    copies = [second_record(dealer.plan, hand, events)] if again else []
    return Played([hand, *copies], planted)
