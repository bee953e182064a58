from audit.rules.rule import EVERY_GAME, EVERYONE, Rule

RULE = Rule(
    "stack-discontinuity",
    EVERY_GAME,
    EVERYONE,
    summary="A player starts with a stack other than the one he finished the last hand with.",
    clause="A player starts each hand with the stack that he finished the last one with. Chips "
    "are added only by a recorded buy-in.",
    why="Chips that come or go between hands were credited or removed off the record. If the log "
    "does not record buy-ins, only a fall counts, and as a warning.",
    spans_hands=True,
)


RULE.trips("bo ends hand 41 with 180 and starts hand 42 with 150.")
RULE.near_miss("bo ends hand 41 with 180 and starts hand 43 with 150, and hand 42 is missing.")
