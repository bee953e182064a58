from audit.rules.rule import THOSE_WHO_SAW, ULTIMATE_HOLDEM, Rule

RULE = Rule(
    "settlement-wrong",
    ULTIMATE_HOLDEM,
    THOSE_WHO_SAW,
    summary="An Ante, Blind, Play or Trips bet is settled for the wrong amount, or not at all.",
    clause="A winning hand is paid 1:1 on Ante and Play, and by the pay table on the Blind. A tie "
    "is pushed, and so is the Ante when the house does not qualify. Trips pays by its table on "
    "the player's own hand.",
    why="The player or the house is short by the difference. The finding says which bet.",
    settings=(
        "ultimate.qualifier",
        "ultimate.blind_pays",
        "ultimate.trips_pays",
        "ultimate.payout_cap",
        "ultimate.fold_forfeits_trips",
    ),
)


RULE.trips("The house does not qualify, and ana's Ante is paid.")
RULE.near_miss("The house does not qualify; her Ante is pushed and her Play bet is paid.")
