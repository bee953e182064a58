from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from integrity import decoys
from integrity.check import EVERY_GAME, PLAYERS, Check, Clue, Sums, Tally, rows_of, weighed
from integrity.deals import fresh
from integrity.decoys import Scored
from integrity.evidence import spread
from integrity.hands import Flags, Hands, Indexes
from integrity.shared import once
from poker.games import ULTIMATE

PREMIUM: Final = 0.92
STARTS: Final = ("start", "good", "premium", "monster")  # they rest on nothing dealt later
HELP: Final = ("helped", "last_helped", "every")  # an uneven deck may lift these for everybody

_MONSTER: Final = 0.975
_COMPARED: Final = 5  # starts; the stub makes up the number at a short table
_FIELD: Final = 10  # players
_USUAL_DEVIATION: Final = 1.0  # half as much again as the median of a fair room's
_STANDS_OUT: Final = 4.5  # standard deviations


@once
def starts_against_table(hands: Hands) -> tuple[Indexes, Indexes, dict[str, Scored]]:
    """Hand, seat, and scores for his start's strength and for its being among the best.

    It is compared with all the starts in these hands, so a deck that is uneven for everybody
    favours nobody.
    """
    known = hands.known & hands.dealt & fresh(hands)[:, None]
    hand, seat = known.nonzero()
    own = every = hands.strengths[0, hand, seat]
    lacking = (_COMPARED - known.sum(axis=1)) * known.any(axis=1)
    if lacking.max() > 0:
        others, valid = decoys.starts(hands)
        every = np.append(own, others[valid & (np.arange(valid.shape[1]) < lacking[:, None])])
    scores = {}
    kinds = every, every**4, every > PREMIUM, every > _MONSTER
    for name, values in zip(STARTS, kinds, strict=True):
        mean = values.sum() / max(len(values), 1)
        variance = ((values - mean) ** 2).sum() / max(len(values), 1)
        score = values[: len(own)] - mean
        scores[name] = score, spread(score, variance)
    return hand, seat, scores


@once
def _luck(hands: Hands) -> pl.DataFrame:
    hand, seat, starts = starts_against_table(hands)
    leads, _, helps = decoys.luck(hands)[..., hand, seat]
    # Cards that suit everybody favour nobody.
    came = helps[1] > 0
    helps[0] -= came * (helps[0].sum(axis=1) / np.maximum(came.sum(axis=1), 1))[:, None]
    lead, last, helped, last_helped = leads.sum(1), leads[:, -1], helps.sum(1), helps[:, -1]
    before = hands.strengths[max(hands.stages - 2, 0)] * hands.live[-1]
    rival = before[:, -1] if hands.game.family == ULTIMATE else before.max(axis=1)
    behind = (before[hand, seat] < rival[hand]) & hands.live[-1, hand, seat]
    net = hands.by_seat(pl.col("net"), 0.0)
    due = hands.by_seat(pl.col("all_in_net").cast(pl.Float64), np.nan)
    # No all-in can swing more than this, and a score of that range has a variance of at most 1/4.
    swing = np.fmax(np.abs(net), np.abs(due)).sum(axis=1, keepdims=True) + np.abs(net - due)
    all_in = ((net - due) / np.maximum(swing, 1))[hand, seat]
    was_all_in = 1.0 * ~np.isnan(all_in)
    rows = rows_of(
        hand=hand,
        player=hands.who[hand, seat],
        **starts,
        contested=1.0 * (helped[1] + lead[1] > 0),
        lead=tuple(lead),
        to_the_end=1.0 * (last_helped[1] + last[1] > 0),
        last=tuple(last),
        behind=1.0 * behind,
        rescue=tuple(last * behind),
        helped=tuple(helped),
        last_helped=tuple(last_helped),
        every=tuple(np.stack(starts["start"]) + helped),
        cards=tuple(np.stack(starts["start"]) + lead),
        all_ins=was_all_in,
        all_in=(np.nan_to_num(all_in), was_all_in / 4),
    )
    return rows.filter(pl.col("player") >= 0)


