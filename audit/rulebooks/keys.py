"""The settings that a rulebook may give at its top level or for one game."""

from typing import Final, NamedTuple

from audit import settings
from audit.rulebooks.values import NONE, Check, boolean, one_of, or_word, positive, whole
from poker.games import GAMES, STUD_GAMES

EITHER: Final = "either"

ALL_GAMES: Final = frozenset(GAMES)
POT_GAMES: Final = frozenset(name for name, game in GAMES.items() if game.family != "ultimate")
OPEN_PAIR_GAMES: Final = frozenset(name for name, game in GAMES.items() if game.open_pair)


class Key(NamedTuple):
    check: Check
    games: frozenset[str]  # set at the top level, it reaches only these


KEYS: Final = {
    "double_bet": Key(boolean, OPEN_PAIR_GAMES),
    "double_bet_opener_needs_pair": Key(boolean, OPEN_PAIR_GAMES),
    "tied_boards": Key(one_of((settings.ANY, settings.LOWEST_SEAT, settings.BY_SUIT)), STUD_GAMES),
    "next_best_board_opens": Key(boolean, STUD_GAMES),
    "raise_cap": Key(or_word(NONE, whole(0, 1000)), POT_GAMES),
    "cap_heads_up": Key(boolean, POT_GAMES),
    "cap_two_handed": Key(boolean, POT_GAMES),
    "short_all_in": Key(
        one_of((settings.HALF_BET, settings.HALF_BET_OR_MULTIPLE, settings.EITHER_FORM)), POT_GAMES
    ),
    "short_buys": Key(
        one_of((settings.NEVER, settings.ONE_PER_FULL, settings.NOT_APPLICABLE)), ALL_GAMES
    ),
    "time_limit": Key(or_word(NONE, positive), POT_GAMES),
    "odd_chip": Key(one_of((settings.ANY, settings.BY_SUIT, settings.LEFT_OF_BUTTON)), POT_GAMES),
    "max_discards": Key(whole(0, 5), frozenset({"five-card-draw"})),
    "trips_beat_straight": Key(or_word(EITHER, boolean), frozenset({"short-deck"})),
    # Where there are blinds, a dead button may lawfully stay put.
    "button_moves": Key(boolean, frozenset({"blind-draw", "ultimate-holdem"})),
}
