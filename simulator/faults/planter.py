"""Deciding which fault comes next, and planting it at the first occasion."""

from typing import Final

from ingest.events import NOBODY, Event
from simulator.chance import Dice
from simulator.dealer import Dealer
from simulator.faults.fault import DEAL, DRAW, STAGES, TURN, Fault

# These stages come many times in a hand. Letting some go by spreads faults over its streets.
_RECURRING: Final = (DEAL, TURN, DRAW)
_TAKEN: Final = 0.4
_PATIENCE: Final = 20  # hands, after which a fault takes any occasion


class Planter:
    """Rules take turns, and so do the varieties of each. A hand gets at most one fault.

    A fault that needs a rare situation waits for it, while others go ahead.
    """

    def __init__(self, faults: list[Fault], rate: float, dice: Dice) -> None:
        self._rate = rate
        self._dice = dice
        varieties: dict[str, list[Fault]] = {}
        for fault in dice.shuffled(faults):
            varieties.setdefault(fault.rule, []).append(fault)
        self._queue = list(varieties.values())
        self._waiting: list[list[Fault]] = [[] for _ in range(STAGES)]
        self._since = dict.fromkeys(faults, 0)  # the hand at which each began to wait
        self._hands = 0
        self.fault: Fault | None = None  # the one planted in this hand
        self.player = ""

    def begin_hand(self) -> None:
        self.fault = None
        self._hands += 1
        if self._rate and self._dice.chance(self._rate):
            self._add_fault()

    def play(self, stage: int, dealer: Dealer, planned: list[Event]) -> None:
        self.offer(stage, dealer, planned)
        dealer.play_all(planned)

    def offer(self, stage: int, dealer: Dealer, planned: list[Event]) -> None:
        waiting = self._waiting[stage]
        if not waiting or self.fault is not None:
            return
        passing = stage in _RECURRING and not self._dice.chance(_TAKEN)
        for fault in waiting:
            if passing and self._hands - self._since[fault] < _PATIENCE:
                return  # the rest have waited less still
            player = fault.plant(dealer, planned)
            if player is not None:
                waiting.remove(fault)
                self.fault = fault
                self.player = dealer.hand.seats[player].name if player > NOBODY else ""
                return

    def _add_fault(self) -> None:
        for _ in range(len(self._since)):
            varieties = self._queue.pop(0)
            self._queue.append(varieties)
            fault = varieties.pop(0)
            varieties.append(fault)
            if fault not in self._waiting[fault.stage]:
                self._waiting[fault.stage].append(fault)
                self._since[fault] = self._hands
                return
