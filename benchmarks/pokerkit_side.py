"""PokerKit's half of the comparison: print a line for each hand that it reads and replays.

python benchmarks/pokerkit_side.py pokerstars|phh FILE
"""

import json
import sys
import warnings
from pathlib import Path

from pokerkit import HandHistory


def pokerstars(path: Path) -> None:
    # Its text reader replays each hand as it goes, so nothing more is asked of it.
    for hand in HandHistory.from_pokerstars(path.read_text(encoding="utf-8"), error_status=True):
        print(json.dumps([str(hand.hand), sorted(hand.players or [])]))


def phh(path: Path) -> None:
    with path.open("rb") as file:
        for hand in HandHistory.load_all(file):
            *_, state = hand
            print(json.dumps([str(payoff) for payoff in state.payoffs]))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    {"pokerstars": pokerstars, "phh": phh}[sys.argv[1]](Path(sys.argv[2]))
