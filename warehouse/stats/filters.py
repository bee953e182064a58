"""Which hands a statistic is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Final, NamedTuple

from audit.facts.record import DEALT_IN
from ingest.model import TOURNAMENT_CHIPS

Parameters = dict[str, Any]
Name = tuple[str, str]  # a site and a player there

# Void hands count for nothing. A backer who sits out has a result, but is dealt no hand.
COUNTED: Final = f"played AND (taken & {DEALT_IN} <> 0 OR net <> 0)"
HANDS: Final = f"sum(taken & {DEALT_IN})::BIGINT"
WINNINGS: Final = f"currency <> '{TOURNAMENT_CHIPS}'"

_TESTS: Final = {
    "player": "player = $player",
    "site": "site = $site",
    "currency": "currency = $currency",
    "game": "game = $game",
    "stake": "stakes = $stake",
    "table": "table_name = $table",
    "since": "started_at >= $since",
    "until": "started_at < $until",
}


@dataclass(frozen=True)
class StatsFilter:
    """None matches everything. Times are UTC, without a zone; `until` itself is left out."""

    player: str | None = None
    site: str | None = None
    currency: str | None = None
    game: str | None = None
    stake: str | None = None
    table: str | None = None
    since: datetime | None = None
    until: datetime | None = None

    def parameters(self) -> Parameters:
        return {
            field: storable(value) if isinstance(value, str) else value
            for field, value in vars(self).items()
            if value is not None
        }

    def tests(self) -> str:
        """A condition on seats or their summaries, which needs `parameters()`."""
        return " AND ".join(_TESTS[field] for field in self.parameters()) or "true"


class Who(NamedTuple):
    """A further condition, on `site` and `player`."""

    sql: str
    parameters: Parameters


EVERYBODY: Final = Who("true", {})


def among(names: Sequence[Name]) -> Who:
    sql = "(site, player) IN (SELECT unnest($sites::VARCHAR[]), unnest($players::VARCHAR[]))"
    return Who(sql, {"sites": [name[0] for name in names], "players": [name[1] for name in names]})


def between(first: Name | None, end: Name | None) -> Who:
    """From `first` and short of `end`, by site and name. None leaves that side open."""
    tests = []
    parameters: Parameters = {}
    for side, name, site_sign, sign in (("first", first, ">", ">="), ("end", end, "<", "<")):
        if name is not None:
            parameters |= {f"{side}_site": storable(name[0]), f"{side}_player": storable(name[1])}
            own_site, test = f"site = ${side}_site", f"player {sign} ${side}_player"
            # Within one site the tests are plain, and so are made during the scan.
            one_site = first is not None and end is not None and first[0] == end[0]
            either = "" if one_site else f"site {site_sign} ${side}_site OR "
            tests.append(f"({either}{own_site} AND {test})")
    return Who(" AND ".join(tests) or "true", parameters)


def storable(text: str) -> str:
    """DuckDB refuses the stray surrogates that stand for undecodable bytes in an argument."""
    return text.encode(errors="replace").decode()


def parse_moment(text: str, end: bool = False) -> datetime:
    """Read a date or an RFC 3339 time for a filter. As the `end`, a date takes in its whole day."""
    try:
        if len(text) <= len("2026-01-31"):
            midnight = datetime.combine(date.fromisoformat(text), time())
            if end and midnight.date() == date.max:
                return datetime.max
            return midnight + timedelta(days=1) if end else midnight
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise ValueError(
            f"{text[:40]!r} is not a date; write 2026-01-31 or 2026-01-31T18:00:00Z"
        ) from None
