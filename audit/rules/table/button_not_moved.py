from audit.rules.rule import EVERYONE, Games, Rule
from poker.games import ULTIMATE

RULE = Rule(
    "button-not-moved",
    Games(
        "blind draw and Ultimate Hold'em", lambda game: game.blind_round or game.family == ULTIMATE
    ),
    EVERYONE,
    summary="The button did not go to the next player dealt in.",
    clause="After each hand the button passes clockwise to the next player dealt in.",
    why="The button decides who is dealt to first, and in blind draw who must speak first.",
    settings=("button_moves",),
    spans_hands=True,
)


RULE.trips("Seats 1, 4 and 6 play. The button goes from 1 to 6.")
RULE.near_miss("The same, with seat 4 sitting out.")
