"""A GGPoker hand's first line. A tournament's title may itself name a game, so the last counts."""

import re
from typing import Final

from ingest.inferences.looser_limit import LOOSER_LIMIT
from ingest.model import FIXED_LIMIT, NO_LIMIT, PLAY_MONEY, POT_LIMIT, TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import currency_in, parse_amount
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS, game_titled
from ingest.readers.shared.text_reader import Unsupported

_TERMS: Final = re.compile(
    r"(?:- Level ?\w{1,6} ?)?\(([^()]{1,80})(?:\((?:Ante )?([^()]{1,30})\))?\)"
    r" {0,3}- ?(\d{4}[/-].*)"
)
_GAME: Final = re.compile(
    r"(?:(PLO|NLO)(?:-?([456]))?|((?:6\+ |Short ?Deck )?Hold'?em|Short ?Deck"
    r"|(?:[56][ -]Card )?Omaha(?:[ -]?[56])?(?: Hi/Lo)?))"
    r"(?: {1,3}(No Limit|Pot Limit|Fixed Limit|Limit))?( ?\(NL postflop\))?$"
)
_NLH: Final = re.compile(r"\bNLHE?(?: No Limit)?$")
_TOURNAMENT: Final = re.compile(r"Tournament #(\d{1,20})")
_LONGEST: Final = 500


def read_header(line: str, hand: Hand) -> None:
    hand.hand_id, _, text = line[line.find("#") + 1 : _LONGEST].partition(":")
    terms = _TERMS.search(text)
    if terms is None:
        raise ValueError("the header does not give stakes and a date")
    hand.started_at = find_time(terms[3])
    _read_game(text[: terms.start()].strip(), hand)
    tournament = _TOURNAMENT.search(text)
    hand.tournament = "" if tournament is None else tournament[1]
    hand.currency = TOURNAMENT_CHIPS if hand.tournament else currency_in(terms[1]) or PLAY_MONEY
    figures = [parse_amount(figure) for figure in terms[1].split("/")]
    stakes = hand.stakes
    stakes.ante = parse_amount(terms[2] or "0")
    if len(figures) == 1 or hand.game == "short-deck":
        # All ante, and the button's one blind is the ante again or a multiple of it.
        stakes.big_blind = figures[0] if len(figures) == 1 else figures[1]
    elif hand.limit == FIXED_LIMIT:
        stakes.small_bet, stakes.big_bet = figures[0], figures[1]
    else:
        stakes.small_blind, stakes.big_blind = figures[0], figures[1]


def _read_game(text: str, hand: Hand) -> None:
    game = _GAME.search(_NLH.sub("Hold'em No Limit", text.replace("’", "'")))
    if game is None or not (game[1] or game[4] or game[5]):
        raise Unsupported(f"this game is not one that is audited: {text[-80:]}")
    hand.game = game_titled(game[3] or "Omaha" + (game[2] or "").replace("4", ""))
    if game[5] or game[1] == "NLO":
        hand.limit = NO_LIMIT
        if game[5]:
            hand.infer(LOOSER_LIMIT)
    else:
        hand.limit = LIMITS[game[4].lower()] if game[4] else POT_LIMIT
