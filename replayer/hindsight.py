"""What only the finished hand tells: the money that its record moves without a line."""

from collections import defaultdict
from typing import NamedTuple

from audit.auditor import start_replay
from audit.engine.pot_table import PotTable
from audit.engine.replay import CannotJudge, Replay
from audit.engine.state import Player
from audit.settings import Settings
from ingest import events as ev
from ingest.events import NOBODY, Event
from ingest.model import AWARDS, Hand
from replayer.awards import shares_paid
from replayer.model import Award


class Unprinted(NamedTuple):
    event: Event  # a return, the rake, an award, or the house's take after a cash-out
    award: Award | None = None


class Hindsight:
    """From a replay that is asked nothing, so that it is exactly the audit's.

    Both mappings are by event index; what happens after the last event is at the index past it.
    """

    def __init__(self, hand: Hand, settings: Settings) -> None:
        self.hand = hand
        self.pots = 0
        self.awards: dict[int, Award] = {}
        self.unprinted: dict[int, list[Unprinted]] = defaultdict(list)
        replay = _finished(hand, settings)
        if replay is None:
            return
        table = replay.table
        if isinstance(table, PotTable):
            self.pots = len(table.pots)
            for player in table.players:
                self._pay(table, player)
            self._take(table, replay)

    def _pay(self, table: PotTable, player: Player) -> None:
        seat, events = player.index, self.hand.events
        paid = {at: events[at].amount for at in self._places(ev.AWARD, seat)}
        # Some sites hand an uncalled bet back inside an award, and others without a word.
        inside = max(sum(paid.values()) - player.won, 0)
        silent = player.returned - self._printed(ev.RETURN, seat) - inside
        if silent > 0:
            self._add(self._after_betting(), ev.RETURN, seat, silent)
        uncalled: dict[int, int] = {}
        if inside:
            holder = min(paid, key=lambda at: (paid[at] < inside, paid[at] != inside, at))
            uncalled[holder] = min(inside, paid[holder])
        won = {at: amount - uncalled.get(at, 0) for at, amount in paid.items()}
        won = {at: amount for at, amount in won.items() if amount}
        shares = dict(zip(won, shares_paid(table, seat, list(won.values())), strict=True))
        for at, amount in paid.items():
            shared = tuple(shares.get(at, ()))
            self.awards[at] = Award(player.name, amount, shared, uncalled.get(at, 0))
        if player.won and not self.hand.records & AWARDS:
            (all_won,) = shares_paid(table, seat, [player.won])
            award = Award(player.name, player.won, tuple(all_won), 0)
            self._add(len(events), ev.AWARD, seat, player.won, award)

    def _take(self, table: PotTable, replay: Replay) -> None:
        awards, sales = self._places(ev.AWARD), self._places(ev.CASH_OUT)
        rake = replay.rake - self._printed(ev.RAKE)
        if rake > 0:
            self._add(min(awards, default=len(self.hand.events)), ev.RAKE, NOBODY, rake)
        won = sum(player.won for player in table.players)
        bought = replay.pot - won - replay.rake - replay.fees - replay.carried_out
        if sales and bought > 0:
            self._add(max(awards + sales), ev.CASH_OUT, NOBODY, bought)

    def _add(self, at: int, kind: int, seat: int, amount: int, award: Award | None = None) -> None:
        self.unprinted[at].append(Unprinted(Event(kind, seat, amount, self.hand.line), award))

    def _places(self, kind: int, seat: int | None = None) -> list[int]:
        events = enumerate(self.hand.events)
        return [at for at, event in events if event.kind == kind and seat in (None, event.player)]

    def _printed(self, kind: int, seat: int | None = None) -> int:
        return sum(self.hand.events[at].amount for at in self._places(kind, seat))

    def _after_betting(self) -> int:
        play = self.hand.events[: min(self._places(ev.AWARD), default=None)]
        turns = [at for at, event in enumerate(play) if event.kind <= ev.DEAD_BLIND]
        return max(turns, default=-1) + 1


def _finished(hand: Hand, settings: Settings) -> Replay | None:
    if any(event.kind == ev.CANCEL for event in hand.events):
        return None
    replay = start_replay(hand, settings)
    try:
        for event in hand.events:
            replay.apply(event)
        replay.finish()
    except CannotJudge:
        return None
    return replay
