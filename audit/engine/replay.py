"""What every game's replay offers. The audit, the replayer and the simulator all drive it."""

from audit.engine.state import Option, Table
from ingest.events import Event


class Replay:
    """Takes a hand's events in order, judges each, and plays on whatever it finds."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.pot = 0  # all the money put up, set by `finish`
        self.rake = 0
        self.fees = 0
        self.carried_out = 0

    def apply(self, event: Event) -> None:
        """Judge the next event and move the table on. Sets `table.event` and `table.line`."""
        raise NotImplementedError

    def finish(self) -> None:
        """Judge what is left once the events end, and set each player's `net`."""
        raise NotImplementedError

    def to_act(self) -> int:
        """The seat index of the player whose turn it is, or NOBODY."""
        raise NotImplementedError

    def options(self, player: int) -> list[Option]:
        """What this player may legally do now; nothing when it is not his turn."""
        raise NotImplementedError
