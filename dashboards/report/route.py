"""The report as a download."""

from typing import Annotated, Final, get_args

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from api.context import TheDatabase, TheScope
from api.filters import filtered
from api.guard import POLICY
from dashboards.report.files import report_file
from dashboards.report.page import style_source
from warehouse.filters import REPORT, Filters
from warehouse.report.findings_file import MEDIA_TYPES
from warehouse.report.request import ReportFormat, ReportRequest

_MEDIA_TYPES: Final = MEDIA_TYPES | {
    "html": "text/html",
    "parquet": "application/vnd.apache.parquet",
}

router = APIRouter(tags=["findings"])


@router.get(
    "/report",
    response_class=StreamingResponse,
    responses={200: {"content": {_MEDIA_TYPES[form]: {} for form in get_args(ReportFormat)}}},
)
def download_report(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, ReportRequest], filtered(REPORT, ReportRequest)],
) -> StreamingResponse:
    """The audit report for a period: a printable page, or its findings. For auditors."""
    scope.require_auditor("download the report")
    wanted, request = search
    name = "report" if request.format == "html" else "findings"
    return StreamingResponse(
        report_file(database, wanted, request),
        media_type=_MEDIA_TYPES[request.format],
        headers={
            "Content-Disposition": f'attachment; filename="{name}.{request.format}"',
            "Content-Security-Policy": f"{POLICY}; style-src {style_source()}",
        },
    )
