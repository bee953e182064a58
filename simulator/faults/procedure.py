"""Faults that only a table log shows: burns, the clock, protections and the house's cards."""

from audit.settings import Settings
from audit.ultimate.layout import PLAY
from audit.ultimate.replay import UltimateReplay
from ingest import events as ev
from ingest.events import HOUSE, NOBODY, SECOND, Event
from poker.games import DRAW, ULTIMATE
from simulator.dealer import Dealer, named, with_cards
from simulator.faults.cards import AMPLE_DECK
from simulator.faults.fault import DEAL, SEATS, TURN, Fault
from simulator.faults.seats import staying
from simulator.plan import TablePlan


def faults(plan: TablePlan, settings: Settings) -> list[Fault]:
    if plan.as_text:
        return []
    found = [Fault("clock-runs-backwards", TURN, _clock_set_back, "the clock is set back")]
    if plan.game.family != DRAW:
        found.append(Fault("burn-extra", DEAL, _second_burn, "two cards are burnt"))
    if settings.time_limit:
        found.append(Fault("protection-discontinuity", SEATS, _unprotected, "a protection goes"))
    if plan.game.family == ULTIMATE:
        found += [
            Fault("card-wrong-face", TURN, _house_shows, "the house shows before a decision"),
            Fault("deal-out-of-order", DEAL, _bet_on_turn, "a Play bet comes before the river"),
        ]
    return found


def _clock_set_back(dealer: Dealer, planned: list[Event]) -> int | None:
    if dealer.clock < SECOND or planned[0].kind == ev.TIMEOUT:
        return None
    planned[0].at = dealer.clock - SECOND
    return planned[0].player


def _second_burn(dealer: Dealer, planned: list[Event]) -> int | None:
    # Early in a stud hand, one card fewer in the deck could change how seventh street is dealt.
    if not dealer.street.burn or len(dealer.deck.cards) < AMPLE_DECK + 2 * len(dealer.live()):
        return None
    planned.insert(1, with_cards(ev.BURN, NOBODY, dealer.deck.take(1)))
    return NOBODY


def _unprotected(dealer: Dealer, buys: list[Event]) -> int | None:
    index = None if dealer.previous is None else staying(dealer, buys)
    if index is None or not dealer.hand.seats[index].protections:
        return None
    seat = dealer.hand.seats[index]
    seat.protections = dealer.lineup.regulars[seat.name].protections = seat.protections - 1
    return index


def _house_shows(dealer: Dealer, planned: list[Event]) -> int | None:
    assert isinstance(dealer.replay, UltimateReplay)
    planned.insert(0, with_cards(ev.SHOW, HOUSE, tuple(dealer.cards_of(dealer.replay.house))))
    return NOBODY


def _bet_on_turn(dealer: Dealer, planned: list[Event]) -> int | None:
    assert isinstance(dealer.replay, UltimateReplay)
    if dealer.street.name != "river":
        return None
    for box in dealer.replay.boxes:
        if box.in_hand() and box.undecided() and box.player.stack >= box.ante:
            turn, river = planned.pop().cards
            planned.append(with_cards(ev.BOARD, NOBODY, (turn,)))
            planned.append(named(ev.STAKE, box.player.index, PLAY, box.ante))
            planned.append(with_cards(ev.BOARD, NOBODY, (river,)))
            return NOBODY
    return None
