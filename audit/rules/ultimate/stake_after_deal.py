from audit.rules.rule import EVERYONE, ULTIMATE_HOLDEM, Rule

RULE = Rule(
    "stake-after-deal",
    ULTIMATE_HOLDEM,
    EVERYONE,
    summary="An Ante, Blind or Trips bet is placed or changed once the deal has begun.",
    clause="Ante, Blind and Trips are placed before any card is dealt, and do not change "
    "afterwards.",
    why="A bet made after seeing cards is no longer a gamble at the posted odds.",
)


RULE.trips("cy is dealt a pair and then bets Trips.")
RULE.near_miss("cy is dealt a pair and makes his Play bet.")
