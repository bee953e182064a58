"""KingsClub text."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.kingsclub.reader import KingsClubReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return KingsClubReader(hand_text, "kingsclub").read()
