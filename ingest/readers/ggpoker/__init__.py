"""GGPoker text."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.ggpoker.reader import GGReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return GGReader(hand_text, "ggpoker").read()
