"""The rule catalogue and a rulebook's values, for the terminal and for the manual."""

import json
import textwrap
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from typing import Any, Final

from audit.examples import NOTATION, Worked, worked_examples
from audit.remedies import REMEDIES
from audit.rulebooks.room_rules import TOPIC, RoomRule
from audit.rules.catalogue import RULES
from audit.rules.rule import Rule
from audit.setting import Book, Odds
from audit.settings import KEYS, LISTS
from audit.ultimate.paytable import ALL_HANDS, HAND_COUNTS, trips_edge
from audit.ultimate_settings import UltimateSettings
from handaudit.common import safe
from handaudit.styles import columns

WIDTH: Final = 100
SPANS: Final = "Compares consecutive hands of one table, and is reported on the later one."


def _by_topic() -> Iterable[tuple[str, Iterable[Rule]]]:
    return groupby(RULES.values(), key=lambda rule: rule.topic)


def rule_list(books: list[Book], own: list[RoomRule]) -> str:
    rows = {rule.id: [rule.id, _severities(rule, books), rule.summary] for rule in RULES.values()}
    rows |= {rule.id: [rule.id, rule.severity, safe(rule.summary)] for rule in own}
    aligned = dict(zip(rows, columns(list(rows.values())), strict=True))
    lines = []
    for topic, rules in _by_topic():
        lines += [topic, *(aligned[rule.id] for rule in rules), ""]
    if own:
        lines += [TOPIC, *(aligned[rule.id] for rule in own), ""]
    return "\n".join([*lines, "`handaudit rules ID` explains one.", ""])


def room_rule_page(rule: RoomRule) -> str:
    within = f", looking within {rule.within} of a hand" if rule.within else ""
    terms = f"`audit` and `reaudit` run this query{within}. Its findings are for {rule.audience}."
    about = textwrap.wrap(f"{rule.summary} {terms}".strip(), WIDTH)
    sql = [f"  {line}" for line in rule.sql.strip().expandtabs(4).splitlines()]
    lines = [f"{rule.id} ({rule.severity}; the room's own)", "", *about, "", *sql, ""]
    return "\n".join(map(safe, lines))


def _severities(rule: Rule, books: list[Book]) -> str:
    found = {_severity(rule, book, game) for book in books for game in rule.games}
    return "/".join(sorted(found)) or rule.severity


def _severity(rule: Rule, book: Book, game: str) -> str:
    stated = {**book.get("rules", {}), **book["games"].get(game, {}).get("rules", {})}
    return str(stated.get(rule.id, rule.severity))


def rule_page(rule: Rule, books: list[Book]) -> str:
    """The explanation, and the values that each of the rulebooks gives to the rule's settings."""
    paragraphs = [f"{rule.summary} {rule.why}" + (f" {SPANS}" if rule.spans_hands else "")]
    paragraphs += [f"The rule: {rule.clause}", _terms(rule), _remedy(rule)]
    for book in books:
        if own := book.get("remedies", {}).get(rule.id):
            paragraphs.append(f"Under {safe(book['name'])} it is `{own}`: {REMEDIES[own]}.")
    lines = [f"{rule.id} ({_severities(rule, books)}; {rule.applies_to})"]
    for paragraph in paragraphs:
        lines += ["", *textwrap.wrap(paragraph, WIDTH)]
    for example in worked_examples(rule):
        lines += ["", *textwrap.wrap(_heading(example), WIDTH)]
        for line in example.text().splitlines():
            lines += textwrap.wrap(line, WIDTH, initial_indent="  ", subsequent_indent="    ")
        if example.finding:
            lines += textwrap.wrap(f"Finding: {example.finding}", WIDTH)
    lines += ["", *textwrap.wrap(NOTATION, WIDTH)]
    for setting in rule.settings:
        rows = [[safe(book["name"]), _stated(book, setting, rule)] for book in books]
        lines += ["", f"Setting {setting}", *columns(rows)]
    return "\n".join([*lines, ""])


def _terms(rule: Rule) -> str:
    needs = " or ".join(rule.needs_in_words())
    unchecked = f"It is unchecked without {needs}. " if needs else ""
    return f"{unchecked}A finding's details are shown to {rule.audience}."


