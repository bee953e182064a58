"""The rules that a kind of record, or its rulebook, leaves unchecked in every hand."""

from audit.games import DRAW, ULTIMATE, Game
from audit.result import Unchecked
from audit.settings import NOT_APPLICABLE, OFF, Settings
from ingest.model import AWARDS, BURNS, BUY_INS, LOOKS, PROCEDURE, RAKE_STATED


def standing_gaps(
    game: Game, settings: Settings, records: int, tournament: bool
) -> tuple[Unchecked, ...]:
    gaps: dict[str, str] = {}
    pot_game = game.family != ULTIMATE
    if not records & PROCEDURE:
        for rule in ("deal-out-of-order", "card-wrong-face"):
            gaps[rule] = "the format does not record how the cards were dealt"
    if not records & BURNS and game.family != DRAW:
        gaps["burn-missing"] = "burns are not recorded"
    if game.blind_round and not records & LOOKS:
        gaps["blind-bet-after-look"] = "looks are not recorded"
    if not (records & BUY_INS or tournament or settings.short_buys == NOT_APPLICABLE):
        for rule in ("short-buy", "buy-in-over-maximum"):
            gaps[rule] = "buy-ins are not recorded"
    if pot_game and not settings.time_limit:
        for rule in ("time-limit-exceeded", "timeout-mishandled"):
            gaps[rule] = "the rulebook sets no time limit for this game"
    if not records & AWARDS:
        for rule in ("wrong-winner", "payout-wrong-amount", "pot-mismatch", "uncalled-bet-wrong"):
            gaps[rule] = "the payout is not recorded"
    elif not (records & RAKE_STATED or tournament):
        gaps["pot-mismatch"] = "the rake is not printed, so a short award is taken for rake"
    if pot_game and not tournament:
        if not settings.rake_schedules:
            gaps["rake-over-schedule"] = "the rulebook has no rake schedule"
        elif not records & AWARDS:
            gaps["rake-over-schedule"] = "the payout is not recorded"
    for rule, severity in settings.severities.items():
        if severity == OFF and _applies(rule, game):
            gaps[rule] = "the rulebook switches it off"
    return tuple([Unchecked(rule, reason) for rule, reason in gaps.items()])


def _applies(rule: str, game: Game) -> bool:
    from audit.rules.catalogue import RULES  # read only when a rule is off, to start fast

    return game.name in RULES[rule].games
