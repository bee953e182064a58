"""Player statistics. The command line, the API and the pages all ask these same functions."""

from warehouse.stats.players import busiest, choices, hero, list_players
from warehouse.stats.rates import all_stats, player_stats, stats_page
from warehouse.stats.sessions import all_sessions, list_sessions, session_key
from warehouse.stats.sums import key_of
from warehouse.stats.survey import gather
from warehouse.stats.winnings import biggest_pots, winnings

__all__ = [
    "all_sessions",
    "all_stats",
    "biggest_pots",
    "busiest",
    "choices",
    "gather",
    "hero",
    "key_of",
    "list_players",
    "list_sessions",
    "player_stats",
    "session_key",
    "stats_page",
    "winnings",
]
