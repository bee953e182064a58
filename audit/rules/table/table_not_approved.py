from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.stakes import usual_stakes
from audit.engine.state import Table
from audit.rules import needs
from audit.rules.example import STAKED, STUD, THIRD, TO_THE_RIVER, ULTIMATE
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.schedules import ApprovedTable, figures
from ingest.events import KIND_NAMES, NOBODY, STAKE
from ingest.model import PLAY_MONEY, TOURNAMENT_CHIPS, Hand, Stakes
from ingest.money import money_text

RULE = Rule(
    "table-not-approved",
    EVERY_GAME,
    EVERYONE,
    summary="A hand is played at a game, stakes or limits that the rulebook has not approved.",
    clause="Where a rulebook lists the approved tables, one of them has each hand's game, limit, "
    "currency, stakes, forced bets and kill, and allows its Trips bets.",
    why="Every other rule takes the stakes from the record, so a table that is set up wrongly "
    "would pass them all.",
    needs=(needs.APPROVED_TABLES,),
    settings=("tables",),
)


class Term:
    """One respect in which a hand is compared with an approved table."""

    def __init__(self, name: str, actual: str, approved: list[str]) -> None:
        self.name = name
        self.actual = actual  # empty if the record does not say
        self.approved = approved  # empty if anything goes

    def differs(self) -> bool:
        return bool(self.actual and self.approved) and self.actual not in self.approved


@RULE.at(moments.SEATING)
def check(table: Table, hand: Hand) -> Answer:
    listed = table.settings.tables
    if listed is None or hand.currency == TOURNAMENT_CHIPS:
        return None
    if hand.currency == PLAY_MONEY and not any([PLAY_MONEY in e.scope.currencies for e in listed]):
        return None
    time = hand.started_at
    entries = [entry for entry in listed if time is None or entry.scope.in_force(time)]
    if not entries:
        message = f"The rulebook approves no {hand.game} table{' on this date' if listed else ''}."
        return Breach(NOBODY, message, "an approved game", hand.game)
    stakes = usual_stakes(hand, table.settings)
    compared = [_terms(hand, stakes, entry) for entry in entries]
    fitting = [pair for pair in zip(entries, compared, strict=True) if not _differ(pair[1])]
    if not fitting:
        return _nearest_miss(compared)
    answers = [_trips(hand, entry) or _doubt(hand, entry, terms) for entry, terms in fitting]
    doubts = [answer for answer in answers if isinstance(answer, CannotTell)]
    return (doubts or answers)[0] if all(answers) else None


def _terms(hand: Hand, stakes: Stakes, entry: ApprovedTable) -> list[Term]:
    scope, played = entry.scope, figures(hand.limit, stakes)
    terms = [
        Term("limit", hand.limit or "none", scope.limits),
        Term("currency", hand.currency, scope.currencies),
        Term("stakes", _pair(played) if played[1] else "", [_pair(pair) for pair in scope.stakes]),
    ]
    for key, sizes in entry.forced.items():
        size = _forced_bet(hand, key)
        terms.append(Term(key.replace("_", " "), size, [money_text(each) for each in sizes]))
    return [*terms, Term("kill", hand.kill or "none", ["none", *entry.kills])]


def _differ(terms: list[Term]) -> bool:
    return any([term.differs() for term in terms])


def _pair(pair: tuple[int, int]) -> str:
    return f"{money_text(pair[0])}/{money_text(pair[1])}"


def _forced_bet(hand: Hand, key: str) -> str:
    """As stated. An ante that is not stated is the commonest posted, and the largest of those."""
    stated: int = getattr(hand.stakes, key)
    if stated or key != "ante":
        return money_text(stated) if stated else ""
    posts = [event.amount for event in hand.events if KIND_NAMES[event.kind] == key]
    return money_text(max([(posts.count(post), post) for post in posts], default=(0, 0))[1])


def _nearest_miss(compared: list[list[Term]]) -> Breach:
    """The first term that no table allows, among those that fit the terms before it."""
    places = [[term.differs() for term in terms].index(True) for terms in compared]
    misses = [terms[at] for terms, at in zip(compared, places, strict=True)]
    furthest = misses[places.index(max(places))]
    allowed = [each for term in misses if term.name == furthest.name for each in term.approved]
    approved = " or ".join(dict.fromkeys(allowed))
    name, actual = furthest.name, furthest.actual
    message = f"This table has {name} {actual}, but the rulebook approves only {approved}."
    if name == "kill":
        message = f"This is a {actual}-kill pot, which the rulebook does not approve at this table."
    return Breach(NOBODY, message, f"{name} {approved}", f"{name} {actual}")


def _doubt(hand: Hand, entry: ApprovedTable, terms: list[Term]) -> Answer:
    for term in terms:
        if term.approved and not term.actual:
            return CannotTell(f"the record does not state the {term.name}")
    return None if entry.scope.in_force(hand.started_at) else CannotTell("the hand has no date")


def _trips(hand: Hand, entry: ApprovedTable) -> Answer:
    """The limits bound all that is on a player's spot, whoever's chips they are."""
    totals: dict[int, int] = {}
    last: dict[int, int] = {}
    for index, event in enumerate(hand.events):
        if event.kind == STAKE and event.name == "trips" and event.amount:
            totals[event.player] = totals.get(event.player, 0) + event.amount
            last[event.player] = index
    found: list[Breach] = []
    for player, total in totals.items():
        if entry.max_trips is not None and total > entry.max_trips:
            bound, side = entry.max_trips, "most"
        elif total < entry.min_trips:
            bound, side = entry.min_trips, "least"
        else:
            continue
        placed, due = money_text(total), f"at {side} {money_text(bound)}"
        message = f"{hand.seats[player].name} has {placed} on Trips, but must have {due}."
        found.append(Breach(player, message, due, placed, total - bound, event=last[player]))
    return found


_PLAY = THIRD + "ana bring_in 3; bo fold; cy fold; ana wins"
_STUD = 'tables = [{ games = "stud", stakes = ["5/10", "10/20"], ante = 1 }]'
_TRIPS = (
    "ana stakes trips={0};" + STAKED + TO_THE_RIVER + "ana fold;"
    "ana nets ante=-10 blind=-10 trips=-{0}"
)
_ULTIMATE = ULTIMATE | {"own_rules": 'tables = [{ games = "ultimate-holdem", max_trips = 25 }]'}

RULE.trips(
    "Stud is approved with an ante of 1, and this table takes 2.",
    _PLAY,
    stakes=STUD | {"ante": 2},
    own_rules=_STUD,
)
RULE.near_miss("The table takes 1, at the higher of two approved stakes.", _PLAY, own_rules=_STUD)
RULE.trips("Trips is limited to 25, and ana stakes 30.", _TRIPS.format(30), **_ULTIMATE)
RULE.near_miss("She stakes 25.", _TRIPS.format(25), **_ULTIMATE)
