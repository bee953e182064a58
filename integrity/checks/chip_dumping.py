from collections.abc import Iterator
from functools import partial
from typing import Any, Final

import numpy as np
import polars as pl
from numpy.typing import NDArray

from audit.facts.record import BIG_BETS
from integrity import evidence
from integrity.check import LEAST_SHARED, PAIRS, POT_GAMES, Check, Clue, Sums, Tally, rows_of
from integrity.choices import turns
from integrity.evidence import Floats
from integrity.hands import Flags, Hands
from integrity.shared import once

# The ways to hand over a pot.
_WAYS: Final = {
    "several": "lost to {other} in two or more odd ways at once, such as raising and then folding",
    "unlike": "paid {other} in a way that was out of character",
    "thrown": "paid into a big pot and folded at the very end to {other}",
    "weak": "kept paying {other} with a weak hand",
    "absurd": "paid {other} in a way that was far out of character",
    "backed_off": "raised and then folded to {other}",
    "best": "folded the best hand to {other} against his own habit",
    "gave_up": "paid into a big pot and then folded to {other}",
    "huge": "lost a very big pot to {other}",
}
_LAPSES: Final = {
    "loose": "called {count:,.0f} times with a weak hand while {other} was in the pot",
    "meek": "folded to {other}'s bet {count:,.0f} times with a hand that he would usually play",
    "rash": "bet or raised {count:,.0f} times with a weak hand while {other} was in the pot",
    "rash_alone": "bet or raised {count:,.0f} times with a weak hand when alone with {other}",
}
_SIGNS: Final = ("thrown", "backed_off", "weak", "unlike", "best")
_FOLDS: Final = ("thrown", "backed_off", "best", "meek")  # one who is on tilt does not fold
_TILT: Final = 0.4  # of his excess with the other in the pot, if it shows without him too
_STYLES: Final = 1.5  # how many times oftener two honest players' styles may bring one of these
_PRIOR: Final = 10  # his rate is drawn toward the room's as if by so many such pots
_ONE_SIDED: Final = 6 / 7  # the most of their pots that an honest player loses to another
_BIG_BETS: Final = {"big": 2.5, "huge": 5.0}
_BLINDS_IN_A_BIG_BET: Final = 8  # for what counts as a big pot where bets have no limit
_ODDS: Final = {"unlike": 100, "absurd": 5000}  # against his playing a hand so
_UNUSUAL: Final = 0.35  # only a choice that is less likely counts toward them
_WEAK: Final = 0.45
_OFTEN: Final = 0.6
_LOOSER: Final = 2  # how many times as readily an honest player may call one opponent


def _conduct(hands: Hands, net: Floats) -> dict[str, NDArray[Any]]:
    """What each player did, by hand and seat."""
    t = turns(hands)

    def count(values: Floats | Flags) -> NDArray[Any]:
        sums = np.bincount(t.hand * hands.width + t.seat, values, hands.dealt.size)
        return sums.reshape(hands.dealt.shape)

    folds, turn = ~t.stays, np.arange(len(t.hand))
    stay = np.where(t.stays, t.would_stay, np.where(t.later, 1 - t.would_stay, 1))
    chance = stay * np.where(t.raises, t.would_raise, 1)
    surprise = count(-np.log(chance.clip(min=0.01)) * (chance < _UNUSUAL))
    leads = t.strength > (hands.strengths[t.stage, t.hand] * t.rivals).max(axis=1)
    before = t.latest[turn, t.seat]
    just_raised = (before >= 0) & t.raises[before] & (t.stage[before] == t.stage)
    scale = hands.by_seat(pl.col("unit_kind") != BIG_BETS, False) * (_BLINDS_IN_A_BIG_BET - 1) + 1
    did = {name: -net >= size * scale for name, size in _BIG_BETS.items()}
    did |= {name: surprise > np.log(odds) for name, odds in _ODDS.items()}
    did |= {
        "bets": count(t.raises),
        "folded_to": count(folds * (t.bettor + 1)) - 1,
        "paid": count(t.paid) > 0,
        "gave_up": did["big"] & (count(folds) > 0),
        "thrown": did["big"] & (count(folds & t.last) > 0),
        "backed_off": count(folds & (just_raised | (t.pressure[turn, t.seat] > 1))) > 0,
        "weak": count((1.0 * t.paid + t.raises) * (t.known & (t.power < _WEAK))) > 2,
        "best": count(folds & leads & hands.open[t.hand] & (chance < _UNUSUAL)) > 0,
    }
    return did | {"several": np.sum([did[way] for way in _SIGNS], axis=0) > 1}


