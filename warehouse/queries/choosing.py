"""Which hands go into an evidence bundle, and whose copy it is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from warehouse.database import Connection
from warehouse.filters import About, BadFilter, Filters
from warehouse.queries.errors import Forbidden, NotFound
from warehouse.queries.findings import findings_by_id, matching
from warehouse.queries.hands import list_hands
from warehouse.queries.paging import Ordered
from warehouse.queries.records import HandSummary
from warehouse.queries.scope import Scope
from warehouse.sql import Where, bind

USUAL_LIMIT: Final = 100


def copy_for(connection: Connection, viewer: Scope, player: str | None, site: str | None) -> Scope:
    """An auditor may make any player's copy. A player gets his own, asked for or not."""
    if viewer.restricted and player not in (None, viewer.player):
        raise Forbidden("A player's token gets only that player's own copy.")
    if viewer.restricted or player is None:
        return viewer
    sql = bind(
        "SELECT site FROM players WHERE ? ORDER BY 1", Where().equal(player=player, site=site)
    )
    sites = [one for (one,) in connection.execute(*sql).fetchall()]
    if not sites:
        raise BadFilter("for_player", f"nobody called {player} sat in a hand{_at(site)}")
    if sites[1:]:
        raise BadFilter("site", f"{player} is a name at {' and '.join(sites)}; say which is meant")
    return Scope(sites[0], player)


def choose_hands(
    connection: Connection,
    scope: Scope,
    wanted: Filters,
    hand_ids: Sequence[str] = (),
    finding_ids: Sequence[str] = (),
    limit: int = USUAL_LIMIT,
) -> list[HandSummary]:
    """The hands named, or else all that pass the filters. None is ever left out in silence."""
    if wanted.hand_id:
        hand_ids, wanted = [*hand_ids, wanted.hand_id], replace(wanted, hand_id=None)
    if not (hand_ids or finding_ids or wanted.in_use() or scope.restricted):
        raise BadFilter("hand_id", "choose the hands by id, by finding or with a filter")
    within = _with_findings(scope, wanted)

    def search(filters: Filters, among: Where, asked: str) -> list[HandSummary]:
        page = list_hands(connection, scope, filters, Ordered(limit=limit), among & within)
        if page.next:
            raise _too_many(limit)
        if not page.items:
            whose = f" in which {scope.player} sat" if scope.restricted else ""
            raise NotFound(f"There is no audited hand{whose} {asked}{_at(filters.site)}.")
        return page.items

    narrowed = " under these filters" if replace(wanted, site=None).in_use() else ""
    hands = [] if hand_ids or finding_ids else search(wanted, Where(), narrowed.strip() or "at all")
    for hand_id in hand_ids:
        found = search(
            replace(wanted, hand_id=hand_id), Where(), f"with the id {hand_id}{narrowed}"
        )
        if len(sites := sorted({hand.site for hand in found})) > 1:
            raise BadFilter("site", f"{' and '.join(sites)} each have a hand {hand_id}; say which")
        hands += found
    for finding_id in finding_ids:
        keys = [one.hand_key for one in findings_by_id(connection, scope, [finding_id])]
        hands += search(wanted, Where().among(keys), f"with the finding {finding_id}{narrowed}")
    distinct = {hand.hand_key: hand for hand in hands}.values()
    if len(distinct) > limit:
        raise _too_many(limit)
    return sorted(distinct, key=lambda one: (not one.started_at, one.started_at, one.hand_key))


def _with_findings(scope: Scope, wanted: Filters) -> Where:
    """`player` is whoever sat in the hand, so that it means the same with or without `rule`."""
    about_findings = replace(wanted, player=None, person=None)
    if not about_findings.where(About.FINDING):
        return Where()
    sql = "hand_key IN (SELECT hand_key FROM findings WHERE ?)"
    return Where().add(sql, matching(scope, about_findings))


def _too_many(limit: int) -> BadFilter:
    return BadFilter("limit", f"more than {limit:,} hands are chosen; narrow the filters")


def _at(site: str | None) -> str:
    return f" at {site}" if site else ""
