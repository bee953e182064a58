"""A night with wrong payouts, and short ways to work its ledger."""

from audit.rulebooks import load_rulebooks
from tests.api.support import renamed
from tests.hands import NO_LIMIT
from tests.report.support import MISPAID, SHOWDOWN, holdem
from tests.warehouse.support import rows, write
from warehouse import triage
from warehouse.filters import Filters
from warehouse.ledger import reading
from warehouse.ledger.typed import shown_in
from warehouse.pipeline import Options
from warehouse.reaudit import reaudit

CENTS = NO_LIMIT | {"chip": "0.01"}
FORMULA = '=1+1,"é"'
LONG_ID = "123456789012345678"
# bo checks out of turn on the flop, and then ana is paid his pot.
TWO_FAULTS = MISPAID.replace("Kh; bo check; ana check", "Kh; ana check; bo check")
# The pot is paid short, and nobody's cards are known.
HIDDEN = (
    SHOWDOWN.replace("gets As Ah", "gets ?? ??").replace("gets Kc Qd", "gets ?? ??")
    .replace("bo show As Ah; ana show Kc Qd; ", "") + "ana award 1; bo award 1"
)  # fmt: skip


def night(folder):
    return write(
        folder / "night.jsonl",
        holdem("dollars", MISPAID, 1, currency="USD"),
        renamed(holdem(LONG_ID, MISPAID, 1, currency="EUR"), "bo", FORMULA),
        holdem("raked", SHOWDOWN + "rake 1.25; bo award 2.75", 1, currency="USD", stakes=CENTS),
        holdem("two", TWO_FAULTS, 1),
        holdem("hidden", HIDDEN, 1, currency="GBP"),
    )


def rake_capped(folder, cap):
    path = folder / f"cap-{cap}.toml"
    path.write_text(f'extends = "house"\n[[rake]]\npercent = 50\ncap = "{cap}"\n')
    return load_rulebooks([str(path)])


def judge_again(database, rulebooks):
    reaudit(database, Options(jobs=1, rulebooks=rulebooks))


def rule(database, status, where="true"):
    found = rows(database, f"SELECT finding_id FROM findings WHERE {where}")
    assert found
    triage.decide(database, [one for (one,) in found], status, "", "floor")


def entries(database, part="all", **filters):
    with database.read() as connection:
        return reading.entries(connection, reading.matching(Filters(**filters)), part).items


def due(database, part="to-pay", **filters):
    listed = entries(database, part, **filters)
    return [shown_in(f"{one.reference}={one.to_pay + one.to_claw_back}") for one in listed]
