"""The rules that a room writes itself: a rulebook's `[[queries]]`, which take a database to run."""

from datetime import timedelta
from typing import Final, NamedTuple

from audit.result import ERROR
from audit.setting import Book

# RoomRule.audience: who may know of its findings.
FOR_AUDITORS: Final = "auditors"
FOR_PLAYERS: Final = "players"  # also those who sat in the hand

TOPIC: Final = "The room's own rules"
NEEDS_DATABASE: Final = "it is a query over the database, which `audit` runs"


class RoomRule(NamedTuple):
    id: str
    sql: str
    summary: str = ""
    severity: str = ERROR
    audience: str = FOR_AUDITORS
    within: str = ""  # such as "7 days": how far from a hand, in time, the query looks

    def reach(self) -> timedelta | None:
        if not self.within:
            return None
        count, unit = self.within.split()
        return timedelta(**{unit.removesuffix("s") + "s": int(count)})


def rules_of(book: Book) -> tuple[RoomRule, ...]:
    return tuple(RoomRule(**query) for query in book.get("queries", []))


def as_players_see(book: Book) -> Book:
    """Without the lists, the auditors' queries, or the SQL of the others, which may name people."""
    seen = {key: value for key, value in book.items() if key not in ("lists", "queries")}
    if shown := [rule for rule in rules_of(book) if rule.audience == FOR_PLAYERS]:
        seen["queries"] = [rule._replace(sql="")._asdict() for rule in shown]
    return seen
