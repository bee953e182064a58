"""The ledger's lists and receipts, on a terminal or as JSON."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Final

from handaudit.common import guarded_output, safe
from handaudit.importing import Format

if TYPE_CHECKING:
    from warehouse.ledger.payments import Receipt
    from warehouse.ledger.reading import Sums
    from warehouse.queries.values import Record

_SUMS: Final = ("owed", "confirmed", "paid", "to_pay", "overpaid", "clawed_back", "to_claw_back")
_NUMBERS: Final = (*_SUMS, "balance", "amount", "undetermined", "changed", "open_errors")

BALANCES: Final = ("site", "player", "currency", *_SUMS, "balance", "undetermined", "changed")
ENTRIES: Final = ("site", "hand_id", "player", "currency", "status", *_SUMS, "reference")
PAYMENTS: Final = (
    "reference", "site", "hand_id", "player", "currency", "amount", "recorded_at", "who", "note",
)  # fmt: skip
UNDETERMINED: Final = (
    "site", "hand_id", "currency", "status", "open_errors", "players", "decided", "reason",
)  # fmt: skip


def show(rows: Sequence["Record"], form: Format, columns: Sequence[str]) -> None:
    values = [row.model_dump(mode="json") for row in rows]
    heads = [name.replace("_", " ").upper() for name in columns]
    lines = [heads, *([_cell(name, row[name]) for name in columns] for row in values)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    aligned = [str.rjust if name in _NUMBERS else str.ljust for name in columns]
    with guarded_output():
        if form is Format.JSON:
            print(json.dumps(values))
        elif not values:
            print("Nothing to list.")
        else:
            for line in lines:
                cells = zip(aligned, line, widths, strict=True)
                print("  ".join(align(cell, width) for align, cell, width in cells).rstrip())


def _cell(name: str, value: Any) -> str:
    if value is None:
        return "undetermined" if name in _NUMBERS else ""
    if isinstance(value, dict):
        value = [f"{player}={amount}" for player, amount in value.items()] or "nothing owed"
    return safe(", ".join(value) if isinstance(value, list) else value)


def receipt(done: "Receipt", form: Format) -> None:
    if form is Format.JSON:
        print(done.model_dump_json())
        return
    again = f" {len(done.already_recorded):,} already on record, and not recorded again."
    print(f"{len(done.recorded):,} recorded.{again if done.already_recorded else ''}")


def left_out(totals: Sequence["Sums"], claw_back: bool) -> Iterator[str]:
    """What a payments file does not hold, so that an empty one is not taken for a clean slate."""
    for row in totals:
        amounts = {
            "not yet confirmed": (row.owed or Decimal()) - row.confirmed,
            "to pay": row.to_pay if claw_back else 0,
            "to claw back (see --claw-back)": 0 if claw_back else row.to_claw_back,
            "undetermined amounts (see `handaudit ledger undetermined`)": row.undetermined,
        }
        if parts := [f"{amount} {what}" for what, amount in amounts.items() if amount]:
            yield safe(f"Not in the file, in {row.currency}: {'; '.join(parts)}.")
