"""A Bovada hand's summary: the pot, and each seat's cards and winnings."""

import re
from typing import Final

from ingest.cards import Cards
from ingest.events import FEE, NOBODY, RAKE
from ingest.model import RAKE_STATED
from ingest.readers.bovada.seats import Seating
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import bracketed, card_list, joined

_PART: Final = re.compile(r" ?([A-Za-z ]{1,30}?) ?\(([^()]{1,30})\) ?")
_RESULT: Final = re.compile(
    r"Seat[ +](\d{1,5}): ?(Dealer|Small Blind|Big Blind|UTG(?:\+\d)?)?(?: {0,2}\[ME\])?(.{0,400})"
)
_WINNINGS: Final = re.compile(r"(?:^|\bHI|\bLOW?) {0,3}([$€£¥]?\d[\d.,]{0,20})")
_OWN_CARDS: Final = re.compile(r"\[((?:(?:10|[2-9TJQKA])[cdhs] ?){2,7}) {0,7}[-\]]")
_BOARD: Final = re.compile(r"^[\s>]{0,40}Board \[([^\[\]]{0,40})\]", re.MULTILINE)
_DEALS_BOARD: Final = ("*** FLOP", "Card dealt to table", "Card to the table", " 7CARD", "[MVS]")


def read_pot(builder: HandBuilder, line: str) -> None:
    """`Total Pot($112) | Rake ($1)`; later years leave the rake out."""
    for part in line.split("|"):
        match = _PART.fullmatch(part)
        if match is None:
            raise ValueError("this line is not understood")
        amount = parse_amount(match[2])
        if match[1].lower() == "total pot":
            builder.state_pot(amount)
        elif amount:
            builder.add(RAKE if match[1] == "Rake" else FEE, amount=amount)
        if match[1] == "Rake":
            builder.hand.records |= RAKE_STATED


def read_board(builder: HandBuilder, line: str) -> None:
    board, dealt = joined(bracketed(line)), builder.boards[0]
    strange = sum([card != other for card, other in zip(board, dealt, strict=False)])
    if strange > 2 and builder.hand.stated_pot != builder.total_put_in():
        raise ValueError("the summary belongs to another hand: neither its pot nor its board fits")
    builder.check_board(board)


def read_result(seating: Seating, line: str) -> None:
    builder = seating.builder
    match = _RESULT.fullmatch(line)
    if match is None or " in chips" in line:
        raise ValueError("another hand runs on from here, without its header")
    player = seating.find(match[2] or f"Seat+{match[1]}")
    if player == NOBODY:
        return
    rest = match[3].partition("BOUNTY")[0]
    state = builder.states[player]
    own = _OWN_CARDS.search(rest)
    if own is not None and state.cards:
        builder.check_held(player, _own(builder, own[1]))
    elif own is not None and "[Mucked]" in rest:
        builder.muck(player, _own(builder, own[1]))
    elif own is not None and not state.folded:
        builder.show(player, _own(builder, own[1]))
    shares = [parse_amount(figure) for figure in _WINNINGS.findall(rest)]
    if shares and state.won not in shares:
        builder.check_winnings(player, sum(shares))


def _own(builder: HandBuilder, text: str) -> Cards:
    return without_board(builder, card_list(text))


def without_board(builder: HandBuilder, cards: Cards) -> Cards:
    """A best hand names board cards too, and a hi-lo one may name a card twice."""
    held = [card for card in dict.fromkeys(cards) if card not in builder.boards[0]]
    return tuple(held)


def undealt_board(text: str) -> tuple[Cards, int]:
    """A board that only the summary gives, and how many lines down the text it is."""
    match = None if any([mark in text for mark in _DEALS_BOARD]) else _BOARD.search(text)
    return ((), 0) if match is None else (card_list(match[1]), text.count("\n", 0, match.end()))
