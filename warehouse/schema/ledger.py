"""The SQL that the ledger's views share with its queries."""

from typing import Final

from warehouse.schema import script

# The middle of a reference. It is the same in any database, whatever the amount.
DEBT_ID: Final = "upper(left(sha256(to_json([site, hand_id, player, currency])::VARCHAR), 16))"

_MONEY: Final = (
    "owed", "confirmed", "paid", "to_pay", "overpaid", "clawed_back", "to_claw_back", "balance",
)  # fmt: skip
SUMS: Final = ", ".join(
    [f"sum({name}) AS {name}" for name in _MONEY]
    + [f"sum({name})::BIGINT AS {name}" for name in ("undetermined", "changed")]
)

VIEWS: Final = script("ledger").replace("{debt_id}", DEBT_ID).replace("{ledger_sums}", SUMS)
