from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule

RULE = Rule(
    "play-bet-repeated",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="A player makes a second Play bet.",
    clause="A player makes at most one Play bet in a hand.",
    why="He adds to his bet after seeing that the board helped him.",
)


RULE.trips("bo bets before the flop and again on the river.")
RULE.near_miss("bo checks twice and bets on the river.")
