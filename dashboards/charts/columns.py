"""Stacked columns, for counts over time."""

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple

from markupsafe import Markup

from dashboards.charts.scale import Scale, Series, framed, joined, x_labels

MOST_LABELS: Final = 8
WIDEST: Final = 7.0  # per cent, so that one day is not a wall
THINNEST: Final = 2.0  # pixels, so that one finding among thousands still shows


class Column(NamedTuple):
    label: str
    values: tuple[int, ...]  # one for each series, from the bottom up
    href: str = ""


def column_chart(
    title: str, columns: Sequence[Column], series: Sequence[Series], height: int = 220
) -> Markup:
    scale = Scale((sum(column.values) for column in columns), height, whole=True)
    slot = 100 / max(len(columns), 1)
    drawn = joined(
        _column(column, n * slot, slot, scale, series)
        for n, column in enumerate(columns)
        if any(column.values)
    )
    every = ceil(len(columns) / MOST_LABELS) or 1
    labels = [((n + 0.5) * slot, column.label) for n, column in enumerate(columns)][::every]
    return framed(title, scale, drawn + x_labels(labels, scale), series)


def _column(
    column: Column, left: float, slot: float, scale: Scale, series: Sequence[Series]
) -> Markup:
    width = min(slot * 0.68, WIDEST)
    block = Markup('<rect class="{}" x="{:.2f}%" y="{:.1f}" width="{:.2f}%" height="{:.1f}"/>')
    blocks = [block.format("reach", left, 0, slot, scale.bottom)]
    top = scale.y(0)
    counts = []
    for value, entry in zip(column.values, series, strict=True):
        if value:
            tall = max(scale.y(0) - scale.y(value), THINNEST)
            top -= tall
            blocks.append(
                block.format(f"block {entry.tone}", left + (slot - width) / 2, top, width, tall)
            )
            counts.append(f"{entry.name} {value:,}")
    body = Markup("<title>{}: {}</title>{}").format(column.label, ", ".join(counts), joined(blocks))
    if column.href:
        return Markup('<a class="column" href="{}">{}</a>').format(column.href, body)
    return Markup('<g class="column">{}</g>').format(body)
