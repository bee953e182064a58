"""The routes under /api/v1, a module for each topic."""

from typing import Final

from api.routes import (
    convert,
    findings,
    hands,
    integrity,
    ledger,
    metrics,
    names,
    notes,
    rules,
    runs,
    statistics,
    status,
    tournaments,
    uploads,
)

ROUTERS: Final = tuple(
    topic.router
    for topic in (
        status, findings, integrity, ledger, hands, notes, statistics, tournaments, names, rules,
        runs, metrics, uploads, convert,
    )
)  # fmt: skip
