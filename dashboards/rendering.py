"""The Jinja environment, and the addresses that templates write."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Final
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader

from dashboards import charts, formats, integrity_charts, timeline
from ingest.sites import OWNER_NAMES
from warehouse.stats.labels import rates_of

STATIC: Final = Path(__file__).parent / "static"

_FILTERS: Final = (
    formats.brief,
    formats.card_name,
    formats.chance,
    formats.chips,
    formats.clock,
    formats.count,
    formats.currency_name,
    formats.day,
    formats.duration,
    formats.file_name,
    formats.game_title,
    formats.limit_name,
    formats.money,
    formats.percent,
    formats.plural,
    formats.rounded,
    formats.signed,
    formats.tone,
    formats.unit,
    formats.unit_name,
    formats.weekday,
    formats.when,
    formats.words,
    formats.yes_or_no,
)


def link(path: str, /, **query: object) -> str:
    """Names go in the query and never in the path, where `a/b` and `..` would change meaning."""
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{path}?{given}" if given else path


@cache
def asset(name: str) -> str:
    """The address changes with the content, so a browser may keep the file for good."""
    digest = hashlib.sha256((STATIC / name).read_bytes()).hexdigest()
    return link(f"/static/{name}", v=digest[:10])


templates = Environment(
    loader=PackageLoader("dashboards"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
templates.filters |= {function.__name__: function for function in _FILTERS}
templates.filters["most_findings"] = lambda rows: max(row.errors + row.warnings for row in rows)
templates.globals |= {
    "asset": asset,
    "link": link,
    "meter": charts.meter,
    "signed_bar": charts.signed_bar,
    "interval": charts.interval,
    "within": charts.within,
    "against_field": integrity_charts.against_field,
    "evenness": integrity_charts.evenness,
    "return_over_time": integrity_charts.return_over_time,
    "interval_of": timeline.interval_of,
    "session_period": timeline.session_period,
    "rates_of": rates_of,
    "streets_of": formats.streets_of,
    "owner_names": OWNER_NAMES,
}
