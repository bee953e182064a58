"""Whose eyes a query runs for, and the SQL conditions that follow."""

from dataclasses import replace
from typing import Final, NamedTuple

from warehouse.filters import Filters
from warehouse.queries.errors import Forbidden
from warehouse.sql import Where

_PRIVATE: Final = "audience = 'auditors'"


def hands_without(hands: str, findings: str) -> str:
    """A view of hands, with the verdicts and counts that they would have without such findings."""
    return f"""(
        SELECT h.* REPLACE (
            if(verdict = 'violations' AND errors = left_errors, 'clean', verdict) AS verdict,
            errors - coalesce(left_errors, 0) AS errors,
            warnings - coalesce(left_warnings, 0) AS warnings
        ) FROM {hands} h LEFT JOIN (
            SELECT hand_key, count(*) FILTER (severity = 'error') AS left_errors,
                count(*) FILTER (severity = 'warning') AS left_warnings
            FROM main.findings WHERE {findings} GROUP BY hand_key
        ) USING (hand_key)
    )"""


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

    def rows(self, hands: str) -> str:
        """A view of hands, whose verdicts and counts give away no finding that he may not read."""
        return hands_without(hands, _PRIVATE) if self.restricted else hands

    def findings(self) -> Where:
        """The findings that the viewer may read: of the hands in which he sat, unless private."""
        if not self.restricted:
            return Where()
        sat = "hand_key IN (SELECT hand_key FROM derived_finding_seats WHERE ?)"
        return Where().add(sat, self.own()).add(f"NOT {_PRIVATE}")

    def own(self) -> Where:
        """Rows, in a view with `site` and `player`, that the viewer may read as statistics."""
        own = Where()
        return (
            own.add("site = ? AND player = ?", self.site, self.player) if self.restricted else own
        )

    def statistics(self, wanted: Filters) -> Filters:
        """The way in to `warehouse.stats` on a viewer's behalf. A player gets only his own."""
        if not self.restricted:
            return wanted
        if wanted.site not in (None, self.site) or wanted.player not in (None, self.player):
            raise Forbidden("A player's token reads only that player's own statistics.")
        return replace(wanted, site=self.site, player=self.player, as_seen=True)

    def allowed(self, wanted: Filters) -> Filters:
        """A token follows one name at one site, and learns nothing of what that is joined with."""
        if wanted.person is not None:
            self.require_auditor("read names that are joined")
        return wanted

    def require_auditor(self, to: str) -> None:
        if self.restricted:
            raise Forbidden(f"It takes an auditor's token to {to}.")


EVERYTHING: Final = Scope()
