from audit import remedies
from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import Deal, PotTable
from audit.rules import needs
from audit.rules.example import STAKED, TO_THE_RIVER, ULTIMATE
from audit.rules.rule import EVERY_GAME, THOSE_WHO_SAW, Rule
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import SHOWDOWN, Layout, is_decision
from ingest.cards import cards_text
from ingest.events import HOUSE, NOBODY, Event

RULE = Rule(
    "card-wrong-face",
    EVERY_GAME,
    THOSE_WHO_SAW,
    summary="A card is dealt face up that belongs face down, or the reverse.",
    clause="In stud, the door card and those up to sixth street go face up. Every other card "
    "dealt to a player goes face down, and the house's stay so until every player has decided.",
    why="It gives away, or holds back, what the others are entitled to know.",
    needs=(needs.PROCEDURE,),
    remedy=remedies.REFUND,
)


@RULE.at(moments.DEAL_FACES)
def check(table: PotTable, deal: Deal) -> Answer:
    """Each player's first `deal.down` cards of the street are face down, and the rest face up."""
    found: list[Breach] = []
    got = [0] * len(table.players)
    for index, event in deal.events:
        count, before = len(event.cards) + len(event.up), got[event.player]
        down = min(max(deal.down - before, 0), count)
        got[event.player] = before + count
        if len(event.cards) != down:
            due, face = (
                ("face up", "face down") if len(event.cards) > down else ("face down", "face up")
            )
            message = f"{table.players[event.player].name} was dealt a card {face} that goes {due}."
            # A second player's card is a fault of its own, unless the whole street went wrong.
            wrong = [breach.player for breach in found]
            echo = event.player in wrong or (len(wrong) > 0 and _all_alike(deal))
            found.append(Breach(event.player, message, due, face, event=index, echo=echo))
    return found


def _all_alike(deal: Deal) -> bool:
    down: dict[int, int] = {}
    for _, event in deal.events:
        down[event.player] = down.get(event.player, 0) + len(event.cards)
    return len(set(down.values())) == 1 and deal.down not in down.values()


@RULE.at(ultimate.HOLE_CARD)
def check_hole_card(layout: Layout, event: Event) -> Answer:
    holder = layout.holder(event.player)
    if not event.up:
        return None
    who, shown = "The house" if holder.index == HOUSE else holder.name, cards_text(event.up)
    message = f"{who} was dealt {shown} face up, but hole cards go face down."
    return Breach(holder.index, message, "face down", f"{shown} face up", echo=bool(holder.up))


@RULE.at(ultimate.HOUSE_SHOWS)
def check_house_shows(layout: Layout, event: Event) -> Answer:
    seen = [card for card in event.cards if card not in layout.house.up]
    if not seen or layout.house.showed or layout.stage == SHOWDOWN:
        return None
    for later in layout.hand.events[layout.event :]:
        if is_decision(later) and layout.boxes[later.player].undecided():
            name = layout.players[later.player].name
            message = f"The house showed its cards while {name} still had a decision to make."
            return Breach(NOBODY, message, "face down", f"{cards_text(event.cards)} face up")
    return None


_PLAY = "antes; third; ana gets 9s 9d ^2c; bo gets {}; ana bring_in 3; bo fold; ana wins"

RULE.trips("One of bo's hole cards is dealt face up.", _PLAY.format("Ks ^Kd ^8h"))
RULE.near_miss("Only his door card is.", _PLAY.format("Ks Kd ^8h"))

_AGAINST_HOUSE = STAKED + "{};" + TO_THE_RIVER + "ana nets ante=10 blind=0 play=40"

RULE.trips(
    "The house turns its cards over, and then ana makes her Play bet.",
    _AGAINST_HOUSE.format("house show 4h 9s; ana stakes play=40"),
    **ULTIMATE,
)
RULE.near_miss(
    "It turns them over once she, the only player, has made it.",
    _AGAINST_HOUSE.format("ana stakes play=40; house show 4h 9s"),
    **ULTIMATE,
)
