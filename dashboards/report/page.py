"""The report as HTML, in the dashboards' palette and with their charts."""

import base64
import hashlib
from datetime import datetime, timedelta
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Final

from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from audit.rules.catalogue import RULES
from audit.version import describe
from dashboards.charts import Column, Series, column_chart
from dashboards.rendering import STATIC, templates
from dashboards.report import summary, wording
from dashboards.report.integrity import which_hands, which_ran
from integrity.results import Examination
from warehouse.days import DAY, Calendar
from warehouse.filters import OVERVIEW
from warehouse.report.gather import Report
from warehouse.report.spans import Arrivals

CHART_HEIGHT: Final = 130

_templates = templates.overlay(
    loader=ChoiceLoader([PackageLoader("dashboards.report"), PackageLoader("dashboards")]),
    undefined=StrictUndefined,
)


@cache
def _styles() -> str:
    sheets = (STATIC / "theme.css", STATIC / "charts.css", Path(__file__).with_name("report.css"))
    return "".join(sheet.read_text("utf-8") for sheet in sheets)


def style_source() -> str:
    """What a content security policy needs to allow this one style sheet and no other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(_styles().encode()).digest()).decode()}'"


def render(report: Report, integrity: Examination, findings_file: str = "") -> str:
    """`findings_file` is the name of the CSV written beside the page, if there is one."""
    selection = report.selection
    filters = wording.filters_of(report)
    return _templates.get_template("report.html").render(
        **report._asdict(),
        **_charts(report),
        styles=Markup(_styles()),
        style_source=style_source(),
        verdict=summary.verdict(report, integrity),
        integrity=integrity,
        which_hands=which_hands(integrity),
        which_ran=which_ran(integrity),
        title=wording.span_title(report, selection.span),
        before=selection.before and wording.span_title(report, selection.before),
        nightly=isinstance(selection.span, Arrivals),
        filters=filters,
        only_findings=[name for name in filters if name not in OVERVIEW],
        findings_file=findings_file,
        findings_command=wording.findings_command(report),
        moment=partial(wording.moment, selection.calendar),
        shorten=summary.shorten,
        rules=report.provenance.room_rules | RULES,
        several_sites=len(report.sites) > 1,
        versions=f"{describe()}, DuckDB {version('duckdb')}",
    )


def _charts(report: Report) -> dict[str, str]:
    if report.timeline is None:
        return {"findings_chart": "", "hands_chart": ""}
    step, slots = report.timeline
    each = "hour" if step < DAY else "gaming day" if step == DAY else f"{step.days} gaming days"
    calendar = report.selection.calendar
    labelled = [(_label(calendar, slot.start, step, len(slots)), slot) for slot in slots]
    findings = [Column(label, (slot.errors, slot.warnings)) for label, slot in labelled]
    hands = [Column(label, (slot.hands,)) for label, slot in labelled]
    severities = (Series("Errors", "error"), Series("Warnings", "warning"))
    return {
        "each": each,
        "findings_chart": column_chart(f"Findings by {each}", findings, severities, CHART_HEIGHT),
        "hands_chart": column_chart(
            f"Hands by {each}", hands, (Series("Hands audited", "calm"),), CHART_HEIGHT
        ),
    }


def _label(calendar: Calendar, start: datetime, step: timedelta, slots: int) -> str:
    if step < DAY:
        return f"{calendar.local(start):%a %H:%M}"
    day = calendar.day_of(start)
    return f"{day:%b %Y}" if step * slots > 366 * DAY else f"{day.day} {day:%b}"
