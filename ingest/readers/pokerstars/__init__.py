"""PokerStars text, and a base for the sites that copy its layout."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.pokerstars.reader import StarsReader


def parse(passage: Passage) -> Hand | SetAside:
    return StarsReader(passage, "pokerstars").read()