def _remedy(rule: Rule) -> str:
    when = f" {rule.remedy_when}" if rule.remedy_when else ""
    otherwise = " Otherwise the result stands." if when else ""
    return f"An error's remedy{when} is `{rule.remedy}`: {REMEDIES[rule.remedy]}.{otherwise}"


def _heading(example: Worked) -> str:
    return f"{'Trips it' if example.trips else 'Near miss'}: {example.story}"


def _stated(book: Book, setting: str, rule: Rule) -> str:
    if setting in LISTS:
        return safe("; ".join(map(_value, book[setting]))) or "none given"
    if setting not in KEYS:
        value = book.get("ultimate", {}).get(setting.removeprefix("ultimate."))
        return _marked(book, setting, value)
    general = _marked(book, setting, book.get(setting))
    exceptions = [
        f"{game}: {_marked(book, f'games.{game}.{setting}', own[setting])}"
        for game, own in book["games"].items()
        if setting in own and game in rule.games
    ]
    return "; ".join([general, *exceptions])


def _marked(book: Book, path: str, value: Any) -> str:
    if value is None:
        return "as in each hand's default rulebook"
    return _value(value) + (" (assumed)" if path in book["assumed"] else "")


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_value(item)}" for key, item in value.items())
    if isinstance(value, list):
        return " or ".join(map(_value, value))
    return value if isinstance(value, str) else json.dumps(value)


def pay_tables(name: str, ultimate: UltimateSettings) -> str:
    rows = [["Best hand", "Blind", "Trips", f"Count in {ALL_HANDS:,}"]]
    for line, count in HAND_COUNTS.items():
        blind = _odds(ultimate.blind_pays.get(line), "push")
        trips = _odds(ultimate.trips_pays.get(line), "loses")
        rows.append([line.replace("_", " ").capitalize(), blind, trips, f"{count:,}"])
    edge = trips_edge(ultimate)
    lines = [f"Ultimate Texas Hold'em under {safe(name)}", "", *columns(rows, right=(1, 2, 3)), ""]
    lines.append(f"Trips house edge: {_percent(edge)} (exactly {edge})")
    if ultimate.payout_cap or ultimate.fold_forfeits_trips:
        lines.append("This leaves out the payout cap and forfeits, which only add to the edge.")
    return "\n".join([*lines, ""])


def _odds(odds: Odds | None, unlisted: str) -> str:
    if odds is None:
        return unlisted
    return f"{odds[0]}:{odds[1]}" if odds[0] else "push"


def _percent(share: Fraction) -> str:
    return f"{float(round(share * 100, 4)):.4f}%"


def rule_reference() -> str:
    lines = [
        "# Rules",
        "",
        "<!-- Generated: edit the rule's file under audit/rules/, then run",
        "     handaudit rules --format markdown > docs/rules.md -->",
        "",
        "Rule ids never change, so scripts may rely on them. A [rulebook](rulebooks.md) holds the",
        "settings named here, and can change a rule's severity or switch it off. Where a record",
        "lacks the facts that a rule needs, the rule is listed as unchecked, never passed.",
        "",
        *textwrap.wrap(NOTATION, WIDTH),
    ]
    for topic, rules in _by_topic():
        lines += ["", f"## {topic}"]
        for rule in rules:
            lines += _reference_entry(rule)
    return "\n".join([*lines, ""])


def _reference_entry(rule: Rule) -> list[str]:
    lines = ["", f"### {rule.id}", "", f"{rule.summary} {rule.why}", ""]
    lines.append(f"- **{rule.severity.capitalize()}**, in {rule.applies_to}.")
    if rule.spans_hands:
        lines[-1] += f" {SPANS}"
    lines += [f"- The rule: {rule.clause}", f"- {_terms(rule)}", f"- {_remedy(rule)}"]
    if rule.settings:
        lines.append(f"- Settings: {', '.join(f'`{name}`' for name in rule.settings)}.")
    for example in worked_examples(rule):
        lines += ["", _heading(example), "", "```text", example.text(), "```"]
        if example.finding:
            lines += ["", f"> {example.finding}"]
    return lines
