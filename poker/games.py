"""Each game, defined once. Readers, rules, rulebooks, statistics and the simulator follow."""

from typing import Final

from poker.ranking import kinds
from poker.ranking.kinds import Ranking

# Game.family
STUD: Final = "stud"
DRAW: Final = "draw"
FLOP: Final = "flop"
ULTIMATE: Final = "ultimate"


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
        ranking: Ranking = kinds.HIGH,
        other_half: Ranking | None = None,
        blind_round: bool = False,
        pokerstars: str = "",
        also: tuple[str, ...] = (),
    ) -> None:
        self.name = name  # in table logs, rulebooks, filters and the database
        self.title = title
        self.family = family
        self.streets = streets
        self.ranking = ranking  # for the whole pot, or for the half that takes the odd chip
        self.other_half = other_half
        self.blind_round = blind_round  # optional unseen betting, and a pot that can stay
        self.pokerstars = pokerstars  # its title there, if PokerStars deals it
        # What sites call it. Case, spaces, punctuation and the spelling of hi-lo do not matter.
        self.site_titles = (pokerstars, *also) if pokerstars else also
        self.split = other_half is not None
        self.street_names = tuple([street.name for street in streets])
        self.cards = sum([s.down + s.up + s.board for s in streets])  # his own and the board's
        # An open pair on the second street may allow the big bet early.
        self.open_pair = family == STUD and not ranking.lowball

    def high(self, own: list[int], board: list[int], trips_beat_straight: bool = False) -> int:
        """The strength of a hand for the whole pot, or for its first half. More is better."""
        if trips_beat_straight and self.ranking is kinds.SHORT_DECK:
            return kinds.SHORT_DECK_TRIPS_FIRST.score(own, board)
        return self.ranking.score(own, board)

    def low(self, own: list[int], board: list[int]) -> int:
        """The strength of a hand for the other half; 0 if it has no claim or the game no half."""
        return 0 if self.other_half is None else self.other_half.score(own, board)

    def describe(self, own: list[int], board: list[int]) -> str:
        words = self.ranking.describe(self.high(own, board))
        for_low = self.low(own, board)
        if self.other_half is None or not for_low:
            return words
        return f"{words}; {self.other_half.describe(for_low)}"


