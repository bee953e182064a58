"""The payments file: written for a cashier, and read back however a spreadsheet has saved it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any, Final

from ingest.decoding import text_blocks
from ingest.documents import Document
from ingest.limits import Refused
from ingest.money import parse_money
from warehouse.errors import BadEntry
from warehouse.ledger.payments import Shown
from warehouse.ledger.reading import Entry
from warehouse.spreadsheet import MARK, csv_text

_COLUMNS: Final = (
    "reference", "direction", "site", "player", "currency", "amount", "hand_id", "table_name",
    "started_at", "basis",
)  # fmt: skip
_AS_CSV: Final = "save the payments file as CSV, with its columns `reference` and `amount`"
_DRESSING: Final = re.compile(r"[\s$€£₹¥'’]")
_GROUPED: Final = {mark: re.compile(rf"[1-9]\d?\d?(\{mark}\d{{3}})+(\D\d*)?") for mark in ",."}


def written(due: Iterable[Entry]) -> bytes:
    """Amounts are never negative: a payment and a claw-back differ by reference and direction."""
    rows = [list(_COLUMNS)]
    for entry in due:
        cells = entry.model_dump(mode="json")
        cells["direction"] = "pay" if entry.to_pay else "claw back"
        cells["amount"] = cells["to_pay" if entry.to_pay else "to_claw_back"]
        rows.append([cells[name] or "" for name in _COLUMNS])
    return (MARK + csv_text(rows)).encode()


def read(name: str, stream: IO[bytes]) -> list[Shown]:
    """Only the reference and the amount are read, since a spreadsheet rewrites ids and dates."""
    try:
        text = "".join(text_blocks(Document(name, stream, None)))
        for delimiter in ",;\t":
            rows = csv.reader(io.StringIO(text), delimiter=delimiter)
            for row in rows:
                heads = [cell.strip().lower() for cell in row]
                if "reference" in heads and "amount" in heads:
                    return list(_payments(name, rows, heads))
    except (Refused, csv.Error) as error:
        raise BadEntry(f"{name} cannot be read ({error}); {_AS_CSV}") from None
    raise BadEntry(f"{name} has no row of headings; {_AS_CSV}")


def _payments(name: str, rows: Any, heads: list[str]) -> Iterator[Shown]:
    for row in rows:
        cells = dict(zip(heads, map(str.strip, row), strict=False))
        reference = cells.get("reference", "")
        if reference.lower() in ("", "total") and not cells.get("hand_id"):
            continue  # a blank row, or a sum
        try:
            yield Shown(reference, _amount(cells.get("amount", ""), rows.dialect.delimiter))
        except ValueError as error:
            raise BadEntry(f"{name}, line {rows.line_num}: {error}; nothing was recorded") from None


def _amount(cell: str, delimiter: str) -> int:
    """Where cells are parted by semicolons, the comma is the decimal mark: 1.234,50."""
    text = _DRESSING.sub("", cell)
    if "," in text and "." in text:
        grouping = min(",.", key=text.index)
    else:
        grouping = "," if delimiter != ";" else ""
    if grouping and _GROUPED[grouping].fullmatch(text):
        text = text.replace(grouping, "")
    return parse_money(text.replace(",", "."))
