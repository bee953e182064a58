"""Which of a batch's hands may be stored, and the record of each expectation."""

import gc
import json
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import polars as pl

from audit.result import VIOLATIONS
from warehouse.frames import now, storable
from warehouse.gate.suites import Suite, built_in_suites

if TYPE_CHECKING:
    from warehouse.gate.validator import Validator

HAND_COLUMNS: Final = (
    "item", "identity", "play", "site", "hand_id", "game", "started_at", "verdict", "table_name",
    "hand_number", "limit_type", "stakes", "currency", "tournament", "hero", "rulebook",
    "named_rulebook", "players", "ante", "big_blind", "big_bet", "pot", "rake", "fees", "file",
)  # fmt: skip
SEAT_COLUMNS: Final = ("item", "seat", "player", "stack", "net", "dealt_in", "is_hero")
_FROM_HAND: Final = ("item", "site", "hand_id", "game", "stakes", "currency", "verdict")

# GX keeps its current project in a global, so one validator serves the process, a batch at a time.
_turn: Final = threading.Lock()
_validators: Final[list["Validator"]] = []


class Inspection(NamedTuple):
    blocked: dict[int, str]  # each item that may not be stored, with the reason
    results: pl.DataFrame


def warm_up() -> None:
    with _turn:
        _validator()


def _validator() -> "Validator":
    if not _validators:
        from warehouse.gate.validator import Validator

        _validators.append(Validator())
        gc.freeze()  # GX's many objects live for good, so later collections need not visit them
    return _validators[0]


def inspect(hands: pl.DataFrame, seats: pl.DataFrame, suites: Sequence[Suite]) -> Inspection:
    """Run the built-in suite and the user's. A hand that breaks a rule is never blocked."""
    if hands.is_empty():
        return Inspection({}, pl.DataFrame())
    tables = {"hands": _hands_table(hands, seats)}
    if any(suite.table == "seats" for suite in suites):
        tables["seats"] = seats.select(SEAT_COLUMNS).join(hands.select(_FROM_HAND), on="item")
    exempt = set(hands.filter(pl.col("verdict") == VIOLATIONS)["item"])
    blocked: dict[int, str] = {}
    results: list[dict[str, Any]] = []
    with _turn:
        validator = _validator()
        for name, rows in tables.items():
            validator.load(name, rows)
        for suite in [*built_in_suites(now()), *suites]:
            for entry, tested in zip(suite.expectations, validator.test(suite), strict=True):
                name, description = storable(suite.name), storable(_describe(entry))
                stopped = tested.items - exempt - blocked.keys()
                reason = f"failed the quality gate: {description} ({name} suite, {entry['type']})"
                blocked.update(dict.fromkeys(stopped, reason))
                results.append(
                    {
                        "ordinal": len(results),
                        "suite": name,
                        "expectation": entry["type"],
                        "description": description,
                        "blocking": suite.blocking,
                        "success": tested.success,
                        "checked": tables[suite.table].height,
                        "failed": tested.failed,
                        "blocked": len(stopped),
                    }
                )
    return Inspection(blocked, pl.DataFrame(results))


def _hands_table(hands: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """The sums come from the very seat rows that will be stored, not from the replay."""
    sums = seats.group_by("item").agg(net=pl.col("net").sum(), rows=pl.len().cast(pl.Int64))
    return (
        hands.select(*HAND_COLUMNS, "seat_count", "expected_net")
        .join(sums, on="item", how="left")
        .select(
            *HAND_COLUMNS,
            imbalance=pl.col("net").fill_null(0) - pl.col("expected_net"),
            missing_seats=pl.col("seat_count") - pl.col("rows").fill_null(0),
        )
    )


def _describe(entry: dict[str, Any]) -> str:
    if entry.get("description"):
        return str(entry["description"])
    arguments = ", ".join(f"{key}={json.dumps(value)}" for key, value in entry["kwargs"].items())
    return f"{entry['type']}({arguments})"
