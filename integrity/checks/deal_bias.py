from collections.abc import Iterator
from functools import partial
from typing import Any, Final

import numpy as np
import polars as pl

from ingest.cards import RANKS, card_text
from integrity import decoys, evidence
from integrity.check import EVERY_GAME, THE_DECK, Check, Clue, Sums, Tally, rows_of, weighed
from integrity.checks.favoured_player import starts_against_table, without_the_luckiest
from integrity.deals import fresh
from integrity.evenness import CARD, FOLLOWING, STEPS, cells, fair_sample, parts_of
from integrity.evidence import Floats, spread
from integrity.hands import Hands, Indexes
from integrity.strength import deck_of
from poker.games import FLOP, STUD, ULTIMATE
from poker.ranking.masks import ALL_RANKS, RANK_COUNT

BY_SEAT: Final = "by seat"
FOR_THE_LEADER: Final = "for the leader"
FOR_HIM_AT_LAST: Final = "for the leader at the last card"
# A deck that is rigged in these ways is kind to some players and not to others.
TAKING_SIDES: Final = (BY_SEAT, FOR_THE_LEADER, FOR_HIM_AT_LAST)

_GROUPS: Final = {"card": CARD, "rank": CARD >> 2, "suit": CARD & 3, "size": (CARD >> 2) // 4}
_SUITS: Final = ("clubs", "diamonds", "hearts", "spades")
_SIZES: Final = ("twos to fives", "sixes to nines", "tens to kings", "aces")
_WHERE: Final = {"": "", "part": " among the {} cards", "place": " as card {} of the deal"}
_EVERY_SUIT: Final = sum(1 << RANK_COUNT * suit for suit in range(4))


def _cards(hands: Hands) -> pl.DataFrame | None:
    return cells(hands, without_the_luckiest(hands))


def _seats(hands: Hands) -> pl.DataFrame:
    dealt = hands.first(pl.col("cards").is_not_null())
    turn = dealt.argsort(axis=1, kind="stable").argsort(axis=1) + 1
    hand, seat, scores = starts_against_table(hands)
    rows = rows_of(hand=hand, turn=turn[hand, seat], start=scores["start"])
    return rows.filter(hands.open[hand])


def _later_cards(hands: Hands) -> pl.DataFrame | None:
    """Cards may be even in number and still be picked: to upset the best hand, or to make pairs."""
    if hands.game.family == ULTIMATE:
        return None
    before = hands.strengths[:-1] * hands.live[1:]
    leads = before == before.max(axis=2, keepdims=True)
    leads &= (leads.sum(axis=2, keepdims=True) == 1) & fresh(hands)[:, None]
    leader = (decoys.luck(hands)[0][:, 1:] * leads).sum(axis=3)
    counted = hands.open & without_the_luckiest(hands)
    return rows_of(
        hand=np.arange(len(counted)),
        leader=tuple(leader.sum(axis=1)),
        last=tuple(leader[:, -1]),
        pairing=tuple(_pairing(hands) * counted),
    ).filter(leader[1].any(axis=0))


def _pairing(hands: Hands) -> Floats:
    """By hand, the later cards of a rank that they were dealt to, beyond chance; and its spread."""
    found = np.zeros((2, len(hands.keys)))
    for stage in range(1, hands.stages if hands.game.family in (FLOP, STUD) else 0):
        held = (hands.down[stage - 1] | hands.up[stage - 1]) * hands.live[stage]
        new = hands.new[stage]
        if hands.game.family == FLOP:
            held = np.bitwise_or.reduce(held, axis=1, keepdims=True)
            new = (hands.board[stage] ^ hands.board[stage - 1])[:, None]
        ranks = np.bitwise_or.reduce([held >> RANK_COUNT * suit for suit in range(4)]) & ALL_RANKS
        left = deck_of(hands.game).sum() & ~hands.out[stage - 1][:, None]
        pairing = ranks * _EVERY_SUIT & left
        chance = np.bitwise_count(pairing) / np.maximum(np.bitwise_count(left), 1)
        due = np.bitwise_count(new) * chance
        score = (np.bitwise_count(new & pairing) - due).sum(axis=1)
        found += score, spread(score, (due * (1 - chance)).sum(axis=1))
    return found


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


def _uneven(counts: pl.DataFrame, by: str, following: bool = False) -> Clue:
    """The cards as they are and in groups, in each part of the deal that `by` tells apart."""
    counts = counts.group_by("card", at=by or pl.lit("")).agg(pl.col("hands", "due").sum())
    counts = counts.sort("at", "card")
    places = counts["at"].unique(maintain_order=True).to_list()
    seen, due = (counts[name].to_numpy().reshape(-1, 52) for name in ("hands", "due"))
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
    place = _WHERE[by].format(places[at])
    return Clue(
        FOLLOWING if following else f"by {by or 'card'}",
        rows,
        f"The deal is uneven: {{label}} came {{hands:,.0f}} times{place}, where a fair deck gives"
        " about {due:,.0f}.",
        f"Times dealt{place}, over a fair deck's",
        honest=1.0,
        shown_by=partial(_richest, groups[best] == index, following, by, places[at]),
        field=field.filter(due[at] > 0),
    )


def _added(counts: Floats, groups: Indexes) -> Floats:
    return counts @ np.eye(groups.max() + 1)[groups]


def _richest(
    named: Indexes, following: bool, by: str, at: Any, hands: Hands, row: dict[str, Any]
) -> pl.DataFrame:
    """The hands with most of the named cards there or, if they are too few, with most others."""
    sample = fair_sample(hands, fresh(hands)).filter(pl.col("part") >= 0)
    hand, place, part, card = (column.to_numpy() for column in sample)
    if following:
        card = STEPS.argsort(axis=1)[np.roll(card, 1), card]
    there = {"": place >= following, "part": np.array(parts_of(hands))[part] == str(at)}
    score = (named[card] - named.mean()) * there.get(by, place + 1 == at)
    return pl.DataFrame({"hand": hand, "score": score * np.sign(row["value"] - 1)})


def _in_that_seat(hands: Hands, row: dict[str, Any]) -> pl.DataFrame:
    rows = _seats(hands).filter(turn=int(row["label"]))
    return rows.select("hand", score=pl.col("start") * row["value"])


def _later(score: str, hands: Hands, row: dict[str, Any]) -> pl.DataFrame | None:
    rows = _later_cards(hands)
    return rows if rows is None else rows.select("hand", score=pl.col(score) * row["value"])


# Name, score, measure and sentence.
_LATER: Final = (
    (FOR_THE_LEADER, "leader", "Leads kept through later cards, beyond a fair deal's",
     "Later cards left the best hand's chance to lead {size:.1%} {better} than a fair deal does"),
    (FOR_HIM_AT_LAST, "last", "Leads kept through the last card, beyond a fair deal's",
     "The last card left the best hand's chance to win {size:.1%} {better} than a fair deal does"),
    ("pairing", "pairing", "Later cards that match a rank held, for each hand, beyond chance",
     "Later cards matched the players' ranks {value:+.2f} times a hand beyond a fair deal's"),
)  # fmt: skip


def _weigh(sums: Sums) -> Iterator[Clue]:
    following = pl.col("part") == FOLLOWING
    for by in _WHERE:
        yield _uneven(sums["cards"].filter(~following), by)
    yield _uneven(sums["cards"].filter(following), "", following=True)
    if "seats" in sums:
        seats = sums["seats"].with_columns(label=pl.col("turn").cast(pl.String))
        yield Clue(
            BY_SEAT,
            weighed(seats, "start", either_way=True),
            "Whoever is number {label} in the order of dealing gets starting cards {size:.1%}"
            " {better} than the room's, over {hands:,.0f} hands.",
            "Strength of starting cards over the room's, by order of dealing",
            shown_by=_in_that_seat,
        )
    for name, score, measure, says in _LATER if "later_cards" in sums else ():
        rows = weighed(sums["later_cards"], score, either_way=True)
        says += ", over {hands:,.0f} hands."
        yield Clue(name, rows, says, measure, shown_by=partial(_later, score))


CHECK = Check(
    "deal-bias",
    asks="Was each card equally likely, at each place in the deal, given the cards already out?",
    needs="cards that are seen whatever the play, such as a player's own or a log's",
    honest="Every card still in the deck is as likely to come next as any other.",
    families=EVERY_GAME,
    tallies=(Tally("cards", _cards), Tally("seats", _seats), Tally("later_cards", _later_cards)),
    weigh=_weigh,
    would_see="a rank dealt {:.0%} too often or too seldom",
    blatant=1.0,
    subjects=THE_DECK,
)
