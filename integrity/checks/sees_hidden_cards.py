from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from audit.facts.record import BIG_BETS
from ingest.events import FOLD, STAKE
from integrity import decoys, following, hidden
from integrity.check import EVERY_GAME, PLAYERS, Check, Clue, Sums, Tally, rows_of
from integrity.choices import turns
from integrity.deals import fresh
from integrity.decoys import Scored
from integrity.evidence import Floats
from integrity.following import scores
from integrity.habits import average, bands, expected
from integrity.hands import NEVER, Hands
from poker.games import ULTIMATE

# How much more closely than the room an honest reader of bets may follow hidden cards: at a fixed
# limit, and where the size of a bet tells too. The scores that are not here are exact.
_READING: Final = {
    "after": (0.06, 0.2),
    "calls": (0.1, 0.25),
    "bets": (0.08, 0.2),
    "bluffs": (0.08, 0.2),
    "late": (0.1, 0.25),
    "last": (0.15, 0.4),
    "last_calls": (0.2, 0.5),
}
_ENOUGH: Final = 10  # spread, for a player to count toward what is usual in the room
_AHEAD: Final = "bet when ahead of cards that he cannot see and gave way when behind"
_FOLDS: Final = "folded when cards that he cannot see had him beaten and called when they did not"
_BEYOND: Final = ", more than the bets and open cards explain"
_CLUES: Final = {
    ("before", "after"): _AHEAD + _BEYOND,
    ("before",): _AHEAD + ", before any bet could have given them away",
    ("calls",): _FOLDS + _BEYOND,
    ("late",): f"{_AHEAD} in the later rounds{_BEYOND}",
    ("bets",): "bet when ahead of cards that he cannot see" + _BEYOND,
    ("last",): f"{_AHEAD} in the last round{_BEYOND}",
    ("next",): "bet when the next cards were about to help him",
    ("after",): _AHEAD + _BEYOND,
    ("bluffs",): "bet a poor hand when cards that he cannot see were weak too" + _BEYOND,
    ("before_weak",): "bet when cards that he cannot see were weak, before any bet could show it",
    ("last_calls",): f"{_FOLDS}, in the last round{_BEYOND}",
    ("coming",): "bet when the cards still to come would help him",
}


def _foresight(hands: Hands, bets: Floats) -> dict[str, Scored]:
    """His `bets` beyond habit, by stage, hand and seat, times what later cards did for him."""
    bets, (lead, gain) = bets[:-1], decoys.luck(hands)[:2, :, 1:]
    return {
        name: ((weight * luck[0]).sum(axis=0), (weight * weight * luck[1]).sum(axis=0))
        for name, weight, luck in (("next", bets, gain), ("coming", bets.cumsum(axis=0), lead))
    }


def _against_players(hands: Hands) -> dict[str, Scored]:
    t = turns(hands)
    before, after = hidden.before_they_act(hands)[1], hidden.after_they_act(hands)[1]
    exact = {
        "before": scores(hands, before.ahead).both,
        "before_weak": scores(hands, before.strong.reversed()).both,
    }
    good, turn = scores(hands, after.favourable()), after.ahead.turn
    later, last = t.later[turn], t.last[turn]
    bluffs = scores(hands, after.strong.reversed()).raises
    learnt = {
        "after": good.both,
        "calls": good.stays.where(later),
        "bets": good.raises.where(later),
        "bluffs": bluffs.where(later & (t.would_raise[turn] < 0.5)),
        "late": good.both.where(t.stage[turn] >= hands.stages // 2),
        "last": good.both.where(last),
        "last_calls": good.stays.where(last),
    }
    bets = np.zeros(hands.down.shape, np.float32)
    np.add.at(bets, (t.stage, t.hand, t.seat), t.stays - t.would_stay + t.raises - t.would_raise)
    return (
        following.by_hand(hands, before, exact)
        | following.by_hand(hands, after, learnt)
        | _foresight(hands, 2 * bets)
    )


def _against_house(hands: Hands) -> dict[str, Scored]:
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
    # One who never bets must weigh nothing, or a house with good cards would make him a seer.
    weights = (following.weight(bet, habit, chance) for chance in (own, np.array(0.5)))
    weight, even = (one - average(one, (who, stage)) for one in weights)
    house, valid = decoys.house_holdings(hands)
    starts, theirs = (stage == 0).nonzero()[0], house[stage, hand]
    found = dict.fromkeys(_READING, tuple(np.zeros((2, *decided.shape), np.float32)))
    for name, value in (("before", decoys.beats(own[:, None], theirs)), ("before_weak", -theirs)):
        summed = np.add.reduceat(weight[:, None] * value, starts)
        scored = np.zeros((2, *decided.shape), np.float32)
        scored[:, decided] = decoys.scored(summed[:, 0], summed, valid[hand[starts]])
        found[name] = scored[0], scored[1]
    bets = np.zeros(hands.down.shape, np.float32)
    bets[stage, hand, seat] = even
    return found | _foresight(hands, bets)


def _players(hands: Hands) -> pl.DataFrame | None:
    if not hands.open.any():
        return None
    found = _against_house(hands) if hands.game.family == ULTIMATE else _against_players(hands)
    hand, seat = ((hands.who > 0) & (hands.open & fresh(hands))[:, None]).nonzero()
    columns = {name: tuple(part[hand, seat] for part in parts) for name, parts in found.items()}
    sized = (hands.heads["unit_kind"] != BIG_BETS).fill_null(True).cast(pl.Float32).gather(hand)
    rows = rows_of(hand=hand, player=hands.who[hand, seat], sized=sized, **columns)
    return rows.with_columns(before_after=pl.col("before") + pl.col("after"))


def _reading(part: str) -> pl.Expr:
    """How much of this score honest play explains."""
    if part not in _READING:
        return pl.lit(0.0)
    (fixed, free), spread = _READING[part], pl.col(f"{part}_spread")
    room = (pl.col(part) / spread).filter(spread > _ENOUGH).quantile(0.5, "lower").fill_null(0)
    sized = pl.col("sized") / pl.col("hands")
    return (room.clip(lower_bound=0) + fixed + (free - fixed) * sized) * spread


def _weigh(sums: Sums) -> Iterator[Clue]:
    for parts, says in _CLUES.items():
        rows = sums["following"].select(
            "player",
            "hands",
            score=pl.sum_horizontal(parts),
            spread=pl.sum_horizontal(f"{part}_spread" for part in parts),
            explained=pl.sum_horizontal(_reading(part).alias(part) for part in parts),
        )
        leeway = rows.select(pl.sum("explained") / (pl.sum("spread") + 1)).item()
        yield following.clue(" ".join(parts), rows, "{player} " + says, "_".join(parts), leeway)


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
