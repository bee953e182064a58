"""What a player does with his cards: showing, mucking them face up, and discarding."""

import re
from typing import Final

from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import bracketed, joined

_SHOWN: Final = re.compile(
    r"(show|fold|muck)(?:s|ed)?(?: and shows?)?(?: hand| cards?)?:? \[", re.IGNORECASE
)
_DISCARDS: Final = re.compile(r"discards? (\d{1,2})(?: cards?)?(?: \[[^\[\]]*\])?")


def read_player_cards(builder: HandBuilder, player: int, phrase: str) -> bool:
    """False if the phrase is none of these."""
    if phrase.startswith("shows ["):
        builder.show(player, joined(bracketed(phrase)))
    elif (shown := _SHOWN.match(phrase)) is not None:
        verb, cards = shown[1].lower(), joined(bracketed(phrase))
        if verb == "fold":
            builder.end_draw()
            builder.fold(player)
        if verb == "muck":
            builder.muck(player, cards)
        else:
            builder.show(player, cards)
    elif phrase.partition(" on [")[0] in ("stands pat", "stand pat"):
        builder.discard(player, 0)
        builder.check_held(player, joined(bracketed(phrase)))
    elif (discards := _DISCARDS.fullmatch(phrase)) is not None:
        builder.discard(player, int(discards[1]), joined(bracketed(phrase)))
    else:
        return False
    return True
