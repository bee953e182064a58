"""Winamax text."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.winamax.reader import WinamaxReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return WinamaxReader(hand_text, "winamax").read()
