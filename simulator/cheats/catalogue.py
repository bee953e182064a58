"""Every cheat, and reading the choice of one."""

from typing import Final

from simulator.cheats.alone import Bot, SeesHiddenCards
from simulator.cheats.cheat import Cheat
from simulator.cheats.pairs import CardSharing, ChipDumping, SoftPlay
from simulator.cheats.rigged import BiasedDeal, FavouredPlayer, HouseCards, RepeatedDecks
from simulator.plan import CannotSimulate

_KINDS: Final[tuple[type[Cheat], ...]] = (
    BiasedDeal, RepeatedDecks, FavouredPlayer, HouseCards, SeesHiddenCards,
    CardSharing, SoftPlay, ChipDumping, Bot,
)  # fmt: skip
CHEATS: Final = {kind.name: kind for kind in _KINDS}
EVERY_CHEAT: Final = "all"
STRENGTHS: Final = {"blatant": 1.0, "subtle": 0.25}


def read_cheats(choices: list[str]) -> tuple[tuple[str, float], ...]:
    """Names and strengths, from choices such as `soft-play`, `all:subtle` or `deal-bias:0.1`."""
    cheats: list[tuple[str, float]] = []
    for choice in choices:
        name, colon, level = choice.partition(":")
        if name != EVERY_CHEAT and name not in CHEATS:
            known = ", ".join([*CHEATS, EVERY_CHEAT])
            raise CannotSimulate(f"{name!r} is not a cheat; choose from {known}")
        strength = _strength(level) if colon else 1.0
        cheats += [(each, strength) for each in (CHEATS if name == EVERY_CHEAT else [name])]
    return tuple(cheats)


def _strength(level: str) -> float:
    try:
        strength = STRENGTHS.get(level) or float(level)
    except ValueError:
        strength = 0
    if not 0 < strength <= 1:
        raise CannotSimulate(
            f"{level!r} is not a strength; give blatant, subtle, or a number above 0 and up to 1"
        )
    return strength
