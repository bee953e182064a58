"""How a rulebook's setting is declared: its default, its games, and what may be written for it.

Values are kept as a checked rulebook has them, in plain JSON, until one game's are read.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Final, NamedTuple

from ingest.events import SECOND
from ingest.money import UNIT, parse_money
from poker.games import GAMES

Book = dict[str, Any]  # a checked rulebook, or one of its tables
Odds = tuple[int, int]  # winnings to stake, so 3:2 is (3, 2)

NONE: Final = "none"
LOSES: Final = "loses"


class Setting(NamedTuple):
    default: Any  # as the `standard` rulebook has it
    kind: Callable[[Any], Any]  # reads a value: bool, int, str, or one of the functions below
    games: Collection[str]  # set at the top level, it reaches only these
    words: Mapping[str, Any]  # words that may be written instead, each with its meaning
    most: int  # of a whole number

    def read(self, value: Any) -> Any:
        is_word = isinstance(value, str) and value in self.words
        return self.words[value] if is_word else self.kind(value)


def setting(
    default: Any,
    kind: Callable[[Any], Any],
    games: Collection[str] = GAMES,
    most: int = 1000,
    **words: Any,
) -> Any:
    return Setting(default, kind, games, words, most)


def choice(*words: str, games: Collection[str] = GAMES, default: str = "") -> Any:
    """One of these words; the first, unless there is another default."""
    return Setting(default or words[0], str, games, {word: word for word in words}, 0)


def declared_in(holder: type) -> dict[str, Setting]:
    return {key: value for key, value in vars(holder).items() if isinstance(value, Setting)}


def money(written: str) -> int:
    return parse_money(written)


def microseconds(seconds: str) -> int:
    return parse_money(seconds) * (SECOND // UNIT)


def pair(written: str) -> tuple[int, int]:
    """Stakes or a range, such as `1/10`."""
    low, high = written.split("/")
    return parse_money(low), parse_money(high)


def multiples(written: list[int]) -> tuple[int, ...]:
    return tuple(sorted(set(written)))


def pay_table(lines: Book) -> dict[str, Odds]:
    pairs = {line: odds.split(":") for line, odds in lines.items()}
    return {line: (int(winnings), int(stake)) for line, (winnings, stake) in pairs.items()}


def pay_table_with_losses(lines: Book) -> dict[str, Odds]:
    return pay_table({line: odds for line, odds in lines.items() if odds != LOSES})
