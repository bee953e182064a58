"""Whose eyes a query runs for, and the SQL conditions that follow."""

from typing import Any, Final, NamedTuple

from warehouse.queries.errors import Forbidden


class Where:
    """Conditions joined by AND. Values are always bound, never written into the SQL."""

    def __init__(self) -> None:
        self.conditions: list[str] = []
        self.values: list[Any] = []

    def add(self, condition: str, *values: Any) -> "Where":
        self.conditions.append(condition)
        self.values.extend(values)
        return self

    def equal(self, **columns: object) -> "Where":
        """None leaves a column unfiltered."""
        for column, value in columns.items():
            if value is not None:
                self.add(f"{column} = ?", value)
        return self

    def among(self, keys: list[int]) -> "Where":
        """The range lets DuckDB skip the row groups outside it."""
        if not keys:
            return self.add("false")
        listed = ", ".join(f"{key:d}" for key in keys)
        return self.add(f"hand_key BETWEEN {min(keys):d} AND {max(keys):d}").add(
            f"hand_key IN ({listed})"
        )

    def seated(self, seat: "Where") -> "Where":
        """Keep the hands that have such a seat."""
        return self.add(f"hand_key IN (SELECT hand_key FROM seat_facts WHERE {seat})", *seat.values)

    def __and__(self, other: "Where") -> "Where":
        both = Where()
        both.conditions = self.conditions + other.conditions
        both.values = self.values + other.values
        return both

    def __str__(self) -> str:
        return " AND ".join(self.conditions) or "true"


class Scope(NamedTuple):
    """An auditor's, which is everything, or that of one player at one site."""

    site: str | None = None
    player: str | None = None

    @property
    def restricted(self) -> bool:
        return self.player is not None

    def hands(self, keys: Where) -> Where:
        """Rows within `keys`, a condition on `hand_key`, of the hands that the viewer may read."""
        visible = Where() & keys
        if self.restricted:
            visible.seated(self.own() & keys)
        return visible

    def findings(self) -> Where:
        """The findings that the viewer may read: those of the hands in which he sat."""
        if not self.restricted:
            return Where()
        own = self.own().add("edition = (SELECT edition FROM current_edition)")
        witnessed = f"hand_key IN (SELECT hand_key FROM stored_witnesses WHERE {own})"
        return Where().add(witnessed, *own.values)

    def own(self) -> Where:
        """Rows, in a view with `site` and `player`, that the viewer may read as statistics."""
        own = Where()
        return (
            own.add("site = ? AND player = ?", self.site, self.player) if self.restricted else own
        )

    def subject(self, site: str | None, player: str | None) -> tuple[str | None, str | None]:
        """The site and player whose statistics to give. A player may ask only for his own."""
        if not self.restricted:
            return site, player
        if site not in (None, self.site) or player not in (None, self.player):
            raise Forbidden("A player's token reads only that player's own statistics.")
        return self.site, self.player

    def require_auditor(self, to: str) -> None:
        if self.restricted:
            raise Forbidden(f"It takes an auditor's token to {to}.")


EVERYTHING: Final = Scope()
