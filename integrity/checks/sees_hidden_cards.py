from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from audit.facts.record import BIG_BETS
from ingest.events import FOLD, STAKE
from integrity import decoys, following
from integrity.check import EVERY_GAME, PLAYERS, Check, Clue, Sums, Tally, rows_of
from integrity.choices import turns
from integrity.deals import fresh
from integrity.evidence import Floats
from integrity.following import scores
from integrity.habits import bands, expected
from integrity.hands import NEVER, Hands
from poker.games import ULTIMATE

# How closely reading the bets may let him follow hidden cards: at a fixed limit, and where the
# size of a bet tells too. The other scores are exact.
_READING: Final = {"later": (0.08, 0.2), "later_weak": (0.1, 0.25), "last": (0.25, 0.5)}
_EXACT: Final = ("first", "first_weak", "next", "coming")
_AHEAD: Final = "{player} bet when ahead of cards that he cannot see and gave way when behind"
_BEYOND: Final = ", beyond what the bets gave away"
_CLUES: Final = {
    ("first", "later"): _AHEAD + _BEYOND,
    ("first",): _AHEAD + ", before they could have shown in any bet",
    ("later",): _AHEAD + _BEYOND,
    ("last",): _AHEAD + " in the last round" + _BEYOND,
    ("next",): "{player} bet when the next cards were about to help him",
    ("first_weak", "later_weak"): "{player} bet when cards that he cannot see were weak" + _BEYOND,
    ("coming",): "{player} bet when the cards still to come would help him",
}


def _foresight(hands: Hands, bets: Floats) -> pl.DataFrame:
    """His `bets` beyond habit, by stage, hand and seat, times what later cards did for him."""
    hand, seat = (hands.live[1] & (hands.who > 0)).nonzero()
    bets, (lead, gain) = bets[:-1, hand, seat], decoys.luck(hands)[:, :, 1:, hand, seat]
    columns = {
        name: ((weight * luck[0]).sum(axis=0), (weight * weight * luck[1]).sum(axis=0))
        for name, weight, luck in (("next", bets, gain), ("coming", bets.cumsum(axis=0), lead))
    }
    return rows_of(hand=hand, player=hands.who[hand, seat], **columns).filter(fresh(hands)[hand])


def _against_players(hands: Hands) -> list[pl.DataFrame]:
    t = turns(hands)
    first, later = following.before_they_act(hands)[1], following.after_they_act(hands)[1]
    last, (score, variance) = t.last[later.ahead.turn], scores(hands, later.ahead)
    firsts = {
        "first": scores(hands, first.ahead),
        "first_weak": scores(hands, first.strong.reversed()),
    }
    laters = {
        "later": (score, variance),
        "later_weak": scores(hands, later.strong.reversed()),
        "last": (score * last, variance * last),
    }
    bets = np.zeros(hands.down.shape)
    np.add.at(bets, (t.stage, t.hand, t.seat), t.stays - t.would_stay + t.raises - t.would_raise)
    return [
        following.by_hand(hands, first, firsts),
        following.by_hand(hands, later, laters),
        _foresight(hands, 2 * bets),
    ]


def _against_house(hands: Hands) -> list[pl.DataFrame]:
    """Checks need not be logged, so a player's turns follow from when he played or folded."""
    played = hands.first(pl.col("choice") == STAKE, "stage")
    last = np.minimum(played, hands.first(pl.col("choice") == FOLD, "stage"))
    decided = (hands.who > 0) & (last < NEVER) & (hands.open & fresh(hands))[:, None]
    hand, seat, stage = (
        decided[..., None] & (np.arange(hands.stages) <= last[..., None])
    ).nonzero()
    own, who = hands.strengths[stage, hand, seat], hands.who[hand, seat]
    board = hands.strength_of(hands.board[stage, hand] * (stage > 0), np.zeros(1, np.int64), 2)
    bet = played[hand, seat] == stage
    kinds = [(stage, bands(own, 48)), (stage, bands(board, 8), bands(own, 12)), (who, stage)]
    habit = expected(bet, kinds)
    weight = following.weight(bet, habit, own)
    house, valid = decoys.house_holdings(hands)
    starts, theirs = (stage == 0).nonzero()[0], house[stage, hand]
    columns = {}
    for name, value in (("first", decoys.beats(own[:, None], theirs)), ("first_weak", -theirs)):
        summed = np.add.reduceat(weight[:, None] * value, starts)
        columns[name] = decoys.scored(summed[:, 0], summed, valid[hand[starts]])
    bets = np.zeros(hands.down.shape)
    bets[stage, hand, seat] = following.weight(bet, habit, np.array(0.5))
    return [rows_of(hand=hand[starts], player=who[starts], **columns), _foresight(hands, bets)]


def _players(hands: Hands) -> pl.DataFrame | None:
    if not hands.open.any():
        return None
    parts = _against_house(hands) if hands.game.family == ULTIMATE else _against_players(hands)
    rows = following.together(*parts)
    sized = (hands.heads["unit_kind"] != BIG_BETS).fill_null(True).gather(rows["hand"])
    names = [name + end for name in (*_READING, *_EXACT) for end in ("", "_spread")]
    missing = [pl.lit(0.0).alias(name) for name in names if name not in rows.columns]
    return rows.with_columns(*missing, sized=pl.col("hands") * sized)


def _weigh(sums: Sums) -> Iterator[Clue]:
    sized = pl.col("sized") / pl.col("hands")
    for parts, says in _CLUES.items():
        leeways = [
            (fixed + (free - fixed) * sized) * pl.col(f"{part}_spread")
            for part in parts
            for fixed, free in [_READING.get(part, (0, 0))]
        ]
        rows = sums["following"].select(
            "player",
            "hands",
            score=pl.sum_horizontal(parts),
            spread=pl.sum_horizontal(f"{part}_spread" for part in parts),
            explained=pl.sum_horizontal(leeways),
        )
        leeway = rows.select(pl.sum("explained") / (pl.sum("spread") + 1)).item()
        yield following.clue(" ".join(parts), rows, says, parts[-1], leeway)


CHECK = Check(
    "sees-hidden-cards",
    asks="Do a player's choices follow cards that he cannot see?",
    needs="everybody's cards, and names that stand for people",
    honest="His choices follow his own cards and the others' bets, and never what is face down.",
    families=EVERY_GAME,
    tallies=(Tally("following", _players),),
    weigh=_weigh,
    would_see="a player who goes by hidden cards in {:.0%} of his hands",
    blatant=1.0,
    subjects=PLAYERS,
)
