"""What `report` and `audit --report` share: the calendar's options, and checking what is asked."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handaudit.common import fail
from handaudit.filter_flags import flag
from warehouse.filters import BadFilter

if TYPE_CHECKING:
    from warehouse.database import Database
    from warehouse.report.folder import ReportFolder
    from warehouse.report.request import ReportRequest

TimezoneOption = Annotated[
    str,
    typer.Option(
        "--timezone",
        "--tz",
        metavar="ZONE",
        envvar="HANDAUDIT_TIMEZONE",
        help="The report's time zone, such as America/New_York.",
    ),
]
DayEndsOption = Annotated[
    str,
    typer.Option(
        "--day-ends",
        metavar="HOUR",
        envvar="HANDAUDIT_DAY_ENDS",
        help="The local hour at which the gaming day ends, such as 6 or 05:30.",
    ),
]


def request_or_fail(given: dict[str, object]) -> "ReportRequest":
    from warehouse.frames import storable
    from warehouse.report.request import ReportRequest

    values = {name: storable(v) if isinstance(v, str) else v for name, v in given.items()}
    try:
        return ReportRequest.read(values)
    except BadFilter as error:
        fail(f"{flag(error.field)}: {error}")


def nightly(database: "Database", path: Path, timezone: str, day_ends: str) -> "ReportFolder":
    """Ready before the audit starts, so that a mistake does not wait until morning to show."""
    from warehouse.report.folder import ReportFolder

    calendar = request_or_fail({"timezone": timezone, "day_ends": day_ends}).calendar()
    folder = ReportFolder(database, path, calendar)
    folder.prepare()
    return folder
