"""Values side by side, each against the range that chance allows it."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from markupsafe import Markup

from dashboards.charts.scale import Scale, Series, framed, joined, x_labels

_CROWD: Final = 60  # dots, beyond which they are drawn smaller


class Dot(NamedTuple):
    series: Series
    value: float
    caption: str
    label: str = ""  # on the axis
    band: tuple[float, float] | None = None
    name: str = ""  # written beside it, to single it out


def dot_chart(
    title: str, dots: Sequence[Dot], band: str, line: float | None = None, height: int = 200
) -> Markup:
    """`band` is the legend's word for the dots' bands, or for a `line` across them all."""
    values = [value for dot in dots for value in (dot.value, *(dot.band or ()))]
    scale = Scale([*values, line or 0], height)
    slot = 100 / len(dots)
    placed = [((n + 0.5) * slot, dot) for n, dot in enumerate(dots)]
    parts = [_band(x, slot, dot.band, scale) for x, dot in placed if dot.band]
    if line is not None:
        across = Markup('<line class="line adjusted" x1="0" x2="100%" y1="{0}" y2="{0}"/>')
        parts.append(across.format(scale.y(line)))
    radius = 2 if len(dots) > _CROWD else 3
    parts += [_dot(x, dot, radius, scale) for x, dot in placed]
    parts.append(x_labels([(x, dot.label) for x, dot in placed if dot.label], scale))
    legend = [*dict.fromkeys(dot.series for dot in dots)]
    legend.append(Series(band, "fair" if line is None else "adjusted"))
    return framed(title, scale, joined(parts), legend)


def _band(x: float, slot: float, band: tuple[float, float], scale: Scale) -> Markup:
    low, high = map(scale.y, band)
    return Markup(
        '<rect class="block fair" x="{:.3f}%" y="{}" width="{:.3f}%" height="{:.1f}"/>'
    ).format(x - slot / 2, high, slot, low - high)


def _dot(x: float, dot: Dot, radius: int, scale: Scale) -> Markup:
    y = scale.y(dot.value)
    drawn = Markup(
        '<circle class="block {}" cx="{:.2f}%" cy="{}" r="{}"><title>{}</title></circle>'
    )
    drawn = drawn.format(dot.series.tone, x, y, 6 if dot.name else radius, dot.caption)
    if not dot.name:
        return drawn
    name = Markup(
        '<text class="named" x="{:.2f}%" y="{}" dx="{}" dy="4" text-anchor="{}">{}</text>'
    )
    return drawn + name.format(x, y, *((-11, "end") if x > 50 else (11, "start")), dot.name)
