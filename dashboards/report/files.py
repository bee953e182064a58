"""A report as the bytes of a file, for the command line, the nightly audit and the download."""

from collections.abc import Iterator

from dashboards.report.integrity import examined
from dashboards.report.page import render
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.report.destination import write_whole
from warehouse.report.findings_file import selected_findings
from warehouse.report.folder import ReportFolder
from warehouse.report.gather import gather
from warehouse.report.request import ReportRequest, select, select_arrivals


def report_file(database: Database, wanted: Filters, request: ReportRequest) -> Iterator[bytes]:
    """Raises BadFilter at once, not as it is read."""
    with database.read() as connection:
        selection = select(connection, wanted, request)
        report = gather(connection, selection) if request.format == "html" else None
    if report is None:
        return selected_findings(database, selection, request.format)
    return iter([render(report, examined(database, wanted)).encode()])


def write_nightly(folder: ReportFolder, run_id: int) -> None:
    """The bookmark moves last, so that what a failed report owed goes into the next."""
    with folder.database.read() as connection:
        selection = select_arrivals(connection, folder.calendar, folder.reported(connection))
        report = gather(connection, selection)
    page, findings = folder.page_for(run_id), folder.findings_for(run_id)
    write_whole(findings, selected_findings(folder.database, selection, "csv"))
    integrity = examined(folder.database, Filters())
    write_whole(page, [render(report, integrity, findings.name).encode()])
    folder.bookmark(report.provenance.digest)
