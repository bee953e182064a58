from pathlib import Path

from audit.facts.record import ALL_IN, DEALT_IN, PACKED, UNSEEN
from audit.facts.statistics import RATES, STATISTICS

COUNTS = {count for rates in RATES.values() for r in rates.values() for count in r.did + r.could}

# Where the first release kept each rate's count. Users' SQL reads these bits.
TAKEN = {
    "vpip": 2, "pfr": 3, "three_bet": 4, "steal": 5, "steal_defence": 6, "went_to_showdown": 7,
    "won_at_showdown": 8, "bring_in": 9, "complete": 10, "scoop": 11, "high_only": 12,
    "low_only": 13, "blind_open": 14, "blind_join": 15, "play.preflop": 16, "play.flop": 17,
    "play.river": 18, "fold": 19, "continuation.flop": 20, "continuation.turn": 21,
    "continuation.river": 22, "continuation.seventh": 23,
}  # fmt: skip
TALLIES = {
    "aggression_frequency": [0, 0, 10, 20], "check_raise": [23, 26], "double_bet": [29, 33],
    "mistakes": [37, 40], "cards_drawn.1.0": [43] * 7, "cards_drawn.2.0": [46] * 7,
    "cards_drawn.3.0": [49] * 7,
}  # fmt: skip


def test_released_bits_keep_their_meanings():
    places = {
        key: [(count.column, count.shift) for count in rate.did + rate.could]
        for rates in RATES.values()
        for key, rate in rates.items()
    }
    for key, bit in TAKEN.items():
        assert places[key] == [("taken", bit), ("chances", bit)]
    for key, shifts in TALLIES.items():
        assert places[key] == [("tallies", shift) for shift in shifts]


def test_every_count_has_bits_of_its_own_that_fit_its_column():
    used = dict.fromkeys(PACKED, 0) | {"taken": DEALT_IN | ALL_IN, "chances": UNSEEN}
    owners = {count for count in COUNTS if count.equals == 0}
    fields = [(count.column, count.top << count.shift) for count in owners]
    fields += {(count.column, count.top << count.shift) for count in COUNTS - owners}
    for column, bits in fields:
        assert not used[column] & bits, f"bits {bits:#x} of {column} are used twice"
        assert bits.bit_length() < {"INTEGER": 32, "BIGINT": 64}[PACKED[column]]
        used[column] |= bits


def test_the_manual_defines_every_statistic():
    manual = (Path(__file__).parents[3] / "docs" / "statistics.md").read_text("utf-8")
    keys = [one.key for one in STATISTICS]
    assert [key for key in keys if f"`{key}`" not in manual and f"`{key}." not in manual] == []
