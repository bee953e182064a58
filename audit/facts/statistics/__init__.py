"""Every statistic, in the order in which they are shown. To add one, add to a file beside this.

Users' SQL reads the packed columns, so a released bit keeps its meaning. Add; never renumber.
"""

from typing import Final

from audit.facts.statistics import draw, first_round, flags, later_rounds, showdown, stud, ultimate
from poker.games import GAMES

STATISTICS: Final = (
    first_round.STATISTICS
    + stud.STATISTICS
    + later_rounds.STATISTICS
    + showdown.STATISTICS
    + draw.STATISTICS
    + ultimate.STATISTICS
    + flags.STATISTICS
)
# Each game's rates, by their whole keys.
RATES: Final = {
    name: {key: rate for one in STATISTICS for key, rate in one.rates(game).items()}
    for name, game in GAMES.items()
}