@once
def without_the_luckiest(hands: Hands) -> Flags:
    """The fresh hands, less those of a player whose luck among them is far beyond chance.

    Cards that are picked for him would make the deck look uneven.
    """
    rows, size = _luck(hands), len(hands.names)
    who, deviations = rows["player"].to_numpy(), np.zeros(size)
    for score, *_ in _KINDS:
        total, spreads = (np.bincount(who, rows[c], size) for c in (score, f"{score}_spread"))
        deviations = np.maximum(deviations, np.abs(total) / np.sqrt(spreads + 1e-9))
    luckiest = (-deviations).argsort()[: max(size // _FIELD, 1)]
    theirs = np.isin(hands.who, luckiest[deviations[luckiest] > _STANDS_OUT]).any(axis=1)
    counted: Flags = fresh(hands) & ~(theirs & hands.open)
    counted[0] = True  # so that the deck has too little data, rather than no cards at all
    return counted


# Score, count, measure and sentence.
_KINDS: Final = (
    ("start", "hands", "Strength of starting cards over the room's",
     "{player}'s starting cards were {size:.1%} {better} than a fair deal gives"),
    ("good", "hands", "Strength of starting cards over the room's, with most weight on the best",
     "{player}'s starting cards, with most weight on the best, were {size:.1%} {better} than a fair"
     " deal gives"),
    ("helped", "contested", "Help to his hand from the cards that came, beyond a fair deal's",
     "The cards that came for {player} were {size:.1%} {better} than a fair deal gives"),
    ("lead", "contested", "Leads gained by the cards that came, for each hand",
     "Later cards left {player}'s chance to lead {size:.1%} {better} than a fair deal does"),
    ("every", "hands", "Strength of the starting cards and help from those that came",
     "{player}'s cards, from first to last, were {size:.1%} {better} than a fair deal gives"),
    ("premium", "hands", "Share of premium starts over the room's",
     "{player}'s share of premium starts was {size:.1%} {better} than a fair deal gives"),
    ("rescue", "behind", "Pots saved by the last card, beyond a fair deal's",
     "When {player} was behind, the last card left his chance to win {size:.1%} {better} than a"
     " fair deal does"),
    ("last", "to_the_end", "Leads gained by the last card, for each hand",
     "The last card left {player}'s chance to win {size:.1%} {better} than a fair deal does"),
    ("last_helped", "to_the_end", "Help to his hand from the last card, beyond a fair deal's",
     "The last cards that came for {player} were {size:.1%} {better} than a fair deal gives"),
    ("monster", "hands", "Share of the very best starts over the room's",
     "{player}'s share of the very best starts was {size:.1%} {better} than a fair deal gives"),
    ("cards", "hands", "Luck of the starting cards and those that came",
     "{player}'s cards, from first to last, were {size:.1%} {better} than a fair deal gives"),
    ("all_in", "all_ins", "Share of all-in pots won beyond his equity",
     "{player}'s all-ins paid {size:.1%} of the pot {better} than his equity"),
)  # fmt: skip


def _weigh(sums: Sums) -> Iterator[Clue]:
    for score, count, measure, says in _KINDS:
        luck, spreads = sums["luck"], pl.col(f"{score}_spread")
        # Where the whole field scatters widely, the cause is not one player's.
        deviations = luck.filter(spreads > 1).select(pl.col(score).abs() / spreads.sqrt())
        if len(deviations) >= _FIELD:
            scatter = deviations.median().item() / _USUAL_DEVIATION
            luck = luck.with_columns(spreads * max(scatter, 1) ** 2)
        rows = weighed(luck, score, count, either_way=True)
        yield Clue(score, rows, says + ", over {hands:,.0f} hands.", measure, shown_by=score)


CHECK = Check(
    "favoured-player",
    asks="Are one player's starting cards, or the cards that come for him, too good or too bad?",
    needs="a player's own cards, and for those that come everybody's",
    honest="His starts are like the others', and the next card helps him as often as it should.",
    families=EVERY_GAME,
    tallies=(Tally("luck", _luck),),
    weigh=_weigh,
    would_see="starting cards {:.1%} better or worse than they should be",
    blatant=0.25,
    subjects=PLAYERS,
)
