from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule

RULE = Rule(
    "ante-blind-unequal",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="A player's Ante and Blind differ.",
    clause="A player stakes an Ante and a Blind of the same amount.",
    why="The game's odds rest on the two being equal.",
)


RULE.trips("ana stakes an Ante of 10 and a Blind of 5.")
RULE.near_miss("ana stakes 10 on each, and 5 on Trips.")
