"""A compact notation for hands, in which the rules' examples and the tests are written.

Events are separated by `;` or new lines, and amounts are the chips that the event moves:

    antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h; ana bring_in 3; bo fold @4.5; ana wins

`antes` posts everyone's ante, a street's name begins it, `^` marks an up-card and `@` the time.
`NAME gets`, `NAME show`, `NAME discard`, `board` and `burn` take cards; `NAME timeout` its result.
`NAME wins` awards him all that is left in the pot. In Ultimate Hold'em, `ana stakes ante=10`
and `ana nets ante=-10` take any number of bets; `trips/bo=5` is made with bo's chips, and
`ana accepts` is a stake with her consent.
"""

from collections.abc import Collection
from decimal import Decimal
from typing import Any, Final

from audit.rules.example import NO_LIMIT, SPREAD, STUD, Example, Stakes
from poker.games import STREET_NAMES, STUD_GAMES

Json = dict[str, Any]

STREETS: Final = (*STREET_NAMES, "showdown")
_TAKEN_OUT: Final = ("return", "award", "rake", "fee", "carry")
_OUTSIDE_THE_POT: Final = ("buy_in", "leave", "jackpot", "promotion")


def steps_of(play: str) -> list[str]:
    return [step.strip() for step in play.replace("\n", ";").split(";") if step.strip()]


def event(step: str) -> Json:
    words = step.split()
    at = {"at": float(words.pop()[1:])} if words[-1].startswith("@") else {}
    if words[0] in STREETS:
        return {"type": "street", "name": words[0], **at}
    if words[0] in ("board", "burn"):
        return {"type": words[0], "cards": words[1:], **at}
    if words[0] in ("rake", "fee", "carry"):
        return {"type": words[0], "amount": words[1], **at}
    if words[0] == "cancel":
        return {"type": "cancel", **at}
    player, kind, *rest = words
    made: Json = {"type": kind, "player": player, **at}
    if player == "house":
        made = {"type": kind, "house": True, **at}
    if kind == "gets":
        down = [card for card in rest if card[0] != "^"]
        up = [card[1:] for card in rest if card[0] == "^"]
        return made | {"type": "deal", "down": down, "up": up}
    if kind in ("show", "discard"):
        return made | {"cards": rest}
    if kind == "timeout":
        return made | {"result": rest[0]}
    return made | ({"amount": rest[0]} if rest else {})


def _on_spots(player: str, verb: str, *bets: str) -> list[Json]:
    events = []
    for bet in bets:
        where, amount = bet.split("=")
        spot, _, backer = where.partition("/")
        kind = "settle" if verb == "nets" else "stake"
        made: Json = {"type": kind, "player": player, "bet": spot, "amount": amount}
        made |= {"backer": backer} if backer else {}
        events.append(made | ({"consent": True} if verb == "accepts" else {}))
    return events


def table_log(
    play: str,
    game: str = "stud",
    stacks: dict[str, Any] | None = None,
    stakes: Stakes | None = None,
    protections: Collection[str] = (),
    sitting_out: Collection[str] = (),
    **keys: Any,
) -> Json:
    """The hand as a table-log object. `stacks` seats the players in order, from seat 1."""
    steps = steps_of(play)
    if stacks is None:
        dealt = {step.split()[0] for step in steps if " gets " in step}
        stacks = dict.fromkeys(sorted(dealt - {"house"}), 500)
    if stakes is None:
        stakes = STUD if game in STUD_GAMES else SPREAD if game == "blind-draw" else NO_LIMIT
    events: list[Json] = []
    for step in steps:
        if step == "antes":
            events += [event(f"{n} ante {min(stakes['ante'], s)}") for n, s in stacks.items()]
        elif step.endswith(" wins"):
            pot = _pot(events) + Decimal(str(keys.get("carried_in", 0)))
            events.append(event(f"{step.split()[0]} award {pot}"))
        elif "=" in step:
            events += _on_spots(*step.split())
        else:
            events.append(event(step))
    seats = [
        {"seat": seat, "player": name, "stack": stack, "protections": int(name in protections)}
        for seat, (name, stack) in enumerate(stacks.items(), 1)
    ]
    for name in sitting_out:
        seats.append({"seat": len(seats) + 1, "player": name, "stack": 500, "sitting_out": True})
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


def _pot(events: list[Json]) -> Decimal:
    pot = Decimal()
    for made in events:
        if made["type"] not in _OUTSIDE_THE_POT:
            pot += Decimal(made.get("amount", 0)) * (-1 if made["type"] in _TAKEN_OUT else 1)
    return pot


def table_logs(example: Example) -> list[Json]:
    logs = []
    for number, play in enumerate(example.plays, 1):
        keys: Json = {"hand_id": str(number), "hand_number": number, **example.table}
        logs.append(
            table_log(play, **keys | (example.last if number == len(example.plays) else {}))
        )
    return logs
