"""Stored hands in another format, written from what the viewer may see of them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final, NamedTuple

from audit.auditor import Auditor
from converter.aliases import Aliases
from converter.conversion import Converted, convert, story_of
from converter.formats import Format
from ingest.hand_text import HandText
from warehouse.database import Connection, Database
from warehouse.filters import BadFilter, Filters
from warehouse.load.texts import rulebooks_of
from warehouse.queries.errors import NotFound
from warehouse.queries.hands import list_hands
from warehouse.queries.paging import MAX_LIMIT, Ordered
from warehouse.queries.redaction import hide_cards
from warehouse.queries.scope import Scope
from warehouse.queries.sources import Reading, hand_texts, readings
from warehouse.sql import bind

MOST_HANDS: Final = 50_000
_AT_ONCE: Final = 500  # the database is free between them


class _Chosen(NamedTuple):
    started_at: str
    key: int
    run_id: int
    site: str
    hand_id: str


def convert_stored(
    database: Database, scope: Scope, wanted: Filters, form: Format, hide_names: bool
) -> Iterator[Converted]:
    """Every hand of the list, in order of play."""
    aliases = Aliases() if hide_names else None
    chosen = sorted(_choose(database, scope, wanted))
    for start in range(0, len(chosen), _AT_ONCE):
        runs = {one.key: one.run_id for one in chosen[start : start + _AT_ONCE]}
        with database.read() as connection:
            texts = hand_texts(connection, list(runs))
            read = readings(connection, runs, texts)
            broken = _rules_broken(connection, scope, list(runs))
            auditors = {run: Auditor(rulebooks_of(connection, run)) for run in set(runs.values())}
        for one in chosen[start : start + _AT_ONCE]:
            auditor = auditors[one.run_id]
            result = _convert(texts[one.key], read[one.key], scope, form, auditor, aliases)
            result = result._replace(site=one.site, hand_id=one.hand_id)
            yield result.between_hands(form, broken[one.key])


def _choose(database: Database, scope: Scope, wanted: Filters) -> list[_Chosen]:
    chosen: list[_Chosen] = []
    paging = Ordered(order="oldest", limit=MAX_LIMIT)
    while True:
        with database.read() as connection:
            page = list_hands(connection, scope, wanted, paging)
        chosen += [
            _Chosen(str(row.started_at or ""), row.hand_key, row.run_id, row.site, row.hand_id)
            for row in page.items
        ]
        if not chosen:
            raise NotFound("No hand passes these filters.")
        if len(chosen) > MOST_HANDS:
            raise BadFilter("from", f"one file takes {MOST_HANDS:,} hands, so choose fewer days")
        if page.next is None:
            return chosen
        paging = paging.model_copy(update={"cursor": page.next})


def _rules_broken(connection: Connection, scope: Scope, keys: list[int]) -> dict[int, list[str]]:
    broken = defaultdict(list)
    sql = "SELECT hand_key, rule FROM findings WHERE ? ORDER BY ALL"
    for key, rule in connection.execute(*bind(sql, scope.findings().among(keys))).fetchall():
        broken[key].append(rule)
    return broken


def _convert(
    text: HandText,
    reading: Reading | None,
    scope: Scope,
    form: Format,
    auditor: Auditor,
    aliases: Aliases | None,
) -> Converted:
    nothing = Converted("", 0, "", "")
    if reading is None:
        return nothing.refused("this version cannot read its stored text")
    outcome = auditor.outcome_of(text, reading.hand)
    if scope.restricted:
        whole = story_of(outcome)
        hide_cards(reading, scope)
        outcome = auditor.outcome_of(text, reading.hand)
        if story_of(outcome) != whole:
            return nothing.refused("its verdict rests on cards that this player did not see")
    return convert(outcome, form, auditor, aliases)