_SEVEN_CARDS: Final = (
    Street("third", down=2, up=1),
    Street("fourth", up=1, burn=True),
    Street("fifth", up=1, big=True, burn=True),
    Street("sixth", up=1, big=True, burn=True),
    Street("seventh", down=1, big=True, burn=True),
)
_FIVE_CARDS: Final = (
    Street("second", down=1, up=1),
    Street("third", up=1, burn=True),
    Street("fourth", up=1, big=True, burn=True),
    Street("fifth", up=1, big=True, burn=True),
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


_DEFINITIONS: Final = (
    Game("stud", "Seven-card stud", STUD, _SEVEN_CARDS,
         pokerstars="7 Card Stud", also=("Stud", "7 Stud", "Seven Card Stud")),
    Game("stud-hilo", "Stud hi-lo", STUD, _SEVEN_CARDS, kinds.HIGH, kinds.EIGHT_OR_BETTER,
         pokerstars="7 Card Stud Hi/Lo", also=("Stud 8", "7 Stud 8", "Seven Card Stud 8")),
    Game("razz", "Razz", STUD, _SEVEN_CARDS, kinds.ACE_TO_FIVE, pokerstars="Razz"),
    Game("blind-draw", "Blind draw", DRAW, _draws(5, 1), blind_round=True),
    Game("ultimate-holdem", "Ultimate Texas Hold'em", ULTIMATE, _ULTIMATE_STREETS),
    Game("five-card-draw", "Five-card draw", DRAW, _draws(5, 1),
         pokerstars="5 Card Draw", also=("Five Card Draw",)),
    Game("2-7-single-draw", "2-7 single draw", DRAW, _draws(5, 1), kinds.DEUCE_TO_SEVEN,
         pokerstars="Single Draw 2-7 Lowball", also=("2-7 Single Draw",)),
    Game("2-7-triple-draw", "2-7 triple draw", DRAW, _draws(5, 3), kinds.DEUCE_TO_SEVEN,
         pokerstars="Triple Draw 2-7 Lowball", also=("2-7 Triple Draw", "Lowball 2-7")),
    Game("badugi", "Badugi", DRAW, _draws(4, 3), kinds.BADUGI, pokerstars="Badugi"),
    Game("holdem", "Hold'em", FLOP, _flop(2),
         pokerstars="Hold'em", also=("Texas Hold'em", "Texas")),
    Game("short-deck", "Short deck", FLOP, _flop(2), kinds.SHORT_DECK,
         pokerstars="6+ Hold'em", also=("Short Deck", "Short Deck Hold'em", "Six Plus")),
    Game("omaha", "Omaha", FLOP, _flop(4), kinds.OMAHA, pokerstars="Omaha"),
    Game("omaha-hilo", "Omaha hi-lo", FLOP, _flop(4), kinds.OMAHA, kinds.OMAHA_EIGHT_OR_BETTER,
         pokerstars="Omaha Hi/Lo"),
    Game("5-card-omaha", "Five-card Omaha", FLOP, _flop(5), kinds.OMAHA,
         pokerstars="5 Card Omaha", also=("Omaha 5", "Omaha 5 Card", "Five Card Omaha", "PLO5")),
    Game("5-card-omaha-hilo", "Five-card Omaha hi-lo", FLOP, _flop(5),
         kinds.OMAHA, kinds.OMAHA_EIGHT_OR_BETTER,
         pokerstars="5 Card Omaha Hi/Lo", also=("Omaha 5 Hi/Lo", "Omaha 5 Card Hi/Lo", "Big O")),
    Game("6-card-omaha", "Six-card Omaha", FLOP, _flop(6), kinds.OMAHA,
         pokerstars="6 Card Omaha", also=("Omaha 6", "Omaha 6 Card", "Six Card Omaha", "PLO6")),
    Game("courchevel", "Courchevel", FLOP, _flop(5, 1), kinds.OMAHA, pokerstars="Courchevel"),
    Game("courchevel-hilo", "Courchevel hi-lo", FLOP, _flop(5, 1),
         kinds.OMAHA, kinds.OMAHA_EIGHT_OR_BETTER, pokerstars="Courchevel Hi/Lo"),
    Game("a-5-single-draw", "A-5 single draw", DRAW, _draws(5, 1), kinds.ACE_TO_FIVE,
         also=("A-5 Single Draw", "Single Draw A-5 Lowball", "A-5 Lowball")),
    Game("a-5-triple-draw", "A-5 triple draw", DRAW, _draws(5, 3), kinds.ACE_TO_FIVE,
         also=("A-5 Triple Draw", "Triple Draw A-5 Lowball")),
    Game("badacey", "Badacey", DRAW, _draws(5, 3), kinds.ACE_TO_FIVE, kinds.BADUGI,
         also=("Badacey", "Badacy")),
    Game("badeucey", "Badeucey", DRAW, _draws(5, 3), kinds.DEUCE_TO_SEVEN, kinds.BADUGI_ACES_HIGH,
         also=("Badeucey", "Badeucy", "Baducey")),
    Game("2-7-razz", "2-7 razz", STUD, _SEVEN_CARDS, kinds.DEUCE_TO_SEVEN,
         also=("2-7 Razz", "Razz 2-7")),
    Game("five-card-stud", "Five-card stud", STUD, _FIVE_CARDS,
         also=("5 Card Stud", "Five Card Stud", "5 Stud")),
)  # fmt: skip

GAMES: Final = {game.name: game for game in _DEFINITIONS}
STUD_GAMES: Final = frozenset([game.name for game in _DEFINITIONS if game.family == STUD])
DRAW_GAMES: Final = frozenset([game.name for game in _DEFINITIONS if game.family == DRAW])
STREET_NAMES: Final = tuple(
    dict.fromkeys([name for game in _DEFINITIONS for name in game.street_names])
)
