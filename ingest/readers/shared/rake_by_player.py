"""Sites that rake each winner's share at a rate of his own."""

from typing import Final

from ingest.model import RAKE_BY_PLAYER, Hand

# The earliest hands that show it are of July 2021, and those of before split their pots evenly.
_SINCE: Final = 1_625_097_600


def note_rake_by_player(hand: Hand) -> None:
    if hand.started_at is not None and hand.started_at >= _SINCE:
        hand.records |= RAKE_BY_PLAYER
