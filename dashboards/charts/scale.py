"""Axes with round numbers, and the frame that the larger charts share."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import Final, NamedTuple

from markupsafe import Markup

from dashboards.formats import compact

TOP: Final = 8
AXIS: Final = 26  # room under the plot for its labels


class Series(NamedTuple):
    name: str
    tone: str  # a class in charts.css


def round_step(span: float, steps: int) -> float:
    """The least of 1, 2 or 5 times a power of ten that covers the span in so many steps."""
    power = 10.0 ** floor(log10(span / steps))
    return next(size * power for size in (1, 2, 5, 10) if size * power * steps >= span * 0.999999)


class Scale:
    """From values to heights. It always takes in zero, so that sizes can be compared."""

    def __init__(self, values: Iterable[float], height: int, whole: bool = False) -> None:
        everything = [0.0, *values]
        low, high = min(everything), max(everything)
        if low == high:
            high = 1
        step = max(round_step(high - low, height // 40), 1 if whole else 0)
        self.ticks = [n * step for n in range(floor(low / step), ceil(high / step) + 1)]
        self.height = height
        self.bottom = height - AXIS

    def y(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.bottom - share * (self.bottom - TOP), 1)


def joined(parts: Iterable[Markup]) -> Markup:
    return Markup("").join(parts)


def x_labels(labels: Sequence[tuple[float, str]], scale: Scale) -> Markup:
    """Each at its percentage of the width. A narrow chart leaves out every other one of many."""
    label = Markup('<text class="{}" x="{:.2f}%" y="{}" text-anchor="middle">{}</text>')
    crowded = sum(len(text) + 2 for _, text in labels) > 36
    return joined(
        label.format("tick spare" if crowded and n % 2 else "tick", x, scale.height - 6, text)
        for n, (x, text) in enumerate(labels)
    )


def framed(title: str, scale: Scale, body: Markup, series: Sequence[Series]) -> Markup:
    grid = joined(
        Markup(
            '<line class="{0}" x1="0" x2="100%" y1="{1}" y2="{1}"/>'
            '<text class="tick" x="-8" y="{1}" dy="4" text-anchor="end">{2}</text>'
        ).format("rule" if tick else "rule zero", scale.y(tick), compact(tick))
        for tick in scale.ticks
    )
    legend = joined(
        Markup('<li class="{}">{}</li>').format(entry.tone, entry.name) for entry in series
    )
    return Markup(
        '<figure class="chart"><ul class="legend">{}</ul><div class="plot">'
        '<svg width="100%" height="{}" role="group" aria-label="{}">{}{}</svg></div></figure>'
    ).format(legend, scale.height, title, grid, body)
