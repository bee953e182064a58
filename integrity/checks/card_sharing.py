from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from integrity import following, hidden
from integrity.check import (
    LEAST_SHARED,
    MUTUAL,
    PAIRS,
    POT_GAMES,
    Check,
    Clue,
    Sums,
    Tally,
    both_ways,
    rows_of,
)
from integrity.choices import turns
from integrity.deals import fresh
from integrity.decoys import Scored
from integrity.following import scores
from integrity.hands import Hands
from integrity.shared import once

_WAYS: Final = {
    "yields": "gave way when {whose} hidden cards were the better",
    "joins": "played on and raised when {whose} hidden cards were strong",
    "leads": "bet when ahead of {whose} hidden cards and gave way when behind",
    "squeezes": "raised with a third player in the pot when {whose} hidden cards were strong",
}
GIVING_WAY: Final = ("yields", "leads")
# Before the other has acted, after he has, and of those turns the ones past the first round.
_WHEN: Final = {
    ("before", "after"): ", more than the bets and open cards explain",
    ("before",): ", before any bet could have given them away",
    ("after",): ", more than the bets and open cards explain",
    ("late",): " after the first round, more than the bets and open cards explain",
}
_CLUES: Final = (
    *[(way, ("before", "after")) for way in _WAYS],
    ("yields", ("before",)),
    ("yields", ("late",)),
    ("joins", ("before",)),
    ("squeezes", ("after",)),
)
_READING: Final = 0.08  # how much more closely he may follow one opponent, once that one has acted
_LIKE_THE_REST: Final = 1.5  # and how many times as closely as he follows the others


@once
def _scored(hands: Hands) -> dict[str, Scored]:
    """By hand, seat and rival."""
    t = turns(hands)
    found: dict[str, Scored] = {}
    for when, look in (("before", hidden.before_they_act), ("after", hidden.after_they_act)):
        seen = look(hands)[0]
        ahead, strong, turn = scores(hands, seen.ahead), scores(hands, seen.strong), seen.ahead.turn
        ways = {
            f"{when}_yields": ahead.stays,
            f"{when}_joins": strong.both,
            f"{when}_leads": ahead.both,
            f"{when}_squeezes": strong.raises.where(t.crowd[turn] > 1),
        }
        if when == "after":
            ways["late_yields"] = ahead.stays.where(t.later[turn])
        found |= following.by_hand(hands, seen, ways)
    return found


def _pairs(hands: Hands) -> pl.DataFrame | None:
    if not hands.open.any():
        return None
    people = (hands.who > 0) & (hands.open & fresh(hands))[:, None]
    pairs = people[..., None] & people[:, None] & ~np.eye(hands.width, dtype=bool)
    (hand, seat, rival), places = pairs.nonzero(), np.flatnonzero(pairs)
    columns = {name: tuple(p.take(places) for p in parts) for name, parts in _scored(hands).items()}
    return rows_of(hand=hand, player=hands.who[hand, seat], other=hands.who[hand, rival], **columns)


def _players(hands: Hands) -> pl.DataFrame | None:
    if not hands.open.any():
        return None
    people = hands.who > 0
    columns = {
        name: tuple(np.einsum("...i->...", part)[people] for part in parts)
        for name, parts in _scored(hands).items()
    }
    return rows_of(player=hands.who[people], **columns)


def _against_the_rest(way: str, rounds: tuple[str, ...]) -> dict[str, pl.Expr]:
    """Skill shows against everybody, and so does one who sees every card."""

    def total(suffix: str) -> pl.Expr:
        return pl.sum_horizontal(f"{when}_{way}{suffix}" for when in rounds)

    score, spread = total(""), total("_spread")
    rest = (total("_spread_all") - spread).clip(lower_bound=1e-3)
    usual = (total("_all") - score - rest.sqrt()).clip(lower_bound=0) / rest
    leeway = _READING * pl.col(f"{rounds[-1]}_{way}_spread") * (rounds != ("before",))
    # If he has hardly met anybody else, nothing says that it is only this player's cards.
    allowed = pl.when(rest > spread / 4).then(_LIKE_THE_REST * usual * spread + leeway)
    explained = allowed.otherwise(score.clip(lower_bound=0))
    return {"score": score, "spread": spread, "explained": explained}


def _weigh(sums: Sums) -> Iterator[Clue]:
    pairs = sums["following_one"].join(sums["following_each"], on="player", suffix="_all")
    parts = [_against_the_rest(*clue) for clue in _CLUES]
    columns = {f"{name} {at}": one for at, part in enumerate(parts) for name, one in part.items()}
    pairs = pairs.lazy().select("player", "other", "hands", **columns).collect()
    together = both_ways(pairs).with_columns(pl.col("hands") / 2)
    for mutual, rows, who, whose in (
        (MUTUAL, together, "{player} and {other} each", "the other's"),
        ("", pairs, "{player}", "{other}'s"),
    ):
        for at, (way, rounds) in enumerate(_CLUES):
            yield following.clue(
                f"{mutual}{way} {' '.join(rounds)}",
                rows.select("player", "other", "hands", **{n: f"{n} {at}" for n in parts[at]}),
                f"{who} {_WAYS[way].format(whose=whose)}{_WHEN[rounds]}",
                shown_by=f"{rounds[0]}_{way}",
                leeway=_READING,
            )


CHECK = Check(
    "card-sharing",
    asks="Do a player's choices follow one particular player's hidden cards?",
    needs="everybody's cards, and names that stand for people",
    honest="Friends or not, neither plays differently for what the other holds face down.",
    families=POT_GAMES,
    tallies=(Tally("following_one", _pairs, least=LEAST_SHARED), Tally("following_each", _players)),
    weigh=_weigh,
    would_see="two players who go by each other's hidden cards in {:.0%} of their hands",
    blatant=1.0,
    subjects=PAIRS,
)
