"""Full Tilt text."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.fulltilt.reader import FullTiltReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return FullTiltReader(hand_text, "fulltilt").read()
