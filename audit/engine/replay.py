"""What every game's replay offers. The audit, the replayer and the simulator all drive it."""

from audit.engine import moments
from audit.engine.stacks import follow_stacks
from audit.engine.state import BOTTOMLESS, Option, Table
from ingest.events import LEAVE, TO_ACCOUNT, Event


class CannotJudge(Exception):
    """The record cannot be replayed as a hand of its game."""


class CutOff(CannotJudge):
    """The events stop before the hand ends."""


class Replay:
    """Takes a hand's events in order, asks the rules, and plays on whatever they answer."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.pot = 0  # all the money put up, less uncalled bets; set by `finish`
        self.rake = 0
        self.fees = 0
        self.carried_out = 0
        self._someone_left = False
        table.ask(moments.SEATING, table.hand)

    @property
    def table(self) -> Table:
        return self._table

    def apply(self, event: Event) -> None:
        """Judge the next event and move the table on. Sets `table.event` and `table.line`."""
        raise NotImplementedError

    def finish(self) -> None:
        """Judge what is left once the events end, and set each player's `net`."""
        raise NotImplementedError

    def to_act(self) -> int:
        """The seat index of the player whose turn it is, or NOBODY.

        Asking this, or for `options`, ends the street's deal: ask once its cards are out.
        """
        raise NotImplementedError

    def options(self, player: int) -> list[Option]:
        """What this player may legally do now; nothing when it is not his turn."""
        raise NotImplementedError

    def _buy_in(self, event: Event) -> None:
        player = self._table.players[event.player]
        if player.stack < BOTTOMLESS // 2:
            self._table.ask(moments.BUY_IN, event)
        player.stack += event.amount
        player.bought += event.amount

    def _leave_or_payment(self, event: Event) -> None:
        player = self._table.players[event.player]
        if event.kind == LEAVE:
            self._someone_left = True
            player.bought -= event.amount
            if not (self._table.street or player.staked):  # he may yet buy in again
                player.stack = 0
            return
        player.side_money += event.amount
        if event.name == TO_ACCOUNT:
            player.bought -= event.amount
        else:
            player.stack += event.amount

    def _close_departures(self) -> None:
        table = self._table
        if self._someone_left:
            _, departures = follow_stacks(table.hand, [player.net for player in table.players])
            for departure in departures:
                table.ask(moments.LEAVING, departure)
