"""The audit's figures, for Prometheus to scrape."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from api.context import TheDatabase, TheScope

router = APIRouter(tags=["status"])


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(database: TheDatabase, scope: TheScope) -> PlainTextResponse:
    """Hands, findings, money at stake and runs, in Prometheus's text format. For auditors."""
    from warehouse.metrics import MEDIA_TYPE, Metrics

    scope.require_auditor("read the metrics")
    metrics = Metrics()
    with database.read() as connection:
        metrics.add_stored(connection)
    return PlainTextResponse(metrics.text(), media_type=MEDIA_TYPE)
