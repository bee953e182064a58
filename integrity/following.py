"""How far a player's choices follow cards that he cannot see.

In the first round, the hidden cards of those yet to act are interchangeable with cards from the
stub, so the test is exact. It is exact too for the house's cards, and for cards still to come.
Later, bets give cards away: what they tell is taken out as far as the room's play shows it, and a
leeway is left for the rest.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from ingest.events import FOLD, STAKE
from integrity import decoys, evidence
from integrity.check import LEAST_SHARED, Clue, Sums, Tally, rows_of
from integrity.choices import chances, departures, first_turns, rivals_at, surprise
from integrity.deals import fresh
from integrity.decoys import Scored, beats
from integrity.hands import NEVER, Hands
from integrity.shared import once
from integrity.strength import Masks
from poker.games import ULTIMATE

# Each is a departure from habit, times whether he is ahead or how weak the hidden cards are.
_FIRST: Final = ("stays_ahead", "plays_ahead", "plays_weak", "raises_ahead")
_LATER: Final = ("later", "last")
_SCORES: Final = (*_FIRST, *_LATER, "coming")
_COLUMNS: Final = (
    "firsts",
    "laters",
    "lasts",
    "comings",
    *_SCORES,
    *(f"{score}_spread" for score in _SCORES),
)
_LAST_ROUND: Final = 0.07  # more leeway, since by then the bets have told the most
_READING: Final = 0.1  # the correlation in later rounds that good players often reach
_BENEFIT: Final = 0.7  # of the doubt, for the explanation that names fewer people
_RING: Final = 2  # the most partners that one player is looked for among


def _weighted(turns: pl.DataFrame, ahead: Scored, weak: Scored) -> dict[str, Scored]:
    weighted = {}
    for name in _FIRST:
        weight = turns[name.partition("_")[0]].to_numpy().astype(np.float32)
        score, spreads = ahead if name.endswith("ahead") else weak
        weighted[name] = weight * score, weight * weight * spreads
    return weighted


@once
def _first_round(hands: Hands) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows for each player's first turn, and for each opponent who had yet to act then."""
    turns, first = departures(hands), first_turns(hands)
    hand, seat, ordinal = (turns[name].to_numpy() for name in ("hand", "seat", "ordinal"))
    waiting = first[hand] > ordinal[:, None]
    wanted = (first[hand, seat] == ordinal) & waiting.any(axis=1) & fresh(hands)[hand]
    wanted &= turns["stage"].to_numpy() == 0
    turns, hand, seat, waiting = turns.filter(wanted), hand[wanted], seat[wanted], waiting[wanted]
    spare, valid = decoys.holdings(*hands.stub(hands.out[0], 3), hands.game.streets[0].down)
    hidden: Masks = np.column_stack([hands.down[0], spare])
    shown: Masks = hands.up[0] if hands.game.streets[0].up else hands.up[0, :, :1]
    power = hands.strength_of(shown[..., None] | hidden[:, None], hands.board[0][:, None, None], 0)
    # Each holding of the pool goes to each waiting seat in turn, starting with its real one.
    pool = np.column_stack([waiting, valid[hand]])
    size, members = pool.sum(axis=1), (~pool).argsort(axis=1, kind="stable")
    turn, other = waiting.nonzero()
    shifts = np.arange(pool.shape[1])
    places = (waiting.cumsum(axis=1)[turn, other, None] - 1 + shifts) % size[turn, None]
    theirs = power[
        hand[turn, None], other[:, None] % shown.shape[1], members[turn[:, None], places]
    ]
    usable, own = shifts < size[:, None], hands.strengths[0, hand, seat, None]

    def rows(at: np.ndarray, ahead: np.ndarray, rival: np.ndarray) -> pl.DataFrame:
        scores = (decoys.scored(one[:, 0], one, usable[at]) for one in (ahead, -rival))
        columns = _weighted(turns[at], *scores)
        return rows_of(hand=hand[at], seat=seat[at], firsts=np.ones(len(at)), **columns)

    best = np.maximum.reduceat(theirs, np.searchsorted(turn, np.arange(len(hand))))
    acted = (hands.strengths[0, hand] * (rivals_at(hands, turns) & ~waiting)).max(axis=1)
    return (
        rows(np.arange(len(hand)), beats(own, np.maximum(best, acted[:, None])), best),
        rows(turn, beats(own[turn], theirs), theirs).with_columns(rival=other),
    )


