"""Tournament results as text for a terminal."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from handaudit.common import counted, safe
from handaudit.styles import BOLD, columns, paint, wants_colour
from ingest.model import PLAY_MONEY
from warehouse.tournaments import Totals, Tournament

_UNKNOWN: Final = "?"


def listing(rows: Sequence[Tournament], sums: Sequence[Totals], zone: str | None) -> str:
    heads = [f"Started ({zone or 'UTC'})", "Site", "Tournament", "Player", "Currency"]
    heads += ["Cost", "Place", "Prize", "Profit", "Notes"]
    head, *table = columns([heads, *map(_cells, rows)], right=range(5, 9))
    lines = [paint(head, BOLD, wants_colour()), *table, "", *map(_totals, sums)]
    return "\n".join([*lines, f"{_UNKNOWN} is what no summary or hand states.", ""])


def _cells(row: Tournament) -> list[str]:
    place = f"{row.place:,}" if row.place else _UNKNOWN
    return [
        row.started_at[:16].replace("T", " ") if row.started_at else _UNKNOWN,
        safe(row.site),
        safe(f"{row.tournament} {row.part or ''}".strip()),
        safe(row.player or _UNKNOWN),
        _currency(row.currency),
        "ticket" if row.by_ticket else "free" if row.cost == "0" else _money(row.cost),
        f"{place}/{row.entrants:,}" if row.entrants else place,
        "-" if row.other_prize and not row.prize else _money(row.prize),
        _money(row.profit, "+"),
        safe(", ".join(_notes(row))),
    ]


def _notes(row: Tournament) -> list[str]:
    notes = {
        f"{row.entries} entries": row.entries > 1,
        f"rebuys and add-ons {_money(row.rebuy_cost)}": row.rebuy_cost != "0",
        f"bounties {_money(row.bounties)}": row.knockout,
        f"won {row.other_prize}": bool(row.other_prize),
    }
    return [note for note, applies in notes.items() if applies]


def _totals(sums: Totals) -> str:
    parts = [counted(sums.played, "tournament")]
    if sums.finished:
        parts.append(f"cashed in {sums.cashes:,} of {sums.finished:,}")
    if sums.counted:
        parts += [f"spent {_money(sums.spent)}", f"profit {_money(sums.profit, '+')}"]
    if sums.roi is not None:
        parts.append(f"return {sums.roi:+,.1f}%")
    unknown = sums.played - sums.counted
    left_out = f"; {unknown:,} left out, whose cost or winnings are unknown" if unknown else ""
    name = _currency(sums.currency) if sums.currency else "No currency stated"
    return f"{name}: {', '.join(parts)}{left_out}."


def _currency(currency: str | None) -> str:
    return "play money" if currency == PLAY_MONEY else safe(currency or _UNKNOWN)


def _money(amount: str | None, sign: str = "") -> str:
    if amount is None:
        return _UNKNOWN
    return f"{Decimal(amount):{sign if Decimal(amount) else ''},f}"
