"""What handaudit is compared with. PokerKit prints a line for each hand that it replays.

python benchmarks/other_side.py pokerstars|phh|json FILE
"""

import json
import sys
import warnings
from pathlib import Path


def pokerstars(path: Path) -> None:
    from pokerkit import HandHistory

    # Its text reader replays each hand as it goes, so nothing more is asked of it.
    for hand in HandHistory.from_pokerstars(path.read_text(encoding="utf-8"), error_status=True):
        print(json.dumps([str(hand.hand), sorted(hand.players or [])]))


def phh(path: Path) -> None:
    from pokerkit import HandHistory

    with path.open("rb") as file:
        for hand in HandHistory.load_all(file):
            *_, state = hand
            print(json.dumps([str(payoff) for payoff in state.payoffs]))


def json_alone(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        for line in file:
            json.loads(line)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    {"pokerstars": pokerstars, "phh": phh, "json": json_alone}[sys.argv[1]](Path(sys.argv[2]))
