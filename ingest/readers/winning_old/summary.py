"""The closing section, which alone has the showdown and the awards."""

import re
from typing import Final

from ingest.events import FEE, NOBODY, RAKE
from ingest.inferences.jackpot_fee import add_jackpot_fee
from ingest.money import money_text
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import card_list

MONEY: Final = r"\d[\d,]{0,20}(?:\.\d{1,4})?"

_POT: Final = re.compile(rf"Pot: ({MONEY})(?:\. Rake:? ({MONEY}))?(?:\. JP fee:? ({MONEY}))?\.?")
_BOARD: Final = re.compile(r"Board: \[([^\]]{0,40})\]")
_FIGURES: Final = re.compile(rf"Bets: ({MONEY})\. Collects: ({MONEY})\. (Wins|Loses): ({MONEY})\.?")
_CARDS: Final = re.compile(
    r"(?:does not show|mucks?)\b[^\[]{0,60}|shows?:? ?[^\[]{0,100}\[([^\]]{0,40})\].{0,150}"
)


class Summary:
    def __init__(self, builder: HandBuilder) -> None:
        self.builder = builder
        self.pot_seen = False
        self.raked = False
        self._awards: list[tuple[int, int, int]] = []  # seat index, amount, line

    def read(self, line: str) -> bool:
        """False for a line that is none of the summary's own."""
        if (pot := _POT.fullmatch(line)) is not None:
            self._read_pot(pot)
        elif (board := _BOARD.fullmatch(line)) is not None:
            self.builder.check_board(card_list(board[1]))
        else:
            return line.startswith(("Player ", "*Player ")) and self._read_player(line)
        return True

    def _read_pot(self, figures: re.Match[str]) -> None:
        """The pot is printed net of rake and fee."""
        builder = self.builder
        if self.pot_seen:
            raise ValueError("the pot is stated twice")
        self.pot_seen, self.raked = True, figures[2] is not None
        pot, rake, fee = [parse_amount(figure or "0") for figure in figures.groups()]
        for kind, amount in ((RAKE, rake), (FEE, fee)):
            if amount:
                builder.add(kind, NOBODY, amount)
        if figures[3] is None:
            fee = add_jackpot_fee(builder, pot + rake)
        builder.state_pot(pot + rake + fee)

    def _read_player(self, line: str) -> bool:
        builder = self.builder
        split = line.rfind("Bets: ")
        figures = _FIGURES.fullmatch(line, max(split, 0))
        if figures is None:
            return False
        bets, collects, net = [parse_amount(figures[group]) for group in (1, 2, 4)]
        if collects - bets != (net if figures[3] == "Wins" else -net):
            builder.contradict("a player's bets and what he collects do not come to his result")
        for player, rest in builder.names.readings(line[line.find(" ") + 1 : split]):
            cards = _CARDS.fullmatch(rest)
            if cards is not None:
                if cards[1]:
                    builder.show(player, card_list(cards[1]))
                if collects:
                    self._awards.append((player, collects, builder.line))
                self._check_bets(player, bets)
                return True
        return not (bets or collects)  # somebody who has only just sat down

    def _check_bets(self, player: int, bets: int) -> None:
        state = self.builder.states[player]
        if bets != state.put_in:
            self.builder.contradict(
                f"the summary says that {state.seat.name} bet {money_text(bets)}, "
                f"but the play comes to {money_text(state.put_in)}"
            )

    def pay_out(self) -> None:
        """After the last line, so that every hand is shown before any is paid."""
        for player, amount, line in self._awards:
            self.builder.line = line
            self.builder.award(player, amount)
