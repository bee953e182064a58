"""BetOnline and its sister sites."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.betonline.reader import BetOnlineReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return BetOnlineReader(hand_text).read()
