import re
from pathlib import Path

from audit.check import check_paths
from audit.rulebooks import load_rulebooks
from simulator.key import Planted
from simulator.plan import HOUSE_GAMES
from simulator.score import score
from tests.simulator.support import answer_of

SAMPLES = Path(__file__).parent.parent / "data_samples"
ROW = re.compile(r"^\| `(\S+)` \| (\d+) \| `(\S+)` \| (\w*) \| (.+) \|$", re.MULTILINE)


def test_the_samples_have_exactly_the_faults_that_their_readme_lists():
    key = [
        Planted(file, "pokerstars" if file.endswith(".txt") else "simulated", hand, "", *rest)
        for file, hand, *rest in ROW.findall((SAMPLES / "README.md").read_text())
    ]
    verdicts = list(check_paths(sorted(map(str, SAMPLES.glob("*-1.*"))), load_rulebooks()))
    assert score(key, map(answer_of, verdicts)).problems == []
    assert {verdict.game for verdict in verdicts if verdict.findings} == set(HOUSE_GAMES)
