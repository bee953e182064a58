"""Cards go round the table one at a time."""

from audit.engine.state import Table
from ingest.events import HOUSE, NOBODY, Event


def check_deal_order(table: Table, deals: list[tuple[int, Event]], order: list[int]) -> None:
    """Judge a street's deal events, each with its index, against the order of receivers.

    Missing and extra cards are another rule's business, and are passed over.
    """
    dealt = [(index, event) for index, event in deals if event.player in order]
    counts = [sum([event.player == holder for _, event in dealt]) for holder in order]
    singly = all([len(event.cards) + len(event.up) == 1 for _, event in dealt])
    in_rounds = len({event.player for _, event in dealt[: len(order)]}) == len(order)
    if (singly or in_rounds) and len(set(counts)) == 1:
        expected = order * counts[0]
    else:
        # With several cards to an event, only the order in which players are first served tells.
        served: set[int] = set()
        firsts: list[tuple[int, Event]] = []
        for index, event in dealt:
            if event.player not in served:
                served.add(event.player)
                firsts.append((index, event))
        if singly and max(counts, default=0) > 1:
            return  # a card left out of the first round would look like a wrong order
        dealt, expected = firsts, [holder for holder in order if holder in served]
    for position, (index, event) in enumerate(dealt):
        if event.player != expected[position]:
            _report(table, index, event, expected[position])
            return


def _report(table: Table, index: int, event: Event, due: int) -> None:
    got, owed = _name(table, event.player), _name(table, due)
    now, line = table.event, table.line
    table.event, table.line = index, event.line
    table.report(
        "deal-out-of-order",
        event.player if event.player >= 0 else NOBODY,
        f"A card went to {got} when {owed} was next in the deal.",
        owed,
        got,
    )
    table.event, table.line = now, line


def _name(table: Table, holder: int) -> str:
    return "the house" if holder == HOUSE else table.players[holder].name
