"""The summary of an exported partypoker hand, which alone gives awards and shown cards."""

import re
from typing import Final

from ingest.events import AWARD, CASH_OUT, FEE, RAKE
from ingest.inferences.rounded_figures import make_up_rounding
from ingest.model import RAKE_STATED, UNSTATED
from ingest.money import money_text
from ingest.readers.partypoker.words import amount_of
from ingest.readers.shared.amounts import AMOUNT
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import card_list
from ingest.readers.shared.text_reader import Truncated

_MONEY: Final = f"({AMOUNT}(?: [A-Z]{{3}})?)"
_FIGURE: Final = re.compile(rf"([A-Za-z][A-Za-z ]{{2,30}}?)(?: ?#?\d{{1,2}})? ?: ?{_MONEY}")
_BALANCE: Final = re.compile(
    rf"(?:Cashed out {{1,2}})?balance {_MONEY}, (?:(sits out)|didn.t bet|lost {_MONEY}"
    rf"|bet {_MONEY}, collected {_MONEY}(?:, (?:net|lost) [+-]?{_MONEY})?)"
    r"(?: ?\(folded\))? ?(?:\[([^\[\]]{0,60})\].{0,400})?"
)
_POT_LINES: Final = ("Main Pot", "Side Pot", "Rake:")
# Above a few million chips the site's figures keep only about seven digits.
_PRECISION: Final = 1_000_000


class Summary:
    def __init__(self, builder: HandBuilder) -> None:
        self.builder = builder
        self.accounted: list[int] = []

    def read_pots(self, line: str) -> bool:
        """`Main Pot: $9 Side Pot 1: $4 Rake: $0.65`; the pots are net of what the house took."""
        builder = self.builder
        if not line.startswith(_POT_LINES) or _FIGURE.sub("", line[:1000]).strip(" |,."):
            return False
        total = max(builder.hand.stated_pot, 0)
        for label, figure in _FIGURE.findall(line):
            amount = amount_of(figure)
            total += amount
            if label == "Rake":
                builder.hand.records |= RAKE_STATED
            if amount and label not in ("Main Pot", "Side Pot"):
                builder.add(RAKE if label == "Rake" else FEE, amount=amount)
        builder.state_pot(total)
        return True

    def read_balance(self, player: int, phrase: str) -> bool:
        self.accounted.append(player)
        match = _BALANCE.fullmatch(phrase)
        if match is None:
            return False
        builder = self.builder
        state = builder.states[player]
        state.seat.dealt_in = not match[2]
        staked = amount_of(match[3] or match[4] or "0")
        if abs(staked - state.put_in) > self._rounding(staked):
            builder.contradict(
                f"the summary says that {state.seat.name} put in {money_text(staked)}, "
                f"but the play comes to {money_text(state.put_in)}"
            )
        if match[7]:
            builder.show(player, card_list(match[7]))
        won = amount_of(match[5] or "0") - self._cashed_out(player)
        if won > 0:
            builder.award(player, won)
        return True

    def _cashed_out(self, player: int) -> int:
        events = self.builder.hand.events
        return sum([e.amount for e in events if e.kind == CASH_OUT and e.player == player])

    def conclude(self) -> None:
        builder = self.builder
        hand = builder.hand
        for player, state in enumerate(builder.states):
            if state.took_part and player not in self.accounted:
                raise Truncated(f"the summary stops before it accounts for {state.seat.name}")
        if hand.stated_pot == UNSTATED and not hand.passed_over:
            raise ValueError("the summary has no pot line")
        # Each player's line holds his cards and his award, but all the cards came first.
        hand.events.sort(key=lambda event: event.kind == AWARD)
        make_up_rounding(builder, self._rounding(builder.total_put_in()))

    def _rounding(self, chips: int) -> int:
        return chips // _PRECISION if self.builder.hand.tournament else 0
