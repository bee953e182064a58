"""Where the page shows each decision's numbers."""

from collections.abc import Sequence

from dashboards.replayer.table import Run
from replayer import Step
from replayer.odds import Odds


def beside_choices(odds: Sequence[Odds], steps: Sequence[Step]) -> list[Run[Odds]]:
    """As long as its buttons: at the step that makes it, and those that only wait for it."""
    shown = []
    for one in odds:
        first = one.step
        while steps[first - 1].taken is None and steps[first - 1].to_act == one.player:
            first -= 1
        shown.append(Run(first, one.step, one))
    return shown
