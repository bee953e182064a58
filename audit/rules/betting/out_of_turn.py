from audit.checks import Answer, Breach
from audit.engine import moments, turns
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import THIRD
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.rules.wording import did
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import (
    NEVER,
    Layout,
)
from ingest.events import DISCARD, FOLD, NOBODY, STAKE, Event
from ingest.money import money_text

RULE = Rule(
    "out-of-turn",
    EVERY_GAME,
    EVERYONE,
    summary="A player acts when it is not his turn, or after he has folded or gone all-in.",
    clause="Players act and draw one at a time, clockwise. One who has folded takes no more "
    "turns, and one who is all-in only draws.",
    why="The player passed over learns what lies behind him before he decides.",
)


@RULE.at(moments.TURN)
def check(table: PotTable, turn: Turn) -> Answer:
    if turn.is_his or turn.opens:  # who opens a round has its own rules
        return None
    player, due = turn.player, turns.due(table)
    expected = "no action" if due == NOBODY else table.players[due].name
    if not player.dealt_in:
        why = "without having been dealt in"
    elif player.folded:
        why = "after folding"
    elif player.all_in and turn.event.kind != DISCARD:
        why = "while all-in"
    elif due == NOBODY:
        why = "when the round was over"
    else:
        why = f"when it was {expected}'s turn"
    return Breach(player.index, f"{did(turn)} {why}.", expected, player.name, turn.event.amount)


@RULE.at(ultimate.DECISION)
def check_decision(layout: Layout, event: Event) -> Answer:
    """Against the house, those who are in the hand may decide in any order."""
    box = layout.boxes[event.player]
    if box.folded_on == NEVER and (box.in_hand() or not layout.stakes_closed):
        return None
    if event.kind == STAKE:
        deed = f"made a Play bet of {money_text(event.amount)}"
    else:
        deed = "folded" if event.kind == FOLD or event.name == "fold" else "checked"
    why = "without being in the hand" if box.folded_on == NEVER else "after folding"
    return Breach(event.player, f"{box.player.name} {deed} {why}.", "no action", deed, event.amount)


RULE.trips(
    "ana brings in, and cy folds before bo has spoken.",
    THIRD + "ana bring_in 3; cy fold; bo fold; ana wins",
)
RULE.near_miss("cy waits for bo.", THIRD + "ana bring_in 3; bo fold; cy fold; ana wins")
