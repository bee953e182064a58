"""The hand's own text, as rows that the steps point at."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from replayer import Step

_DECODER: Final = json.JSONDecoder(parse_float=str, parse_int=str)
_BETWEEN: Final = re.compile(r"[\s,:]*")
_ONE_A_ROW: Final = ("seats", "events")


class Row(NamedTuple):
    label: str
    text: str
    steps: tuple[int, ...]  # those that it is the source of
    severity: str  # of the worst finding that cites it, if any
    inferred: bool = False  # one of its steps is not as the record has it


def source_rows(text: str, first_line: int, steps: Sequence[Step]) -> list[Row]:
    text = text.rstrip()
    pieces = _pieces(text) if "\n" not in text else []
    if sum(event is not None for event, _ in pieces):
        return _rows_by_event(pieces, first_line, steps)
    if "\n" not in text:  # one long line of XML, say, gives the steps nothing to follow
        return [*sentence_rows(steps), Row(str(first_line), text, (), "")]
    at_line: dict[int, list[int]] = {}
    for step in steps:
        at_line.setdefault(step.line, []).append(step.number)
    inferred = {step.line for step in steps if step.inferred}
    findings = [finding for step in steps for finding in step.findings]
    cited = {f.line: f.severity for f in sorted(findings, key=lambda f: f.severity, reverse=True)}
    for step in steps:  # a finding may cite a seat's line, or the summary's
        for finding in step.findings:
            at_line.setdefault(finding.line, [step.number])
    return [
        Row(str(line), written, tuple(at_line.get(line, ())), cited.get(line, ""), line in inferred)
        for line, written in enumerate(text.split("\n"), first_line)
    ]


def sentence_rows(steps: Sequence[Step]) -> list[Row]:
    """In place of the source, for a viewer who may not read it."""
    return [
        Row(str(step.number), step.sentence, (step.number,), _worst(step), bool(step.inferred))
        for step in steps
    ]


def _worst(step: Step) -> str:
    return min((finding.severity for finding in step.findings), default="")  # error < warning


def _rows_by_event(
    pieces: list[tuple[int | None, str]], line: int, steps: Sequence[Step]
) -> list[Row]:
    by_event = {step.event: step for step in steps if step.event is not None}
    rows = []
    for place, (event, written) in enumerate(pieces):
        label = f"#{event}" if event is not None else "" if place else str(line)
        step = None if event is None else by_event.get(event)
        if steps and place in (0, len(pieces) - 1):
            step = steps[-1] if place else steps[0]
        steps_here, worst = ((step.number,), _worst(step)) if step else ((), "")
        rows.append(Row(label, written, steps_here, worst))
    return rows


def _pieces(text: str) -> list[tuple[int | None, str]]:
    """A one-line table log cut before each seat and event, and as written but for commas there."""
    try:
        cuts = [(0, None), *_cuts(text)]
    except (ValueError, IndexError, RecursionError):
        return []
    ends = [start for start, _ in cuts[1:]] + [len(text)]
    return [(event, text[at:end].rstrip(", ")) for (at, event), end in zip(cuts, ends, strict=True)]


def _cuts(text: str) -> Iterator[tuple[int, int | None]]:
    at = _skip(text, text.index("{") + 1)
    while text[at] != "}":
        key, at = _value(text, at)
        if key not in _ONE_A_ROW or text[at] != "[":
            _, at = _value(text, at)
            continue
        at, index = _skip(text, at + 1), 0
        while text[at] != "]":
            yield at, index if key == "events" else None
            _, at = _value(text, at)
            index += 1
        yield at, None
        at = _skip(text, at + 1)


def _value(text: str, at: int) -> tuple[object, int]:
    value, end = _DECODER.raw_decode(text, at)
    return value, _skip(text, end)


def _skip(text: str, at: int) -> int:
    gap = _BETWEEN.match(text, at)
    return gap.end() if gap else at
