from audit import remedies
from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.subjects import Post
from audit.rules.example import HOLDEM, NO_LIMIT, PREFLOP, RUN_OUT
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import Box, Layout
from ingest.model import PROCEDURE
from ingest.money import money_text

RULE = Rule(
    "ante-wrong",
    EVERY_GAME,
    EVERYONE,
    summary="An ante is missing, repeated or of the wrong size.",
    clause="Everyone dealt in pays the table's ante, or all his chips if he has less. Where no "
    "ante is stated, all are equal. One player may ante for the table in games with blinds. "
    "In Ultimate Hold'em, the Ante is within the table's limits.",
    why="Whoever antes less plays for the same pot at a lower price.",
    remedy=remedies.RECOMPUTED,
    remedy_when="in a game with a pot",
    corrects=remedies.ANTE,
)


@RULE.at(moments.ANTES)
def check(table: PotTable, antes: list[Post]) -> Answer:
    ante = table.stakes.ante or _usual(table)
    found: list[Breach] = []
    for player in table.players:
        paid = player.anted
        if paid and not player.dealt_in and table.hand.records & PROCEDURE:
            what = f"anted {money_text(paid)} while sitting out"
            found.append(_breach(table, antes, player, 0, what))
        elif paid != ante and (player.dealt_in or paid) and not (paid < ante and player.all_in):
            what = f"anted {money_text(paid)}" if paid else "was dealt in without posting"
            what += f", but the ante is {money_text(ante)}"
            found.append(_breach(table, antes, player, ante, what))
    return found


def _usual(table: PotTable) -> int:
    """The commonest ante among those who could pay it, else the largest."""
    whole = [player.anted for player in table.players if player.anted and not player.all_in]
    if not whole:
        return max([player.anted for player in table.players])
    return max([(whole.count(amount), amount) for amount in set(whole)])[1]


def _breach(table: PotTable, antes: list[Post], player: Player, due: int, what: str) -> Breach:
    paid = player.anted
    return Breach(
        player.index, f"{player.name} {what}.", money_text(due), money_text(paid), due - paid,
        event=next((post.event for post in antes if post.player is player), table.street_event),
        owed=((player.name, paid - due),),
    )  # fmt: skip


@RULE.at(ultimate.ANTE_SIZE)
def check_limits(layout: Layout, box: Box) -> Answer:
    place, allowed = box.staked_at, _nearest_allowed(layout, box.ante)
    if place is None or not (box.ante and box.blind) or allowed == box.ante:
        return None
    # With a Blind inside the limits, an unequal Ante outside them is the same mistake.
    if box.is_unequal() and _nearest_allowed(layout, box.blind) == box.blind:
        return None
    ante, limit = money_text(box.ante), money_text(allowed)
    if box.ante < allowed:
        breach, expected = "under the table's minimum", f"at least {limit}"
    else:
        breach, expected = "over the table's maximum", f"at most {limit}"
    message = f"{box.player.name}'s Ante of {ante} is {breach} of {limit}."
    return Breach(
        box.player.index, message, expected, ante, box.ante - allowed,
        event=place.event, street=place.street, stands=True,
    )  # fmt: skip


def _nearest_allowed(layout: Layout, ante: int) -> int:
    stakes = layout.hand.stakes
    if ante < stakes.min_bet:
        return stakes.min_bet
    return stakes.max_bet if 0 < stakes.max_bet < ante else ante


_PLAY = "third; ana gets 9s 9d ^2c; bo gets Ks Kd ^8h; ana bring_in 3; bo fold; ana wins"

RULE.trips("The ante is 1, and bo is dealt in without paying it.", "ana ante 1;" + _PLAY)
RULE.near_miss(
    "bo antes his last 1 where the ante is 2.",
    "ana ante 2; bo ante 1; cy ante 2;"
    + PREFLOP.replace("bo big_blind", "cy big_blind")
    + "ana fold;"
    + RUN_OUT
    + "bo award 3; cy wins",
    stacks={"ana": 500, "bo": 1, "cy": 500},
    stakes=NO_LIMIT | {"ante": 2},
    **HOLDEM,
)
