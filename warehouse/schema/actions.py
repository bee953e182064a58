"""How an action's small numbers share one column, and the view that parts them again.

DuckDB's time goes by the cell, however small, and a hand has many actions.
"""

from typing import Final, NamedTuple

from ingest.events import HOUSE, NO_TIME
from warehouse.load.packing import NO_CHOICE
from warehouse.schema import expanded


class Field(NamedTuple):
    name: str
    shift: int
    width: int
    least: int = 0

    def sql(self, kind: str = "TINYINT") -> str:
        return f"(((bits >> {self.shift}) & {(1 << self.width) - 1}) + {self.least})::{kind}"


# Those that are mostly small go at the top, where compression drops their unused bits.
FIELDS: Final = (
    Field("kind", 0, 6),
    Field("choice", 6, 6, NO_CHOICE),
    Field("street", 12, 5),
    Field("all_in", 17, 1),
    Field("can_raise", 18, 1),
    Field("actor", 19, 7, HOUSE),
    Field("players_left", 26, 7),
    Field("round", 33, 4),
    Field("bets", 37, 14),
    Field("run", 51, 7),
)
_OF: Final = {field.name: field.sql for field in FIELDS}
_CHOSEN: Final = f"CASE WHEN {_OF['choice']()} <> {NO_CHOICE} THEN"

VIEW: Final = expanded(f"""
CREATE OR REPLACE VIEW derived_actions AS
SELECT hand_key, ordinal, line_offset,
    {_OF["street"]()} AS street, {_OF["kind"]()} AS kind,
    {_OF["actor"]()} AS actor, -- a seat index, -1 for nobody or -2 for the house
    amount, {_OF["all_in"]("BOOLEAN")} AS all_in, {_OF["run"]()} AS run,
    nullif(microseconds, {NO_TIME}) AS microseconds,
    nullif(fields[1], '') AS cards,
    nullif(fields[2], '') AS up_cards,
    nullif(unescaped(fields[3]), '') AS detail,
    nullif(fields[4], '') AS inferred,
    -- What he faced, where the event was a player's choice.
    {_CHOSEN} {_OF["choice"]()} END AS choice, -- the kind of event that it amounted to
    {_CHOSEN} {_OF["round"]()} END AS round,
    {_CHOSEN} {_OF["bets"]("INTEGER")} END AS bets,
    {_CHOSEN} pot END AS pot,
    {_CHOSEN} to_call END AS to_call,
    {_CHOSEN} {_OF["can_raise"]("BOOLEAN")} END AS can_raise,
    {_CHOSEN} {_OF["players_left"]()} END AS players_left,
    nullif(thought, {NO_TIME}) AS thought -- in microseconds
FROM (SELECT *, string_split(words, chr(9)) AS fields FROM derived_packed_actions);
""")
