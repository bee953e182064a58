"""The closing section: the pot, the boards and each player's result."""

from converter.chips import total_of
from converter.pokerstars.heading import money
from converter.pokerstars.words import RUNS
from ingest import events as ev
from ingest.cards import Cards, cards_text
from ingest.model import UNSTATED, Hand


class PlayerState:
    held: int = 0  # cards
    bet: int = 0
    put_in: int = 0
    dead_blind: int = 0
    won: int = 0
    has_bet: bool = False
    folded: str = ""  # when, in the summary's words
    shown: str = ""  # his cards
    holding: str = ""  # and what they make
    mucked: Cards | None = None
    position: str = ""

    def __init__(self, name: str) -> None:
        self.name = name
        self.seen: list[int] = []  # the cards that the history has named
        self.new: list[int] = []  # those that it is about to


def summary(hand: Hand, states: list[PlayerState], boards: list[Cards], when: str) -> list[str]:
    lines = ["*** SUMMARY ***"]
    if any(event.kind == ev.CANCEL for event in hand.events):
        return lines
    lines.append(_pot(hand))
    if len(boards) > 1:
        lines.append(f"Hand was run {'twice' if len(boards) == 2 else 'three times'}")
        for run, board in zip(RUNS, boards, strict=False):
            lines.append(f"{run} Board [{cards_text(board)}]")
    elif boards[0]:
        lines.append(f"Board [{cards_text(boards[0])}]")
    return lines + [
        f"Seat {seat.number}: {state.name}{state.position} {_result(hand, state, when)}"
        for seat, state in zip(hand.seats, states, strict=True)
        if seat.dealt_in
    ]


def _pot(hand: Hand) -> str:
    pots: dict[str, int] = {}
    for event in hand.events:
        if event.kind == ev.AWARD:
            pots[event.name] = pots.get(event.name, 0) + event.amount
    rake, fees = total_of(hand, ev.RAKE), total_of(hand, ev.FEE)
    total = sum(pots.values()) + rake + fees if hand.stated_pot == UNSTATED else hand.stated_pot
    line = f"Total pot {money(hand, total)}"
    if len(pots) > 1:
        for name, amount in reversed(pots.items()):
            line += f" {name.capitalize()} {money(hand, amount)}."
    line += f" | Rake {money(hand, rake)}" + (f" | Fee {money(hand, fees)}" if fees else "")
    return line + " "


def _result(hand: Hand, state: PlayerState, when: str) -> str:
    if state.shown and (state.won or not state.folded):
        outcome = f"won ({money(hand, state.won)})" if state.won else "lost"
        return f"showed [{state.shown}] and {outcome}" + (
            state.holding and f" with {state.holding}"
        )
    if state.won:
        return f"collected ({money(hand, state.won)})"
    if state.mucked is not None:
        return f"mucked [{cards_text(state.mucked)}]" if state.mucked else "mucked"
    idle = "" if state.has_bet else " (didn't bet)"
    return f"folded {state.folded or when}{idle}" if state.folded or when else "lost"
