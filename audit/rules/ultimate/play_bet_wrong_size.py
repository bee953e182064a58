from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule

RULE = Rule(
    "play-bet-wrong-size",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="The Play bet is the wrong multiple of the Ante for its street.",
    clause="The Play bet is 3 or 4 antes before the flop, the rulebook's multiple on the flop, "
    "and 1 after the river.",
    why="The more cards a player has seen, the less he may bet.",
    settings=("ultimate.flop_bets",),
)


RULE.trips("With an Ante of 10, ana bets 40 on the flop.")
RULE.near_miss("She bets 40 before the flop.")
