"""A first mapping for a room's tables, with every code that they hold listed for naming."""

import json
import textwrap
from collections.abc import Sequence
from itertools import islice
from typing import Final

from ingest.readers.table_log import vocabulary
from mappings import cells
from mappings.columns import KEYS, REQUIRED, column_name, spellings_of, words_of
from mappings.guesses import CENTS, MILLISECONDS, match_columns, match_tables, wanted_columns
from mappings.mapping import QUERIES, UNNAMED, MappingError
from mappings.tables import Tables, open_tables

_MOST_CODES: Final = 100
_HOUSE: Final = "('house', 'dealer', 'bank')"
_RANGED: Final = f"game IN ('blind-draw', '{vocabulary.ULTIMATE}')"
_BET_SIZES: Final = {"low_bet": ("small_bet", "min_bet"), "high_bet": ("big_bet", "max_bet")}
_SETTINGS: Final = """\
# A draft. Tables and columns were matched by their names, so read it through.

site = {site}
money_unit = "{unit}"  # what 1 in a money column is worth: "1", or "0.01" for cents
amounts = "moved"  # "raise-to" if a raise gives the total for the round; "round-total" if calls do
timezone = "UTC"  # for times that name none, such as "Europe/Athens"
records = []  # any of "burns", "looks" and "buy_ins" that the tables hold in full
"""


def draft_mapping(path: str, site: str) -> str:
    with open_tables(path) as tables:
        columns = {name: tables.columns(tables.quoted(name)) for name in tables.names()}
        if not columns:
            raise MappingError("it has no tables")
        chosen = match_tables(columns)
        # An export that is all in one table serves every query.
        used = {query: chosen.get(query) or next(iter(chosen.values())) for query in QUERIES}
        queries = [_Query(tables, query, used[query], columns[used[query]]) for query in QUERIES]
        in_cents = any(CENTS.search(name) for query in queries for name in query.matches.values())
        settings = _SETTINGS.format(site=_toml(site), unit="0.01" if in_cents else "1")
        others = [
            _comment("#", f"The table {name} is not used", columns[name]) + "\n"
            for name in columns
            if name not in used.values()
        ]
        return "\n".join([settings, *(query.toml() for query in queries), *others])


