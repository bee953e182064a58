"""From a hand text to its verdict: read it, replay it, and say what could not be checked."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from audit.checks import Checklist
from audit.engine.pot_replay import PotReplay
from audit.engine.replay import CannotJudge, CutOff, Replay
from audit.engine.state import Table
from audit.outcome import Outcome
from audit.result import CLEAN, ERROR, NO_EVENT, VIOLATIONS, VOID, Finding, Unchecked
from audit.rulebooks import Rulebooks
from audit.rules.catalogue import CORRECTS, checklist_for
from audit.settings import Settings
from audit.settling.claims import with_claims
from audit.settling.combine import settle
from audit.ultimate.replay import UltimateReplay
from ingest.events import CANCEL, JACKPOT
from ingest.hand_text import TRUNCATED, UNREADABLE, UNSUPPORTED, HandText, SetAside
from ingest.inference import Inference
from ingest.model import FIXED_LIMIT, TOURNAMENT_CHIPS, Hand
from ingest.money import UNIT
from ingest.read import read_hand_text
from poker.games import GAMES, STUD, ULTIMATE, Game

MOST_MONEY: Final = 90_000_000_000_000 * UNIT  # in one hand; the warehouse's decimals hold it
# Taking a few hands through each stage together keeps that stage's code in the processor's cache.
TOGETHER: Final = 16

Gaps = tuple[Unchecked, ...]


def start_replay(hand: Hand, settings: Settings, trace: bool = False) -> Replay:
    game = GAMES[hand.game]
    checklist = checklist_for(hand.game, settings, hand.records, hand.currency == TOURNAMENT_CHIPS)
    if game.family == ULTIMATE:
        return UltimateReplay(hand, settings, checklist)
    return PotReplay(hand, settings, checklist, game, trace)


class Auditor:
    def __init__(self, rulebooks: Rulebooks, trace: bool = False) -> None:
        self.rulebooks = rulebooks
        self.trace = trace  # keep each decision, for statistics
        self._gaps: dict[tuple[Checklist, Gaps, tuple[Inference, ...]], Gaps] = {}

    def audit(self, hand_text: HandText) -> Outcome:
        """Never raises: whatever goes wrong becomes this hand text's verdict."""
        return self.outcome_of(hand_text, read_hand_text(hand_text))

    def audit_all(self, hand_texts: Iterable[HandText]) -> Iterator[Outcome]:
        """The same as `audit` on each in turn, but quicker."""
        rest = iter(hand_texts)
        while some := list(islice(rest, TOGETHER)):
            read = [read_hand_text(hand_text) for hand_text in some]
            yield from [self.outcome_of(hand_text, read[at]) for at, hand_text in enumerate(some)]

    def outcome_of(self, hand_text: HandText, read: Hand | SetAside) -> Outcome:
        outcome = Outcome(hand_text, CLEAN)
        outcome.site, outcome.hand_id, outcome.game = read.site, read.hand_id, read.game
        outcome.table, outcome.started_at = read.table, read.started_at
        if isinstance(read, SetAside):
            _set_aside(outcome, read.verdict, read.reason, read.line)
            return outcome
        outcome.hand = read
        try:
            self._judge(outcome, read)
        except Exception as error:  # a rule that crashes must cost one hand, visibly, not the run
            reason = f"internal error while auditing ({type(error).__name__}: {error})"
            _set_aside(outcome, UNSUPPORTED, reason, read.line)
        return outcome

    def _judge(self, outcome: Outcome, hand: Hand) -> None:
        game = GAMES.get(hand.game)
        if game is None:
            _set_aside(outcome, UNSUPPORTED, f"{hand.game!r} is not a game we audit", hand.line)
            return
        settings = self.rulebooks.settings_for(hand)
        outcome.settings, outcome.rulebook = settings, settings.rulebook
        for event in hand.events:
            if event.kind == CANCEL:
                _set_aside(outcome, VOID, event.name or "cancelled by the house", event.line)
                outcome.net = _void_nets(hand)
                return
        lacking = _lacking(hand, game)
        if lacking:
            _set_aside(outcome, UNSUPPORTED, lacking, hand.line)
            return
        replay = start_replay(hand, settings, self.trace)
        try:
            for event in hand.events:
                replay.apply(event)
            replay.finish()
        except CannotJudge as error:
            verdict = TRUNCATED if isinstance(error, CutOff) else UNREADABLE
            _set_aside(outcome, verdict, str(error), replay.table.line)
            return
        if _conclude(outcome, hand, replay):
            outcome.unchecked = self._unchecked(hand, replay.table)

    def _unchecked(self, hand: Hand, table: Table) -> Gaps:
        """One reason for each rule: the later in this list, which is the more general."""
        key = (table.checklist, tuple(table.unchecked), hand.inferences)
        merged = self._gaps.get(key)
        if merged is None:
            gaps = list(table.unchecked)
            for inference in hand.inferences:
                gaps += [Unchecked(rule, inference.reason) for rule in inference.unchecks]
            by_rule = {gap.rule: gap for gap in [*gaps, *table.checklist.unchecked]}
            merged = self._gaps[key] = tuple(sorted(by_rule.values()))
        return merged


