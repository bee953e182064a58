"""Whether one player's luck is normal, from nothing but what he saw at the table.

No other player's figure goes in, nor for his token any hidden card, so he can be shown it.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from math import comb, sqrt
from typing import Final, NamedTuple

import polars as pl

from audit.facts.record import ALL_IN
from ingest.events import DEAL
from ingest.money import UNIT
from integrity.strength import deck_of
from poker.games import DRAW, GAMES
from warehouse.database import Connection
from warehouse.filters import Filters
from warehouse.frames import fetch
from warehouse.sql import Where, bind
from warehouse.stats.survey import survey

LATEST: Final = 20_000  # hands
FEWEST_HANDS: Final = 50
FEWEST_ALL_INS: Final = 10

_NORMAL: Final = 3  # standard deviations; 99 players in 100 are within it by every measure
_ON_RECORD: Final = 0.98  # of his starts, or else they are only those that he chose to show
_HIS: Final = f"""
SELECT hand_key, seat_index, game, is_hero, cards, up_cards, net / {UNIT} AS won,
    if(taken & {ALL_IN} > 0, all_in_net / {UNIT}, NULL) AS due
FROM ? WHERE dealt_in ORDER BY hand_key DESC LIMIT {LATEST}
"""
_DEALT: Final = f"""
SELECT hand_key, actor AS seat_index, string_agg(cards, ' ' ORDER BY ordinal) AS cards
FROM derived_actions WHERE kind = {DEAL} AND ? GROUP BY ALL
"""
_DRAW_GAMES: Final = [name for name, game in GAMES.items() if game.family == DRAW]


class Measure(NamedTuple):
    name: str
    actual: float
    expected: float
    variance: float

    @property
    def margin(self) -> float:
        return _NORMAL * sqrt(self.variance)

    @property
    def is_normal(self) -> bool:
        return abs(self.actual - self.expected) <= self.margin


class OwnLuck(NamedTuple):
    hands: int  # whose starting cards count
    cards: list[Measure]  # empty if those are too few
    all_ins: int
    winnings: Measure | None  # in the all-ins, unless they are too few


def own_luck(connection: Connection, wanted: Filters) -> OwnLuck:
    """`wanted` names one player and one currency."""
    his = _latest(connection, wanted)
    starts = _starts(_as_dealt(connection, his))
    hands = sum(map(len, starts.values()))
    sums: defaultdict[str, list[Measure]] = defaultdict(list)
    for game, dealt in starts.items():
        for one in _measures(dealt, len(deck_of(GAMES[game]))):
            sums[one.name].append(one)
    cards = [
        Measure(name, *map(sum, zip(*(one[1:] for one in games), strict=True)))
        for name, games in sums.items()
    ]
    all_ins = his.drop_nulls("due")
    won, due = pl.col("won"), pl.col("due")
    # On average either square is the variance. The first is exact for two players, and the second
    # is the safer for more.
    variance = pl.max_horizontal((won**2 - due**2).sum(), ((won - due) ** 2).sum())
    figures = all_ins.select(won.sum(), due.sum(), variance=variance).row(0)
    enough = len(all_ins) >= FEWEST_ALL_INS
    winnings = Measure("Net winnings in all-ins", *figures) if enough else None
    return OwnLuck(hands, cards if hands >= FEWEST_HANDS else [], len(all_ins), winnings)


def _latest(connection: Connection, wanted: Filters) -> pl.DataFrame:
    """Older batches are read only if the latest have too few of his hands that pass the filters."""
    whole = survey(connection, wanted)
    newest = whole.shares[::-1]
    enough = bisect(list(accumulate(share.hands for share in newest)), LATEST) + 1
    recent = whole.within(share.batch_id for share in newest[:enough])
    his = fetch(connection, *bind(_HIS, recent.seats()))
    if len(his) < LATEST and newest[enough:]:
        return fetch(connection, *bind(_HIS, whole.seats()))
    return his


def _as_dealt(connection: Connection, his: pl.DataFrame) -> pl.DataFrame:
    """A seat has the cards that he held at the end, which a draw has changed."""
    drew = pl.col("game").is_in(_DRAW_GAMES)
    if not (keys := his.filter(drew)["hand_key"].to_list()):
        return his
    dealt = fetch(connection, *bind(_DEALT, Where().among(keys)))
    draws = his.filter(drew).drop("cards").join(dealt, ["hand_key", "seat_index"], "left")
    return pl.concat([his.filter(~drew), draws.fill_null("")], how="diagonal")


def _starts(his: pl.DataFrame) -> dict[str, list[str]]:
    """By game, the ranks of each starting hand. His own histories are judged apart from others'."""
    records: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    alike = his.group_by("game", "is_hero", "cards", "up_cards", maintain_order=True).len()
    for game, is_hero, down, up, times in alike.rows():
        first = GAMES[game].streets[0]
        ranks = down[::3][: first.down] + up[::3][: first.up]
        whole = len(ranks) == first.down + first.up and "?" not in ranks
        records[game, is_hero] += [ranks if whole else ""] * times
    starts: defaultdict[str, list[str]] = defaultdict(list)
    for (game, _), dealt in records.items():
        known = list(filter(None, dealt))
        if len(known) >= _ON_RECORD * len(dealt):
            starts[game] += known
    return starts


def _measures(starts: list[str], deck: int) -> Iterator[Measure]:
    hands, size, ranks = len(starts), len(starts[0]), "".join(starts)
    paired = 1 - comb(deck // 4, size) * 4**size / comb(deck, size)
    pairs = sum(len(set(start)) < size for start in starts)
    yield Measure(
        "Starts with a pair or more", pairs, hands * paired, hands * paired * (1 - paired)
    )
    for name, wanted in (("Aces", "A"), ("Cards of ten or higher", "TJQKA")):
        share = 4 * len(wanted) / deck
        variance = len(ranks) * share * (1 - share) * (deck - size) / (deck - 1)
        yield Measure(name, sum(map(ranks.count, wanted)), len(ranks) * share, variance)
