"""Finding which seated player a line is about. A name may hold any characters or words."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from ingest.events import NOBODY
from ingest.letters import stands_at

_SPACE: Final = 32
_COLON: Final = 58


@mypyc_attr(acyclic=True)
class Names:
    def __init__(self) -> None:
        self._names: list[str] = []  # so few that comparing them is quicker than hashing
        self._players: list[int] = []
        self._longest_first: list[str] = []

    def add(self, name: str, player: int) -> None:
        """A name that is added twice stands for the seat that was added first."""
        if self.find(name) == NOBODY:
            self._names.append(name)
            self._players.append(player)

    def find(self, name: str) -> int:
        for place, known in enumerate(self._names):
            if known == name:
                return self._players[place]
        return NOBODY

    def before_colon(self, line: str) -> int:
        """Whose line `name: words` is, provided that no name holds a colon; else NOBODY."""
        length: i64 = len(line)
        for place, name in enumerate(self._names):
            end: i64 = len(name)
            fits = end + 1 < length and ord(line[end]) == _COLON and ord(line[end + 1]) == _SPACE
            if fits and line.startswith(name):
                return self._players[place]
        return NOBODY

    def longest_first(self) -> list[str]:
        if len(self._longest_first) != len(self._names):
            self._longest_first = sorted(self._names, key=len, reverse=True)
        return self._longest_first

    def readings(self, line: str, separator: str = " ") -> list[tuple[int, str]]:
        """Each player whose name and `separator` begin the line, with the rest; longest first."""
        return [
            (self.find(name), line[len(name) + len(separator) :])
            for name in self.longest_first()
            if line.startswith(name) and stands_at(line, len(name), separator)
        ]

    def leading(self, line: str, separator: str = " ") -> tuple[int, str]:
        """The reading with the longest name, or NOBODY and the whole line."""
        readings = self.readings(line, separator)
        return readings[0] if readings else (NOBODY, line)
