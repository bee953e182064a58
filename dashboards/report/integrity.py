"""What the report says of the integrity tests."""

from collections.abc import Iterator
from typing import Final

from integrity.results import Examination
from integrity.review import review
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.queries.scope import EVERYTHING

# A test goes under the first of these that it has in any game.
_STATES: Final = {
    "lead": "gave a lead",
    "passed": "passed",
    "too-little-data": "had too little data",
    "not-possible": "could not be run on these records",
}


def examined(database: Database, wanted: Filters) -> Examination:
    """The tests weigh every stored hand. A site or a game only chooses what is shown."""
    found = review(database, EVERYTHING, Filters())

    def shown(site: str, *games: str) -> bool:
        return wanted.site in (None, site) and wanted.game in (None, *games)

    leads = [lead for lead in found.leads if shown(lead.site, *lead.games)]
    tests = [test for test in found.tests if shown(test.site, test.game)]
    return found.model_copy(update={"leads": leads, "tests": tests})


def which_hands(found: Examination) -> str:
    hands = sum({(test.site, test.game): test.hands for test in found.tests}.values())
    times = [at for test in found.tests for at in (test.first_at, test.last_at) if at]
    days = dict.fromkeys(f"{end(times):%Y-%m-%d}" for end in (min, max) if times)
    period = f", played {'from' if len(days) > 1 else 'on'} {' to '.join(days)} UTC" if days else ""
    return f"all {hands:,} stored hands{period}" if hands != 1 else f"the one stored hand{period}"


def which_ran(found: Examination) -> str:
    return "; ".join(_by_state(found)) or "none ran, since there are no hands to test"


def _by_state(found: Examination) -> Iterator[str]:
    states: dict[str, set[str]] = {}
    for one in found.tests:
        states.setdefault(one.test, set()).add(one.status)
    for status, words in _STATES.items():
        if tests := [test for test, own in states.items() if status in own]:
            some = {t for t in tests if status == "passed" and "too-little-data" in states[t]}
            yield f"{', '.join(t + ' (in some games)' * (t in some) for t in tests)} {words}"
            states = {test: own for test, own in states.items() if test not in tests}
