"""The `Game ID` line, and the betting limit that it leaves out."""

import re
from typing import Final

from ingest.inferences.cap_from_play import cap_from_play, names_a_cap
from ingest.inferences.limit_from_blinds import limit_from_blinds
from ingest.inferences.stakes_from_bets import stud_stakes_from_play
from ingest.model import TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.winning.header import game_named
from poker.games import STUD_GAMES

_GAME: Final = re.compile(
    r"Game ID: ?(\d{1,20}) ([\d.,]{1,20})/([\d.,]{1,20}) (.{0,200}?) ?\(([^()]{1,40})\)"
    r"(?: [^()]{0,60})?"
)


def read_game(hand: Hand, line: str) -> tuple[int, int]:
    """Returns the two figures of the stakes."""
    game = _GAME.fullmatch(line)
    if game is None:
        raise ValueError("the Game ID line is not understood")
    hand.hand_id, hand.table = game[1], " ".join(game[4].split())
    hand.game = game_named(game[5])
    return parse_amount(game[2]), parse_amount(game[3])


def settle_stakes(builder: HandBuilder, low: int, high: int, raked: bool) -> None:
    """Only a cash game's pot line names the rake, even when there is none."""
    hand = builder.hand
    hand.currency = "USD" if raked else TOURNAMENT_CHIPS
    if not raked:
        hand.tournament = hand.table.rpartition(", Table ")[0]
    hand.limit = limit_from_blinds(builder, low, high)
    if hand.game in STUD_GAMES and not raked:
        stud_stakes_from_play(builder)
    else:
        stakes_from_pair(builder, low, high)
    if names_a_cap(hand.table):
        cap_from_play(builder)