def _lapses(hands: Hands) -> dict[str, tuple[NDArray[Any], NDArray[Any]]]:
    """Choices against his habit, and his chances to make them: at each opponent, and in all."""
    t, size = turns(hands), hands.dealt.size
    weak, bettor = t.known & (t.power < _WEAK), t.bettor[:, None] == np.arange(hands.width)
    bluff = weak & t.may_raise
    spots = {
        "loose": (weak, t.rivals, t.stays, t.would_stay),
        "rash": (bluff, t.rivals, t.raises, t.would_raise),
        "rash_alone": (bluff & (t.crowd == 1), t.rivals, t.raises, t.would_raise),
        "meek": (t.known & t.later & (t.bettor >= 0), bettor, ~t.stays, 1 - t.would_stay),
    }
    found = {}
    for name, (spot, against, done, chance) in spots.items():
        turn = (spot & (chance < _OFTEN)).nonzero()[0]
        (at, rival), his = against[turn].nonzero(), t.hand[turn] * hands.width + t.seat[turn]
        waits = evidence.wait(done[turn], chance[turn])
        for column, value in ((name, done[turn]), (f"{name}_wait", waits)):
            each = np.bincount(his[at] * hands.width + rival, value[at], size * hands.width)
            found[column] = each, np.bincount(his, value, size)
    return found


