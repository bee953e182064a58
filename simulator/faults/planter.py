"""Deciding which fault comes next, and planting it at the first occasion."""

from typing import Final

from ingest.events import NOBODY, Event
from simulator.chance import Dice
from simulator.dealer import Dealer
from simulator.faults.fault import AWARDS, DEAL, DRAW, STAGES, TURN, Fault
from simulator.faults.together import Placed, may_follow

# These stages come many times in a hand. Letting some go by spreads faults over its streets.
_RECURRING: Final = (DEAL, TURN, DRAW)
_TAKEN: Final = 0.4
_PATIENCE: Final = 20  # hands, after which a fault takes any occasion


class Planter:
    """Rules take turns, and so do the varieties of each. A hand gets at most `most` faults.

    A fault that needs a rare situation waits for it, while others go ahead.
    """

    def __init__(self, faults: list[Fault], rate: float, most: int, dice: Dice) -> None:
        self._rate = rate
        self._most = most
        self._dice = dice
        varieties: dict[str, list[Fault]] = {}
        for fault in dice.shuffled(faults):
            varieties.setdefault(fault.rule, []).append(fault)
        self._queue = list(varieties.values())
        self._waiting: list[list[Fault]] = [[] for _ in range(STAGES)]
        self._since = dict.fromkeys(faults, 0)  # the hand at which each began to wait
        self._hands = 0
        self.placed: list[Placed] = []  # in this hand

    def begin_hand(self) -> None:
        self.placed = []
        self._hands += 1
        if self._rate and self._dice.chance(self._rate):
            self._add_fault()
            for _ in range(self._most - 1):
                self._wait(self._dice.pick(self._dice.pick(self._queue)))

    def play(self, stage: int, dealer: Dealer, planned: list[Event]) -> None:
        self.offer(stage, dealer, planned)
        dealer.play_all(planned)

    def offer(self, stage: int, dealer: Dealer, planned: list[Event]) -> None:
        waiting = self._waiting[stage]
        if stage == AWARDS and not planned:
            return
        if not waiting or len(self.placed) == self._most:
            return
        passing = stage in _RECURRING and not self._dice.chance(_TAKEN)
        street = dealer.street.name
        for fault in list(waiting):
            if passing and self._hands - self._since[fault] < _PATIENCE:
                return  # the rest have waited less still
            if not all([may_follow(earlier, fault, street) for earlier in self.placed]):
                continue
            player = fault.plant(dealer, planned)
            if player is not None:
                waiting.remove(fault)
                name = dealer.hand.seats[player].name if player > NOBODY else ""
                self.placed.append(Placed(fault, name, street))
                if len(self.placed) == self._most:
                    return

    def _add_fault(self) -> None:
        for _ in range(len(self._since)):
            varieties = self._queue.pop(0)
            self._queue.append(varieties)
            fault = varieties.pop(0)
            varieties.append(fault)
            if self._wait(fault):
                return

    def _wait(self, fault: Fault) -> bool:
        """False if it is waiting already."""
        if fault in self._waiting[fault.stage]:
            return False
        self._waiting[fault.stage].append(fault)
        self._since[fault] = self._hands
        return True
