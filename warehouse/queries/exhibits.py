"""All that is on record about one hand, as one viewer may see it."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from audit.setting import Book
from warehouse.database import Connection, records
from warehouse.filters import Filters
from warehouse.ledger.decisions import Decidable, decidable
from warehouse.ledger.reading import Entry, Payment, entries, payments
from warehouse.load.texts import rulebooks_of
from warehouse.queries.hand import OpenHand, open_hand
from warehouse.queries.records import HandRow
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
    ledger: list[Entry]
    payments: list[Payment]  # the oldest first
    rulings: list[Decidable]  # a person's decision of the amounts, if one stands


def exhibits(connection: Connection, scope: Scope, hands: Sequence[HandRow]) -> list[Exhibit]:
    these = Where().among([hand.hand_key for hand in hands])
    ledger = entries(connection, scope.own() & these, "all").items  # once, as it reckons all hands
    return [
        _exhibit(
            connection,
            scope,
            hand,
            [line for line in ledger if (line.site, line.hand_id) == (hand.site, hand.hand_id)],
        )
        for hand in hands
    ]


def _exhibit(connection: Connection, scope: Scope, row: HandRow, ledger: list[Entry]) -> Exhibit:
    hand = open_hand(connection, scope, row.site, row.hand_id)
    sql = """SELECT named_rulebook, version FROM standing_hands JOIN runs USING (run_id)
        WHERE hand_key = ?"""
    [(named, version)] = connection.execute(sql, [row.hand_key]).fetchall()
    books = rulebooks_of(connection, row.run_id)
    this = Filters(site=row.site, hand_id=row.hand_id)
    paid = payments(connection, scope, this).items if ledger else []
    decided = not scope.restricted and any(line.basis == "decided" for line in ledger)
    return Exhibit(
        hand=hand,
        copies=[] if scope.restricted else _copies(connection, row),
        rulebook=(books.for_players() if scope.restricted else books).book_for(row.site, named),
        version=version,
        ledger=ledger if hand.detail.settlement or paid else [],
        payments=[one for one in reversed(paid) if one.hand_id == row.hand_id],
        rulings=decidable(connection, Where().among([row.hand_key])).items if decided else [],
    )


def _copies(connection: Connection, hand: HandRow) -> list[Copy]:
    sql = bind(_KEYS, hand.hand_key, Where().equal(site=hand.site, hand_id=hand.hand_id))
    keys = [hand.hand_key, *(key for (key,) in connection.execute(*sql).fetchall())]
    return [
        Copy(**row) for row in records(connection, _COPIES, {"key": hand.hand_key, "keys": keys})
    ]
