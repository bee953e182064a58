"""Open Hand History: the JSON standard of the tracking programs."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.ohh.reader import OhhReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return OhhReader(hand_text, "ohh").read()
