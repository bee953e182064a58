from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule

RULE = Rule(
    "river-decision-missing",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="A player reaches the showdown having neither made a Play bet nor folded.",
    clause="After the river, a player who has made no Play bet must make one or fold.",
    why="He sees the house's cards without paying to.",
)


RULE.trips("cy checks on the river.")
RULE.near_miss("cy bet on the flop, and does nothing on the river.")
