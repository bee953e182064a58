"""The figures and the graph that head a player's page and a session's."""

from decimal import Decimal
from typing import Final, Literal

from markupsafe import Markup

from dashboards import formats
from dashboards.charts import Line, Series, line_chart
from dashboards.visit import Context
from ingest.model import TOURNAMENT_CHIPS
from warehouse import stats
from warehouse.database import Connection
from warehouse.filters import Filters
from warehouse.stats.results import Winnings

_LINES: Final[dict[Literal["net", "all_in_net", "showdown", "non_showdown"], Series]] = {
    "net": Series("Total", "total"),
    "all_in_net": Series("All-in adjusted", "adjusted"),
    "showdown": Series("At showdown", "shown"),
    "non_showdown": Series("Without showdown", "unshown"),
}


def winnings(connection: Connection, wanted: Filters) -> Context:
    """For `player/winnings.html`. `wanted` names one player and one currency."""
    series = stats.winnings(connection, wanted)
    games = sorted(stats.player_stats(connection, wanted), key=lambda game: -game["hands"])
    for_money = wanted.currency != TOURNAMENT_CHIPS
    return {
        "currency": wanted.currency,
        "games": games,
        "total": series[0]["points"][-1] if series and for_money else None,
        "graph": _graph(series[0]) if series else None,
        "rake": sum(Decimal(game.get("rake_share", 0)) for game in games),
        "all_in_hands": sum(game.get("all_in_hands", 0) for game in games),
    }


def _graph(winnings: Winnings) -> Markup:
    points, currency = winnings["points"], winnings["currency"]
    lines = [
        Line(
            series,
            [float(point[key]) for point in points],
            [formats.money(formats.rounded(point[key]), currency, sign=True) for point in points],
        )
        for key, series in _LINES.items()
    ]
    captions = [f"Hand {point['hands']:,} · {formats.when(point['at'])}" for point in points]
    noun = "Chips" if currency == TOURNAMENT_CHIPS else "Winnings"
    title = f"{noun} over {formats.plural(points[-1]['hands'], 'hand')}: {lines[0].texts[-1]}"
    return line_chart(title, [point["hands"] for point in points], captions, lines)
