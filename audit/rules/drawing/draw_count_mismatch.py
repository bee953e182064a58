from audit import remedies
from audit.checks import CURRENT, Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import Deal, PotTable
from audit.result import NO_EVENT
from audit.rules import needs
from audit.rules.example import ALL_CHECK, PREDRAW
from audit.rules.rule import DRAW_GAMES, EVERYONE, Rule
from audit.rules.wording import count_cards

RULE = Rule(
    "draw-count-mismatch",
    DRAW_GAMES,
    EVERYONE,
    summary="A player gets back more or fewer cards than he discarded.",
    clause="A player gets as many cards as he discarded, at once or after everyone has discarded.",
    why="He plays on with a hand of the wrong size.",
    needs=(needs.DRAWS,),
    remedy=remedies.REFUND,
)


@RULE.at(moments.DRAW_COUNTED)
def check(table: PotTable, deal: Deal) -> Answer:
    found: list[Breach] = []
    for player in table.players:
        due, got = player.discarded, player.dealt
        if got != due and (player.index in deal.drawers or not player.may_be_out):
            message = f"{player.name} discarded {count_cards(due)}, but was dealt {got}."
            event = CURRENT if player.dealt_at == NO_EVENT else player.dealt_at
            found.append(
                Breach(player.index, message, count_cards(due), count_cards(got), event=event)
            )
    return found


_DRAW = PREDRAW + "draw; ana discard 2c 7d; bo discard; ana gets {};" + ALL_CHECK

RULE.trips("ana discards two and is dealt three.", _DRAW.format("2d 4d 5s"), game="blind-draw")
RULE.near_miss(
    "ana gets her two only after everyone has discarded.", _DRAW.format("2d 4d"), game="blind-draw"
)
