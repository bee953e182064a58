"""The closing section. It alone has the award of a pot that nobody contested."""

import re
from typing import Final

from ingest.events import FEE, NOBODY, RAKE
from ingest.readers.shared.amounts import labelled_amount, parse_amount
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import card_list

_BOARD: Final = re.compile(r"Board(?: (\d))?:? \[([^\]]{0,40})\]")
_SEAT: Final = re.compile(r"Seat \d{1,3}: ")
_RESULT: Final = re.compile(
    r"(?:\((?:button|small blind|big blind|straddle)\) ?){0,3}"
    r"(?:(?P<folded>folded)\b.{0,80}|(?P<verb>showed|mucked)(?: \[(?P<cards>[^\]]{0,40})\])?"
    r"|(?:did not|does not|didn't|doesn't) show(?: hand| cards)?"
    r"|(?P<away>is sitting out|sits out|waits for (?:the )?big blind|will be allowed .{0,40}))?"
    r"(?: ?(?:and )?(?:won|collected) \(?(?P<won>[^\s)]{1,30})\)?(?: .{0,300})?"
    r"| and (?:lost|cashed out)\b.{0,300})?"
)


class Summary:
    def __init__(self, builder: HandBuilder) -> None:
        self.builder = builder
        self.pot_seen = False
        self.side_pots = False
        self._net_pot = 0
        self._collected = [state.won > 0 for state in builder.states]

    def read(self, line: str) -> bool:
        """False for a line that is none of the summary's own."""
        if line.startswith("Total pot "):
            self._read_pot(line[10:])
            return True
        board = _BOARD.fullmatch(line)
        if board is not None:
            self.builder.check_board(card_list(board[2]), max(int(board[1] or "1") - 1, 0))
            return True
        seat = _SEAT.match(line)
        if seat is None:
            return False
        for player, rest in self.builder.names.readings(line[seat.end() :] + " "):
            result = _RESULT.fullmatch(rest.rstrip())
            if result is not None:
                self._read_result(player, result)
                return True
        return False

    def _read_pot(self, figures: str) -> None:
        """The total is printed net of rake and fees."""
        if self.pot_seen:
            raise ValueError("the pot is stated twice")
        self.pot_seen = True
        parts = figures.split(" | ")
        pot = self._net_pot = parse_amount(parts[0])
        for part in parts[1:]:
            label, amount = labelled_amount(part)
            if label != "Rake" and " | Rake " not in figures:
                raise ValueError("this deduction is not understood")
            pot += self.builder.add(RAKE if label == "Rake" else FEE, NOBODY, amount).amount
        self.builder.state_pot(pot)

    def _read_result(self, player: int, result: re.Match[str]) -> None:
        builder = self.builder
        builder.states[player].in_summary = True
        if result["away"]:
            builder.states[player].seat.dealt_in = False
        if result["verb"] == "showed":
            builder.check_shown(player, card_list(result["cards"] or ""))
        elif result["verb"]:
            builder.muck(player, card_list(result["cards"] or ""))
        won = parse_amount(result["won"] or "0")
        if not self._collected[player] and (
            not any(self._collected) or builder.total_won() + won <= self._net_pot
        ):
            if won:
                builder.award(player, won)
        # With several shares, the summary may give only one of them.
        elif not (self.side_pots or len(builder.boards) > 1 or builder.hand.game.endswith("hilo")):
            builder.check_winnings(player, won)
