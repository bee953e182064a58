"""The closing section: the pot and rake, and a second account of the board, cards and winnings."""

import re
from typing import Final

from ingest.events import FEE, NOBODY, RAKE
from ingest.letters import ends, stands_at
from ingest.model import RAKE_STATED, TOURNAMENT_CHIPS, UNSTATED
from ingest.money import money_text
from ingest.readers.pokerstars.seats import seat_colon
from ingest.readers.shared.amounts import AMOUNT, labelled_amount, parse_amount, small_number
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import bracketed, joined

POT: Final[tuple[str, ...]] = ("Total pot ", "Total pot:", "Total Pot ", "Total Pot:")
WINNINGS: Final = rf" (?:won|wins?|collected|collects?):? \(?({AMOUNT})"

_POT_PART: Final = re.compile(r" (?:Main|Side) [Pp]ot(?:-\d+| #?\d{1,2}(?= [$€£]?\d))?:? ")
_NO_WINNINGS: Final = re.compile(r"\b(?:fold|muck|los[et]|sitting out|sits out)")
# Most seats' results are one of these, which hold no cards and no money.
_FOLDED: Final = {
    f"{position} folded {when}"
    for position in ("", " (button)", " (small blind)", " (big blind)")
    for when in (
        "before Flop", "before Flop (didn't bet)", "on the Flop", "on the Turn", "on the River",
    )
}  # fmt: skip


def read_pot(builder: HandBuilder, line: str) -> None:
    """`Total pot X [Main pot Y. Side pot Z.] [| Rake R [| Jackpot J ...]]`"""
    hand = builder.hand
    if hand.stated_pot != UNSTATED:
        raise ValueError("the pot is stated twice")
    fields = line[len(POT[0]) :].removesuffix("| No rake").split("|")
    if "|" not in line and hand.currency != TOURNAMENT_CHIPS:
        hand.records &= ~RAKE_STATED
    text = fields[0].strip()
    if "ot" in text:
        pots = [parse_amount(part.rstrip(". ")) for part in _POT_PART.split(text)]
    else:
        pots = [parse_amount(text)]
    total = pots[0]
    taken = take_deductions(builder, fields[1:])
    if len(pots) > 1 and sum(pots[1:]) not in (total, total - taken):
        builder.contradict(f"the main and side pots do not add up to {money_text(total)}")
    builder.state_pot(total)


def take_deductions(builder: HandBuilder, fields: list[str]) -> int:
    """The rake, and any number of fees after it, whatever they are called. Returns their sum."""
    taken, kind = 0, RAKE
    for field in fields:
        label, amount = labelled_amount(field.strip())
        if (kind == RAKE) != (label == "Rake" or label == "rake"):
            raise ValueError("the pot line does not give one rake, before any fees")
        if amount:
            builder.add(kind, NOBODY, amount)
        taken, kind = taken + amount, FEE
    return taken


def read_result(builder: HandBuilder, line: str, cashed_out: list[int]) -> bool:
    """`Seat N: name (position) folded | mucked [..] | showed [..] and won (X) | collected (X)`

    False if the line is about nobody who is seated, or gives a winner's result in unknown words.
    """
    colon = seat_colon(line)
    player = _seated(builder, line, colon)
    if player == NOBODY:
        if "[" in line or re.search(WINNINGS, line):
            raise ValueError("the summary names a player who is not in the seat list")
        return False
    state = builder.states[player]
    state.in_summary = True
    result = line[colon + 2 + len(state.seat.name) :]
    if not state.won and result in _FOLDED:
        return True
    if "[" in result:
        builder.reveal(player, joined(bracketed(result)), result)
    won = _winnings(result)
    if state.won and not won:
        figures = re.findall(WINNINGS, result)
        if not figures and not _NO_WINNINGS.search(result):
            return False
        won = sum([parse_amount(figure) for figure in figures])
    if ends(line, "cashed out)") and player not in cashed_out:
        builder.contradict(f"only the summary says that {state.seat.name} cashed out")
    if won > state.won and player in cashed_out:
        return True  # what his cards won went to the house, so the play awards him nothing
    if state.won and ends(line, " and lost") and builder.total_won() > state.won:
        return True  # some converters say this, with no hand named, of everyone who ties
    builder.check_winnings(player, won)
    return True


def _winnings(result: str) -> int:
    """The sum of every `won (X)` and `collected (X)`."""
    won = 0
    opening = result.find("(")
    while opening >= 0:
        closing = result.find(")", opening)
        if closing < 0:
            raise ValueError("a bracket is not closed")
        if stands_at(result, opening - 4, "won ") or stands_at(result, opening - 4, "ted "):
            won += parse_amount(result[opening + 1 : closing])
        opening = result.find("(", closing)
    return won


def _seated(builder: HandBuilder, line: str, colon: int) -> int:
    number = small_number(line, 5, colon)
    seats = builder.hand.seats
    for player in range(len(seats)):
        seat = seats[player]
        if seat.number == number and stands_at(line, colon + 2, seat.name):
            return player
    return builder.names.leading(line[colon + 2 :].lstrip() + " ")[0]
