"""The rules' examples, audited and written out for a reader."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from audit.check import check_hand_texts
from audit.rulebooks import Rulebooks, load_rulebooks
from audit.rules.example import Example
from audit.rules.notation import STREETS, Json, steps_of, table_logs
from audit.rules.rule import Rule
from audit.verdict import Verdict
from ingest.hand_text import HandText
from poker.games import GAMES

NOTATION: Final = (
    "In the examples, an amount is the chips that the action adds, ^ marks an up-card, @ gives "
    "the time in seconds, and whoever wins is awarded all that is left in the pot. Against the "
    "house, a player stakes his bets and nets their results; trips/bo is made with bo's chips."
)
_LIMITS: Final = {
    "fixed": "fixed limit", "spread": "spread limit", "pot": "pot limit", "none": "no limit",
}  # fmt: skip
_STAKES: Final = {"bring_in": "bring-in", "min_buy_in": "buy-in from", "max_buy_in": "buy-in up to"}
_DEALING: Final = frozenset(("gets", "board", "burn"))


class Worked(NamedTuple):
    trips: bool
    story: str
    table: str
    hands: list[list[str]]  # the lines of each
    finding: str | None
    table_logs: list[Json]

    def text(self) -> str:
        lines = [self.table]
        for number, hand in enumerate(self.hands, 1):
            lines += [f"Hand {number}. {hand[0]}", *hand[1:]] if len(self.hands) > 1 else hand
        return "\n".join(lines)


def verdicts_of(example: Example) -> list[Verdict]:
    logs = enumerate(table_logs(example), 1)
    texts = [HandText("example", line, json.dumps(log), "table-log") for line, log in logs]
    return list(check_hand_texts(texts, _rulebooks(example.own_rules)))


@cache
def worked_examples(rule: Rule) -> list[Worked]:
    return [_worked(example) for example in rule.examples]


def _worked(example: Example) -> Worked:
    logs = table_logs(example)
    findings = verdicts_of(example)[-1].findings
    own_rules = example.own_rules.replace("\n", "; ")
    table = _table(logs[-1]) + (f" Rulebook: {own_rules}" if own_rules else "")
    hands = [[_seats(log), *_lines(play)] for log, play in zip(logs, example.plays, strict=True)]
    finding = findings[0].message if findings else None
    return Worked(example.trips, example.story, table, hands, finding, logs)


@cache
def _rulebooks(own_rules: str) -> Rulebooks:
    if not own_rules:
        return load_rulebooks()
    with TemporaryDirectory() as folder:
        path = Path(folder, "example.toml")
        path.write_text(own_rules, encoding="utf-8")
        return load_rulebooks([str(path)])


def _table(log: Json) -> str:
    terms = [GAMES[log["game"]].title]
    for key, value in log["stakes"].items():
        if key == "limit":
            terms.append(_LIMITS[value])
        elif key != "chip":
            terms.append(f"{_STAKES.get(key, key.replace('_', ' '))} {value}")
    if "kill" in log:
        terms.append(f"{log['kill']} kill")
    return f"{', '.join(terms)}."


def _seats(log: Json) -> str:
    seats = []
    for seat in log["seats"]:
        notes = {
            " (button)": seat["seat"] == log.get("button"),
            " (a protection)": seat.get("protections"),
            " (sitting out)": seat.get("sitting_out"),
        }
        seats.append(f"{seat['player']} {seat['stack']}" + "".join(filter(notes.get, notes)))
    carried = f" Carried in: {log['carried_in']}." if log.get("carried_in") else ""
    return f"Stacks: {', '.join(seats)}.{carried}"


def _lines(play: str) -> list[str]:
    """A line for each street's cards, and another for its play."""
    lines: list[str] = []
    was_dealing = False
    for step in steps_of(play):
        dealing = step in STREETS or not _DEALING.isdisjoint(step.split()[:2])
        if step in STREETS or not lines or (was_dealing and not dealing):
            lines.append(step if step in STREETS or not lines else f"  {step}")
        else:
            lines[-1] += f"; {step}"
        was_dealing = dealing
    return lines
