"""The room's own rules, as its runs have recorded them."""

import json

from audit.rulebooks.room_rules import FOR_PLAYERS, RoomRule, rules_of
from warehouse.database import Connection
from warehouse.queries.scope import Scope


def recorded_rules(connection: Connection) -> list[RoomRule]:
    """Every version of each, the latest last."""
    sql = """SELECT rulebooks FROM stored_runs WHERE contains(rulebooks, '"queries"')
        GROUP BY rulebooks ORDER BY max(run_id)"""
    shelves = [json.loads(resolved) for (resolved,) in connection.execute(sql).fetchall()]
    return [rule for shelf in shelves for book in shelf["given"] for rule in rules_of(book)]


def known_rules(connection: Connection, scope: Scope) -> dict[str, RoomRule]:
    """By id, those that the viewer may know of."""
    rules = recorded_rules(connection)
    if scope.restricted:
        rules = [rule._replace(sql="") for rule in rules if rule.audience == FOR_PLAYERS]
    return {rule.id: rule for rule in rules}
