"""Cards as 888 writes them, with ranks and suits in the player's own language."""

import re
from itertools import product
from typing import Final

from ingest.cards import RANKS, SUITS, parse_card
from ingest.inference import Inference
from ingest.model import Hand

CARD_LANGUAGE: Final = Inference(
    "card-language",
    "the letters of the cards fit more than one language, so they are read in the likeliest",
)


def _either_way(russian: str) -> str:
    """As written, and as it reads when a file in Windows-1251 is taken for Windows-1252."""
    return russian + " " + russian.encode("cp1251").decode("cp1252")


# No letter but V stands for two ranks: it is the Dutch queen and the French or Portuguese jack.
_COURT: Final = {
    "J": "B Kn W F " + _either_way("\u0412"),
    "Q": "D " + _either_way("\u0414"),
    "K": "H R " + _either_way("\u041a"),
    "A": "E " + _either_way("\u0422"),
}
_RANKS: Final = {letter: rank for rank, letters in _COURT.items() for letter in letters.split()} | {
    rank: rank for rank in (*RANKS, "10")
}
# Clubs, diamonds, hearts and spades, the likeliest language first. Any beginning of a name will do.
_SUITS: Final = {
    "English": ("clubs ♣", "diamonds ♦", "hearts ♥", "spades ♠"),
    "Spanish": ("tréboles treboles", "diamantes", "corazones", "picas"),
    "French": ("trèfle trefle", "carreau k", "coeur cœur", "pique"),
    "German": ("kreuz", "karo", "herz", "pik"),
    "Dutch": ("klaveren klöver kløver", "ruiten ruter ruder", "harten hjärter hjerter", "schoppen"),
    "Portuguese": ("paus", "ouros", "copas", "espadas"),
    "Italian": ("fiori", "quadri", "cuori", "picche"),
    "Polish": ("trefl", "karo", "kier", "pik"),
    "Russian": tuple([_either_way(name) for name in ("трефы крести", "бубны", "червы", "пики")]),
}
_CARD: Final = re.compile(r"(10|Kn|\w)(\S{1,10})")


def cards_by_spelling(hand: Hand, words: set[str]) -> dict[str, int]:
    """What each of a hand's words for cards stands for; empty if they fit no language."""
    matches = [match for match in map(_CARD.fullmatch, words) if match is not None]
    ranks, suits = {match[1] for match in matches}, {match[2].lower() for match in matches}
    readings = _readings(sorted(suits))
    if not readings or not ranks <= {*_RANKS, "V"}:
        return {}
    language, suit_of = next(iter(readings.items()))
    if any([reading != suit_of for reading in readings.values()]):
        hand.infer(CARD_LANGUAGE)
    rank_of = _RANKS | {"V": _rank_of_v(hand, ranks, language)} if "V" in ranks else _RANKS
    return {card[0]: parse_card(rank_of[card[1]] + suit_of[card[2].lower()]) for card in matches}


def _readings(words: list[str]) -> dict[str, dict[str, str]]:
    """Each language in which the words are different suits, with what each then stands for."""
    readings: dict[str, dict[str, str]] = {}
    for language, names in _SUITS.items() if len(words) <= len(SUITS) else ():
        for suits in product(*[_suits_begun_by(word, names) for word in words]):
            if len(set(suits)) == len(words):
                readings[language] = dict(zip(words, suits, strict=True))
    return readings


def _suits_begun_by(word: str, names: tuple[str, ...]) -> list[str]:
    return [suit for at, suit in enumerate(SUITS) if f" {word}" in f" {names[at]}"]


def _rank_of_v(hand: Hand, ranks: set[str], language: str) -> str:
    if ranks & {"B", "H", "J"}:
        return "Q"
    if ranks & {"D", "R", "Q"} or language not in ("English", "Dutch"):
        return "J"
    hand.infer(CARD_LANGUAGE)
    return "Q"
