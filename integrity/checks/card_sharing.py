from collections.abc import Iterator
from typing import Final

import polars as pl

from integrity import following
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
)
from integrity.choices import turns
from integrity.following import Seen, scores
from integrity.hands import Hands
from integrity.shared import once

_WAYS: Final = {
    "yields": "gave way when {whose} hidden cards were the better",
    "joins": "played on and raised when {whose} hidden cards were strong",
    "leads": "bet when ahead of {whose} hidden cards and gave way when behind",
    "squeezes": "raised a third player when {whose} hidden cards were strong",
}
_ROUNDS: Final = {
    "every": (("first", "later"), "beyond what the bets gave away"),
    "first": (("first",), "before they could have shown in any bet"),
    "later": (("later",), "beyond what the bets gave away"),
}
_READING: Final = 0.1  # how much more closely he may follow one opponent, once that one has acted
_LIKE_THE_REST: Final = 2  # and how many times as closely as he follows the others


def _scored(hands: Hands, seen: Seen, when: str) -> pl.DataFrame:
    crowded = turns(hands).crowd[seen.strong.turn] > 1
    squeezes, variance = scores(hands, seen.strong, stays=False)
    ways = {
        "yields": scores(hands, seen.ahead, raises=False),
        "joins": scores(hands, seen.strong),
        "leads": scores(hands, seen.ahead),
        "squeezes": (squeezes * crowded, variance * crowded),
    }
    return following.by_hand(hands, seen, {f"{when}_{way}": ways[way] for way in _WAYS})


@once
def _choices(hands: Hands) -> pl.DataFrame:
    first = _scored(hands, following.before_they_act(hands)[0], "first")
    later = _scored(hands, following.after_they_act(hands)[0], "later")
    return following.together(first, later)


def _pairs(hands: Hands) -> pl.DataFrame | None:
    return _choices(hands).filter(pl.col("other") > 0) if hands.open.any() else None


def _players(hands: Hands) -> pl.DataFrame | None:
    return _choices(hands).drop("other") if hands.open.any() else None


def _against_the_rest(pairs: pl.DataFrame, way: str, rounds: tuple[str, ...]) -> pl.DataFrame:
    """Skill shows against everybody, and so does one who sees every card."""

    def total(suffix: str) -> pl.Expr:
        return pl.sum_horizontal(f"{when}_{way}{suffix}" for when in rounds)

    score, spread = total(""), total("_spread")
    rest = (total("_spread_all") - spread).clip(lower_bound=1e-3)
    usual = (total("_all") - score - rest.sqrt()).clip(lower_bound=0) / rest
    leeway = _READING * pl.col(f"later_{way}_spread") * ("later" in rounds)
    # If he has hardly met anybody else, nothing says that it is only this player's cards.
    allowed = pl.when(rest > spread / 4).then(_LIKE_THE_REST * usual * spread + leeway)
    explained = allowed.otherwise(score.clip(lower_bound=0))
    return pairs.select("player", "other", "hands", score=score, spread=spread, explained=explained)


def _weigh(sums: Sums) -> Iterator[Clue]:
    pairs = sums["following_one"].join(sums["following_each"], on="player", suffix="_all")
    for mutual in (True, False):
        for name, (rounds, when) in _ROUNDS.items():
            for way, did in _WAYS.items():
                rows = _against_the_rest(pairs, way, rounds)
                who, whose = ("{player} and {other} each", "the other's")
                if not mutual:
                    who, whose = "{player}", "{other}'s"
                yield following.clue(
                    f"{MUTUAL * mutual}{name} {way}",
                    both_ways(rows) if mutual else rows,
                    f"{who} {did.format(whose=whose)}, {when}",
                    shown_by=f"{rounds[-1]}_{way}",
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
