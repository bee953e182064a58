"""PokerStars text, and a base for the sites that copy its layout."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.pokerstars.reader import StarsReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return StarsReader(hand_text, "pokerstars").read()
