"""All that is on record about one hand, as one viewer may see it."""

from typing import Final, Literal, NamedTuple

from audit.setting import Book
from warehouse.database import Connection, records
from warehouse.load.texts import rulebooks_of
from warehouse.queries.hand import OpenHand, open_hand
from warehouse.queries.records import HandDetail
from warehouse.queries.scope import Scope
from warehouse.queries.values import Record, Stated, Time
from warehouse.sql import Where, bind

_COPIES: Final = """
SELECT CASE WHEN t.hand_key = $key THEN 'judged' WHEN copy_of = $key THEN 'agreeing'
        ELSE 'conflicting' END AS standing,
    t.file, line, text, context, sha256 AS file_sha256, run_id, started_at AS imported_at
FROM texts t LEFT JOIN files USING (run_id, file_number) JOIN runs USING (run_id)
WHERE t.hand_key IN (SELECT unnest($keys))
ORDER BY t.hand_key <> $key, t.hand_key
"""
_KEYS: Final = """
SELECT text_key FROM standing_copies WHERE hand_key = ?
UNION SELECT hand_key FROM standing_set_aside WHERE verdict = 'conflicting' AND ?
"""


class Copy(Record):
    """One record of the hand, as it arrived."""

    standing: Literal["judged", "agreeing", "conflicting"]
    file: str
    line: int
    text: str
    context: Stated  # what the file states once for all its hands
    file_sha256: Stated  # none if the file was not read to its end, or changed meanwhile
    run_id: int
    imported_at: Time


class Exhibit(NamedTuple):
    hand: OpenHand
    copies: list[Copy]
    rulebook: Book
    version: str  # of the handaudit that judged it


def exhibit(connection: Connection, scope: Scope, site: str, hand_id: str) -> Exhibit:
    hand = open_hand(connection, scope, site, hand_id)
    detail = hand.detail
    sql = """SELECT named_rulebook, version FROM standing_hands JOIN runs USING (run_id)
        WHERE hand_key = ?"""
    [(named, version)] = connection.execute(sql, [detail.hand_key]).fetchall()
    books = rulebooks_of(connection, detail.run_id)
    if scope.restricted:
        return Exhibit(hand, [], books.for_players().book_for(site, named), version)
    return Exhibit(hand, _copies(connection, detail), books.book_for(site, named), version)


def _copies(connection: Connection, hand: HandDetail) -> list[Copy]:
    sql = bind(_KEYS, hand.hand_key, Where().equal(site=hand.site, hand_id=hand.hand_id))
    keys = [hand.hand_key, *(key for (key,) in connection.execute(*sql).fetchall())]
    return [
        Copy(**row) for row in records(connection, _COPIES, {"key": hand.hand_key, "keys": keys})
    ]
