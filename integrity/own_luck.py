"""Whether one player's luck is normal, from nothing but what he saw at the table.

No hidden card and no other player's figure goes in, so the answer can be shown to him.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import comb, sqrt
from typing import Final, NamedTuple

from audit.facts.record import ALL_IN
from ingest.events import DEAL
from ingest.money import UNIT
from integrity.strength import deck_of
from poker.games import GAMES
from warehouse.database import Connection
from warehouse.filters import About, Filters
from warehouse.sql import Where, bind

LATEST: Final = 20_000  # hands
FEWEST_HANDS: Final = 50
FEWEST_ALL_INS: Final = 10

_NORMAL: Final = 3  # standard deviations; 99 players in 100 are within it by every measure
_ON_RECORD: Final = 0.98  # of his starts, or else they are only those that he chose to show
_HIS: Final = "SELECT * FROM seat_facts WHERE played AND dealt_in AND ?"
_DEALS: Final = f"""
WITH his AS ({_HIS} ORDER BY hand_key DESC LIMIT {LATEST})
SELECT game, is_hero, string_agg(a.cards, ' ' ORDER BY ordinal),
    string_agg(a.up_cards, ' ' ORDER BY ordinal)
FROM his LEFT JOIN derived_actions a ON a.hand_key = his.hand_key AND actor = seat_index
    AND kind = {DEAL}
GROUP BY his.hand_key, game, is_hero
"""
# On average either square is the variance. The first is exact for two players, and the second is
# the safer for more.
_ALL_INS: Final = f"""
SELECT count(*), sum(won), sum(due), greatest(sum(won ^ 2 - due ^ 2), sum((won - due) ^ 2))
FROM (
    SELECT net / {UNIT} AS won, all_in_net / {UNIT} AS due FROM ({_HIS}) WHERE taken & {ALL_IN} > 0
)
"""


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
    his = wanted.where(About.PLAY | About.SUMS)
    starts = _starts(connection, his)
    hands = sum(map(len, starts.values()))
    sums: defaultdict[str, list[Measure]] = defaultdict(list)
    for game, dealt in starts.items():
        for one in _measures(dealt, len(deck_of(GAMES[game]))):
            sums[one.name].append(one)
    cards = [
        Measure(name, *map(sum, zip(*(one[1:] for one in games), strict=True)))
        for name, games in sums.items()
    ]
    [(all_ins, *won)] = connection.execute(*bind(_ALL_INS, his)).fetchall()
    winnings = Measure("Net winnings in all-ins", *won) if all_ins >= FEWEST_ALL_INS else None
    return OwnLuck(hands, cards if hands >= FEWEST_HANDS else [], all_ins, winnings)


def _starts(connection: Connection, his: Where) -> dict[str, list[str]]:
    """By game, the ranks of each starting hand. His own histories are judged apart from others'."""
    records = defaultdict(list)
    for game, is_hero, down, up in connection.execute(*bind(_DEALS, his)).fetchall():
        first = GAMES[game].streets[0]
        cards = (down or "").split()[: first.down] + (up or "").split()[: first.up]
        whole = len(cards) == first.down + first.up and "??" not in cards
        records[game, is_hero].append("".join(card[0] for card in cards) if whole else "")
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
