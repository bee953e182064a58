"""The iPoker network's XML."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.ipoker.reader import IpokerReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return IpokerReader(hand_text, "ipoker").read()
