"""Running totals over verdicts, in memory that does not grow with their number."""

from collections import Counter
from typing import Final, NamedTuple

from audit.outcome import Outcome
from audit.result import ERROR, VIOLATIONS, Unchecked
from audit.verdict import Verdict, is_set_aside
from ingest.framing.other_formats import RESULTS_ONLY
from ingest.hand_text import SUMMARY, TRUNCATED, UNREADABLE

MAX_REASONS: Final = 200
SAMPLE: Final = 40
FEW: Final = 4
MANY: Final = 100  # items, or one in so many of the hands seen
TOURNAMENT_SUMMARY: Final = "tournament summary"  # unread, but no hand is lost with it
OTHER_REASONS: Final = "other reasons"
TABLE_LOG: Final = "table-log"
FAULTY: Final = (VIOLATIONS, UNREADABLE, TRUNCATED)


class Tally(NamedTuple):
    verdicts: Counter[str]
    rulebooks: Counter[str]
    findings: Counter[tuple[str, str]]  # by rule and severity
    unchecked: Counter[Unchecked]
    passed_over: Counter[str]  # lines, by the cross-check that they leave undone
    reasons: Counter[str]  # the commonest for setting aside, without the lines that they quote
    suspects: list[str]  # the first few faulty table-log hands, to look for a common cause in


def new_tally() -> Tally:
    return Tally(Counter(), Counter(), Counter(), Counter(), Counter(), Counter(), [])


def tally_of(verdicts: list[Verdict], suspects: list[str]) -> Tally:
    return Tally(
        Counter([_kind(each) for each in verdicts]),
        Counter([each.rulebook for each in verdicts]),
        Counter([(found.rule, found.severity) for each in verdicts for found in each.findings]),
        _count_gaps(verdicts),
        Counter([line.undone for each in verdicts for line in each.passed_over]),
        Counter([each.reason.split(': "')[0] for each in verdicts if is_lost(each.verdict)]),
        suspects,
    )


def is_lost(verdict: str) -> bool:
    """Whether it was neither audited as a hand nor read as a summary."""
    return is_set_aside(verdict) and verdict != SUMMARY


def is_suspect(outcome: Outcome) -> bool:
    """Whether a slip in writing a table log could be behind this verdict."""
    return outcome.verdict in FAULTY and outcome.hand_text.form == TABLE_LOG


def _kind(verdict: Verdict) -> str:
    results_only = (
        verdict.verdict == UNREADABLE and not verdict.site and verdict.reason.endswith(RESULTS_ONLY)
    )
    return TOURNAMENT_SUMMARY if results_only else verdict.verdict


def _count_gaps(verdicts: list[Verdict]) -> Counter[Unchecked]:
    """Most hands share their neighbour's very tuple, so each run of them is counted at once."""
    counts: Counter[Unchecked] = Counter()
    start = 0
    for end in range(1, len(verdicts) + 1):
        gaps = verdicts[start].unchecked
        if end == len(verdicts) or verdicts[end].unchecked is not gaps:
            for gap in gaps:
                counts[gap] += end - start
            start = end
    return counts


def add_to(total: Tally, part: Tally) -> None:
    total.verdicts.update(part.verdicts)
    total.rulebooks.update(part.rulebooks)
    total.findings.update(part.findings)
    total.passed_over.update(part.passed_over)
    total.reasons.update(part.reasons)
    for reason, _ in total.reasons.most_common()[MAX_REASONS:]:
        del total.reasons[reason]
    total.suspects.extend(part.suspects[: SAMPLE - len(total.suspects)])
    for gap, count in part.unchecked.items():
        room = gap in total.unchecked or len(total.unchecked) < MAX_REASONS
        total.unchecked[gap if room else Unchecked(gap.rule, OTHER_REASONS)] += count


def is_many(items: int, seen: int) -> bool:
    """Whether so many were set aside for one reason that a summary should lead with it."""
    return items > FEW and items >= min(MANY, seen / MANY)


def errors_in(tally: Tally) -> int:
    return sum([count for key, count in tally.findings.items() if key[1] == ERROR])


def set_aside_in(tally: Tally) -> int:
    return sum([count for verdict, count in tally.verdicts.items() if is_lost(verdict)])
