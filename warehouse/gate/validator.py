"""Great Expectations, set up to test tables in a private in-memory DuckDB.

Importing this takes seconds, so it is imported only when there is something to test.
"""

import logging
import os
import warnings
from typing import Any, Final, NamedTuple

os.environ["GX_ANALYTICS_ENABLED"] = "false"

import duckdb
import great_expectations as gx
import polars as pl
from duckdb_sqlalchemy import ConnectionWrapper
from great_expectations.data_context.types.base import ProgressBarsConfig
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration
from sqlalchemy.pool import StaticPool

from warehouse.errors import SuiteError, first_line
from warehouse.frames import lent
from warehouse.gate.suites import BUILT_IN, Suite

_MONEY: Final = ("ante", "big_blind", "big_bet", "pot", "rake", "fees", "imbalance", "stack", "net")
_BRIEFLY: Final = {"result_format": "BOOLEAN_ONLY"}
_NAMING_ROWS: Final = {
    "result_format": "COMPLETE",
    "unexpected_index_column_names": ["item"],
    "return_unexpected_index_query": True,
    "include_unexpected_rows": True,
}

# Its failures come back as results, and are reported from there.
logging.getLogger("great_expectations").setLevel(logging.CRITICAL)
warnings.filterwarnings("ignore", module="great_expectations|duckdb_sqlalchemy")


class Tested(NamedTuple):
    success: bool
    failed: int  # rows
    items: set[int]  # those that failed a blocking expectation


class _Prepared:
    """A suite with the graph of the metrics that it needs. They are computed anew each time."""

    def __init__(self, suite: Suite, validator: Any) -> None:
        self.suite = suite
        self._engine = validator.execution_engine
        batch = {"batch_id": validator.active_batch_id}
        self._expectations: list[Any] = [
            ExpectationConfiguration(type=one["type"], kwargs=one["kwargs"] | batch).to_domain_obj()
            for one in suite.expectations
        ]
        needs = (
            one.get_validation_dependencies(self._engine, dict(_BRIEFLY))
            for one in self._expectations
        )
        self._graph = validator.metrics_calculator.build_metric_dependency_graph(
            [metric for need in needs for metric in need.get_metric_configurations()],
            dict(_BRIEFLY),
        )

    def passes(self) -> bool:
        metrics, aborted = self._graph.resolve(dict(_BRIEFLY), show_progress_bars=False)
        return not aborted and all(
            one.metrics_validate(metrics, dict(_BRIEFLY), self._engine).success
            for one in self._expectations
        )


