"""A compact notation for writing table-log hands in tests.

Events are separated by `;` or new lines, and amounts are the chips that the event moves:

    antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h; ana bring_in 3; bo fold @4.5

`antes` posts everyone's ante, a street's name begins it, `^` marks an up-card and `@` the time.
`NAME gets`, `NAME show`, `NAME discard`, `board` and `burn` take cards; `NAME timeout` its result.
"""

import json

from audit.auditor import Auditor
from audit.rulebooks import load_rulebooks
from ingest.hand_text import HandText
from poker.games import STREET_NAMES, STUD_GAMES

STREETS = {*STREET_NAMES, "showdown"}
STUD = {"limit": "fixed", "ante": 1, "bring_in": 3, "small_bet": 10, "big_bet": 20, "chip": 1}
BLIND_DRAW = {"limit": "spread", "ante": 1, "min_bet": 1, "max_bet": 10, "chip": 1}
NO_LIMIT = {"limit": "none", "small_blind": 1, "big_blind": 2, "chip": 1}
POT_LIMIT = NO_LIMIT | {"limit": "pot"}
FIXED_LIMIT = NO_LIMIT | {"limit": "fixed", "small_bet": 2, "big_bet": 4}


def event(text):
    words = text.split()
    at = {"at": float(words.pop()[1:])} if words[-1].startswith("@") else {}
    if words[0] in STREETS:
        return {"type": "street", "name": words[0]} | at
    if words[0] in ("board", "burn"):
        return {"type": words[0], "cards": words[1:]} | at
    if words[0] in ("rake", "fee", "carry"):
        return {"type": words[0], "amount": words[1]} | at
    if words[0] == "cancel":
        return {"type": "cancel"} | at
    player, kind, *rest = words
    made = {"type": kind, "player": player} | at
    if kind == "gets":
        down = [card for card in rest if card[0] != "^"]
        up = [card[1:] for card in rest if card[0] == "^"]
        return made | {"type": "deal", "down": down, "up": up}
    if kind in ("show", "discard"):
        return made | {"cards": rest}
    if kind == "timeout":
        return made | {"result": rest[0]}
    return made | ({"amount": rest[0]} if rest else {})


def table_log(play, game="stud", stacks=None, stakes=None, protections=(), **keys):
    """The hand as a table-log object. `stacks` seats the players in order, from seat 1."""
    steps = [step.strip() for step in play.replace("\n", ";").split(";") if step.strip()]
    if stacks is None:
        stacks = dict.fromkeys(sorted({s.split()[0] for s in steps if " gets " in s}), 500)
    if stakes is None:
        stud = game in STUD_GAMES
        stakes = STUD if stud else BLIND_DRAW if game == "blind-draw" else NO_LIMIT
    events = []
    for step in steps:
        if step == "antes":
            events += [event(f"{n} ante {min(stakes['ante'], s)}") for n, s in stacks.items()]
        else:
            events.append(event(step))
    seats = [
        {"seat": seat, "player": name, "stack": stack, "protections": int(name in protections)}
        for seat, (name, stack) in enumerate(stacks.items(), 1)
    ]
    return {
        "format": "table-log/1",
        "site": "testroom",
        "table": "one",
        "hand_id": "1",
        "started_at": "2025-01-06T20:00:00Z",
        "game": game,
        "stakes": stakes,
        "seats": seats,
        "events": events,
    } | keys


def audit_log(log, rulebooks=()):
    hand_text = HandText("test.jsonl", 1, json.dumps(log), "table-log")
    return Auditor(load_rulebooks(rulebooks), trace=True).audit(hand_text)


def audit(play, **keys):
    return audit_log(table_log(play, **keys))


def rules(play, **keys):
    """The ids of the rules that this hand trips, in order. It must have been audited."""
    outcome = audit(play, **keys)
    assert outcome.verdict in ("clean", "violations"), outcome.reason
    return [finding.rule for finding in outcome.findings]
