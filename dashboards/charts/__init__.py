"""Charts, drawn on the server as SVG and coloured by `static/charts.css`.

Widths are percentages and heights are pixels, so a chart fills any box and its text keeps its size.
"""

from dashboards.charts.columns import Column, column_chart
from dashboards.charts.dots import Dot, dot_chart
from dashboards.charts.lines import Line, line_chart
from dashboards.charts.marks import interval, meter, signed_bar, within
from dashboards.charts.scale import Series

__all__ = [
    "Column",
    "Dot",
    "Line",
    "Series",
    "column_chart",
    "dot_chart",
    "interval",
    "line_chart",
    "meter",
    "signed_bar",
    "within",
]
