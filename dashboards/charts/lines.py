"""Running totals against a count of hands."""

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple

from markupsafe import Markup

from dashboards.charts.scale import TOP, Scale, Series, framed, joined, round_step, x_labels
from dashboards.formats import compact

MOST_READINGS: Final = 80
_WIDTH: Final = 1000  # of the inner drawing, which is stretched to fit


class Line(NamedTuple):
    series: Series
    values: Sequence[float]
    texts: Sequence[str]  # the same values, exactly


def line_chart(
    title: str,
    counts: Sequence[int],
    captions: Sequence[str],
    lines: Sequence[Line],
    height: int = 320,
) -> Markup:
    """Lines start from nothing at a count of 0. The first is the main one, and is drawn on top."""
    scale = Scale((value for line in lines for value in line.values), height)
    last = max(counts[-1], 1)
    shares = [count / last for count in counts]
    zero = scale.y(0)
    paths = [
        f"M0 {zero}"
        + "".join(
            f"L{share * _WIDTH:.1f} {scale.y(value)}"
            for share, value in zip(shares, line.values, strict=True)
        )
        for line in lines
    ]
    area = Markup('<path class="area {}" d="{}V{}Z"/>').format(lines[0].series.tone, paths[0], zero)
    strokes = [
        Markup('<path class="line {}" d="{}"/>').format(line.series.tone, path)
        for line, path in zip(lines, paths, strict=True)
    ]
    body = Markup(
        '<svg viewBox="0 0 {0} {1}" width="100%" height="{1}" preserveAspectRatio="none">{2}</svg>'
    ).format(_WIDTH, height, area + joined(reversed(strokes)))
    step = max(int(round_step(last, 6)), 1)
    body += x_labels([(100 * n / last, compact(n)) for n in range(0, last + 1, step)], scale)
    body += _readings(shares, captions, lines, scale)
    return framed(title, scale, body, [line.series for line in lines])


def _readings(
    shares: Sequence[float], captions: Sequence[str], lines: Sequence[Line], scale: Scale
) -> Markup:
    """Upright bands that show their figures under the pointer, with no script."""
    every = ceil(len(shares) / MOST_READINGS)
    bands, left = [], 0.0
    for n in reversed(range(len(shares) - 1, -1, -every)):
        right = 100 * shares[n]
        bands.append(
            Markup(
                '<g class="band"><rect class="reach" x="{0:.2f}%" width="{1:.2f}%" height="{2}"/>'
                '<g class="reading">'
                '<line x1="{3:.2f}%" x2="{3:.2f}%" y1="{4}" y2="{2}"/>{5}</g></g>'
            ).format(
                left, right - left, scale.bottom, right, TOP, _note(n, right, captions[n], lines)
            )
        )
        left = right
    return Markup('<g aria-hidden="true">{}</g>').format(joined(bands))


def _note(n: int, at: float, caption: str, lines: Sequence[Line]) -> Markup:
    row = Markup(
        '<text class="{0}" x="10" y="{1}">{2}</text>'
        '<text x="220" y="{1}" text-anchor="end">{3}</text>'
    )
    rows = joined(
        row.format(f"name {line.series.tone}", 40 + 18 * place, line.series.name, line.texts[n])
        for place, line in enumerate(lines)
    )
    return Markup(
        '<svg x="{}" y="12"><g transform="translate({})"><rect width="230" height="{}" rx="6"/>'
        '<text class="tick" x="10" y="20">{}</text>{}</g></svg>'
    ).format(*(("0", 8) if at > 50 else ("100%", -238)), 34 + 18 * len(lines), caption, rows)
