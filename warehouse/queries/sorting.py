"""The columns by which a list of hands can be sorted."""

from typing import Final, Literal, NamedTuple

from pydantic import Field

from warehouse.filters import About
from warehouse.queries.paging import Ordered


class Column(NamedTuple):
    about: About  # whose columns it names
    sql: str  # never null
    kind: type = int


COLUMNS: Final = {
    "time": Column(About.PLAY, f"coalesce(epoch_us(started_at), {-(2**61)})"),
    "game": Column(About.PLAY, "game || ' ' || stakes", str),
    "position": Column(About.SEAT, "position::INTEGER * 16 + door"),
    "cards": Column(About.SEAT, "starting"),
    "line": Column(About.SEAT, "moves"),
    "net": Column(About.SEAT, "net"),
    "board": Column(About.HAND, "length(board)"),
    "players": Column(About.HAND, "players"),
    "pot": Column(About.HAND, "pot"),
    "verdict": Column(About.HAND, "if(verdict = 'void', -1, errors::BIGINT * 1000000 + warnings)"),
}

Sort = Literal[
    "time", "-time", "game", "-game", "position", "-position", "cards", "-cards", "line", "-line",
    "net", "-net", "board", "-board", "players", "-players", "pot", "-pot", "verdict", "-verdict",
]  # fmt: skip


class Sorted(Ordered):
    sort: Sort | None = Field(
        default=None,
        description="A column, least first or with - greatest first. It overrides `order`.",
    )

    def in_query(self) -> dict[str, str]:
        return {"sort": self.sort} if self.sort else {"order": self.order}
