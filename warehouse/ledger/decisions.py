"""Settlements that the record cannot determine, and a person's decision of what is owed in one."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ingest.money import UNIT
from warehouse.database import Connection, Database, records
from warehouse.errors import BadEntry, StaleDecision
from warehouse.evidence import chain
from warehouse.frames import now, one_row
from warehouse.load.packing import pack_owed
from warehouse.queries.paging import Page, Paging, page_of, place_in
from warehouse.queries.values import Money, Record, Stated, Time
from warehouse.sql import Where, bind


def _by_player(owed: Any) -> Any:
    return {one["player"]: one["amount"] for one in owed} if isinstance(owed, list) else owed


class Decidable(Record):
    site: str
    hand_id: str
    currency: str
    started_at: Time | None
    table_name: Stated
    status: str
    reason: str = Field(description="Why the record cannot say.")
    open_errors: int
    players: list[str]
    decided: Annotated[dict[str, Money] | None, BeforeValidator(_by_player)]
    note: Stated
    decided_by: Stated
    decided_at: Time | None
    decision: int = Field(description="Names the decision that stands; 0 for none.")
    errors: str = Field(description="The ids of the errors that a decision answers.")
    hand_key: int


def decidable(
    connection: Connection, where: Where, paging: Paging | None = None
) -> Page[Decidable]:
    """Those that wait come before those that are decided. `where` may name a `player`."""
    later = Where()
    if after := paging and place_in(paging.cursor, "decidable", int, int):
        later.add("(decision, hand_key) > (?, ?)", *after)
    sql = f"""WITH seated AS (
            SELECT s.*, p.player, min(p.seat_index) AS seat_index
            FROM ledger_settlements s JOIN derived_finding_seats p USING (hand_key)
            WHERE decidable GROUP BY ALL
        )
        SELECT {Decidable.columns("players")}, list(player ORDER BY seat_index) AS players
        FROM seated WHERE hand_key IN (SELECT hand_key FROM seated WHERE ?) AND ?
        GROUP BY ALL ORDER BY decision, hand_key {f"LIMIT {paging.limit + 1}" if paging else ""}"""
    items = [Decidable(**row) for row in records(connection, *bind(sql, where, later))]
    limit = paging.limit if paging else len(items)
    return page_of(items, limit, "decidable", lambda last: (last.decision, last.hand_key))


def decide(
    database: Database,
    site: str,
    hand_id: str,
    owed: Mapping[str, int],
    who: str,
    note: str,
    seen: int | None = None,
) -> Decidable:
    """The house makes up the sum. `seen` is the `decision` that the caller read."""
    if not (who.strip() and note.strip()):
        raise BadEntry("a decision must say who made it, and have a note that says why")
    owed = {player: amount for player, amount in sorted(owed.items()) if amount}
    named = Where().equal(site=site, hand_id=hand_id)
    with database.write() as connection:
        hand = only(connection, named)
        for stranger in sorted(owed.keys() - set(hand.players)):
            raise BadEntry(f"{stranger} had no seat in this hand; {', '.join(hand.players)} did")
        standing = {player: int(amount * UNIT) for player, amount in (hand.decided or {}).items()}
        if (standing, hand.note, hand.decided_by) == (owed, note, who):
            return hand
        if seen not in (None, hand.decision):
            raise StaleDecision(
                f"Hand {hand_id}'s settlement has changed meanwhile. Read it, then decide again."
            )
        decision = one_row(
            hand_key=hand.hand_key,
            errors=hand.errors,
            owed=pack_owed(tuple(owed.items())),
            note=note,
            who=who,
            decided_at=now(),
        )
        chain.append(connection, {"stored_settlement_decisions": decision})
        return only(connection, named)


def only(connection: Connection, hand: Where) -> Decidable:
    found = decidable(connection, hand).items
    if not found:
        raise BadEntry("that hand has no undetermined settlement, and no other can be decided")
    return found[0]
