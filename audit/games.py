"""Each game as data: its streets, and how its hands rank."""

from typing import Final

from audit.ranking import high, low, names, omaha

STUD: Final = "stud"
DRAW: Final = "draw"
FLOP: Final = "flop"
ULTIMATE: Final = "ultimate"

# Game.ranking
HIGH: Final = 0
OMAHA: Final = 1
SHORT_DECK: Final = 2
ACE_TO_FIVE: Final = 3
DEUCE_TO_SEVEN: Final = 4
BADUGI: Final = 5


class Street:
    def __init__(
        self,
        name: str,
        down: int = 0,
        up: int = 0,
        board: int = 0,
        big: bool = False,
        burn: bool = False,
    ) -> None:
        self.name = name
        self.down = down
        self.up = up
        self.board = board
        self.big = big  # fixed limit uses the big bet
        self.burn = burn
        self.drawing = name == "draw"


class Game:
    def __init__(
        self,
        name: str,
        title: str,
        family: str,
        streets: tuple[Street, ...],
        ranking: int = HIGH,
        split: bool = False,
        blind_round: bool = False,
    ) -> None:
        self.name = name
        self.title = title
        self.family = family
        self.streets = streets
        self.ranking = ranking
        self.split = split  # each pot is halved with the best eight-or-better low
        self.blind_round = blind_round  # optional unseen betting, and a pot that can stay

    def high(self, own: list[int], board: list[int], trips_beat_straight: bool = False) -> int:
        """The strength of a hand for the whole pot, or for its high half. More is better."""
        ranking = self.ranking
        if ranking == HIGH:
            return high.best_high(own + board)
        if ranking == OMAHA:
            return omaha.best_omaha_high(own, board)
        if ranking == SHORT_DECK:
            return high.best_short_deck(own + board, trips_beat_straight)
        if ranking == ACE_TO_FIVE:
            return low.best_ace_to_five(own + board)
        return low.deuce_to_seven(own) if ranking == DEUCE_TO_SEVEN else low.badugi(own)

    def low(self, own: list[int], board: list[int]) -> int:
        """The strength of a hand for the low half; 0 if it has no low or the game no half."""
        if not self.split:
            return 0
        if self.ranking == OMAHA:
            return omaha.best_omaha_low(own, board)
        return low.best_eight_low(own + board)

    def describe(self, own: list[int], board: list[int]) -> str:
        score = self.high(own, board)
        if self.ranking == SHORT_DECK:
            return names.describe_short_deck(score)
        if self.ranking == ACE_TO_FIVE:
            return names.describe_low(score)
        if self.ranking == DEUCE_TO_SEVEN:
            return names.describe_deuce_to_seven(score)
        if self.ranking == BADUGI:
            return names.describe_badugi(score)
        for_low = self.low(own, board)
        return names.describe_high(score) + (f"; {names.describe_low(for_low)}" if for_low else "")


_STUD_STREETS: Final = (
    Street("third", down=2, up=1),
    Street("fourth", up=1, burn=True),
    Street("fifth", up=1, big=True, burn=True),
    Street("sixth", up=1, big=True, burn=True),
    Street("seventh", down=1, big=True, burn=True),
)
_ULTIMATE_STREETS: Final = (
    Street("preflop", down=2),
    Street("flop", board=3, burn=True),
    Street("river", board=2, burn=True),
)


def _flop(hole: int, exposed: int = 0) -> tuple[Street, ...]:
    return (
        Street("preflop", down=hole, board=exposed),
        Street("flop", board=3 - exposed, burn=not exposed),
        Street("turn", board=1, big=True, burn=True),
        Street("river", board=1, big=True, burn=True),
    )


def _draws(cards: int, draws: int) -> tuple[Street, ...]:
    streets = [Street("predraw", down=cards)]
    for draw in range(draws):
        streets += [Street("draw"), Street("postdraw", big=draws == 1 or draw > 0)]
    return tuple(streets)


GAMES: Final = {
    game.name: game
    for game in (
        Game("stud", "Seven-card stud", STUD, _STUD_STREETS),
        Game("stud-hilo", "Stud hi-lo", STUD, _STUD_STREETS, split=True),
        Game("razz", "Razz", STUD, _STUD_STREETS, ACE_TO_FIVE),
        Game("blind-draw", "Blind draw", DRAW, _draws(5, 1), blind_round=True),
        Game("ultimate-holdem", "Ultimate Texas Hold'em", ULTIMATE, _ULTIMATE_STREETS),
        Game("five-card-draw", "Five-card draw", DRAW, _draws(5, 1)),
        Game("2-7-single-draw", "2-7 single draw", DRAW, _draws(5, 1), DEUCE_TO_SEVEN),
        Game("2-7-triple-draw", "2-7 triple draw", DRAW, _draws(5, 3), DEUCE_TO_SEVEN),
        Game("badugi", "Badugi", DRAW, _draws(4, 3), BADUGI),
        Game("holdem", "Hold'em", FLOP, _flop(2)),
        Game("short-deck", "Short deck", FLOP, _flop(2), SHORT_DECK),
        Game("omaha", "Omaha", FLOP, _flop(4), OMAHA),
        Game("omaha-hilo", "Omaha hi-lo", FLOP, _flop(4), OMAHA, split=True),
        Game("5-card-omaha", "Five-card Omaha", FLOP, _flop(5), OMAHA),
        Game("5-card-omaha-hilo", "Five-card Omaha hi-lo", FLOP, _flop(5), OMAHA, split=True),
        Game("6-card-omaha", "Six-card Omaha", FLOP, _flop(6), OMAHA),
        Game("courchevel", "Courchevel", FLOP, _flop(5, 1), OMAHA),
        Game("courchevel-hilo", "Courchevel hi-lo", FLOP, _flop(5, 1), OMAHA, split=True),
    )
}
