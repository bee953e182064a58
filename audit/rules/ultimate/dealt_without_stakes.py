from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule

RULE = Rule(
    "dealt-without-stakes",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="Cards go to a player who has not staked both Ante and Blind.",
    clause="Only players who have staked both Ante and Blind are dealt in.",
    why="He plays without the bets that pay for the game.",
)


RULE.trips("bo stakes only Trips and is dealt in.")
RULE.near_miss("bo stakes nothing and is passed over.")
