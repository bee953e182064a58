"""Ultimate Hold'em hands in shorthand: events parted by semicolons, sent through the table log."""

import json

from audit.auditor import start_replay
from audit.rulebooks import load_rulebooks
from audit.ultimate_settings import UltimateSettings
from ingest.hand_text import HandText
from ingest.money import money_text
from ingest.readers import table_log

SPOTS = ("ante", "blind", "trips", "play")
STREETS = ("preflop", "flop", "river", "showdown")


def _events(words):
    match words:
        case [street] if street in STREETS:
            return [{"type": "street", "name": street}]
        case [("burn" | "board") as kind, *cards]:
            return [{"type": kind, "cards": cards}]
        case [who, ("down" | "up" | "show") as key, *cards]:
            holder = {"house": True} if who == "house" else {"player": who}
            if key == "show":
                return [{"type": "show", **holder, "cards": cards}]
            return [{"type": "deal", **holder, key: cards}]
        case [who, "timeout", result]:
            return [{"type": "timeout", "player": who, "result": result}]
        case [who, "buy_in", amount]:
            return [{"type": "buy_in", "player": who, "amount": amount}]
        case [who, "gets", *results]:
            return [_on_spot("settle", who, *result.split("=")) for result in results]
        case [who, spot, amount, *consent] if spot.split("/")[0] in SPOTS:
            return [_on_spot("stake", who, spot, amount) | {"consent": bool(consent)}]
        case [who, action]:
            return [{"type": action, "player": who}]
    raise ValueError(words)


def _on_spot(kind, who, spot, amount):
    """`trips/lou` is a Trips bet made with lou's chips."""
    bet, _, backer = spot.partition("/")
    return {"type": kind, "player": who, "bet": bet, "amount": amount, "backer": backer or None}


def read(script, stacks=None, stakes=None, **heading):
    stacks = stacks or {"kit": 500, "lou": 500, "max": 500}
    log = {
        "format": "table-log/1",
        "site": "riverboat",
        "table": "pit-1",
        "hand_id": "u-1",
        "started_at": "2026-05-01T20:30:00Z",
        "game": "ultimate-holdem",
        "stakes": {"chip": 1} | (stakes or {}),
        "button": 6,
        "records": ["burns"],
        "seats": [
            {"seat": 2 * n, "player": name, "stack": stack}
            for n, (name, stack) in enumerate(stacks.items(), 1)
        ],
        "events": [e for part in script.split(";") if part.strip() for e in _events(part.split())],
    } | heading
    return table_log.parse(HandText("pit.jsonl", 1, json.dumps(log, indent=1), "table-log"))


def start(script, terms=None, **table):
    """The replay after the script's events. `terms` replaces the rulebook's own."""
    hand = read(script, **table)
    settings = load_rulebooks([]).settings_for(hand)
    if terms:
        settings.ultimate = UltimateSettings()
        for key, value in terms.items():
            setattr(settings.ultimate, key, value)
    replay = start_replay(hand, settings)
    for event in hand.events:
        replay.apply(event)
    return replay


def run(script, **table):
    replay = start(script, **table)
    replay.finish()
    return replay


def faults(script, **table):
    found = sorted(run(script, **table).table.findings, key=lambda finding: finding.event)
    return [f"{finding.rule} {finding.player}".strip() for finding in found]


def nets(replay):
    return {player.name: money_text(player.net) for player in replay.table.players}


def edit(script, *changes):
    """Each change is `old -> new`."""
    for change in changes:
        old, new = change.split("->")
        assert old.strip() in script, old
        script = script.replace(old.strip(), new.strip(), 1)
    return script


def heads_up(hole, house, board, gets, bet="kit play 40"):
    """kit stakes 10, 10 and 5 on Trips, and makes her decision before the flop."""
    cards = board.split()
    return (
        f"kit ante 10; kit blind 10; kit trips 5; preflop; kit down {hole}; house down {house}; "
        f"{bet}; flop; burn; board {' '.join(cards[:3])}; "
        f"river; burn; board {' '.join(cards[3:])}; showdown; kit gets {gets}"
    )


# The button is max's, who sits out. kit's kings beat the house's fours, and lou's jack high loses.
LEGAL = (
    "kit ante 10; kit blind 10; lou ante 5; lou blind 5; preflop; "
    "kit down Kc; lou down Jd; house down 4h; kit down Qc; lou down 3d; house down 9s; "
    "kit play 40; lou check; flop; burn 2c; board Kh 4s 7c; lou check; "
    "river; burn 2d; board 8d 2h; lou play 5; showdown; "
    "kit gets ante=10 blind=0 play=40; lou gets ante=-5 blind=-5 play=-5"
)
