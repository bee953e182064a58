"""A hand's money in the one form from which every writer starts.

Records differ: an uncalled bet may have a line, go back silently or sit in an award, and the rake
may be left out. The replay knows which. These functions change the hand that it replayed.
"""

from audit.engine.pot_replay import PotReplay
from ingest import events as ev
from ingest.events import NOBODY, Event
from ingest.identity import opening_stacks
from ingest.inferences.converted import CALLS_FROM_BETS, RAKE_FROM_AWARDS, RETURN_FROM_BETS
from ingest.model import IMPLIED_CALLS, RAKE_STATED, TOURNAMENT_CHIPS, UNSTATED, Hand


def total_of(hand: Hand, kind: int, player: int = NOBODY) -> int:
    return sum(one.amount for one in hand.events if one.kind == kind and one.player == player)


def is_rake_known(hand: Hand) -> bool:
    return hand.records & RAKE_STATED != 0 or hand.currency == TOURNAMENT_CHIPS


def name_wagers(hand: Hand) -> None:
    """Give each wager the word that its amount earns, and mark those that took a last chip."""
    if hand.records & IMPLIED_CALLS:
        hand.infer(CALLS_FROM_BETS)
    stacks, bets = opening_stacks(hand), [0] * len(hand.seats)
    dealt = False
    for event in hand.events:
        if event.kind == ev.STREET:
            bets, dealt = [0] * len(bets) if dealt else bets, True
        elif event.kind <= ev.DEAD_BLIND and event.amount:
            stacks[event.player] -= event.amount
            event.all_in = event.all_in or stacks[event.player] == 0
            standing = max(bets)
            if event.kind not in (ev.ANTE, ev.DEAD_BLIND):
                bets[event.player] += event.amount
            if event.kind in (ev.BET, ev.RAISE):
                if bets[event.player] > standing:
                    event.kind = ev.RAISE if standing else ev.BET
                else:
                    event.kind = ev.CALL if event.all_in else ev.BET


def separate_awards(hand: Hand, replay: PotReplay) -> None:
    """Leave in the awards, and in the stated pot, only what was contested."""
    table = replay.table
    for player in table.players:
        excess = total_of(hand, ev.AWARD, player.index) - max(player.won, 0)
        for event in hand.events:
            if excess > 0 and event.kind == ev.AWARD and event.player == player.index:
                taken = min(excess, event.amount)
                event.amount, excess = event.amount - taken, excess - taken
    hand.events = [event for event in hand.events if event.kind != ev.AWARD or event.amount]
    if replay.payout.left and not replay.payout.sold and hand.stated_pot == UNSTATED:
        hand.stated_pot = table.in_pot - replay.payout.left
    elif hand.stated_pot in (UNSTATED, table.in_pot + replay.payout.unreturned):
        hand.stated_pot = table.in_pot


def state_returns(hand: Hand, replay: PotReplay) -> None:
    """An event for each uncalled bet that has none. `separate_awards` must have come first."""
    turns = [at for at, event in enumerate(hand.events) if event.kind <= ev.DEAD_BLIND]
    at = max(turns, default=-1) + 1
    for player in replay.table.players:
        amount = player.returned + min(player.won, 0) - total_of(hand, ev.RETURN, player.index)
        if amount > 0:
            event = Event(ev.RETURN, player.index, amount, hand.line)
            event.inferred = hand.infer(RETURN_FROM_BETS)
            hand.events.insert(at, event)


def state_rake(hand: Hand, replay: PotReplay) -> None:
    if is_rake_known(hand):
        return
    mark = hand.infer(RAKE_FROM_AWARDS)
    if amount := replay.rake - total_of(hand, ev.RAKE):
        event = Event(ev.RAKE, NOBODY, amount, hand.line)
        event.inferred = mark
        hand.events.append(event)
