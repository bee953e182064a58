"""The formats that can be written, and how a file of each holds several hands."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Final, NamedTuple

from audit.engine.pot_replay import PotReplay
from converter import ohh, phh, pokerstars, table_log
from converter.tables import Heading
from ingest.model import Hand


class Format(NamedTuple):
    name: str
    title: str
    suffix: str
    media_type: str
    # It changes the hand, and raises CannotHold. A void hand or Ultimate Hold'em has no replay.
    write: Callable[[Hand, PotReplay | None, Heading], str]

    def suffix_for(self, hands: int) -> str:
        return SEVERAL_PHH if self is PHH and hands > 1 else self.suffix

    def file_of(self, texts: Iterable[str], suffix: str = "") -> Iterator[bytes]:
        """PHH numbers its hands if there are several, or the file's suffix says that there are."""
        rest = iter(texts)
        first = list(islice(rest, 2))
        numbered = self is PHH and (len(first) > 1 or suffix.lower() == SEVERAL_PHH)
        for number, text in enumerate(chain(first, rest), 1):
            yield (f"[{number}]\n{text}\n" if numbered else text).encode()


SEVERAL_PHH: Final = ".phhs"
PHH: Final = Format("phh", "PHH", ".phh", "application/toml", phh.write)
OHH: Final = Format("ohh", "OHH", ".ohh", "text/plain", ohh.write)
TABLE_LOG: Final = Format(
    "table-log", "a table log", ".jsonl", "application/x-ndjson", table_log.write
)
POKERSTARS: Final = Format("pokerstars", "PokerStars text", ".txt", "text/plain", pokerstars.write)
FORMATS: Final = {one.name: one for one in (PHH, OHH, TABLE_LOG, POKERSTARS)}
