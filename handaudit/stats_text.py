"""Statistics and sessions as text for a terminal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, Final

from handaudit.common import counted, safe
from handaudit.styles import BOLD, DIM, columns, paint, wants_colour
from ingest.model import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS
from ingest.sites import OWNER_NAMES
from poker.games import GAMES
from warehouse.stats.labels import rates_of
from warehouse.stats.results import Rate, Session, WinRate

Row = Mapping[str, Any]

_NOTHING: Final = "-"
_EVERY_SITE: Final = "every site"  # a joined player's rows name none
_CURRENCIES: Final = {
    CHIPS: "chips",
    PLAY_MONEY: "play money",
    TOURNAMENT_CHIPS: "tournament chips (not money)",
}
_SHARED: Final = "A shared name: these figures may be those of many people."
_OWNER: Final = "The player who saved these histories, or all of them if several did."
_UNITS: Final = {"big_bets": "BB/100", "big_blinds": "bb/100", "antes": "antes/100"}


def tables(rows: Sequence[Row]) -> str:
    """A table of players for each site, game and currency, the busiest first."""
    groups = defaultdict(list)
    for row in sorted(rows, key=lambda row: -row["hands"]):
        groups[row["site"], row["game"], row["currency"]].append(row)
    return _blocks(map(_players, groups.values()))


def _players(rows: Sequence[Row]) -> list[str]:
    notes = dict.fromkeys(filter(None, map(_note, rows)))
    marks = {note: "*" * count for count, note in enumerate(notes, 1)}
    named = {row["player"] + (f" {marks[n]}" if (n := _note(row)) else ""): row for row in rows}
    lines = [_title(rows[0]), *_results("Player", named, brief=True)]
    return lines + [f"{mark} {note}" for note, mark in marks.items()]


def _note(row: Row) -> str:
    return "" if row["is_person"] else _OWNER if row["player"] in OWNER_NAMES else _SHARED


def profile(rows: Sequence[Row]) -> str:
    """Everything about one player, the game that he plays most first."""
    by_hands = sorted(rows, key=lambda row: -row["hands"])
    return _blocks(block for row in by_hands for block in _game_profile(row))


def sessions(rows: Sequence[Session], zone: str | None = None) -> str:
    groups = defaultdict(list)
    for row in rows:
        groups[row["site"], row["currency"]].append(row)
    return _blocks(
        [_bold(f"{safe(site) or _EVERY_SITE}, {_currency(currency)}"), *_session_table(some, zone)]
        for (site, currency), some in sorted(groups.items())
    )


def _session_table(rows: Sequence[Session], zone: str | None) -> list[str]:
    started = f"Started ({zone or 'UTC'})"
    cells = [[started, "Player", "Length", "Tables", "Hands", "Net", "All-in net", "Games"]]
    cells += [
        [
            row["started_at"][:16].replace("T", " "),
            safe(row["player"]),
            f"{row['minutes'] // 60}:{row['minutes'] % 60:02}",
            str(row["tables"]),
            f"{row['hands']:,}",
            _money(row["net"]),
            _money(row["all_in_net"]),
            ", ".join(row["games"]),
        ]
        for row in rows
    ]
    return _table(cells, range(2, 7))


def _game_profile(row: Row) -> Iterator[list[str]]:
    yield [_title(row, f"{safe(row['player'])} at "), *columns(list(_summary(row)))]
    yield _table([["Rate", "", "Count", "Chances", "Meaning"], *_rate_lines(row)], range(1, 4))
    if "cards_drawn" in row:
        yield _draws(row["cards_drawn"])
    if "bets" in row:
        spots = [
            [spot.title(), _money(bet["staked"], ""), _money(bet["net"]), _money(bet["expected"])]
            for spot, bet in row["bets"].items()
        ]
        yield _table([["Bet", "Staked", "Net", "Expected"], *spots])
    if row.get("by_position"):
        named = {
            key.replace("_", " ").capitalize(): part for key, part in row["by_position"].items()
        }
        yield _results("Position", named)
    if row.get("by_door_card"):
        yield _results("Door card", row["by_door_card"])


def _summary(row: Row) -> Iterator[list[str]]:
    if note := _note(row):
        yield ["Note", note]
    yield ["Hands", f"{row['hands']:,}"]
    yield ["Net", _money(row["net"])]
    for unit, rate in row["win_rate"].items():
        yield ["Win rate", f"{rate['per_100']:+,.1f} {unit.replace('_', ' ')} {_interval(rate)}"]
    if row.get("all_in_hands"):
        all_ins = counted(row["all_in_hands"], "all-in")
        yield ["All-in net", f"{_money(row['all_in_net'])}, by equity in {all_ins}"]
    if row.get("rake_share", "0") != "0":
        yield ["Rake paid", _money(row["rake_share"], "")]


def _interval(rate: WinRate) -> str:
    if rate["low"] is None:
        return "per 100 hands (too few for an interval)"
    return f"per 100 hands (95%: {rate['low']:+,.1f} to {rate['high']:+,.1f})"


def _rate_lines(row: Row) -> Iterator[list[str]]:
    for _, label, rate, statistic in rates_of(row):
        counts = [f"{rate['count']:,}", f"{rate['opportunities']:,}"]
        yield [label, _rate(rate, statistic.is_ratio), *counts, statistic.meaning]


def _draws(draws: Mapping[str, Mapping[str, Rate]]) -> list[str]:
    sizes = sorted({size for rates in draws.values() for size in rates})
    cells = [["Cards drawn", "Turns", *sizes]]
    for draw, rates in draws.items():
        shares = [_rate(rates[size]) if size in rates else _NOTHING for size in sizes]
        cells.append([f"Draw {draw}", f"{rates['0']['opportunities']:,}", *shares])
    return _table(cells)


def _results(heading: str, rows: Mapping[str, Row], brief: bool = False) -> list[str]:
    """Hands, net, win rates and the main rates, a line for each name."""
    units = [unit for unit in _UNITS if any(unit in row["win_rate"] for row in rows.values())]
    rates = {
        name: [one for one in rates_of(row) if one.statistic.heading or not brief]
        for name, row in rows.items()
    }
    cells = [[heading, "Hands", "Net", *map(_UNITS.__getitem__, units)]]
    cells[0] += [one.statistic.heading or one.label for one in next(iter(rates.values()))]
    for name, row in rows.items():
        won = row["win_rate"]
        line = [safe(name), f"{row['hands']:,}", _money(row["net"])]
        line += [f"{won[unit]['per_100']:+,.1f}" if unit in won else _NOTHING for unit in units]
        cells.append(line + [_rate(one.rate, one.statistic.is_ratio) for one in rates[name]])
    return _table(cells)


def _rate(rate: Rate, is_ratio: bool = False) -> str:
    if not rate["opportunities"]:
        return _NOTHING
    share = rate["count"] / rate["opportunities"]
    return f"{share:.1f}" if is_ratio else f"{share:.0%}"


def _money(amount: str, sign: str = "+") -> str:
    """To two places. The finer figures of shares and equities are in JSON and CSV."""
    return f"{Decimal(amount):{sign}z,.2f}" if Decimal(amount) else "0.00"


def _currency(currency: str) -> str:
    return _CURRENCIES.get(currency) or safe(currency)


def _title(row: Row, lead: str = "") -> str:
    game = GAMES[row["game"]].title
    return _bold(f"{lead}{safe(row['site'])}: {game}, {_currency(row['currency'])}")


def _bold(text: str) -> str:
    return paint(text, BOLD, wants_colour())


def _table(cells: Sequence[Sequence[str]], right: Sequence[int] | None = None) -> list[str]:
    heading, *lines = columns(cells, right or range(1, len(cells[0])))
    return [paint(heading, DIM, wants_colour()), *lines]


def _blocks(blocks: Iterable[Sequence[str]]) -> str:
    return "\n".join("".join(line + "\n" for line in block) for block in blocks)
