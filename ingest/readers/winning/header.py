"""The two lines that open a hand."""

import re
from typing import Final

from ingest.model import PLAY_MONEY, TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import currency_in, parse_amount
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS, game_titled

_NUMBER: Final = re.compile(r"(?:Game )?Hand #(\d{1,20}) - ")
_TOURNAMENT: Final = re.compile(r".{0,200}Tournament #(\d{1,20}) - ")
_GAME: Final = re.compile(
    r"(.{1,60}?) ?\(((?:No |Pot |Fixed )?Limit)\) ?- ?(?:Level \d{1,4} ?\()?"
    r"([^\s/]{1,30})/([^\s/,)]{1,30}(?:,\d[^\s/,)]{1,20}){0,4})(.{0,200})"
)
_TABLE: Final = re.compile(
    r"(.{0,200}?) ?\d{1,2}-[Mm]ax(.{0,100}?)(?: Seat #(\d{1,3}) is the button)?"
)
_SHORT_DECK: Final = re.compile(r"six ?plus|6\+", re.IGNORECASE)


def read_header(hand: Hand, line: str) -> tuple[int, int]:
    """Returns the two figures of the stakes."""
    number = _NUMBER.match(line)
    if number is None:
        raise ValueError("the header is not understood")
    hand.hand_id = number[1]
    tournament = _TOURNAMENT.match(line, number.end())
    game = _GAME.fullmatch(line, (tournament or number).end())
    if game is None:
        raise ValueError("the header is not understood")
    hand.started_at = find_time(game[5])
    hand.game = game_named(game[1].replace("Reshuffle", ""))
    hand.limit = LIMITS[game[2].lower()]
    if tournament is None:
        hand.currency = currency_in(game[3]) or PLAY_MONEY
    else:
        hand.tournament, hand.currency = tournament[1], TOURNAMENT_CHIPS
    return parse_amount(game[3]), parse_amount(game[4])


def game_named(title: str) -> str:
    return "short-deck" if _SHORT_DECK.match(title) else game_titled(title.replace("Cards", "Card"))


def read_table(hand: Hand, line: str) -> None:
    table = _TABLE.fullmatch(line)
    if table is None:
        raise ValueError("the table line is not understood")
    hand.table = table[1][7:-1] if table[1].startswith("Table '") else table[1]
    if hand.tournament:
        hand.table = f"{hand.tournament} {hand.table}"
    if table[3]:
        hand.button = int(table[3])
