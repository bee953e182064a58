"""Bovada, Ignition and Bodog, whose players are known only by position or seat."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.bovada.reader import BovadaReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return BovadaReader(hand_text, "bovada").read()