@once
def _losses(hands: Hands) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A row for each player and each opponent in a hand, and one for each player in a hand."""
    net = hands.by_seat(
        pl.when(pl.col("unit") > 0).then(pl.col("net") / pl.col("unit")).otherwise(0), 0.0
    )
    did, lapses = _conduct(hands, net), _lapses(hands)
    won = hands.by_seat(pl.col("net").clip(lower_bound=0), 0.0)
    share = won / np.maximum(won.sum(axis=1, keepdims=True), 1)
    others = ~np.eye(hands.width, dtype=bool)
    hand, seat, rival = ((hands.who > 0)[..., None] & hands.dealt[:, None] & others).nonzero()
    his, theirs = hand * hands.width + seat, hand * hands.width + rival
    his_share, their_share = share.take(his), share.take(theirs)
    lost = (their_share > 0.5) & (his_share == 0)
    fought = did["paid"].take(his) & did["paid"].take(theirs)
    # Neighbours and short tables meet in more pots, so the room's rate is taken seat by seat.
    position, met = hands.by_seat(pl.col("position"), 0), fought & lost
    spot = (hands.dealt.sum(axis=1)[hand] * 8 + position.take(his)) * 8 + position.take(theirs)
    usual = (met.sum() + 1) / (len(met) + 1)
    due = ((np.bincount(spot, met) + 20 * usual) / (np.bincount(spot) + 20))[spot]
    loss = np.maximum(-net, 0)
    flow = loss.take(his) * their_share - loss.take(theirs) * his_share
    # A fold is a gift to the one whose bet it was, even if a third player then wins.
    winner = np.where((share > 0.5).any(axis=1), share.argmax(axis=1), -1)[:, None]
    taker = np.where(did["folded_to"] >= 0, did["folded_to"], np.where(share == 0, winner, -1))
    took = taker.take(his) == rival
    pairs = {way: did[way].take(his) & took for way in _WAYS}
    pairs |= {name: each[his * hands.width + rival] for name, (each, _) in lapses.items()}
    for end in ("", "_wait"):
        careless = lapses[f"loose{end}"][1] + lapses[f"rash{end}"][1]
        pairs[f"careless{end}"] = careless.take(his)
    pairs |= {"due": due, "lost": met, "won": fought & (his_share > 0.5) & (their_share == 0)}
    pairs |= {"flow": flow, "flow_spread": flow * flow, "bets": did["bets"].take(his)}
    people = np.flatnonzero(hands.who > 0)
    players = {way: did[way] & (taker >= 0) for way in _WAYS}
    players |= {name: every for name, (_, every) in lapses.items()}
    players |= {"due": np.bincount(his, due, hands.dealt.size), "bets": did["bets"]}
    return (
        rows_of(
            hand=hand, player=hands.who.take(his), other=hands.who.take(theirs),
            **{name: column.astype(np.float32) for name, column in pairs.items()},
        ),
        rows_of(
            player=hands.who.take(people),
            **{name: column.take(people).astype(np.float32) for name, column in players.items()},
        ),
    )  # fmt: skip


def _pairs(hands: Hands) -> pl.DataFrame:
    return _losses(hands)[0].filter(pl.col("other") > 0)


def _players(hands: Hands) -> pl.DataFrame:
    return _losses(hands)[1]


def _costliest(way: str, hands: Hands, row: dict[str, Any]) -> pl.DataFrame:
    """The hands in which he did it, by what he lost to the other."""
    player, other = (hands.names.index_of(row[who]) for who in ("player", "other"))
    his = _losses(hands)[0].filter(pl.col(way) > 0, player=player, other=other)
    return his.select("hand", score=pl.col("flow") * (1 + pl.sum_horizontal(*_SIGNS, *_LAPSES)))


def _with_styles(pairs: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    """How many times as much as the room each bets when the other is away, or 1 if it is less."""
    room = players.select(pl.sum("bets") / pl.sum("hands")).item() + 1e-9
    bets, hands = (pl.col(f"{name}_all") - pl.col(name) for name in ("bets", "hands"))
    overall = pl.col("bets_all") / pl.col("hands_all")
    wild = ((bets + _PRIOR * overall) / (hands + _PRIOR) / room).clip(lower_bound=1)
    pairs = pairs.join(players, on="player", suffix="_all").with_columns(wild=wild)
    back = pairs.select(player="other", other="player", other_wild="wild")
    return pairs.join(back, on=["player", "other"])


def _on_tilt() -> pl.Expr:
    """In the hands that they shared, he also played wildly once the other had folded."""

    def counts(end: str) -> tuple[pl.Expr, pl.Expr, pl.Expr]:
        shared = pl.col(f"careless{end}")
        with_him = pl.col(f"loose{end}") + pl.col(f"rash{end}")
        every = pl.col(f"loose{end}_all") + pl.col(f"rash{end}_all")
        return with_him + 1, (shared - with_him).clip(lower_bound=0) + 1, every - shared + _PRIOR

    (with_him, without, away), waits = counts(""), counts("_wait")
    usual_with, usual_without = (wait * away / waits[2] for wait in waits[:2])
    clear = without - usual_without > 2 * usual_without.sqrt()
    return clear & (without / usual_without - 1 > _TILT * (with_him / usual_with - 1))


def _oftener(pairs: pl.DataFrame, way: str, due: str, styles: pl.Expr, says: str) -> Clue:
    """He is compared with himself against others, and the winner with what others pay him."""
    count, usual = pl.col(way), pl.col("usual")
    room = (pl.col(f"{way}_all").sum() + 1) / (pl.col(f"{due}_all").sum() + 1)
    elsewhere = (pl.col(f"{way}_all") - count).clip(lower_bound=0) + _PRIOR
    rest = (pl.col(f"{due}_all") - pl.col(due)).clip(lower_bound=0) + _PRIOR / room
    rows = pairs.with_columns(elsewhere=elsewhere, usual=pl.col(due) * elsewhere / rest)
    drawn = (count.sum().over("other") - count + 3) / (usual.sum().over("other") - usual + 3)
    # Two wild players lose big pots to each other, but the chips go both ways. One who folds
    # saves his bets, though, so he need not lose on the whole.
    least = pl.col("flow_spread").sqrt() * (-1 if way in ("best", "meek") else 1)
    sober = pl.lit(way in _FOLDS) | ~pl.col("on_tilt")
    rows = rows.select(
        "player", "other", "hands", "elsewhere", paying=(pl.col("flow") > least) & sober,
        count=count, usual=usual * drawn.clip(lower_bound=1), styles=styles,
    )  # fmt: skip
    counts, usuals, elsewheres = (rows[name].to_numpy() for name in ("count", "usual", "elsewhere"))
    weight = evidence.of_rate(counts, rows["styles"].to_numpy() * usuals, elsewheres)
    return Clue(
        way,
        rows.with_columns(
            value=(pl.col("count") - usual) / pl.col("hands"),
            error=(2 * _STYLES * usual + 2).sqrt() / pl.col("hands"),
            evidence=np.where(rows["paying"], weight, np.minimum(weight, 0)),
        ),
        says + ", where their play with others would give about {usual:,.0f}.",
        "How often it happened in their hands, beyond the usual",
        allowed=(_STYLES - 1) * usuals.sum() / max(rows["hands"].to_numpy().sum(), 1),
        shown_by=partial(_costliest, way),
    )


def _weigh(sums: Sums) -> Iterator[Clue]:
    pairs = _with_styles(sums["losing"], sums["losing_to_all"]).with_columns(on_tilt=_on_tilt())
    # Good players call and raise a maniac with less, so both lose to each other as to nobody else.
    wild, other_wild = pl.col("wild"), pl.col("other_wild")
    for way, did in _WAYS.items():
        says = f"In {{count:,.0f}} of {{hands:,.0f}} hands together {{player}} {did}"
        styles = {"thrown": pl.lit(1), "best": other_wild}.get(way, wild * other_wild)
        yield _oftener(pairs, way, "due", _STYLES * styles, says)
    for way, did in _LAPSES.items():
        yield _oftener(pairs, way, f"{way}_wait", _LOOSER * other_wild**2, "{player} " + did)
    fought = pairs.select("player", "other", "lost", hands=pl.col("lost") + pl.col("won"))
    fought = fought.filter(pl.col("hands") > 0)
    yield Clue(
        "one-sided",
        fought.with_columns(
            value=pl.col("lost") / pl.col("hands"),
            error=0.5 / pl.col("hands").sqrt(),
            evidence=evidence.of_share(
                fought["lost"].to_numpy(), fought["hands"].to_numpy(), _ONE_SIDED
            ),
        ),
        "{player} lost {lost:,.0f} of the {hands:,.0f} pots that he fought with {other}.",
        "Share of their pots lost",
        honest=0.5,
        shown_by=partial(_costliest, "lost"),
    )


CHECK = Check(
    "chip-dumping",
    asks="Does he hand one player chips that his cards and habits do not explain?",
    needs="names that stand for people",
    honest="A loser loses to everybody in the same ways, and a winner wins from everybody.",
    families=POT_GAMES,
    tallies=(Tally("losing", _pairs, least=LEAST_SHARED), Tally("losing_to_all", _players)),
    weigh=_weigh,
    would_see="a pot handed over in {:.0%} of two players' hands",
    blatant=0.5,
    subjects=PAIRS,
)
