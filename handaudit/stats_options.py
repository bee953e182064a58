"""What `stats` and `sessions` share: saying why nothing matches, and writing JSON or CSV."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from enum import StrEnum
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from handaudit.common import csv_output, note
from warehouse.filters import Filters
from warehouse.spreadsheet import as_text

if TYPE_CHECKING:
    from warehouse.database import Database

# The columns that hold other people's text.
_NAMES: Final = ("site", "player", "currency", "tournament", "name", "other_prize")
_LEADING: Final = ("site", "player", "game", "currency", "hands", "net")


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


FormatOption = Annotated[Format, typer.Option("--format", help="json and csv hold every row.")]


def explain_nothing(database: "Database", wanted: Filters) -> None:
    """Say on standard error why there are no rows, and what would give some."""
    from warehouse.names import list_people
    from warehouse.stats import choices, list_players

    with database.read() as connection:
        if wanted.person is not None and not list_people(connection, wanted.person):
            note(f"no names are joined as {wanted.person}; see `handaudit names list`")
            return
        if wanted.player is not None and not list_players(
            connection, Filters(player=wanted.player)
        ):
            alike = list_players(connection, Filters(search=wanted.player))
            names = [row["player"] for row in alike]
            busy = list_players(connection, Filters(), limit=2000, busiest_first=True)
            names += get_close_matches(wanted.player, [row["player"] for row in busy])
            hint = f"; did you mean {' or '.join(list(dict.fromkeys(names))[:3])}?" if names else ""
            note(f"no hand has a player named {wanted.player}{hint}")
            return
        known = choices(connection, Filters(player=wanted.player))
    for field, values in known.items():
        value = getattr(wanted, field)
        if value is not None and values and value not in values:
            note(f"no hands match --{field} {value}; some that occur: {', '.join(values[:10])}")
            return
    note("no hands match" if wanted.in_use() else "the database holds no audited hands yet")


def write_rows(
    rows: Iterable[Mapping[str, Any]], output: Format, columns: Sequence[str] = _LEADING
) -> int:
    """Write JSON or CSV, and return how many rows there were. `columns` head an empty CSV."""
    return _write_json(rows) if output is Format.json else _write_csv(rows, columns)


def _write_json(rows: Iterable[Mapping[str, Any]]) -> int:
    count = 0
    for count, row in enumerate(rows, 1):
        sys.stdout.write(("[\n" if count == 1 else ",\n") + json.dumps(row))
    sys.stdout.write("\n]\n" if count else "[]\n")
    return count


def _write_csv(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> int:
    """The columns depend on the games met, so rows wait in a file until all are known."""
    count = 0
    names: dict[str, None] = {}
    with TemporaryFile("w+") as waiting:
        for row in rows:
            cells = dict(_cells(row, ""))
            names |= dict.fromkeys(cells)
            waiting.write(json.dumps(cells) + "\n")
            count += 1
        waiting.seek(0)
        header = sorted(names, key=lambda name: name.startswith("by_")) or columns
        writer = csv.DictWriter(csv_output(), header)
        writer.writeheader()
        writer.writerows(map(json.loads, waiting))
    return count


def _cells(row: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in row.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{name}.")
        elif isinstance(value, list):
            yield prefix + name, " ".join(value)
        else:
            yield prefix + name, as_text(value) if value and name in _NAMES else value
