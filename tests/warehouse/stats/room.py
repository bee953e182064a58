"""A small card room's hands, few enough to count by eye."""

import json
from datetime import datetime, timedelta

from tests.hands import STUD, table_log
from warehouse.database import Database
from warehouse.pipeline import Options, audit_bytes

START = datetime(2025, 1, 6, 20)
ODD_NAMES = ("=1+1", "\x1b[31m[red]'; --")
DOORS = "antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h;"
ANA_WINS = DOORS + "ana bring_in 10; bo fold; ana award 12"  # +1
ANA_LOSES = DOORS + "ana bring_in 3; bo raise 10; ana fold; rake 1; bo award 14"  # -4; bo +3
ALL_IN = """cy small_blind 1; di big_blind 2; preflop; di gets Kc Kd; cy gets Ac Ad
    cy call 1; di check; flop; board 2h 7s 9c; di check; cy check
    turn; board Js; di bet 42; cy call 42; river; board Kh; showdown; di award 88"""


def stud(play, minutes, **keys):
    started_at = (START + timedelta(minutes=minutes)).isoformat() + "Z"
    return table_log(play, **{"currency": "USD", "started_at": started_at} | keys)


def ultimate():
    """eve bets four antes with aces and wins; fay, who sits out, backs her Trips and loses."""

    def money(kind, **spots):
        return [
            {"type": kind, "player": "eve", "bet": bet, "amount": amount}
            | ({"backer": "fay", "consent": True} if bet == "trips" else {})
            for bet, amount in spots.items()
        ]

    log = table_log(
        "preflop; eve gets Ac Ad; flop; board 2h 7s 9c; river; board Js Kh; showdown",
        game="ultimate-holdem",
        stacks={"eve": 500, "fay": 500},
        stakes={"chip": 1},
    )
    log["seats"][1]["sitting_out"] = True
    log["events"] = [
        *money("stake", ante=10, blind=10, trips=100),
        *log["events"][:2],
        {"type": "deal", "house": True, "down": ["4c", "4d"]},
        *money("stake", play=40),
        *log["events"][2:],
        *money("settle", ante=10, blind=0, play=40, trips=-100),
    ]
    return log


def logs():
    doubled = {key: 2 * size for key, size in STUD.items() if key != "limit"} | {"limit": "fixed"}
    odd = json.dumps(table_log(ANA_WINS, site="elsewhere"))
    for plain, name in zip(('"ana"', '"bo"'), ODD_NAMES, strict=True):
        odd = odd.replace(plain, json.dumps(name))
    return [
        # One session: half an hour exactly is no gap, and another table bridges the rest.
        stud(ANA_WINS, 0),
        stud(DOORS + "ana bring_in 20; bo fold; ana award 24", 30, table="two", stakes=doubled),
        stud(ANA_LOSES, 60),
        stud(DOORS + "cancel", 80),
        stud(ANA_WINS, 90 + 1 / 60),
        *(stud(ANA_LOSES if n % 4 else ANA_WINS, 1440 + n, currency="EUR") for n in range(40)),
        stud(ALL_IN, 0, game="holdem", stacks={"di": 44, "cy": 44}, button=2, table="three"),
        table_log(
            "antes; predraw; gus gets ?? ?? ?? ?? ??; hal gets ?? ?? ?? ?? ??; draw;"
            "gus discard ?? ??; gus gets ?? ??; hal discard; postdraw; gus bet 1; hal fold;"
            "gus award 3",
            game="blind-draw",
        ),
        ultimate(),
        json.loads(odd),
    ]


TOURNAMENT = """\
PokerStars Hand #900001: Tournament #77, $1+$0.10 USD Hold'em No Limit - Level I (10/20) \
- 2025/01/06 15:00:00 ET
Table '77 1' 2-max Seat #1 is the button
Seat 1: ivy (1500 in chips)
Seat 2: jo (1500 in chips)
ivy: posts small blind 10
jo: posts big blind 20
*** HOLE CARDS ***
Dealt to jo [7c 2d]
ivy: folds
Uncalled bet (10) returned to jo
jo collected 20 from pot
*** SUMMARY ***
Total pot 20 | Rake 0
"""


def build(path):
    lines = [json.dumps(log | {"hand_id": str(n)}) for n, log in enumerate(logs())]
    files = [("room.jsonl", "\n".join(lines).encode()), ("stars.txt", TOURNAMENT.encode())]
    summary = audit_bytes(Database(path), files, Options(jobs=1))
    assert (summary.errors, summary.set_aside) == (0, 0), summary
    return Database(path)
