"""The integrity tests' pictures, for the pages, the report and a bundle."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Final

from markupsafe import Markup

from dashboards import formats
from dashboards.charts import Dot, Series, dot_chart
from integrity.results import CardCount, Picture, Point, Return

_DEAL_BAND: Final = 3.7  # standard deviations, within which 99 fair decks in 100 keep every card
_MOST_DAYS: Final = 60
_LONGEST_NAME: Final = 32
_FIELD: Final = Series("The field", "quiet")
_SUSPECT: Final = Series("This lead", "error")
_INSIDE: Final = Series("Inside the band", "calm")
_OUTSIDE: Final = Series("Outside it", "error")


def against_field(picture: Picture, height: int = 200) -> Markup:
    """Everybody in order of the one measure."""

    def dot(point: Point) -> Dot:
        caption = f"{point.label}: {point.value:g}, over {formats.plural(point.hands, 'hand')}"
        if point is picture.suspect:
            return Dot(_SUSPECT, point.value, caption, name=point.label[:_LONGEST_NAME])
        return Dot(_FIELD, point.value, caption)

    points = sorted([*picture.field, picture.suspect], key=lambda point: point.value)
    return dot_chart(picture.measure, list(map(dot, points)), "Honest play", picture.honest, height)


def evenness(cards: Sequence[CardCount]) -> Markup:
    """One game's cards, in order of rank."""
    dots = []
    for place, one in enumerate(cards):
        over, band = 100 * (one.seen / one.expected - 1), 100 * _DEAL_BAND / sqrt(one.expected)
        caption = f"{formats.card_name(one.card)}: {one.seen:,}, against {one.expected:,.0f}"
        label = one.card[0] if place % 4 == 1 else ""
        series = _INSIDE if abs(over) <= band else _OUTSIDE
        dots.append(Dot(series, over, caption, label, (max(-band, -100), band)))
    return dot_chart("Per cent more or less than each card's share", dots, "A fair deck")


def return_over_time(days: Sequence[Return]) -> Markup:
    """One bet's running return, as the per cent of its stake that was won or lost."""
    shown = days[:: -ceil(len(days) / _MOST_DAYS)][::-1]
    every = ceil(len(shown) / 5)
    dots = [
        Dot(
            _INSIDE if one.low <= one.actual <= one.high else _OUTSIDE,
            100 * one.actual,
            f"To {one.day}: {one.actual:+.1%} over {formats.plural(one.plays, 'play')},"
            f" against {one.expected:+.1%}",
            "" if place % every else f"{one.day.day} {one.day:%b}",
            (100 * one.low, 100 * one.high),
        )
        for place, one in enumerate(shown)
    ]
    return dot_chart(f"Return of the {days[0].bet} bet", dots, "A fair game")
