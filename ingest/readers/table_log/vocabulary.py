"""The words of the table log, shared by its schema, its reader and the writer."""

from typing import Final

from ingest import events, model
from poker.games import GAMES

FORMAT: Final = "table-log/1"
FORMAT_FAMILY: Final = "table-log/"
ULTIMATE: Final = "ultimate-holdem"
DEFAULT_RULEBOOK: Final = "house"

MAX_SEATS: Final = 100
MAX_SEAT_NUMBER: Final = 999
MAX_PROTECTIONS: Final = 1_000_000
MAX_HAND_NUMBER: Final = 10**18

RULEBOOKS: Final = ("house", "standard", "pokerstars", "fulltilt", "tda")
LIMITS: Final = (model.FIXED_LIMIT, model.SPREAD_LIMIT, model.POT_LIMIT, model.NO_LIMIT)
SPOTS: Final = ("ante", "blind", "trips", "play")
TIMEOUT_RESULTS: Final = ("all_in", "check", "fold")
KILLS: Final = (model.FULL_KILL, model.HALF_KILL)
PAID_TO: Final = ("stack", events.TO_ACCOUNT)
PROMISES: Final = {"burns": model.BURNS, "looks": model.LOOKS, "buy_ins": model.BUY_INS}

# Each game, with the streets that its hands may name.
STREETS: Final = {
    name: (*dict.fromkeys(game.street_names), "showdown") for name, game in GAMES.items()
}


def _kinds(types: str) -> dict[str, int]:
    return {name: events.KIND_NAMES.index(name) for name in types.split()}


_EVERY_GAME: Final = (
    "buy_in leave jackpot promotion street burn deal board look check fold timeout show muck cancel"
)
_ULTIMATE_KINDS: Final = _kinds(_EVERY_GAME + " stake settle")
POT_KINDS: Final = _kinds(
    _EVERY_GAME + " ante small_blind big_blind straddle dead_blind bring_in call bet raise"
    " discard return rake fee award carry"
)


def kinds_in(game: str) -> dict[str, int]:
    """The event types that a game's hands may hold, each with its kind in the hand model."""
    return _ULTIMATE_KINDS if game == ULTIMATE else POT_KINDS
