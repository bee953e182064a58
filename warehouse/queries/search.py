"""What a search of hands asks of a hand, and of the one seat that it describes."""

from dataclasses import replace
from typing import Final

from warehouse.counts import COUNTED
from warehouse.database import Connection
from warehouse.filters import About, Filters
from warehouse.queries.errors import Forbidden
from warehouse.queries.scope import Scope
from warehouse.sql import Sql, Where, bind
from warehouse.stats.survey import survey

# The `hands` view, but with `unchecked` still packed: unpacking every row takes a minute.
PACKED_HANDS: Final = "standing_hands"


class Search:
    """A player's token always describes his own seat, so nothing here reads another's cards."""

    def __init__(self, scope: Scope, wanted: Filters, within: Where | None = None) -> None:
        self.scope = scope
        self.play = wanted.where(About.PLAY) & (within or Where())
        self.hand = wanted.where(About.HAND)
        self.other = Where()  # a further seat that the hand must have
        if scope.restricted:
            if wanted.player not in (None, scope.player):
                wanted = self._beside_another(wanted)
            self.play.equal(site=scope.site)
            wanted = replace(wanted, player=scope.player, as_seen=True)
        self.is_named = wanted.player is not None or wanted.person is not None
        self.wanted = replace(wanted, whose=None) if self.is_named else wanted
        self.asks_for_seat = bool(replace(wanted, whose=None).where(About.SEAT))
        self.seat = self.wanted.where(About.SEAT) if self.asks_for_seat else Where()
        anyones = self.asks_for_seat and (wanted.cards or wanted.whose == "anyone")
        if not (self.is_named or anyones):
            self.seat.add("is_hero")

    def _beside_another(self, wanted: Filters) -> Filters:
        self.other = Filters(player=wanted.player, result=wanted.result).where(About.SEAT)
        wanted = replace(wanted, player=None, result=None, whose=None, counted=None)
        if wanted.where(About.SEAT):
            raise Forbidden("A player's token searches only that player's own cards and play.")
        return wanted

    def hands(self, near: Where | None = None) -> Sql:
        """The hands that match, to select from. `near` is a condition on `hand_key`."""
        where = self._in_play(near) & self.hand
        if self.asks_for_seat:
            where.seated(self.seat & self.play & (near or Where()))
        return bind(f"(FROM {self.scope.rows(PACKED_HANDS)} WHERE ?)", where)

    def seats(self, near: Where | None = None, among: Sql | None = None) -> Sql:
        """In each of those hands the first seat that matches, or else the hero's, if any."""
        where = self._in_play(near) & self.seat
        if self.hand:
            hands = f"hand_key IN (SELECT hand_key FROM {self.scope.rows(PACKED_HANDS)} WHERE ?)"
            where.add(hands, self.hand & self.play & (near or Where()))
        first = "QUALIFY row_number() OVER (PARTITION BY hand_key ORDER BY seat_index) = 1"
        source = among or bind("seat_facts")
        return bind(f"(FROM ? WHERE ? {'' if self.is_named else first})", source, where)

    def counted(self, connection: Connection) -> Sql:
        """Those of the seats that statistics count."""
        if self.is_named:  # then only the batches that he is in are read
            return self.seats(among=survey(connection, self.wanted).seats())
        return bind(f"(FROM ? WHERE {COUNTED})", self.seats())

    def _in_play(self, near: Where | None) -> Where:
        where = self.play & (near or Where())
        return where.seated(self.other & where) if self.other else where
