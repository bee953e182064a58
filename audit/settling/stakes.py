"""How much of a wrong ante or call was still in the pot at the end."""

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.subjects import Payout
from audit.result import Finding
from ingest.events import ANTE, BET, FOLD, RAISE, STRADDLE, STREET, TIMEOUT, Event


def ante_excess(payout: Payout, player: Player, found: Finding) -> int:
    """Negative for a short ante, which he makes up only from chips that he still had."""
    excess = _claimed(found)
    if excess < 0:
        return max(excess, -max(player.stack + player.returned, 0))
    return max(excess - max(_given_back(payout, player) - player.uncalled, 0), 0)


def call_excess(table: PotTable, payout: Payout, player: Player, found: Finding) -> int:
    """An overcall counts toward a raise that he goes on to meet in the same round."""
    events, excess = table.hand.events, _claimed(found)
    marks = [at for at, event in enumerate(events) if event.kind == STREET]
    start = max([at for at in marks[1:] if at < found.event], default=0)
    end = min([at for at in marks if at > found.event], default=len(events))
    again = _turns(events[found.event + 1 : end], player)
    if any([event.amount for event in again]):
        return 0
    if any([event.kind != FOLD for event in again]):
        excess = min(excess, _over_last_raise(events[start:end], player))
    given_back = _given_back(payout, player)
    if any([event.amount for event in _turns(events[end:], player)]):
        given_back -= player.uncalled  # that was a later bet
    return max(excess - max(given_back, 0), 0)


def _claimed(found: Finding) -> int:
    return sum([amount for _, amount in found.claim])


def _given_back(payout: Payout, player: Player) -> int:
    return player.returned - payout.misreturns.get(player.index, 0)


def _turns(events: list[Event], player: Player) -> list[Event]:
    return [event for event in events if event.kind <= TIMEOUT and event.player == player.index]


def _over_last_raise(round_: list[Event], player: Player) -> int:
    totals: dict[int, int] = {}
    level = 0
    for event in round_:
        if event.kind <= STRADDLE and event.kind != ANTE:
            totals[event.player] = totals.get(event.player, 0) + event.amount
            if event.kind in (BET, RAISE):
                level = totals[event.player]
    return totals[player.index] - level
