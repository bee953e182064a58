"""Reads a GGPoker hand: the PokerStars layout, with house money and side payments of its own."""

import re
from typing import Final

from ingest.events import SIDE_PAYMENT, STRADDLE
from ingest.hand_text import HandText
from ingest.inferences.tax_outside_pot import leave_tax_outside
from ingest.model import AWARDS, RAKE_STATED
from ingest.money import money_text
from ingest.readers.ggpoker.header import read_header
from ingest.readers.pokerstars.moves import Move
from ingest.readers.pokerstars.reader import StarsReader
from ingest.readers.pokerstars.streets import RUNS
from ingest.readers.pokerstars.summary import POT
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.bomb_pots import refuse_bomb_pot
from ingest.readers.shared.rake_by_player import note_rake_by_player

_SIDE_PAYMENT: Final = re.compile(
    r"(pay|receive|get)s? [a-z -]{0,30}(?:cashout|insurance)[a-z ]{0,20} \(([^()]{1,30})\)",
    re.IGNORECASE,
)
# These only agree to a side bet; what it costs or pays has a line of its own.
_SIDE_BETS: Final = ("Chooses to EV Cashout", "get an all-in insurance")
_HEX_DIGITS: Final = "0123456789abcdef"  # an opponent's alias has no others
_CASHOUT_RESULT: Final = re.compile(r", (Cashout Risk|EV Cashout) \(([^()]{1,30})\)")


class GGReader(StarsReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.all_in_or_fold = False
        self.tax = 0
        self.ordinal = ""  # a summary may put `SECOND` on the line above its board

    def read_header(self, line: str) -> None:
        self.hand.records = AWARDS | RAKE_STATED
        read_header(line, self.hand)
        note_rake_by_player(self.hand)

    def read_table(self, line: str) -> None:
        super().read_table(line)
        if self.hand.tournament:  # its tables are only numbered
            self.hand.table = self.hand.tournament + " " + self.hand.table

    def read_phrase(self, player: int, phrase: str) -> bool:
        if super().read_phrase(player, phrase) or phrase.startswith(_SIDE_BETS):
            return True
        payment = _SIDE_PAYMENT.fullmatch(phrase)
        if payment is not None:
            sign = -1 if payment[1].lower() == "pay" else 1
            self.builder.add(SIDE_PAYMENT, player, sign * parse_amount(payment[2]))
        return payment is not None

    def play(self, player: int, move: Move) -> None:
        if move.kind == STRADDLE:
            self.builder.pay_to(STRADDLE, player, move.amount, move.all_in)
        else:
            super().play(player, move)

    def read_street(self, title: str, rest: str) -> None:
        builder = self.builder
        if title == "PREFLOP":
            self.all_in_or_fold = True
        elif title.endswith("FLOP"):
            refuse_bomb_pot(builder)
        elif title == "TURN" and self.all_in_or_fold and not builder.boards[0]:
            # These tables print the flop only as the first part of the turn's line.
            super().read_street("FLOP", rest[: rest.find("]") + 1])
        super().read_street(title, rest)

    def read_summary(self, line: str) -> None:
        if line in RUNS:
            self.ordinal = line + " "
            return
        if line.startswith("Board ["):
            line, self.ordinal = self.ordinal + line, ""
        super().read_summary(line)
        if line.startswith("Seat ") and "Cashout" in line:
            self._check_cashout(line)
        elif line.startswith(POT) and "| Tax " in line:
            self.tax = parse_amount(line.partition("| Tax ")[2].partition("|")[0].strip())

    def conclude(self) -> None:
        super().conclude()
        for seat in self.hand.seats:
            seat.anonymous = not seat.name.strip(_HEX_DIGITS)
        if self.tax:
            leave_tax_outside(self.builder, self.tax)

    def _check_cashout(self, line: str) -> None:
        builder = self.builder
        player, result = builder.names.leading(line.partition(": ")[2])
        payments = [e for e in self.hand.events if e.kind == SIDE_PAYMENT and e.player == player]
        paid = sum([event.amount for event in payments])
        stated = [
            parse_amount(match[2]) * (1 if match[1] == "EV Cashout" else -1)
            for match in _CASHOUT_RESULT.finditer(result)
        ]
        # He may cash out on two streets and be both paid and charged; the summary may give one.
        one_way = all([event.amount * paid > 0 for event in payments])
        if stated and one_way and sum(stated) != paid:
            builder.contradict(
                f"the summary's cash-out comes to {money_text(sum(stated))}, "
                f"but the play's to {money_text(paid)}"
            )
