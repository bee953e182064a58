"""A slip in a converter or a mapping is named before its errors are summed up."""

import json
import random

import pytest

from tests.mappings.layouts import cents, coded, simulated, with_totals, write_csv
from tests.mappings.support import mapping_with, run


def totals_for(*types):
    def slip(log):
        for event, _, amount in list(with_totals(log, types)):
            if amount is not None:
                event["amount"] = str(amount)

    return slip


def in_cents(*parts):
    def slip(log):
        places = {
            "events": [(event, "amount") for event in log["events"]],
            "seats": [(seat, "stack") for seat in log["seats"]] + [(log, "carried_in")],
            "stakes": [(log["stakes"], key) for key in log["stakes"] if key != "limit"],
        }
        for holder, key in (place for part in parts for place in places[part]):
            if key in holder:
                holder[key] = cents(holder[key])

    return slip


def sorted_as_text(log):
    log["events"] = [event for _, event in sorted((str(n), e) for n, e in enumerate(log["events"]))]


def shuffled_without_times(log):
    random.Random(1).shuffle(log["events"])
    for event in log["events"]:
        del event["at"]


def cause_of(*words):
    summary = run("check", *words, "--jobs", 1).stdout
    _, found, rest = summary.partition("Likely cause: ")
    if found:  # it leads the summary
        after = rest.split("\n")[2]
        assert after in ("Findings", "Not audited") or "set aside for one reason" in after
    return rest.partition("\n")[0]


def converted(folder, slip, faults=0.1):
    logs = [json.loads(line) for line in simulated(15, faults)]
    for log in logs:
        slip(log)
    (folder / "log.jsonl").write_text("\n".join(map(json.dumps, logs)))
    return folder / "log.jsonl"


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (totals_for("bet", "raise"), "raises give the player's total"),
        (totals_for("bet", "raise", "call"), "raises and calls give the player's total"),
        (in_cents("events"), "the events' amounts are 100 times too large"),
        (in_cents("stakes"), "the stakes are 100 times too large"),
        (in_cents("events", "seats"), "the stacks and the events' amounts are 100 times too large"),
        (sorted_as_text, "events are out of order"),
        (shuffled_without_times, "events are out of order"),
    ],
)
def test_a_converters_slip(slip, cause, tmp_path):
    assert cause_of(converted(tmp_path, slip)).startswith(cause)


@pytest.mark.parametrize("faults", [0.1, 0.5])
def test_real_faults_are_not_explained_away(faults, tmp_path):
    assert cause_of(converted(tmp_path, lambda log: None, faults)) == ""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (('"raise-to"', '"round-total"'), 'set amounts = "raise-to"'),
        (("amt_cents AS amount", "amt_cents / 100 AS amount"), "amounts are 100 times too small"),
        (("step AS sequence", "-step AS sequence"), "events are out of order"),
    ],
)
def test_a_mappings_slip(change, cause, tmp_path):
    folder = write_csv(coded(simulated(15, 0.0)), tmp_path / "out")
    assert cause in cause_of(folder, "--mapping", mapping_with(tmp_path, change))
