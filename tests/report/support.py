"""A small simulated card room, and short ways to report on it."""

import html
import math
import re

from integrity.leads import lead_id
from tests.warehouse.support import DEAL, WRONG_BRING_IN, command, hand, numbered
from warehouse.filters import REPORT, read_filters
from warehouse.report.gather import gather
from warehouse.report.request import ReportRequest, select
from warehouse.triage import decide

SHOWDOWN = (
    "ana small_blind 1; bo big_blind 2; preflop; bo gets As Ah; ana gets Kc Qd; ana call 1;"
    " bo check; flop; board 2c 7d Kh; bo check; ana check; turn; board 9s; bo check; ana check;"
    " river; board 3c; bo check; ana check; showdown; bo show As Ah; ana show Kc Qd; "
)
MISPAID = SHOWDOWN + "ana award 4"
RAKED = SHOWDOWN + "rake 1; bo award 3"
VOIDED = DEAL + "cancel"
ODD_NAME = "=1+1<script>"
# No date, and one card is dealt twice.
UNDATED = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 100, 100]
actions = ['d dh p1 AcKd', 'd dh p2 AcQh', 'd dh p3 7s2d', 'p3 f', 'p1 f']
"""


def at(day, clock="12:00"):
    return f"2025-03-{day:02}T{clock}:00Z"


def holdem(hand_id, play, day, **keys):
    return hand(hand_id, play, game="holdem", button=1, started_at=at(day), table="flop", **keys)


def room():
    """The 3rd to the 9th of March is the week before the 10th to the 16th."""
    numbers = [n for n in range(1, 200) if not 128 <= n <= 130 and n != 150]
    return [
        *(numbered(n, started_at=at(10 + n // 30, f"12:{n % 30:02}")) for n in numbers),
        holdem("earlier", MISPAID, 4, currency="USD"),
        holdem("dollars", MISPAID, 11, currency="USD"),
        holdem("dismissed", MISPAID, 12, currency="USD"),
        holdem("euros", MISPAID, 13, currency="EUR"),
        holdem("raked", RAKED, 16, currency="USD", rulebook="standard"),
        hand("last", started_at=at(5), table="gone"),
        hand("void", VOIDED, started_at=at(16), table="two"),
        hand("odd", WRONG_BRING_IN, started_at=at(16), table=ODD_NAME),
        hand("small-hours", WRONG_BRING_IN, started_at=at(17, "00:20"), table="two"),
    ]


def report_on(database, **asked):
    with database.read() as connection:
        wanted = read_filters(REPORT, asked)
        return gather(connection, select(connection, wanted, ReportRequest(**asked)))


def written(database, out, *flags):
    result = command(database, "report", "--out", out, *flags)
    assert result.exit_code == 0, result.output
    return out


def words_in(path):
    body = path.read_text("utf-8").partition("<main>")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", body)).split())


def dismiss_repeats(database):
    """Hands that are all written with the same cards rightly give a lead."""
    repeats = [lead_id("deal-repeats", "testroom", [])]
    decide(
        database,
        repeats,
        "dismissed",
        "written alike",
        "floor",
        leads=dict.fromkeys(repeats, math.inf),
    )