def _toml(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")


def _comment(mark: str, lead: str, words: Sequence[str]) -> str:
    text = "".join(filter(str.isprintable, f"{lead}: {', '.join(words)}"))
    return textwrap.indent(textwrap.fill(text, 90, break_on_hyphens=False), f"{mark} ")


def _literal(code: object) -> str:
    return "'" + str(code).replace("'", "''") + "'" if not isinstance(code, int) else str(code)


class _Query:
    def __init__(self, tables: Tables, query: str, table: str, columns: list[str]) -> None:
        self._tables = tables
        self._query = query
        self._table = table
        self._columns = columns
        self.matches = match_columns(query, columns)
        self._kinds = {column_name(key): (key, kind) for key, kind in KEYS[query].items()}

    def toml(self) -> str:
        wanted = wanted_columns(self._query)
        selected = self._selected(wanted)
        lines = textwrap.indent(",\n".join(selected.values()), "  ")
        sql = f"SELECT\n{lines}\nFROM {self._tables.quoted(self._table)}"
        if sizes := [name for name in _BET_SIZES if name in selected]:
            sql = _with_bet_sizes(sql, sizes)
            selected |= {name: "" for size in sizes for name in _BET_SIZES[size]}
        unused = [name for name in self._columns if name not in self.matches.values()]
        absent = [name for name in wanted if name not in selected and name not in _BET_SIZES]
        notes = [
            _comment("#", lead, names) + "\n"
            for lead, names in ((f"Not used from {self._table}", unused), ("Optional", absent))
            if names
        ]
        body = "\n".join(_toml(line)[1:-1] for line in sql.split("\n"))
        if '"""' not in sql:
            body = body.replace(r"\"", '"')
        return f'{"".join(notes)}{self._query} = """\n{body}\n"""\n'

    def _selected(self, wanted: list[str]) -> dict[str, str]:
        """Each column of the query, as SQL."""
        values = {
            name: self._value(name) if name in self.matches else UNNAMED
            for name in wanted
            if name in self.matches or name in REQUIRED[self._query]
        }
        if self._query == "events":
            values |= self._for_the_house()
            if "row_id" not in values and {"hand_id", "sequence"} <= self.matches.keys():
                values["row_id"] = f"{values['hand_id']} || '/' || {values['sequence']}"
        # A comment comes before its column, so that no comma is lost in it.
        return {
            name: self._choices(name, value) + self._named(value, name)
            for name, value in values.items()
        }

    def _named(self, value: str, name: str) -> str:
        return value if value == name else f"{value} AS {self._tables.quoted(name)}"

    def _choices(self, name: str, value: str) -> str:
        if value == UNNAMED:
            return f"-- Put the column that holds the {name} here.\n"
        if UNNAMED not in value:
            return ""
        words = words_of(*self._kinds[name])
        if name == "street":
            return _comment("--", "NULL before the deal, a number from 1, or one of", words) + "\n"
        return _comment("--", "One of", words) + "\n"

    def _value(self, name: str) -> str:
        column = self._column(name)
        if name == "at" and MILLISECONDS.search(self.matches[name]):
            return f"{column} / 1000.0"
        if name == "cards" and "up" in self.matches:  # a board's cards may be in either
            return f"COALESCE({column}, {self._column('up')})"
        known = spellings_of(*self._kinds[name]) if name in self._kinds else {}
        return self._codes(name, known) if known else column

    def _column(self, name: str) -> str:
        return self._tables.quoted(self.matches[name])

    def _codes(self, name: str, known: dict[str, object]) -> str:
        """A CASE over the codes that are there. Any later one passes through, to be reported."""
        column = self._column(name)
        telling = [key for key in ("player", "amount", "down", "up", "bet") if key in self.matches]
        telling = telling if name == "type" else []
        counts = "".join(f", count({self._column(key)})" for key in telling)
        sql = (
            f"SELECT {column}, count(*){counts} FROM {self._tables.quoted(self._table)}"
            f" WHERE {column} IS NOT NULL GROUP BY {column} ORDER BY {column}"
        )
        rows = list(self._tables.rows(sql))
        if name in ("bet", "result") and self.matches.get("bet") == self.matches.get("result"):
            both = (*vocabulary.SPOTS, *vocabulary.TIMEOUT_RESULTS)
            known = {cells.spelling(word): word for word in both}
        codes = [cells.text(row[0]) for row in rows]
        if all(cells.spelling(code) in known for code in codes if code):
            return column
        lines = [f"CASE {column}"]
        for code, (raw, count, *filled) in islice(zip(codes, rows, strict=True), _MOST_CODES):
            word = known.get(cells.spelling(code))
            numbered = _numbered_street(code, codes) if name == "street" else ""
            guess = _literal(word) if isinstance(word, str) else numbered
            has = [self.matches[key] for key, some in zip(telling, filled, strict=True) if some]
            note = f"{count:,} row{'s' * (count != 1)}" + (f" with {', '.join(has)}" if has else "")
            lines.append(f"  WHEN {_literal(raw)} THEN {guess or UNNAMED}  -- {note}")
        return "\n".join([*lines, f"  ELSE CAST({column} AS VARCHAR(40))", "END"])

    def _for_the_house(self) -> dict[str, str]:
        """In Ultimate Hold'em the house holds cards, and rooms often list it as a player."""
        if "house" in self.matches or "player" not in self.matches:
            return {}
        player = self._column("player")
        sql = (
            f"SELECT DISTINCT {player} FROM {self._tables.quoted(self._table)}"
            f" WHERE lower(CAST({player} AS VARCHAR(40))) IN {_HOUSE}"
        )
        names = [_literal(name) for (name,) in self._tables.rows(sql)]
        if not names:
            return {}
        return {
            "player": f"NULLIF({player}, {names[0]})",
            "house": f"CASE {player} WHEN {names[0]} THEN 1 END",
        }


def _numbered_street(code: str, codes: list[str]) -> str:
    """Numbers that run on from 1 are taken to count the streets, and 0 to come before them."""
    if code == "0":
        return "NULL"
    counts = code in ("1", "2", "3", "4", "5") and all(str(n) in codes for n in range(1, int(code)))
    return _literal(code) if counts else ""


def _with_bet_sizes(sql: str, sizes: list[str]) -> str:
    columns = ["h.*"]
    for size in sizes:
        fixed, ranged = _BET_SIZES[size]
        columns.append(f"CASE WHEN NOT {_RANGED} THEN {size} END AS {fixed}")
        columns.append(f"CASE WHEN {_RANGED} THEN {size} END AS {ranged}")
    outer = ",\n  ".join(columns)
    return f"SELECT\n  {outer}\nFROM (\n{textwrap.indent(sql, '  ')}\n) h"
