"""partypoker and its skins, and the layout that 888 shares with them."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.partypoker.reader import PartyReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return PartyReader(hand_text, "partypoker").read()
