"""partypoker and its skins, and the layout that 888 shares with them."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.partypoker.reader import PartyReader


def parse(passage: Passage) -> Hand | SetAside:
    return PartyReader(passage, "partypoker").read()
