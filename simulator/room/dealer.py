"""One hand in a room, with its people's habits and whichever cheats are at work in it."""

from audit.engine.state import Option, Player
from audit.settings import Settings
from audit.ultimate.layout import BLIND
from ingest.events import SECOND, Event
from ingest.model import Hand
from simulator.cheats.cheat import Cheat
from simulator.dealer import TICK, Dealer, is_choice
from simulator.lineup import Lineup
from simulator.room.cast import cast_of
from simulator.room.expert import best_action, can_reckon
from simulator.room.habits import thinking_time, weigh_opponents
from simulator.styles import EXPERT


class RoomDealer(Dealer):
    def __init__(self, lineup: Lineup, hand: Hand, settings: Settings) -> None:
        super().__init__(lineup, hand, settings)
        cast = cast_of(self.plan.simulation)
        names = {seat.name for seat in hand.seats}
        self._people = cast.people
        self._cheats = [
            cheat
            for cheat in cast.cheats
            if self.game.family in cheat.families
            and names.issuperset(cheat.names)
            and cheat.is_at_work(self)
        ]
        for cheat in self._cheats:
            cheat.shuffle(self)

    def rig(self, planned: list[Event]) -> None:
        for cheat in self._cheats:
            cheat.deal(self, planned)

    def judge(self, player: Player, read: float) -> float:
        read = weigh_opponents(self, player, read)
        cheat = self._cheat_of(player.name)
        return read if cheat is None else cheat.judge(self, player, read)

    def act(self, player: Player, options: list[Option], action: Event) -> Event:
        if self.style(player) is EXPERT and len(options) > 1 and can_reckon(self):
            return best_action(self, player, options)
        cheat = self._cheat_of(player.name)
        return action if cheat is None else cheat.act(self, player, options, action)

    def pause(self, event: Event) -> int:
        if not is_choice(event):
            return super().pause(event)
        if event.name == BLIND:
            return 0  # one click stakes the Ante and the Blind
        name = self.hand.seats[event.player].name
        seconds = thinking_time(self, self._people[name], event)
        cheat = self._cheat_of(name)
        if cheat is not None:
            seconds = cheat.think(self, seconds)
        return int(seconds * SECOND) // TICK * TICK

    def _cheat_of(self, name: str) -> Cheat | None:
        return next((cheat for cheat in self._cheats if name in cheat.names), None)
