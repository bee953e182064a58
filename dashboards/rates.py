"""The names, order and meanings of a player's rates."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

from warehouse.stats.results import Rate

# A key that holds a rate for each street has `{}` in its name.
_RATES: Final = {
    "vpip": ("VPIP", "Called, bet or raised in the first round, given the choice"),
    "pfr": ("PFR", "Bet or raised in the first round, when able to"),
    "three_bet": ("Three-bet", "Made the first round's third bet, when facing the second"),
    "bring_in": ("Bring-in", "Was due to bring in"),
    "complete": ("Complete", "Made the first full bet, when able to"),
    "double_bet": ("Double bet", "Chose the big bet on fourth street, when both were legal"),
    "steal": ("Steal", "Raised when it was folded round to a late seat"),
    "steal_defence": ("Steal defence", "Called or raised a steal, as blind or bring-in"),
    "blind_open": ("Blind open", "Opened the blind round, as first player"),
    "blind_join": ("Blind join", "Called or raised another's blind opening"),
    "aggression_factor": ("Aggression factor", "Bets and raises for each call, after round one"),
    "aggression_frequency": ("Aggression", "Bet or raised rather than called or folded, later on"),
    "check_raise": ("Check-raise", "Raised after checking and facing a bet"),
    "continuation": ("C-bet {}", "Bet again, after the last bet of the round before"),
    "went_to_showdown": ("Went to showdown", "Of the hands still held after the first round"),
    "won_at_showdown": ("Won at showdown", "Won any share of the pot"),
    "scoop": ("Scoop", "Won all of every pot, at a hi-lo showdown"),
    "high_only": ("High only", "Won only high shares"),
    "low_only": ("Low only", "Won only low shares"),
    "play": ("Play bet, {}", "Made the Play bet on this street"),
    "fold": ("Fold", "Gave up the Ante and Blind"),
    "mistakes": ("Mistakes", "Clear departures from the simple strategy, with the cards known"),
}


class NamedRate(NamedTuple):
    label: str
    meaning: str
    rate: Rate
    is_ratio: bool  # its count may exceed its opportunities


def rates_of(stats: Mapping[str, Any]) -> Iterator[NamedRate]:
    """Those that this game has."""
    for key, (label, meaning) in _RATES.items():
        if key in stats:
            by_street = stats[key] if "{}" in label else {"": stats[key]}
            for street, rate in by_street.items():
                yield NamedRate(label.format(street), meaning, rate, key == "aggression_factor")


def part_columns(parts: Mapping[str, Mapping[str, Any]]) -> list[tuple[str, str]]:
    """The keys and labels of the rates that a table by position or door card has."""
    some = next(iter(parts.values()))
    return [(key, label) for key, (label, _) in _RATES.items() if key in some]
