"""Some hands of one game at one site, as arrays by hand, seat and stage.

A stage is a street, or in a draw game the number of draws that a player has had.
"""

from collections.abc import Iterator
from functools import cached_property
from math import ceil
from typing import Any, Final

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ingest import events as ev
from ingest.cards import cards_text
from integrity.evidence import Floats
from integrity.strength import BITS, Masks, deck_of, strength
from poker.games import DRAW, GAMES, ULTIMATE, Game
from warehouse.load.packing import STREETS

Flags = NDArray[np.bool_]
Indexes = NDArray[np.int64]

BLOCK: Final = 16_384  # hand keys that are summed together
NEVER: Final = 2**15
_CARDS: Final = np.full(2**16, -1)  # by a card's two letters
_CARDS[np.frombuffer(cards_text(range(52)).replace(" ", "").encode(), np.uint16)] = range(52)
_FOLDS: Final = (pl.col("kind") == ev.FOLD) | (pl.col("choice") == ev.FOLD)
_FACES: Final = ("cards", "up_cards")
_NEARLY_ALL: Final = 0.95
_CROWD: Final = 200  # people
_IN_A_LOT: Final = 150_000  # events


def by_site_and_game(seats: pl.DataFrame, events: pl.DataFrame) -> Iterator[tuple[str, "Hands"]]:
    """A crowd's hands come in several lots, which bounds the memory that the tests take.

    Those of a few people stay together, since each one's habits are learnt from them.
    """
    for (site, game), own in seats.group_by("site", "game", maintain_order=True):
        if game not in GAMES:
            continue
        keys = own["hand_key"].unique().sort()
        size = events["hand_key"].is_in(keys.implode()).sum()
        lots = ceil(size / _IN_A_LOT) if own["player"].n_unique() > _CROWD else 1
        for some in np.array_split(keys.to_numpy(), np.clip(lots, 1, len(keys))):
            within = pl.col("hand_key").is_between(some[0], some[-1])
            yield str(site), Hands(GAMES[str(game)], own.filter(within), events.filter(within))


