"""The simulated players. A handle has the same style at every table and under every seed."""

from typing import Final


class Style:
    def __init__(
        self, name: str, looseness: float, aggression: float, bluffing: float, care: float
    ) -> None:
        self.name = name
        self.looseness = looseness  # about the share of starting hands that he plays
        self.aggression = aggression
        self.bluffing = bluffing  # the chance of a bet that his cards do not justify
        self.care = care  # how well he reads his hand, and looks after his stack


SOLID: Final = Style("solid", 0.25, 0.7, 0.05, 0.9)
ROCK: Final = Style("rock", 0.15, 0.35, 0.01, 0.8)
LOOSE: Final = Style("loose", 0.38, 0.75, 0.1, 0.7)
CALLER: Final = Style("caller", 0.58, 0.15, 0.02, 0.3)
WILD: Final = Style("wild", 0.62, 0.95, 0.18, 0.2)
CASUAL: Final = Style("casual", 0.42, 0.4, 0.04, 0.45)
# A room has one each of these. They are honest, but their figures stand out.
EXPERT: Final = Style("expert", 0.33, 0.7, 0.02, 1.05)
MANIAC: Final = Style("maniac", 0.92, 1.0, 0.45, 0.05)
NIT: Final = Style("nit", 0.07, 0.3, 0.0, 0.85)

HANDLES: Final = (
    "ana", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo",
    "kit", "lu", "max", "ned", "oz", "pia", "quin", "ray", "sal", "tam",
)  # fmt: skip
HERO: Final = HANDLES[0]  # whose view a PokerStars history gives
OUTSIDER: Final = "zed"  # never plays, so a planted fault can seat him anywhere

STYLES: Final = (SOLID, CALLER, LOOSE, ROCK, WILD, CASUAL)
STYLE_OF: Final = {
    name: STYLES[place % len(STYLES)] for place, name in enumerate((*HANDLES, OUTSIDER))
}