def _void_nets(hand: Hand) -> dict[str, int]:
    """Every stake goes back, but what the house paid outside the pot stays paid."""
    nets = {seat.name: 0 for seat in hand.seats if seat.dealt_in}
    for event in hand.events:
        if event.kind >= JACKPOT:
            name = hand.seats[event.player].name
            nets[name] = nets.get(name, 0) + event.amount
    return nets


def _lacking(hand: Hand, game: Game) -> str:
    """What keeps a well-formed hand from being replayed, if anything."""
    if game.family == ULTIMATE:
        return ""
    if not any(seat.dealt_in for seat in hand.seats):
        return "nobody is dealt in"
    if not hand.limit:
        return "the betting structure is not stated"
    small_bet = hand.stakes.small_bet or (0 if game.family == STUD else hand.stakes.big_blind)
    if hand.limit == FIXED_LIMIT and not small_bet:
        return "the bet sizes of this fixed-limit game are not stated"
    return ""


def _conclude(outcome: Outcome, hand: Hand, replay: Replay) -> bool:
    """Fill in the verdict of a finished replay. False if the hand must be set aside after all."""
    table = replay.table
    findings = table.findings
    errors = any(finding.severity == ERROR for finding in findings)
    if not errors and hand.contradiction:
        _set_aside(outcome, UNREADABLE, hand.contradiction, hand.contradiction_line or hand.line)
        return False
    if not errors and isinstance(replay, PotReplay) and replay.table.false_all_in != NO_EVENT:
        event = hand.events[replay.table.false_all_in]
        reason = f"{hand.seats[event.player].name} is said to be all-in, but has chips left"
        _set_aside(outcome, UNREADABLE, reason, event.line)
        return False
    net = outcome.net
    moved = abs(replay.pot) + replay.rake + replay.fees
    for player in table.players:
        moved += abs(player.net)
        if player.dealt_in or player.net:
            net[player.name] = net.get(player.name, 0) + player.net
    if moved > MOST_MONEY:
        _set_aside(outcome, UNSUPPORTED, "the amounts are too large to hold", hand.line)
        return False
    if len(findings) > 1:
        findings.sort(key=_place)
    if findings:
        findings, outcome.settlement = settle(with_claims(replay, findings, CORRECTS), net)
    outcome.verdict = VIOLATIONS if errors else CLEAN
    outcome.findings, outcome.replay, outcome.rake = findings, replay, replay.rake
    return True


def _place(finding: Finding) -> int:
    return finding.event


def _set_aside(outcome: Outcome, verdict: str, reason: str, line: int) -> None:
    outcome.verdict, outcome.reason, outcome.reason_line = verdict, reason, line
    outcome.findings, outcome.net, outcome.replay = [], {}, None
