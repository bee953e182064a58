import random
from contextlib import suppress

from audit.engine.replay import CutOff
from audit.rules.catalogue import RULES
from audit.ultimate.mistakes import count_mistakes
from tests.audit.ultimate.script import LEGAL, run


def test_any_jumble_of_events_is_replayed_and_its_money_adds_up():
    rng = random.Random(9)
    parts = LEGAL.split(";")
    spare = [
        *parts,
        "max trips/rail 5",
        "max play 0",
        "kit muck",
        "house show Ac",
        "board",
        "lou fold",
    ]
    finished = 0
    for _ in range(400):
        script = list(parts)
        for _ in range(rng.randrange(1, 7)):
            script.insert(rng.randrange(len(script)), rng.choice(spare))
            del script[rng.randrange(len(script))]
        terms = rng.choice([None, {"payout_cap": 200_000}])
        with suppress(CutOff):
            replay = run(";".join(script), terms=terms)
            finished += 1
            settled = [w.net for box in replay.boxes for w in box.wagers]
            assert sum(player.net for player in replay.table.players) == sum(settled)
            assert {finding.rule for finding in replay.table.findings} <= set(RULES)
            mistakes, decisions = count_mistakes(replay, 1)
            assert mistakes <= decisions <= 3
    assert finished > 300
