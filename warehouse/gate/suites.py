"""Expectation suites as plain data, so that reading one does not import Great Expectations."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Final, NamedTuple

from audit.result import CLEAN, VIOLATIONS, VOID
from poker.games import GAMES
from warehouse.errors import SuiteError

BUILT_IN: Final = "built-in"
TABLES: Final = ("hands", "seats")


class Suite(NamedTuple):
    name: str
    blocking: bool
    table: str
    expectations: list[dict[str, Any]]  # each with `type` and `kwargs`, as GX writes them


def built_in_suites(today: datetime) -> list[Suite]:
    """These guard our own pipeline. Only the times can be the fault of the input."""
    length, between = "value_lengths_to_be_between", "values_to_be_between"
    in_set = "values_to_be_in_set"
    blocking = [
        _column("the site is named", length, "site", min_value=1),
        _column("the hand has an id", length, "hand_id", min_value=1),
        {
            "type": "expect_compound_columns_to_be_unique",
            "kwargs": {"column_list": ["identity", "play"]},
            "description": "no record is in the batch twice",
        },
        _column("the game is a known one", in_set, "game", value_set=[*GAMES]),
        _column("the verdict is known", in_set, "verdict", value_set=[CLEAN, VIOLATIONS, VOID]),
        _column("the pot is not negative", between, "pot", min_value=0),
        _column("the rake is not negative", between, "rake", min_value=0),
        _column("every seat has its row", between, "missing_seats", min_value=0, max_value=0),
        _column("a clean hand's nets balance", between, "imbalance", min_value=0, max_value=0),
        _times("the start is between 1970 and 2100", datetime(1970, 1, 1), datetime(2100, 1, 1)),
    ]
    recent = _times(
        "the start is after 1997 and not in the future",
        datetime(1998, 1, 1),
        today.replace(minute=0, second=0, microsecond=0) + timedelta(days=2),
    )
    return [Suite(BUILT_IN, True, "hands", blocking), Suite(BUILT_IN, False, "hands", [recent])]


def _column(description: str, kind: str, column: str, **bounds: Any) -> dict[str, Any]:
    return {
        "type": f"expect_column_{kind}",
        "kwargs": {"column": column, **bounds},
        "description": description,
    }


def _times(description: str, first: datetime, last: datetime) -> dict[str, Any]:
    bounds = {"min_value": first.isoformat(" "), "max_value": last.isoformat(" ")}
    return _column(description, "values_to_be_between", "started_at", **bounds)


def read_suite(path: Path, blocking: bool) -> Suite:
    """Read a suite in the JSON form that Great Expectations saves."""
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise SuiteError(f"cannot read the suite {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise SuiteError(f"the suite {path} is not JSON: {error}") from None
    expectations = document.get("expectations") if isinstance(document, dict) else None
    if not isinstance(expectations, list) or not expectations:
        raise SuiteError(f'the suite {path} needs a list of "expectations"')
    for number, entry in enumerate(expectations, 1):
        if not (
            isinstance(entry, dict)
            and isinstance(entry.get("type"), str)
            and isinstance(entry.get("kwargs"), dict)
        ):
            raise SuiteError(f'expectation {number} of the suite {path} needs "type" and "kwargs"')
    meta = document.get("meta")
    table = meta.get("table", "hands") if isinstance(meta, dict) else "hands"
    if table not in TABLES:
        raise SuiteError(f"meta.table of the suite {path} must be {' or '.join(TABLES)}")
    return Suite(str(document.get("name") or path.stem), blocking, table, expectations)
