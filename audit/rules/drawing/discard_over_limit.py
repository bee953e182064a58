from audit.checks import Answer, Breach
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable
from audit.rules import needs
from audit.rules.example import ALL_CHECK, PREDRAW
from audit.rules.rule import DRAW_GAMES, EVERYONE, Rule
from audit.rules.wording import count_cards
from ingest.events import Event

RULE = Rule(
    "discard-over-limit",
    DRAW_GAMES,
    EVERYONE,
    summary="A player throws away more cards than the game allows.",
    clause="In five-card draw and blind draw a player discards at most the rulebook's number of "
    "cards. In other draw games he may discard them all.",
    why="He gets more chances to improve than the others.",
    needs=(needs.DRAWS,),
    settings=("max_discards",),
)


@RULE.at(moments.DISCARD)
def check(table: PotTable, event: Event) -> Answer:
    count, most = len(event.cards), limits.most_discards(table)
    if count <= most:
        return None
    name = table.players[event.player].name
    message = f"{name} discarded {count_cards(count)}, but the limit is {most}."
    return Breach(event.player, message, f"at most {most}", str(count))


_DRAW = PREDRAW + "draw; ana discard; bo discard {}; bo gets {};" + ALL_CHECK

RULE.trips(
    "In blind draw, bo discards four.",
    _DRAW.format("Kh 3c 8d Th", "2d 4d 5s 6s"),
    game="blind-draw",
)
RULE.near_miss("bo discards three.", _DRAW.format("3c 8d Th", "2d 4d 5s"), game="blind-draw")
