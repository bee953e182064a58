"""Players' choices beside their cards, and what their habits would have led one to expect."""

from functools import cached_property
from typing import Any, Final

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ingest import events as ev
from integrity import decoys
from integrity.evidence import Floats
from integrity.habits import Kind, bands, expected
from integrity.hands import Flags, Hands, Indexes
from integrity.shared import once
from integrity.strength import best_high, shape_of
from poker.ranking.high import CATEGORY_SHIFT

_TURNS: Final = (ev.FOLD, ev.CHECK, ev.CALL, ev.BET, ev.RAISE, ev.BRING_IN)
_PRICES: Final = (0.1, 0.2, 0.3, 0.4, 0.6)  # of a call, over what has been bet in the hand


class Turns:
    """Every choice in a betting round. Arrays are by turn, and some then by seat."""

    def __init__(self, hands: Hands) -> None:
        rows = hands.events.filter(pl.col("choice").is_in(_TURNS), pl.col("seat") >= 0)
        hand, seat, stage, ordinal, choice, amount, owed, bets = (
            rows[name].fill_null(0).to_numpy().astype(np.int64)
            for name in ("hand", "seat", "stage", "ordinal", "choice", "amount", "to_call", "bets")
        )
        self.hand, self.seat, self.stage, self.paid = hand, seat, stage, amount > 0
        self.who: Indexes = hands.who[hand, seat]
        self.later, self.last = stage > 0, stage == hands.stages - 1
        self.stays, self.raises = choice != ev.FOLD, np.isin(choice, (ev.BET, ev.RAISE))
        self.may_raise: Flags = rows["can_raise"].fill_null(False).to_numpy() & self.stays
        self.facing = np.where(owed > 0, bets.clip(0, 3) + 1, 0)
        self.known: Flags = hands.known[hand, seat]

        turn, own = np.arange(len(hand)), seat[:, None] == np.arange(hands.width)
        start = np.searchsorted(hand, hand)
        self.rivals: Flags = hands.dealt[hand] & (hands.folded_at[hand] > ordinal[:, None]) & ~own
        self.crowd = self.rivals.sum(axis=1)
        self.latest = _latest(own, start)  # each seat's last turn in the hand, or -1
        self.waiting: Flags = self.rivals & (self.latest < 0)
        self.pressure = _so_far(own & self.raises[:, None], start)  # each seat's bets and raises
        bet = _latest(self.raises[:, None], start)[:, 0]
        self.bettor = np.where((bet >= 0) & (stage[bet] == stage), seat[bet], -1)
        self.price = np.digitize(owed / (_so_far(amount[:, None], start)[:, 0] + 1), _PRICES)
        self.did = np.where(self.raises, 2 + (self.facing > 0), self.paid)

        self.strength: Floats = hands.strengths[stage, hand, seat]
        self._situations = self._describe(hands, turn)

    def _describe(self, hands: Hands, turn: Indexes) -> tuple[list[Kind], list[Kind]]:
        """The kinds of situation that he is in: as anybody would be, and as himself."""
        hand, seat, stage, facing = self.hand, self.seat, self.stage, self.facing
        at, rival = (self.rivals & (self.later & self.known)[:, None]).nonzero()
        guesses = decoys.guessed(hands, 0, stage[at], hand[at], rival)
        ahead = np.bincount(at, decoys.beats(self.strength[at], guesses).mean(axis=0), len(turn))
        self.power = np.where(self.later, ahead / self.crowd.clip(min=1), self.strength)
        power, strength = (
            np.where(self.known, bands(value, 24) + 1, 0) for value in (self.power, self.strength)
        )
        shown = best_high(np.bitwise_or(hands.up, hands.board[..., None]))[stage, hand]
        threats = ((shown > shown[turn, seat, None]) & self.rivals).sum(axis=1).clip(max=3)
        scare = ((shown * self.rivals).max(axis=1) >> CATEGORY_SHIFT).clip(max=3)
        heat = (self.pressure * self.rivals).sum(axis=1).clip(max=5)
        drawn = np.bitwise_count(hands.new[stage, hand]) * self.later[:, None]
        pat = np.where(self.rivals, drawn, 3).min(axis=1)
        before = self.latest[turn, seat]
        line = np.where(before < 0, 0, 1 + self.did[before] + 4 * (stage[before] == stage))
        bettor = np.where(self.bettor < 0, 0, hands.who[hand, self.bettor] + 1)
        who, pressed = self.who + 1, facing > 0
        cards = (hands.down | hands.up)[stage, hand, seat] | hands.board[stage, hand]
        paired, suited, high, kicker = shape_of(cards * self.known)
        room: list[Kind] = [
            (stage, pressed, strength),
            (self.later, facing, power),
            (stage, facing, self.crowd, self.waiting.sum(axis=1)),
            (self.later, pressed, heat, self.price),
            (self.later, pressed, threats, scare, pat),
            (stage, pressed, line),
            (stage, paired, suited, high, kicker * ~self.later),
            (self.later, bettor),
        ]
        return room, [(who, self.later, pressed), (who, self.later, (strength + 5) // 6)]

    def _chance(self, done: Flags, possible: Flags) -> Floats:
        room, own = self._situations
        chance = done.astype(np.float32)
        chance[possible] = expected(done, [*room, *own], possible)
        return chance

    @cached_property
    def would_stay(self) -> Floats:
        """His chance of not folding. Where he has no choice, it is what he did."""
        return self._chance(self.stays, self.facing > 0)

    @cached_property
    def would_raise(self) -> Floats:
        """His chance of a bet or a raise, given that he stays."""
        return self._chance(self.raises, self.may_raise)


def _so_far(values: NDArray[Any], start: Indexes) -> Indexes:
    """The sum over the earlier turns of the same hand."""
    before: Indexes = values.cumsum(axis=0) - values
    return before - before[start]


def _latest(flags: Flags, start: Indexes) -> Indexes:
    """The last of the earlier turns of the same hand that is flagged, or -1."""
    upto = np.maximum.accumulate(np.where(flags, np.arange(len(flags))[:, None], -1))
    before = np.roll(upto, 1, axis=0)
    before[:1] = -1
    return np.where(before >= start[:, None], before, -1)


turns: Final = once(Turns)
