"""The two sizes of bet on stud's fourth street."""

from audit.engine import limits
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from ingest.cards import UNKNOWN
from ingest.model import FIXED_LIMIT
from poker.games import STUD


def shows_pair(player: Player) -> bool:
    """Whether his two fourth-street up-cards are a pair, or may be."""
    if player.folded:
        return False
    up = player.up
    if len(up) != 2 or UNKNOWN in up or player.board_in_doubt:
        return True
    return up[0] >> 2 == up[1] >> 2


def takes_option(table: PotTable, total: int) -> bool:
    """Whether this total is a big bet on an open pair. Once the pair has folded, none binds."""
    if not (table.round.double and table.round.open_pair and limits.is_big(table, total)):
        return False
    return any([shows_pair(player) for player in table.players])


def has_option(table: PotTable, player: Player) -> bool:
    """Anyone may raise big, but some houses keep the opening big bet for the pair."""
    opens_without_pair = not (table.round.level or shows_pair(player))
    return not (opens_without_pair and table.settings.double_bet_opener_needs_pair)


def is_small_after_big(table: PotTable, total: int) -> bool:
    return table.round.doubled and _steps_by(table, total, table.stakes.small_bet)


def is_big_without_option(table: PotTable, total: int) -> bool:
    if table.round.doubled or table.round.double:
        return False
    return _steps_by(table, total, limits.big_bet(table))


def _steps_by(table: PotTable, total: int, size: int) -> bool:
    if table.game.family != STUD or table.street_index != 1 or table.hand.limit != FIXED_LIMIT:
        return False
    return size in (total - table.round.counted, total - table.round.level)
