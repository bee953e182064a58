"""An audit's findings against the answer key."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from audit.verdict import is_set_aside
from simulator.faults.records import CONFLICT
from simulator.key import BadKey, Planted

MOST_LISTED: Final = 20


class Answer(NamedTuple):
    """What the audit said about one record of a hand."""

    site: str
    hand_id: str
    verdict: str
    findings: list[tuple[str, str]]  # rule and player


class Score:
    """A fault is found if a finding has its rule and player. Any other finding there is an echo."""

    def __init__(self) -> None:
        self.hands = 0
        self.legal = 0
        self.accused = 0  # legal hands with any finding, even a warning
        self.set_aside = 0
        self.with_several = 0  # hands with more than one fault
        self.not_scored = 0  # conflicting records, which only a database can find
        self.planted: Counter[str] = Counter()
        self.found: Counter[str] = Counter()
        self.echoes: Counter[str] = Counter()
        self.problems: list[str] = []  # the first few, in words

    def is_perfect(self) -> bool:
        return not self.problems

    def note(self, problem: str) -> None:
        if len(self.problems) < MOST_LISTED:
            self.problems.append(problem)


def score(key: Iterable[Planted], answers: Iterable[Answer], stored: bool = False) -> Score:
    """`stored` says that the answers come from a database, where conflicting records show."""
    result = Score()
    planted: dict[tuple[str, str], list[Planted]] = {}
    for fault in key:
        planted.setdefault((fault.site, fault.hand_id), []).append(fault)
    said: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for answer in answers:
        place = (answer.site, answer.hand_id)
        result.hands += place not in said
        if is_set_aside(answer.verdict):
            result.set_aside += 1
            result.note(f"hand {answer.hand_id} was not audited: {answer.verdict}")
        if place in planted:
            said.setdefault(place, []).extend(answer.findings)
            continue
        result.legal += 1
        if answer.findings:
            result.accused += 1
            result.note(f"hand {answer.hand_id} is legal, but got {_listed(answer.findings)}")
    if not result.hands:
        result.note("the results hold no hands")
    for place, faults in planted.items():
        findings = said.get(place, [])
        result.with_several += len(faults) > 1
        for fault in faults:
            _mark(result, fault, findings, stored)
        if findings:
            rules = " and ".join([fault.rule for fault in faults])
            result.echoes[faults[0].rule] += len(findings)
            result.note(f"{_where(faults)}: {rules} echoed as {_listed(findings)}")
    return result


def _mark(result: Score, fault: Planted, findings: list[tuple[str, str]], stored: bool) -> None:
    """Takes the fault's own finding out of `findings`."""
    if fault.rule == CONFLICT and not stored:
        result.not_scored += 1
    else:
        result.planted[fault.rule] += 1
        right = [f for f in findings if f[0] == fault.rule and fault.player in ("", f[1])]
        if not right:
            result.note(f"{_where([fault])}: {fault.rule} was missed")
        else:
            result.found[fault.rule] += 1
            findings.remove(right[0])


def _where(faults: list[Planted]) -> str:
    what = "; ".join([fault.fault for fault in faults])
    return f"hand {faults[0].hand_id} in {faults[0].file} ({what})"


def _listed(findings: list[tuple[str, str]]) -> str:
    return ", ".join([f"{rule} ({player})" if player else rule for rule, player in findings])


def read_answers(lines: Iterable[bytes], name: str) -> Iterator[Answer]:
    """From the output of `check --format jsonl`."""
    for number, line in enumerate(lines, 1):
        try:
            hand = json.loads(line)
            findings = [(str(f["rule"]), str(f["player"] or "")) for f in hand["findings"]]
            answer = Answer(str(hand["site"]), str(hand["hand_id"]), str(hand["verdict"]), findings)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise BadKey(f"{name}:{number}: this is not a line of check --format jsonl") from None
        yield answer


def score_table(result: Score) -> list[str]:
    """The score as lines of Markdown, which read as well on a terminal."""
    lines = [f"| {'Rule':<24} | Planted |   Found |  Echoes |", f"|{'-' * 26}|{'--------:|' * 3}"]
    counts = (result.planted, result.found, result.echoes)
    for rule in sorted(result.planted | result.echoes):
        lines.append(_row(rule, [count[rule] for count in counts]))
    lines += [_row("all", [sum(count.values()) for count in counts]), ""]
    lines.append(
        f"Simulated hands: {result.hands:,}. Legal: {result.legal:,}. "
        f"Legal but accused: {result.accused:,}. Not audited: {result.set_aside:,}."
    )
    if result.with_several:
        lines.append(f"Hands with several faults: {result.with_several:,}.")
    if result.not_scored:
        lines.append(f"Left out: {result.not_scored:,} of {CONFLICT}, which only audit can find.")
    return lines + result.problems


def _row(name: str, numbers: list[int]) -> str:
    return f"| {name:<24} | " + " | ".join([f"{number:>7,}" for number in numbers]) + " |"
