"""Finding which seated player a line is about. A name may hold any characters or words."""

from mypy_extensions import mypyc_attr

from ingest.events import NOBODY


@mypyc_attr(acyclic=True)
class Names:
    def __init__(self) -> None:
        self.players: dict[str, int] = {}
        self._longest_first: list[str] = []

    def add(self, name: str, player: int) -> None:
        """A name that is added twice stands for the seat that was added first."""
        if name not in self.players:
            self.players[name] = player

    def find(self, name: str) -> int:
        player = self.players.get(name)
        return NOBODY if player is None else player

    def readings(self, line: str, separator: str = " ") -> list[tuple[int, str]]:
        """Each player whose name and `separator` begin the line, with the rest; longest first."""
        if len(self._longest_first) != len(self.players):
            self._longest_first = sorted(self.players, key=len, reverse=True)
        return [
            (self.players[name], line[len(name) + len(separator) :])
            for name in self._longest_first
            if line.startswith(name) and line.startswith(separator, len(name))
        ]

    def leading(self, line: str, separator: str = " ") -> tuple[int, str]:
        """The reading with the longest name, or NOBODY and the whole line."""
        readings = self.readings(line, separator)
        return readings[0] if readings else (NOBODY, line)