@once
def _later(hands: Hands) -> pl.DataFrame:
    """For each turn and each opponent who has acted: is he `ahead`, and what were the `odds`."""
    turns = departures(hands).drop("choice", "can_raise", "amount", "stays", "raises", "fine")
    acted = first_turns(hands)[turns["hand"].to_numpy()] < turns["ordinal"].to_numpy()[:, None]
    turn, rival = (rivals_at(hands, turns) & acted).nonzero()
    rows: pl.DataFrame = turns[turn].with_columns(rival=rival, turn=turn)
    hand, seat, stage = (rows[name].to_numpy() for name in ("hand", "seat", "stage"))
    sorting, judging = chances(hands)[:, stage, hand, seat, rival]
    lines = departures(hands).select(
        "hand", "ordinal", rival="seat", then="stage", did="choice",
        pressure=pl.col("pressed").cum_sum().over("hand", "seat").clip(upper_bound=3),
    )  # fmt: skip
    rows = rows.with_columns(
        ahead=beats(hands.strengths[stage, hand, seat], hands.strengths[stage, hand, rival]),
        guess=(sorting * 4.99).astype(np.int8),
        them=hands.who[hand, rival],
    ).join_asof(lines, on="ordinal", by=["hand", "rival"], check_sortedness=False)
    rows = rows.with_columns(now=pl.col("then") == pl.col("stage"))
    told = (
        ["later", "did", "now", "guess"],
        ["stage", "facing", "pressure", "guess"],
        ["them", "later", "did"],
        ["them", "pressure"],
    )
    odds = pl.col("ahead") - surprise(rows, pl.col("ahead") - judging, *told)
    return rows.with_columns(odds=odds).filter(fresh(hands)[hand])


def _against_all(later: pl.DataFrame) -> pl.DataFrame:
    """The same for being ahead of every opponent, after the first round."""
    same = pl.col("hand", "seat", "stage", "facing", "crowd", "band", "plays").first()
    rows = (
        later.filter("later")
        .group_by("turn", maintain_order=True)
        .agg(same, pl.col("ahead").min(), pl.col("odds").clip(0.01, 1).log().sum().exp())
    )
    left = surprise(rows, pl.col("ahead") - pl.col("odds"), ["stage", "facing", "crowd", "band"])
    return rows.with_columns(odds=pl.col("ahead") - left)


