from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from ingest.cards import RANKS, card_text
from ingest.events import BOARD
from integrity import evidence
from integrity.check import EVERY_GAME, THE_DECK, Check, Clue, Sums, Tally, rows_of, weighed
from integrity.checks.favoured_player import starts_against_table
from integrity.deals import fresh
from integrity.hands import Hands, Indexes
from integrity.strength import BITS, deck_of
from poker.games import DRAW, ULTIMATE

FOLLOWING: Final = "after the card before"
BY_SEAT: Final = "by seat"

_CARD: Final = np.arange(52)
# For each card, the card that is each step away from it, in ranks and in suits.
_STEPS: Final = ((_CARD[:, None] >> 2) + (_CARD >> 2)) % 13 * 4 + (_CARD[:, None] + _CARD) % 4
_GROUPS: Final = {"card": _CARD, "rank": _CARD >> 2, "suit": _CARD & 3, "size": (_CARD >> 2) // 4}
_SUITS: Final = ("clubs", "diamonds", "hearts", "spades")
_SIZES: Final = ("twos to fives", "sixes to nines", "tens to kings", "aces")


def _fair_sample(hands: Hands) -> pl.DataFrame:
    """A later card counts only where every card out is known, since those decide if it is dealt."""
    cards, game = hands.cards, hands.game
    hand = cards["hand"].to_numpy()
    later = hands.open[hand] & (game.family != DRAW)
    street = pl.col("stage").replace_strict(dict(enumerate(game.street_names)))
    face = pl.when(pl.col("kind") == BOARD).then(pl.lit("board")).when("up").then(pl.lit("up"))
    return (
        cards.with_columns(
            house=(pl.col("seat") == hands.width - 1) & (game.family == ULTIMATE),
            part=pl.concat_str(street, face.otherwise(pl.lit("down")), separator=" "),
            lot=hands.dice(0).random(len(cards)),  # a site may sort cards that it deals together
        )
        .filter(fresh(hands)[hand] & (later | (cards["stage"].to_numpy() == 0)))
        .sort("hand", ~pl.col("house"), "ordinal", "up", "lot")
        .with_columns(place=pl.int_range(pl.len()).over("hand"))
    )


def _cells(hands: Hands) -> pl.DataFrame | None:
    """For each place in the deal, how often each card came, and how often it should have."""
    left = np.tile(np.isin(BITS, deck_of(hands.game)), (len(hands.keys), 1))
    before = np.zeros(len(hands.keys), np.int64)
    cells, steps, steps_due = [], np.zeros(52), np.zeros(52)
    places = _fair_sample(hands).partition_by("place", "house", "part", as_dict=True)
    for (place, house, part), cards in sorted(places.items()):
        hand, card = cards["hand"].to_numpy(), cards["card"].to_numpy()
        if not house:  # its cards have a test of their own, and here are only out of the deck
            chances = left[hand] / left[hand].sum(axis=1, keepdims=True)
            cells.append((part, place + 1, np.bincount(card, minlength=52), chances.sum(axis=0)))
            if place:
                steps += (_STEPS[before[hand]] == card[:, None]).sum(axis=0)
                steps_due += np.take_along_axis(chances, _STEPS[before[hand]], 1).sum(axis=0)
        left[hand, card], before[hand] = False, card
    if not cells:
        return None
    parts, numbers, seen, due = zip(*cells, (FOLLOWING, 0, steps, steps_due), strict=True)
    return pl.DataFrame(
        {
            "part": np.repeat(parts, 52),
            "place": np.repeat(numbers, 52),
            "card": np.tile(_CARD, len(parts)),
            "hands": np.concatenate(seen, dtype=float),
            "due": np.concatenate(due),
        }
    )


def _seats(hands: Hands) -> pl.DataFrame:
    dealt = hands.first(pl.col("cards").is_not_null())
    turn = dealt.argsort(axis=1, kind="stable").argsort(axis=1) + 1
    hand, seat, start, _ = starts_against_table(hands)
    return rows_of(turn=turn[hand, seat].astype(str), start=start).filter(hands.open[hand])


def _name(group: str, index: int, following: bool) -> str:
    if following:
        ranks, suits = {"card": divmod(index, 4), "rank": (index, None)}.get(group, (None, index))
        steps = [
            f"{count} {unit}s on from" if count else f"of the same {unit} as"
            for count, unit in ((ranks, "rank"), (suits, "suit"))
            if count is not None
        ]
        return f"a card {' and '.join(steps)} the one before"
    if group == "card":
        return card_text(index)
    return {"rank": [f"{rank}s" for rank in RANKS], "suit": _SUITS, "size": _SIZES}[group][index]


def _uneven(cells: pl.DataFrame, by: str | None, where: str) -> Clue:
    """The cards as they are and in groups, in each part of the deal that `by` tells apart."""
    following = where == FOLLOWING
    part = pl.col(by) if by else pl.lit("")
    cells = cells.group_by(part.alias("at"), "card").agg(pl.col("hands", "due").sum())
    cells = cells.sort("at", "card")
    places = cells["at"].unique(maintain_order=True).to_list()
    seen, due = (cells[name].to_numpy().reshape(-1, 52) for name in ("hands", "due"))
    groups = {name: of for name, of in _GROUPS.items() if not (following and name == "size")}
    grouped = {name: [_added(counts, of) for counts in (seen, due)] for name, of in groups.items()}
    weights = {name: evidence.of_unevenness(*counts) for name, counts in grouped.items()}
    best = max(weights, key=weights.__getitem__)
    seen, due = grouped[best]
    at, index = np.unravel_index(((seen - due) ** 2 / (due + 1)).argmax(), seen.shape)
    field = pl.DataFrame(
        {
            "label": [_name(best, one, following) for one in range(seen.shape[1])],
            "value": seen[at] / np.maximum(due[at], 1e-9),
            "hands": seen[at],
        }
    )
    rows = field[int(index)].with_columns(
        due=due[at, index],
        error=(13 / max(due.sum(), 1)) ** 0.5,
        evidence=weights[best] - np.log(len(weights)),
    )
    place = "" if following else where.format(places[at])
    return Clue(
        where,
        rows,
        f"The deal is uneven: {{label}} came {{hands:,.0f}} times{place}, where a fair deck gives"
        " about {due:,.0f}.",
        f"Times dealt{place}, over a fair deck's",
        honest=1.0,
        field=field.filter(due[at] > 0),
    )


def _added(counts: evidence.Floats, groups: Indexes) -> evidence.Floats:
    return counts @ np.eye(groups.max() + 1)[groups]


def _weigh(sums: Sums) -> Iterator[Clue]:
    following = pl.col("part") == FOLLOWING
    cells = sums["cards"].filter(~following)
    yield _uneven(cells, None, "")
    yield _uneven(cells, "part", " among the {} cards")
    yield _uneven(cells, "place", " as card {} of the deal")
    yield _uneven(sums["cards"].filter(following), None, FOLLOWING)
    if "seats" in sums:
        yield Clue(
            BY_SEAT,
            weighed(sums["seats"], "start", either_way=True).rename({"turn": "label"}),
            "Whoever is number {label} in the order of dealing gets starting cards {size:.1%}"
            " {better} than the table's, over {hands:,.0f} hands.",
            "Strength of starting cards over the table's, by order of dealing",
        )


CHECK = Check(
    "deal-bias",
    asks="Was each card equally likely, at each place in the deal, given the cards already out?",
    needs="cards that are seen whatever the play, such as a player's own or a log's",
    honest="Every card still in the deck is as likely to come next as any other.",
    families=EVERY_GAME,
    tallies=(Tally("cards", _cells), Tally("seats", _seats)),
    weigh=_weigh,
    would_see="a rank dealt {:.0%} too often or too seldom",
    blatant=1.0,
    subjects=THE_DECK,
)
