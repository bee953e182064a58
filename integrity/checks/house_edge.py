from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from audit.facts.record import BILLION
from ingest.cards import parse_cards
from ingest.events import STAKE
from integrity import decoys, evidence
from integrity.check import THE_DECK, Check, Clue, Sums, Tally, rows_of, weighed
from integrity.checks.favoured_player import PREMIUM
from integrity.deals import fresh
from integrity.evidence import spread
from integrity.hands import NEVER, Hands
from integrity.strength import BITS
from poker.games import ULTIMATE

# Of one play's return, in antes or Trips stakes, under the usual pay tables and a little over.
DEVIATIONS: Final = {"ante": 0.9, "blind": 3.2, "play": 2.8, "trips": 3.0}
# These hold only if the deck is even. The rest compare the house's cards with the players'.
AGAINST_DECK: Final = ("start", "premium", "final", "staked", "qualifies", "board", "trips")

_TRIPS_LEEWAY: Final = 0.05  # for rounding, caps and forfeits
_LEAST_PAIR: Final = BITS[list(parse_cards("2c 2d 3h 4s 5c 7d 8h"))].sum(keepdims=True)
_MOSTLY: Final = 0.5


def _house(hands: Hands) -> pl.DataFrame:
    house, valid = decoys.house_holdings(hands)
    played = hands.first(pl.col("choice") == STAKE, "stage")[:, :-1]
    stakes = np.where(played < NEVER, 1 + 2.0 ** (2 - played.clip(max=2)), 0) / 5
    wins = decoys.beats(house[-1][:, None], hands.strengths[-1, :, :-1, None])
    count = np.maximum(hands.dealt.sum(axis=1, keepdims=True), 1)
    new = fresh(hands)
    finished = new & hands.live[-1, :, -1]
    all_stayed = finished & (hands.live[-1] == hands.holds).all(axis=1)
    starts, finals = hands.strengths[0], hands.strengths[-1]
    pair = hands.strength_of(_LEAST_PAIR, np.zeros(1, np.int64), hands.stages - 1)
    # On the final board, the house's two cards might as well have been anybody's, or the stub's.
    pool = np.column_stack([house[-1], finals[:, :-1]])
    in_pool = np.column_stack([valid, hands.live[-1, :, :-1] & all_stayed[:, None]])
    standing = decoys.beaten(pool, in_pool) * finished[:, None]

    def against_deck(values: np.ndarray, counted: np.ndarray) -> decoys.Scored:
        return decoys.scored(values[:, 0] * counted, values * counted[:, None], valid)

    def against_players(values: np.ndarray, counted: np.ndarray) -> decoys.Scored:
        return decoys.scored(values[:, -1] * counted, values * counted[:, None], hands.holds)

    staked = hands.by_seat(pl.col("trips_staked"), 0.0)
    due = hands.by_seat(pl.col("trips_edge") / BILLION, 0.0) - _TRIPS_LEEWAY
    short = (due - hands.by_seat(pl.col("trips_net"), 0.0) / np.maximum(staked, 1)) * (staked > 0)
    trips = (staked > 0).any(axis=1) * new
    short = short.sum(axis=1) / np.maximum((staked > 0).sum(axis=1), 1) * trips
    return rows_of(
        hand=np.arange(len(new)),
        start=against_deck(house[0], new),
        premium=against_deck(1.0 * (house[0] > PREMIUM), new),
        premiums=1.0 * (starts[:, -1] > PREMIUM),  # also in a repeated deal
        qualifies=against_deck(1.0 * (house[-1] >= pair), finished),
        final=decoys.scored(standing[:, 0], standing, in_pool),
        staked=against_deck((wins * stakes[..., None]).sum(axis=1) / count, finished),
        board=tuple(decoys.luck(hands)[0, :, :, :, -1].sum(axis=1) * new),
        table_start=against_players(starts, new),
        table_premium=against_players(1.0 * (starts > PREMIUM), new),
        table_final=against_players(decoys.beaten(finals, hands.holds), all_stayed),
        table_qualifies=against_players(1.0 * (finals >= pair), all_stayed),
        trips_hands=1.0 * trips,
        trips=(short, spread(short, DEVIATIONS["trips"] ** 2 * trips)),
    ).filter(hands.open)


def _returns(hands: Hands) -> pl.DataFrame:
    """By day. Players at one table share its cards, so a hand adds to the variance as a whole."""
    bets = []
    for bet in DEVIATIONS:
        stake = pl.col("trips_staked" if bet == "trips" else "ante_staked")
        by_hand = hands.seats.filter(stake > 0, pl.col("started_at").is_not_null()).group_by("hand")
        bets.append(
            by_hand.agg(
                bet=pl.lit(bet),
                day=pl.col("started_at").first().dt.date(),
                net=(pl.col(f"{bet}_net") / stake).sum(),
                trips_due=pl.col("trips_edge").sum() / BILLION,
                hands=pl.len().cast(pl.Float64),
                variance=pl.len() * (pl.len() + 1) / 2 * DEVIATIONS[bet] ** 2,
            )
        )
    return pl.concat(bets)


_KINDS: Final = (
    ("final", "The house's final hands beat {size:.1%} more holdings than a fair deal's would"),
    ("start", "The house's starting cards were {size:.1%} stronger than a fair deal gives"),
    ("qualifies", "The house qualified in {size:.1%} more of its hands than a fair deal's would"),
    ("premium", "The house's share of premium starts was {size:.1%} above a fair deal's"),
    ("staked", "The house's cards won {size:.1%} more of the stakes than a fair deal's would"),
    ("board", "The board left the house's chance to win {size:.1%} better than a fair deal does"),
    ("table_start", "The house's starting cards were {size:.1%} stronger than the table's"),
    ("table_premium", "The house's share of premium starts was {size:.1%} above the table's"),
    ("table_final", "The house's final hands beat {size:.1%} more of the table than others' did"),
    ("table_qualifies", "The house made a pair or better {size:.1%} more often than the table"),
)


def _weigh(sums: Sums) -> Iterator[Clue]:
    for score, says in _KINDS:
        rows = weighed(sums["house"], score)
        measure = "The house's luck over a fair deal's"
        yield Clue(score, rows, says + ", over {hands:,.0f} hands.", measure, shown_by=score)
    premiums, hands = (sums["house"][name].to_numpy() for name in ("premiums", "hands"))
    yield Clue(
        "premiums",
        pl.DataFrame(
            {"hands": hands, "value": premiums / hands, "error": hands**-0.5}
        ).with_columns(evidence=evidence.of_share(premiums, hands, _MOSTLY)),
        "The house had a premium start in {value:.0%} of {hands:,.0f} hands.",
        "The house's share of premium starts",
        honest=1 - PREMIUM,
        shown_by="premiums",
    )
    yield Clue(
        "trips",
        weighed(sums["house"], "trips", "trips_hands"),
        "Trips returned {size:.1%} of its stakes less than the least that its pay table allows,"
        " over {hands:,.0f} hands.",
        "Shortfall in the return of Trips",
        shown_by="trips",
    )


CHECK = Check(
    "house-edge",
    asks="Are the house's cards too good? Is each bet's return within its band of the theory?",
    needs="a table log of Ultimate Hold'em with every card",
    honest="The house's two cards are no better than any other two, and its edge is in the rules.",
    families=(ULTIMATE,),
    tallies=(Tally("house", _house), Tally("returns", _returns)),
    weigh=_weigh,
    would_see="house cards {:.1%} stronger than they should be",
    blatant=0.25,
    subjects=THE_DECK,
)