class Validator:
    def __init__(self) -> None:
        # A suite may hold SQL of its own, which has no business with files.
        self._connection = duckdb.connect(config={"enable_external_access": False, "threads": 1})
        self._cursors: list[duckdb.DuckDBPyConnection] = []
        self._frames: dict[str, pl.DataFrame] = {}
        self._tables: dict[str, Any] = {}
        self._prepared: dict[bool, _Prepared] = {}
        self._context: Any = gx.get_context(mode="ephemeral")
        self._context.variables.progress_bars = ProgressBarsConfig(globally=False)
        add_sql: Any = self._context.data_sources.add_sql  # its stub leaves out `kwargs`
        self._source = add_sql(
            "batch",
            connection_string="duckdb:///:memory:",
            kwargs={
                "creator": lambda: ConnectionWrapper(self._cursor()),
                "poolclass": StaticPool,
                "isolation_level": "AUTOCOMMIT",
                "skip_autocommit_rollback": True,
                "pool_reset_on_return": None,
            },
        )

    def _cursor(self) -> duckdb.DuckDBPyConnection:
        self._cursors.append(self._connection.cursor())
        return self._cursors[-1]

    def load(self, table: str, rows: pl.DataFrame) -> None:
        # GX leaves a result half read, and that would keep every replaced table in memory.
        for cursor in self._cursors:
            cursor.execute("SELECT 1").fetchall()
        self._frames[table] = rows
        money = ", ".join(f"{name} * 0.0001 AS {name}" for name in _MONEY if name in rows.columns)
        with lent(self._connection, "arriving", rows):
            self._connection.execute(
                f"CREATE OR REPLACE TABLE {table} AS SELECT * REPLACE ({money}) FROM arriving"
            )
        if table not in self._tables:
            asset = self._source.add_table_asset(table, table_name=table)
            self._tables[table] = asset.add_batch_definition_whole_table("whole")

    def test(self, suite: Suite) -> list[Tested]:
        """The result of each of the suite's expectations, in order."""
        if suite.name == BUILT_IN and self._passes(suite):
            return [Tested(True, 0, set()) for _ in suite.expectations]
        tested = []
        for number, result in enumerate(self._validate(suite, suite.expectations, "BASIC")):
            items: set[int] = set()
            if suite.blocking and not result.success:
                items = self._failing_items(suite, suite.expectations[number])
            tested.append(Tested(result.success, self._failed(suite, result), items))
        return tested

    def _passes(self, suite: Suite) -> bool:
        """Three quarters of a validation go on working out which metrics it needs, so keep that."""
        if any("mostly" in entry["kwargs"] for entry in suite.expectations):
            return False  # it may pass with failing rows, which must be counted
        try:
            prepared = self._prepared.get(suite.blocking)
            if prepared is None or prepared.suite != suite:
                validator = self._context.get_validator(batch=self._tables[suite.table].get_batch())
                prepared = self._prepared[suite.blocking] = _Prepared(suite, validator)
            return prepared.passes()
        except Exception:
            return False  # the full validation will say why

    def _failed(self, suite: Suite, result: Any) -> int:
        if "unexpected_count" in result.result:
            return int(result.result["unexpected_count"] or 0)
        if result.expectation_config.type == "unexpected_rows_expectation":
            return int(result.result["observed_value"])
        return 0 if result.success else self._frames[suite.table].height

    def _validate(self, suite: Suite, entries: list[dict[str, Any]], form: Any) -> list[Any]:
        try:
            expectations = [
                ExpectationConfiguration(
                    type=entry["type"], kwargs=entry["kwargs"], meta={"number": number}
                ).to_domain_obj()
                for number, entry in enumerate(entries)
            ]
            batch = self._tables[suite.table].get_batch()
            whole = gx.ExpectationSuite(suite.name, expectations=expectations)
            results = batch.validate(whole, result_format=form).results
        except Exception as error:  # GX has no one base class for a bad expectation
            problem = " ".join(str(error).split())[:300]
            raise SuiteError(f"the suite {suite.name} cannot be run: {problem}") from error
        for result in results:
            if problem := _exception_in(result.exception_info):
                raise SuiteError(
                    f"{result.expectation_config.type} in the suite {suite.name} cannot be run:"
                    f" {first_line(Exception(problem))}"
                )
        return sorted(results, key=lambda result: result.expectation_config.meta["number"])

    def _failing_items(self, suite: Suite, entry: dict[str, Any]) -> set[int]:
        """GX lists only the first few failing rows, so take those out and ask again."""
        rows = self._frames[suite.table]
        entry = {**entry, "kwargs": {k: v for k, v in entry["kwargs"].items() if k != "mostly"}}
        found: set[int] = set()
        while len(found) < rows["item"].n_unique():
            [result] = self._validate(suite, [entry], _NAMING_ROWS)
            if result.success:
                break
            # An expectation about the batch as a whole, such as a mean, names no rows.
            found |= self._named_items(result.result) - found or set(rows["item"])
            self.load(suite.table, rows.filter(~pl.col("item").is_in(found)))
        self.load(suite.table, rows)
        return found

    def _named_items(self, result: dict[str, Any]) -> set[int]:
        try:
            # The query that GX offers is the quick way, but for some expectations it is wrong.
            rows = self._connection.execute(result["unexpected_index_query"]).fetchall()
            if len(rows) == result["unexpected_count"]:
                return {row[0] for row in rows}
        except (KeyError, duckdb.Error):
            pass
        listed = result.get("unexpected_rows") or result.get("details", {}).get("unexpected_rows")
        return {row["item"] for row in listed or [] if "item" in row}


def _exception_in(info: dict[str, Any] | None) -> str:
    """GX reports a query that could not run as a failed expectation, which it is not."""
    for entry in [info, *info.values()] if info else []:
        if hasattr(entry, "get") and entry.get("raised_exception"):
            return str(entry.get("exception_message"))
    return ""