def _by_hand(hands: Hands, later: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """A hand's turns hang together, so it is their sum that is squared."""
    score = pl.col("plays") * (pl.col("ahead") - pl.col("odds"))
    last = pl.col("stage") == hands.stages - 1
    rows = later.select("hand", *keys, later=score, last=score * last, lasts=last * 1.0)
    summed = rows.group_by("hand", *keys).agg(pl.col(_LATER).sum(), pl.col("lasts").max())
    squares = (pl.col(_LATER) ** 2).name.suffix("_spread")
    return summed.with_columns(squares, laters=1.0, hands=1.0)


def _coming(hands: Hands, turns: pl.DataFrame) -> pl.DataFrame:
    """His bets beyond habit in each round, times what the next cards did for him."""
    bets = turns.filter(pl.col("stage") < hands.stages - 1)
    bets = bets.group_by("hand", "seat", "stage", maintain_order=True).agg(pl.col("raises").sum())
    hand, seat, stage, weight = (column.to_numpy() for column in bets)
    score, spreads = decoys.luck(hands)[0][:, stage + 1, hand, seat]
    coming = (weight * score, weight * weight * spreads)
    return rows_of(hand=hand, seat=seat, coming=coming, comings=1.0 * (stage == 0)).filter(
        fresh(hands)[hand]
    )


def _against_house(hands: Hands) -> list[pl.DataFrame]:
    """Checks need not be logged, so a player's turns follow from when he played or folded."""
    played = hands.first(pl.col("choice") == STAKE, "stage")
    last = np.minimum(played, hands.first(pl.col("choice") == FOLD, "stage"))
    decided = hands.dealt & (last < NEVER) & (hands.open & fresh(hands))[:, None]
    hand, seat, stage = (
        decided[..., None] & (np.arange(hands.stages) <= last[..., None])
    ).nonzero()
    house, valid = decoys.house_holdings(hands)
    own = hands.strengths[stage, hand, seat, None]
    odds = chances(hands)[0, stage, hand, seat, -1]
    power = np.where(stage > 0, odds, own[:, 0])
    turns = pl.DataFrame({"hand": hand, "seat": seat, "stage": stage}).with_columns(
        who=hands.who[hand, seat], fine=(power * 23.99).astype(int), band=(power * 5.99).astype(int)
    )
    bet = pl.lit(pl.Series(played[hand, seat] == stage))
    weight = surprise(turns, bet, ["stage", "fine"], ["who", "stage", "band"]).to_numpy()
    starts = (stage == 0).nonzero()[0]
    scores = {}
    for name, value in (
        ("plays_ahead", beats(own, house[stage, hand])),
        ("plays_weak", -house[stage, hand]),
    ):
        summed = np.add.reduceat(weight[:, None] * value, starts)
        scores[name] = decoys.scored(summed[:, 0], summed, valid[hand[starts]])
    rows = rows_of(hand=hand[starts], seat=seat[starts], firsts=np.ones(len(starts)), **scores)
    return [rows, _coming(hands, turns.with_columns(raises=weight))]


def _named(hands: Hands, parts: list[pl.DataFrame], **names: str) -> pl.DataFrame:
    """All the rows in one table, for the people in those seats."""
    rows = pl.concat(parts, how="diagonal_relaxed")
    missing = [pl.lit(0.0).alias(name) for name in _COLUMNS if name not in rows.columns]
    who = {name: hands.who[rows["hand"], rows[seat]] for name, seat in names.items()}
    rows = rows.with_columns(*missing, **who).drop(*names.values())
    return rows.filter(pl.min_horizontal(*names) > 0)


def _players(hands: Hands) -> pl.DataFrame | None:
    if not hands.open.any():
        return None
    if hands.game.family == ULTIMATE:
        return _named(hands, _against_house(hands), player="seat")
    later = _by_hand(hands, _against_all(_later(hands)), "seat")
    parts = [_first_round(hands)[0], later, _coming(hands, departures(hands))]
    return _named(hands, parts, player="seat")


def _pairs(hands: Hands) -> pl.DataFrame | None:
    if not hands.open.any() or hands.game.family == ULTIMATE:
        return None
    parts = [_first_round(hands)[1], _by_hand(hands, _later(hands), "seat", "rival")]
    return _named(hands, parts, player="seat", other="rival").drop("^coming.*$")


BY_PLAYER: Final = Tally("following", _players)
BY_PAIR: Final = Tally("following_one", _pairs, least=LEAST_SHARED)


def clues(sums: pl.DataFrame, says: str, skill: float, either_way: bool) -> Iterator[Clue]:
    """`says` has a place for when. `skill` is the correlation that reading the bets may bring."""
    for score, leeway_of in zip(_LATER, (skill, skill + _LAST_ROUND), strict=True):
        leeway = leeway_of * (pl.col(f"{score}_spread") * pl.col(f"{score}s")).sqrt()
        beyond = (pl.col(score).abs() - leeway).clip(lower_bound=0) * pl.col(score).sign()
        sums = sums.with_columns(beyond.alias(f"{score}_beyond"))
    sums = sums.with_columns(
        everys=pl.max_horizontal("firsts", "laters"),
        every=pl.col("later_beyond") + pl.col("plays_ahead"),
        every_spread=pl.col("later_spread") + pl.col("plays_ahead_spread"),
    )
    kinds = [
        (score, score, "firsts", "before they could have shown in any bet") for score in _FIRST
    ]
    kinds += [
        ("later", "later_beyond", "laters", "far beyond what the bets gave away"),
        ("last", "last_beyond", "lasts", "in the last round, far beyond what the bets gave away"),
        ("every", "every", "everys", "from the first round on"),
        ("coming", "coming", "comings", "before they were dealt"),
    ]
    for score, counted, count, when in kinds:
        if score in sums.columns:
            rows = sums.filter(pl.col(f"{score}_spread") > 0)
            total, spreads = rows[counted].to_numpy(), rows[f"{score}_spread"].to_numpy()
            yield Clue(
                score,
                rows.select(
                    pl.selectors.string(),
                    hands=count,
                    value=pl.col(score) / (pl.col(f"{score}_spread") * pl.col(count)).sqrt(),
                    error=1 / pl.col(count).sqrt(),
                    evidence=evidence.of_sum(total, spreads, either_way),
                ),
                says.replace("WHEN", when)
                + ": a correlation of {size:.2f} over {hands:,.0f} hands.",
                "Correlation of choices with hidden cards",
                shown_by="later" if score == "every" else score,
            )


def followers(sums: Sums) -> tuple[list[str], list[str]]:
    """Those who seem to follow everybody's cards, and those who seem to follow a few partners'.

    Either kind shows in both tests, so the better fit decides whose lead it is. Else the victims
    of one who sees every card would be named as his partners.
    """
    pairs, players = sums.get(BY_PAIR.name), sums.get(BY_PLAYER.name)
    if pairs is None or players is None:
        return [], []
    for score in _LATER:
        usual = pl.col(score).sum() / pl.col(f"{score}s").sum() * pl.col(f"{score}s")
        pairs = pairs.with_columns(pl.col(score) - usual.fill_nan(0))
    pairs = pairs.join(
        pairs, left_on=["player", "other"], right_on=["other", "player"], how="left", suffix="_back"
    ).fill_null(0)
    everybody, few = [], []
    for score in (*_FIRST, *_LATER):
        total, spreads = pl.col(score), pl.col(f"{score}_spread") + 1e-9
        both = (total + pl.col(f"{score}_back")) ** 2 / (spreads + pl.col(f"{score}_spread_back"))
        # Picking the best of his opponents flatters the fit by about this much.
        each = (pl.max_horizontal(total**2 / spreads, both) - 2 * (pl.len() + 1).log()).top_k(_RING)
        everybody.append(total.sum().clip(lower_bound=0) ** 2 / spreads.sum())
        few.append(each.clip(lower_bound=0).sum())
    fits = pairs.group_by("player").agg(
        everybody=pl.max_horizontal(everybody), few=pl.max_horizontal(few)
    )
    alone = [pl.col(score) / pl.col(f"{score}_spread").sqrt() for score in (*_FIRST, "later")]
    alone[-1] -= _READING * pl.col("laters").sqrt()
    fit = pl.max_horizontal(one.fill_nan(0) for one in alone).clip(lower_bound=0) ** 2
    fits = fits.join(players.select("player", alone=fit), on="player")
    fits = fits.filter(pl.max_horizontal("everybody", "alone", "few") > 9)
    wide = pl.max_horizontal("everybody", "alone") >= _BENEFIT * pl.col("few")
    return fits.filter(wide)["player"].to_list(), fits.filter(~wide)["player"].to_list()
