"""The facts that a rule may need, and that a format or a rulebook may leave out."""

from collections.abc import Callable
from typing import Final

from audit.settings import NOT_APPLICABLE, Settings
from ingest import model


class Kind:
    """All that decides which rules a hand can be checked against, besides its game."""

    def __init__(self, settings: Settings, records: int, tournament: bool) -> None:
        self.settings = settings
        self.records = records
        self.tournament = tournament

    def has(self, promise: int) -> bool:
        return self.records & promise != 0


class Fact:
    def __init__(self, name: str, missing: str, known: Callable[[Kind], bool]) -> None:
        self.name = name
        self.missing = missing  # the reason that an unchecked rule is given
        self.known = known  # also true where the question does not arise


PROCEDURE: Final = Fact(
    "the order and faces of the deal",
    "the format does not record how the cards were dealt",
    lambda kind: kind.has(model.PROCEDURE),
)
BURNS: Final = Fact("the burns", "burns are not recorded", lambda kind: kind.has(model.BURNS))
LOOKS: Final = Fact(
    "when each player looks", "looks are not recorded", lambda kind: kind.has(model.LOOKS)
)
DRAWS: Final = Fact(
    "the draw",
    "the format does not record the draw",
    lambda kind: not kind.has(model.UNSEEN_DRAWS),
)
BUY_INS: Final = Fact(
    "every buy-in",
    "buy-ins are not recorded",
    lambda kind: (
        kind.has(model.BUY_INS) or kind.tournament or kind.settings.short_buys == NOT_APPLICABLE
    ),
)
TIME_LIMIT: Final = Fact(
    "a time limit in the rulebook",
    "the rulebook sets no time limit for this game",
    lambda kind: kind.settings.time_limit > 0,
)
PAYOUT: Final = Fact(
    "the payout", "the payout is not recorded", lambda kind: kind.has(model.AWARDS)
)
# A tournament's pots are not raked.
PRINTED_RAKE: Final = Fact(
    "the printed rake",
    "the rake is not printed, so a short award is taken for rake",
    lambda kind: kind.has(model.RAKE_STATED) or kind.tournament,
)
RAKED_PAYOUT: Final = Fact(
    PAYOUT.name, PAYOUT.missing, lambda kind: kind.has(model.AWARDS) or kind.tournament
)
RAKE_SCHEDULE: Final = Fact(
    "a rake schedule in the rulebook",
    "the rulebook has no rake schedule",
    lambda kind: len(kind.settings.rake_schedules) > 0 or kind.tournament,
)
APPROVED_TABLES: Final = Fact(
    "a list of approved tables in the rulebook",
    "the rulebook lists no approved tables",
    lambda kind: kind.settings.tables is not None or kind.tournament,
)
RATHOLING_PERIOD: Final = Fact(
    "a ratholing period in the rulebook",
    "the rulebook sets no ratholing period",
    lambda kind: kind.settings.ratholing_minutes > 0 or kind.tournament,
)
TIMES: Final = Fact(
    "the times of events",
    "the format does not record the times of events",
    lambda kind: kind.has(model.PROCEDURE),
)
PROTECTIONS: Final = Fact(
    "each player's protections",
    "the format does not record protections",
    lambda kind: kind.has(model.PROCEDURE),
)
PAYOUT_FOR_LOW_RAKE: Final = Fact(
    PAYOUT.name,
    PAYOUT.missing,
    lambda kind: RAKED_PAYOUT.known(kind) or not kind.settings.report_low_rake,
)
