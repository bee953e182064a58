from audit.checks import Answer, Breach
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import THIRD
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.rules.wording import wagered

RULE = Rule(
    "raise-over-cap",
    POT_GAMES,
    EVERYONE,
    summary="A fixed-limit round has more raises than the cap.",
    clause="A fixed-limit round has one bet and at most the rulebook's number of raises. The big "
    "blind, or the completion of a bring-in, is the bet. Some rulebooks lift the cap once two "
    "players remain.",
    why="The cap keeps two players from raising a third out of the pot between them.",
    settings=("raise_cap", "cap_heads_up", "cap_two_handed", "short_all_in"),
)


@RULE.at(moments.RAISE)
def check(table: PotTable, turn: Turn) -> Answer:
    if not limits.is_capped(table):
        return None
    cap = table.settings.raise_cap
    return Breach(
        turn.player.index,
        f"{wagered(table, turn)}, but betting was capped at a bet and {cap} raises.",
        f"at most {cap} raises",
        f"raise {table.round.bets}",
        turn.total - table.round.level,
        setting="raise_cap",
        echo=table.round.over_cap,
    )


_CAPPED = THIRD + "ana bring_in 3; bo raise 10; cy raise 20; ana raise 27; bo raise 30;"

RULE.trips(
    "With a cap of 3, the completed bring-in is raised four times.",
    _CAPPED + "cy raise 30; ana fold; bo fold; cy wins",
)
RULE.near_miss(
    "It is raised three times: the completion is the bet.", _CAPPED + "cy fold; ana fold; bo wins"
)
