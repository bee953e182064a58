from audit import remedies
from audit.checks import Breach
from audit.result import NO_EVENT, Finding
from audit.rules.example import THIRD
from audit.rules.rule import AUDITORS, EVERY_GAME, Rule
from audit.settings import OFF, Settings
from ingest.events import NOBODY

RULE = Rule(
    "conflicting-record",
    EVERY_GAME,
    AUDITORS,
    summary="Two records of the same site and hand id tell of different play or money.",
    clause="A site and a hand id name one hand, so all its records agree on the play and the "
    "money. They may differ in the cards that they reveal.",
    why="At most one is true. Only `audit` looks for this, and it keeps both texts.",
    remedy=remedies.UNDETERMINED,
)


def conflict(hand_id: str, first: str, file: str, line: int, settings: Settings) -> Finding | None:
    """The finding on a later record, where `first` is the place of the one that stands.

    It takes a database to meet a hand again, so the warehouse's loader asks for this, when
    `ingest.identity.play_digest` differs between two records.
    """
    severity = settings.severities.get(RULE.id, RULE.severity)
    if severity == OFF:
        return None
    message = (
        f"This record of hand {hand_id} differs in play or money from the one at {first}. "
        "Both texts are kept."
    )
    expected = f"the play and money recorded at {first}"
    actual = f"a different record at {file}:{line}"
    breach = Breach(NOBODY, message, expected, actual, doubt="two records of the hand differ")
    remedy = breach.remedy(RULE.id, RULE.remedy, settings.remedies)
    return breach.finding(RULE.id, severity, "", "", line, NO_EVENT, False, remedy)


_PLAY = THIRD + "ana bring_in 3; bo fold; cy fold; ana wins"

RULE.trips(
    "A hand is sent again, and this time ana opens for 10.",
    _PLAY,
    _PLAY.replace("bring_in 3", "bring_in 10"),
    hand_id="1",
    hand_number=1,
)
RULE.near_miss(
    "It is sent again without bo's hole cards.",
    _PLAY,
    _PLAY.replace("Ks Kd", "?? ??"),
    hand_id="1",
    hand_number=1,
)
