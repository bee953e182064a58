"""Lists of hands, leaks and opponents as text for a terminal."""

import shlex
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from handaudit.common import counted, safe
from handaudit.filter_flags import flag
from handaudit.stats_text import _UNITS, Row, _blocks, _bold, _currency, _money, _rate, _table
from warehouse.days import Calendar
from warehouse.filters.values import rate_words
from warehouse.queries.leaks import Leaks
from warehouse.queries.opponents import Opponent
from warehouse.queries.totals import Totals
from warehouse.stats.results import Group, Results
from warehouse.stats.style import SHOWN


def hands(rows: Sequence[Row], whole: Totals, zone: str | None) -> str:
    zone = zone or "UTC"
    heads = [f"Started ({zone})", "Site", "Hand", "Game", "Position", "Cards", "Play", "Pot", "Net"]
    cells = [
        [
            _local(row["started_at"], zone),
            safe(row["site"]),
            safe(row["hand_id"]),
            f"{row['game']} {row['stakes']}",
            (row["position"] or "").replace("_", " "),
            " ".join(filter(None, (row["cards"], row["up_cards"]))),
            ", ".join(row["moves"]),
            _money(row["pot"], ""),
            _money(row["net"]) if row["net"] else "",
        ]
        for row in rows
    ]
    sums = [
        f"{counted(one['hands'], 'hand')}, {_money(one['net'])} {_currency(one['currency'])},"
        f" {_win_rates(one)}"
        for one in whole["results"]
    ]
    return _blocks([_table([heads, *cells], (7, 8)), sums or [counted(whole["hands"], "hand")]])


def _local(moment: str | None, zone: str) -> str:
    if moment is None:
        return "undated"
    utc = datetime.fromisoformat(moment).replace(tzinfo=None)
    return f"{Calendar(zone).local(utc):%Y-%m-%d %H:%M}"


def _win_rates(results: Results) -> str:
    rates = results["win_rate"].items()
    return ", ".join(f"{rate['per_100']:+,.1f} {_UNITS[unit]}" for unit, rate in rates)


def leaks(found: Leaks, opponents: list[Group], top: int) -> str:
    kinds: dict[str, Sequence[Group]] = {
        "Costliest kinds of spot": found["spots"],
        "Ways into the pot": found["entries"],
        "Starting hands": found["starting_hands"],
        "Habits": found["habits"],
        "Flagged plays": found["flags"],
        "Opponents": opponents,
    }
    return _blocks(
        block for title, groups in kinds.items() for block in _groups(title, groups, top)
    )


def _groups(title: str, groups: Sequence[Group], top: int) -> Iterator[list[str]]:
    for currency, some in groupby(groups, itemgetter("currency")):
        cells = [["", "Hands", "Net", "Win rate", "For `handaudit hands`, add"]]
        for group in list(some)[:top]:
            flags = shlex.join(w for k, v in group["filters"].items() for w in (flag(k), v))
            figures = [f"{group['hands']:,}", _money(group["net"]), _win_rates(group)]
            cells.append([safe(group["label"]), *figures, safe(flags)])
        yield [_bold(f"{title}, {_currency(currency)}"), *_table(cells, range(1, 4))]


def players(rows: Sequence[Opponent]) -> str:
    cells = [["Player", "Site", "Hands", "Main game", "Style", *map(rate_words, SHOWN), "Against"]]
    for row in rows:
        line = [safe(row["player"]), safe(row["site"]), f"{row['hands']:,}"]
        if style := row["style"]:
            line += [style["game"], style["label"] or "", *map(_rate, style["rates"].values())]
        else:
            line += [""] * (2 + len(SHOWN))
        results = [
            f"{_money(one['net'])} {safe(one['currency'])} in {counted(one['hands'], 'pot')}"
            for one in row["against"]
        ]
        cells.append([*line, "; ".join(results)])
    return _blocks([_table(cells, (2, *range(5, 5 + len(SHOWN))))])