class Hands:
    """In Ultimate Hold'em the house has the last seat."""

    def __init__(self, game: Game, seats: pl.DataFrame, events: pl.DataFrame) -> None:
        self.game = game
        self.heads = seats.unique("hand_key", keep="first", maintain_order=True)
        self.keys: Indexes = self.heads["hand_key"].to_numpy()
        numbered = self.heads.select("hand_key", hand=pl.int_range(pl.len()))
        named = pl.when("is_person").then("player").when("is_hero").then(pl.lit(""))
        # Nobody's name is empty, so that stands for a history's owner who has none.
        self.names = pl.concat([pl.Series([""]), seats.select(named).to_series()])
        self.names = self.names.drop_nulls().unique(maintain_order=True)
        code = named.replace_strict(self.names, range(len(self.names)), default=-1)
        self.seats = seats.join(numbered, on="hand_key", maintain_order="left").with_columns(
            who=code.fill_null(-1)
        )
        self.width = int(seats["seat_index"].to_numpy().max()) + 1 + (game.family == ULTIMATE)
        self.dealt = self.by_seat(pl.lit(True), False)
        self.who = self.by_seat(pl.col("who"), -1)  # an index into `names`; above 0 for a person
        self.events = self._staged(events.join(numbered, on="hand_key", maintain_order="left"))
        self.folded_at = self.first(_FOLDS)
        self.cards = self._cards()
        self._hold_cards()

    def by_seat(self, value: pl.Expr, empty: Any) -> NDArray[Any]:
        rows = self.seats.select("hand", "seat_index", value=value)
        values = np.full((len(self.keys), self.width), empty)
        values[rows["hand"].to_numpy(), rows["seat_index"].to_numpy()] = rows["value"].to_numpy()
        return values

    def first(self, events: pl.Expr, column: str = "ordinal") -> Indexes:
        """For each seat, this column of his first such event, or NEVER."""
        place = pl.col("hand") * self.width + pl.col("seat")
        wanted = self.events.lazy().filter(events, pl.col("seat") >= 0)
        rows = wanted.select(place, pl.col(column).cast(pl.Int64)).collect()
        found = np.full(self.dealt.size, NEVER)
        np.minimum.at(found, rows["hand"].to_numpy(), rows[column].to_numpy())
        return found.reshape(self.dealt.shape)

    def dice(self, purpose: int) -> np.random.Generator:
        """The same hands always get the same draws."""
        return np.random.default_rng([int(self.keys[0]), purpose])

    def stub(self, out: Masks, purpose: int) -> tuple[Masks, Indexes]:
        """For each hand, the cards that are not `out` shuffled, then zeros; and their number."""
        deck = deck_of(self.game)
        # Sorting numbers is several times quicker than finding the order that sorts them.
        lots = self.dice(purpose).integers(2**25, size=(len(out), len(deck)), dtype=np.uint32)
        lots <<= 6
        lots |= np.arange(len(deck), dtype=np.uint32)
        lots[out[:, None] & deck != 0] = 2**32 - 1
        lots.sort(axis=1)
        left = len(deck) - np.bitwise_count(out & deck.sum()).astype(np.int64)
        return np.pad(deck, (0, 64 - len(deck)))[lots & 63], left

    def strength_of(self, own: Masks, board: Masks, stage: int) -> Floats:
        streets = self.game.streets[: stage + 1]
        sizes = sum(s.down + s.up for s in streets), sum(s.board for s in streets)
        return strength(self.game, own, board, sizes)

    @cached_property
    def strengths(self) -> Floats:
        """By stage, hand and seat; 0 where he is out or his cards are not known."""
        found = np.zeros(self.down.shape, np.float32)
        for stage in range(self.stages):
            hand, seat = (self.known & self.live[stage]).nonzero()
            own = self.down[stage, hand, seat] | self.up[stage, hand, seat]
            found[stage, hand, seat] = self.strength_of(own, self.board[stage, hand], stage)
        return found

    @cached_property
    def live(self) -> Flags:
        """By stage, hand and seat: the stage was dealt, and he had not folded before it."""
        folded = self.first(_FOLDS, "stage")
        reached = np.zeros((self.stages, len(self.keys), 1), bool)
        dealing = self.events.filter(pl.col("kind").is_in([ev.DEAL, ev.BOARD, ev.DISCARD]))
        reached[dealing["stage"], dealing["hand"]] = True
        live: Flags = reached & self.holds & (folded >= np.arange(self.stages).reshape(-1, 1, 1))
        return live

    def _staged(self, events: pl.DataFrame) -> pl.DataFrame:
        names = self.game.street_names
        if self.game.family == DRAW:
            self.stages = 1 + names.count("draw")
            stage = (pl.col("kind") == ev.DISCARD).cum_sum().over("hand", "actor")
        else:
            self.stages = len(names)
            places = {STREETS.index(name): place for place, name in enumerate(names)}
            before = pl.col("hand") * self.stages  # so that the running maximum starts afresh
            stage = (pl.col("street").replace_strict(places, default=0) + before).cum_max() - before
        house = self.width - 1 if self.game.family == ULTIMATE else -1
        return events.with_columns(
            stage=stage.cast(pl.Int64).clip(upper_bound=self.stages - 1),
            seat=pl.col("actor").cast(pl.Int64).replace(ev.HOUSE, house),
        ).filter(pl.col("seat") < self.width)

    def _cards(self) -> pl.DataFrame:
        """A row for each card dealt or thrown away, in order. A hidden one is -1."""
        kind = pl.col("kind")
        moves = (
            self.events.lazy()
            .filter(kind.is_in([ev.DEAL, ev.DISCARD]) & (pl.col("seat") >= 0) | (kind == ev.BOARD))
            .select("hand", "ordinal", "stage", "seat", "kind", "inferred", *_FACES)
            .collect()
        )
        faces = moves.select(pl.col(_FACES).replace("", None))
        counts = faces.select((pl.all().str.len_bytes().fill_null(0) + 1) // 3).to_numpy().ravel()
        text = faces.select(pl.concat_str(_FACES, ignore_nulls=True).str.join("")).item()
        card = _CARDS[np.frombuffer(text.replace(" ", "").encode(), np.uint16)]
        face = np.arange(len(counts)).repeat(counts)
        return moves.drop(_FACES)[face // 2].with_columns(
            up=face % 2 == 1,
            together=counts[face],
            card=np.where(moves["inferred"].to_numpy()[face // 2], -1, card),
        )

    def _hold_cards(self) -> None:
        """Whose cards count is decided by the record's kind, and never by what was shown."""
        hand, seat, stage, card, kind, up = (
            self.cards[name].to_numpy() for name in ("hand", "seat", "stage", "card", "kind", "up")
        )
        self.holds = self.dealt.copy()
        self.holds[:, -1] |= self.game.family == ULTIMATE
        common, dealt = kind == ev.BOARD, kind != ev.DISCARD
        first = self.game.streets[0]
        counts = np.zeros(self.dealt.shape, np.int64)
        at_start = (stage == 0) & ~common & (card >= 0)
        np.add.at(counts, (hand[at_start], seat[at_start]), 1)
        whole = counts == first.down + first.up
        hidden = ~common & dealt & (card < 0)
        whole[hand[hidden], seat[hidden]] = False
        once = dealt & (card >= 0) & ((stage == 0) | (self.game.family != DRAW))
        copies = np.bincount(hand[once] * 52 + card[once], minlength=52 * len(self.keys))
        copies = copies.reshape(-1, 52)
        sound = (copies > np.isin(BITS, deck_of(self.game))).sum(axis=1) == 0
        complete = (whole | ~self.holds).all(axis=1)
        self.open: Flags = sound & complete & self._at_open_table(complete)
        own = self.by_seat(pl.col("is_hero"), False) & sound[:, None]
        self.known: Flags = self.holds & whole & (self.open[:, None] | own)
        counted = (card >= 0) & sound[hand] & (common | up | self.known[hand, seat])
        self.cards = self.cards.filter(counted)
        bits = np.where(counted, BITS[card], 0)

        def held(rows: Flags, *place: Indexes) -> Masks:
            masks = np.zeros((self.stages, *self.dealt.shape[: len(place)]), np.int64)
            at = np.ravel_multi_index([part[rows] for part in (stage, *place)], masks.shape)
            np.bitwise_or.at(masks.ravel(), at, bits[rows])
            return masks

        self.new = held(dealt & ~common, hand, seat)
        self.up = np.bitwise_or.accumulate(held(up & ~common, hand, seat))
        self.board = np.bitwise_or.accumulate(held(common, hand))
        self.out = np.bitwise_or.accumulate(held(dealt, hand))
        self.down, thrown = self.new & ~self.up, held(~dealt, hand, seat)
        for later in range(1, self.stages):
            self.down[later] |= self.down[later - 1] & ~thrown[later]

    def _at_open_table(self, complete: Flags) -> Flags:
        """Some records give only the cards that were shown, and those are no fair sample."""
        folded = self.folded_at.min(axis=1) < NEVER
        tables = self.heads.select("table_name").with_columns(complete=complete, folded=folded)
        proof = pl.col("complete") & pl.col("folded") | (self.game.family == ULTIMATE)
        is_open = (pl.col("complete").mean() >= _NEARLY_ALL) & proof.any()
        return tables.select(is_open.over("table_name")).to_series().to_numpy()
