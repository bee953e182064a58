"""A hand's settlement, as the viewer may see it."""

from decimal import Decimal

from audit.result import ERROR
from warehouse.database import Connection, records
from warehouse.queries.records import Finding, Settlement
from warehouse.queries.scope import Scope


def own_part(owed: dict[str, Decimal], scope: Scope) -> dict[str, Decimal]:
    """What another is owed can tell a player how good a hand was that he never saw."""
    return {name: owed[name] for name in owed if not scope.restricted or name == scope.player}


def settlement_of(
    connection: Connection, scope: Scope, key: int, findings: list[Finding]
) -> Settlement | None:
    """`findings` are those that the viewer may know of: no other may betray itself here."""
    if not any(found.severity == ERROR for found in findings):
        return None
    sql = "SELECT basis, reason, house FROM settlements WHERE hand_key = ?"
    [row] = records(connection, sql, [key])
    sql = "SELECT player, amount FROM owed WHERE hand_key = ? ORDER BY amount DESC, player"
    owed = dict(connection.execute(sql, [key]).fetchall())
    house = None if scope.restricted else row["house"] or Decimal()
    return Settlement.model_validate(row | {"owed": own_part(owed, scope), "house": house})
