"""The betting of the PHH standard, which has one set of rules and states no amount but a raise's.

Its parsers work out whose turn it is and what a call costs, and supply missing checks and folds.
So play that they would reject, or follow differently, must not be written.
"""

from typing import Final

from converter.refusals import CannotHold
from ingest import events as ev
from ingest.events import Event
from ingest.model import FIXED_LIMIT, POT_LIMIT, Hand
from poker.games import Street

_MOST_BETS: Final = 4  # in a round of fixed limit


class Betting:
    """Players go by their place in the file: 0 is p1."""

    def __init__(self, hand: Hand, stacks: list[int], antes: list[int], blinds: list[int]) -> None:
        self.hand = hand
        self.live = list(range(len(stacks)))
        self.stacks = [max(stack - ante, 0) for stack, ante in zip(stacks, antes, strict=True)]
        self.bets = [min(pair) for pair in zip(self.stacks, map(abs, blinds), strict=True)]
        self.stacks = [stack - bet for stack, bet in zip(self.stacks, self.bets, strict=True)]
        self.chips = sum(stacks)
        self.waiting: list[int] = []
        self.must_bring_in = False
        self._size = 0  # the least bet on this street
        self._rise = 0  # the largest in this round
        self._count = 0  # its bets and raises
        self._has_bring_in = False

    def begin(self, street: Street, opener: int, bring_in: bool) -> None:
        stakes = self.hand.stakes
        self._size = stakes.min_bet or stakes.big_blind
        if self.hand.limit == FIXED_LIMIT:
            self._size = stakes.big_bet if street.big else stakes.small_bet
        self._rise = self._count = 0
        self._has_bring_in = self.must_bring_in = bring_in
        self.waiting = [player for player in self._from(opener) if self._is_opposed(player)]
        if len(self.waiting) == 1 and not self._owes(self.waiting[0]):
            self.waiting = []

    def end(self) -> list[int]:
        """Hand back any uncalled bet. Returns those who must still check, with nobody to bet at."""
        if self.must_bring_in and self.waiting:
            raise CannotHold("third street with no bring-in")
        if any(self._owes(player) or self._is_opposed(player) for player in self.waiting):
            raise CannotHold("a round in which a player has no turn")
        idle, self.waiting = self.waiting, []
        top = self.bets.index(max(self.bets))
        self.stacks[top] += self.bets[top] - sorted(self.bets)[-2]
        self.bets = [0] * len(self.bets)
        return idle

    def is_over(self) -> bool:
        return sum(self.stacks[player] > 0 for player in self.live) < 2

    def act(self, player: int, event: Event) -> tuple[str, int]:
        """The action's word and its total. The word is empty for a turn that PHH leaves out."""
        kind = event.kind
        if kind == ev.TIMEOUT:
            kind = ev.FOLD if event.name == "fold" else ev.CHECK
        if not self.waiting and kind in (ev.CHECK, ev.CALL) and player in self.live:
            return "", 0  # nobody is left to bet against
        if self.waiting[:1] != [player]:
            raise CannotHold("a turn that is not in its own order of play")
        self.waiting.pop(0)
        opening, self.must_bring_in = self.must_bring_in, False
        total = self.bets[player] + event.amount
        due = min(self.hand.stakes.bring_in, self.stacks[player])
        if opening and event.amount and total == due:
            self._put_in(player, total)
            return "pb", 0
        if kind in (ev.BET, ev.RAISE, ev.BRING_IN) and total > max(self.bets):
            if not opening and not self._is_opposed(player, max(self.bets)):
                self._put_in(player, max(self.bets))
                return "cc # a raise that nobody has the chips to call", 0
            self._raise(player, total)
            return "cbr", total
        if opening:
            raise CannotHold("third street with no bring-in")
        if kind == ev.FOLD:
            self.live.remove(player)
            self.waiting = self.waiting if len(self.live) > 1 else []
            return "f", 0
        self._put_in(player, self.bets[player] + self._owes(player))
        return "cc", 0

    def _raise(self, player: int, total: int) -> None:
        standing, most = max(self.bets), self.bets[player] + self.stacks[player]
        completes = self._has_bring_in and not self._count
        least = min(most, max(self._rise, self._size) + (0 if completes else standing))
        if self.hand.limit == FIXED_LIMIT:
            most = least
            if total - standing == self.hand.stakes.big_bet != self._size:
                raise CannotHold("a big bet on an early street, as on an open pair")
            if self._count == _MOST_BETS:
                raise CannotHold("a fifth bet in a round of fixed limit")
        elif self.hand.limit == POT_LIMIT:
            pot = self.chips - sum(self.stacks)
            most = min(most, max(least, 2 * standing - self.bets[player] + pot))
        if not least <= total <= most:
            raise CannotHold("a bet of a size that its own rules do not allow")
        if self._owes(player) < self._rise:
            raise CannotHold("a raise by a player who faces less than a whole one")
        self._put_in(player, total)
        self._rise, self._count = max(self._rise, total - standing), self._count + 1
        self.waiting = [other for other in self._from(player) if other != player]

    def _from(self, first: int) -> list[int]:
        able = [player for player in self.live if self.stacks[player]]
        return sorted(able, key=lambda player: (player - first) % len(self.stacks))

    def _owes(self, player: int) -> int:
        return min(max(self.bets) - self.bets[player], self.stacks[player])

    def _is_opposed(self, player: int, bet: int = 0) -> bool:
        """Whether somebody has the chips to make him put in more than he has, or than `bet`."""
        bet = max(bet, self.bets[player])
        others = [other for other in self.live if other != player]
        return any(self.stacks[other] + self.bets[other] > bet for other in others)

    def _put_in(self, player: int, total: int) -> None:
        self.stacks[player] -= total - self.bets[player]
        self.bets[player] = total
