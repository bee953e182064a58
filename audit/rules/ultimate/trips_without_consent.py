from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule

RULE = Rule(
    "trips-without-consent",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="A team-mate funds a player's Trips bet without his agreement.",
    clause="A team-mate may fund a player's Trips bet, wholly or partly, only with his consent.",
    why="Nobody may bet on another's cards unless he allows it.",
)


RULE.trips("bo backs ana's Trips, and no consent is recorded.")
RULE.near_miss("The same stake, with her consent.")
