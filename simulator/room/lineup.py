"""A room's table, whose players come and go by the timetable."""

from audit.settings import Settings
from ingest.model import Hand
from simulator.chance import Dice
from simulator.lineup import Lineup, Regular
from simulator.plan import TablePlan
from simulator.room.cast import cast_of
from simulator.room.timetable import PERIOD, seated


class RoomLineup(Lineup):
    def __init__(self, plan: TablePlan, settings: Settings, dice: Dice) -> None:
        super().__init__(plan, settings, dice)
        self.cast = cast_of(plan.simulation)
        self.regulars = {}  # each is added when he first sits here
        self._due: list[str] = []  # for the next hand
        self._keep_time()

    def close(self, hand: Hand) -> None:
        super().close(hand)
        self._keep_time()
        for seat in hand.seats:
            if seat.name in self.regulars:
                self.regulars[seat.name].hands_left = int(seat.name in self._due)

    def _keep_time(self) -> None:
        """Wait until there are two to play."""
        while len(due := seated(self.plan.simulation, self.plan.serial, self.time)) < 2:
            self.time += PERIOD - self.time % PERIOD + self.dice.below(PERIOD // 10)
        self._due = due

    def _seat_players(self) -> list[Regular]:
        for regular in self.regulars.values():
            if not regular.hands_left:
                regular.seat = 0
        for name in self._due:
            if name not in self.regulars:
                self.regulars[name] = Regular(name, self.cast.people[name].style)
        playing = [self.regulars[name] for name in self._due]
        for regular in playing:
            if not regular.seat:
                taken = [other.seat for other in playing]
                free = [seat for seat in range(1, self.plan.seats + 1) if seat not in taken]
                regular.seat = self.dice.pick(free)
        return sorted(playing, key=lambda regular: regular.seat)
