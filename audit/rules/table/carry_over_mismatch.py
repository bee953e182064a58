from audit.rules.rule import EVERYONE, POT_GAMES, Rule

RULE = Rule(
    "carry-over-mismatch",
    POT_GAMES,
    EVERYONE,
    summary="The pot brought into a hand is not the pot that the last hand left.",
    clause="A pot that stays on the table is brought into the next hand whole, and nothing else "
    "is.",
    why="A carried pot is the players' money, held by the house between hands.",
    spans_hands=True,
)


RULE.trips("Hand 7 leaves 6 in the pot, and hand 8 starts with 4.")
RULE.near_miss("Hand 8 starts with 6 and is cancelled, and hand 9 starts with 6.")
