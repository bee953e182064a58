import json
import random
from contextlib import suppress

from audit.auditor import Auditor
from audit.engine.replay import CutOff
from audit.rulebooks import BUILT_IN, load_rulebooks
from audit.rules.catalogue import RULES
from audit.ultimate.mistakes import count_mistakes
from ingest.money import money_text
from ingest.read import hand_texts_in
from ingest.readers.table_log.vocabulary import RULEBOOKS
from tests.audit.ultimate.script import LEGAL, run
from tests.outside import EXAMPLES, needs_examples

# Judged in the second pass, and tested with it.
SPANNING = {"button-not-moved", "stack-discontinuity"}


@needs_examples
def test_every_example_gives_its_answer():
    auditor = Auditor(load_rulebooks([]))
    hand_texts = list(hand_texts_in([str(EXAMPLES / "ultimate-holdem")]))
    assert hand_texts
    for hand_text in hand_texts:
        answer, outcome = json.loads(hand_text.text)["expect"], auditor.audit(hand_text)
        expected = [finding for finding in answer["findings"] if finding["rule"] not in SPANNING]
        assert outcome.verdict == ("violations" if expected else "clean"), hand_text.file
        assert {name: money_text(net) for name, net in outcome.net.items()} == answer["net"]
        for wanted, found in zip(expected, outcome.findings, strict=True):
            assert wanted.items() <= found._asdict().items(), hand_text.file


def test_a_log_may_name_exactly_the_built_in_rulebooks():
    assert set(RULEBOOKS) == set(BUILT_IN)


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
