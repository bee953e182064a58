"""The closing section: the pot and rake, and a second account of the board, cards and winnings."""

import re
from typing import Final

from ingest.events import FEE, NOBODY, RAKE
from ingest.model import UNSTATED
from ingest.money import money_text
from ingest.readers.shared.amounts import labelled_amount, parse_amount, small_number
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import bracketed, joined

_POT_PART: Final = re.compile(r" (?:Main|Side) pot(?:-\d+)? ")


def read_pot(builder: HandBuilder, line: str) -> None:
    """`Total pot X [Main pot Y. Side pot Z.] | Rake R [| Jackpot J ...]`"""
    if builder.hand.stated_pot != UNSTATED:
        raise ValueError("the pot is stated twice")
    fields = line[len("Total pot ") :].split("|")
    if len(fields) < 2:
        raise ValueError("the pot line gives no rake")
    text = fields[0].rstrip()
    if " pot" in text:
        pots = [parse_amount(part.rstrip(". ")) for part in _POT_PART.split(text)]
    else:
        pots = [parse_amount(text)]
    total = pots[0]
    taken = 0
    for field in fields[1:]:
        label, amount = labelled_amount(field.strip())
        taken += amount
        if amount:
            builder.add(RAKE if label == "Rake" else FEE, NOBODY, amount)
    if len(pots) > 1 and sum(pots[1:]) not in (total, total - taken):
        builder.contradict(f"the main and side pots do not add up to {money_text(total)}")
    builder.state_pot(total)


def read_result(builder: HandBuilder, line: str, cashed_out: list[int]) -> None:
    """`Seat N: name (position) folded | mucked [..] | showed [..] and won (X) | collected (X)`"""
    colon = line.find(":")
    player = _seated(builder, line, colon)
    state = builder.states[player]
    start = colon + 2 + len(state.seat.name)
    won = 0
    if line.find("[", start) >= 0:
        if line.find(" mucked [", start) >= 0:
            builder.muck(player, joined(bracketed(line, start)))
        else:
            builder.check_shown(player, joined(bracketed(line, start)))
    opening = line.find("(", start)
    while opening >= 0:
        closing = line.find(")", opening)
        if closing < 0:
            raise ValueError("a bracket is not closed")
        word = line[opening - 4 : opening]
        if word == "won " or word == "ted ":
            won += parse_amount(line[opening + 1 : closing])
        opening = line.find("(", closing)
    if line.endswith("cashed out)") and player not in cashed_out:
        builder.contradict(f"only the summary says that {state.seat.name} cashed out")
    if won > state.won and player in cashed_out:
        return  # what his cards won went to the house, so the play awards him nothing
    if state.won and line.endswith(" and lost") and builder.total_won() > state.won:
        return  # some converters say this, with no hand named, of everyone who ties
    builder.check_winnings(player, won)


def leave_out_bystanders(builder: HandBuilder, text: str) -> None:
    """Exports may list a seat that was not dealt in, with no mark but its absence from the rest."""
    if builder.hand.tournament:
        return
    for state in builder.states:
        if state.seat.dealt_in and not state.took_part:
            summary = text[text.rfind("*** SUMMARY") :]
            listed = [s for s in builder.states if f"Seat {s.seat.number}: " in summary]
            if listed == [s for s in builder.states if s.took_part]:
                state.seat.dealt_in = False


def _seated(builder: HandBuilder, line: str, colon: int) -> int:
    number = small_number(line, 5, colon)
    seats = builder.hand.seats
    for player in range(len(seats)):
        seat = seats[player]
        if seat.number == number and line[colon + 2 :].startswith(seat.name):
            return player
    player, _ = builder.names.leading(line[colon + 2 :].lstrip() + " ")
    if player == NOBODY:
        raise ValueError("the summary names a player who is not in the seat list")
    return player
