"""The speed of `check`."""

from collections.abc import Iterator
from decimal import Decimal

import data
from bench import Bench, Input, Row, agree, versus


def text(bench: Bench) -> Iterator[Row]:
    given = bench.days("legal.txt", bench.legal_room, range(30))

    def run() -> tuple[float, ...]:
        theirs, read = bench.theirs("pokerstars", bench.pokerkit_text)
        ours, verdicts = bench.check(given)
        same = [[one["hand_id"], sorted(one["net"])] for one in verdicts[: len(read)]] == read
        agree(same and len(read) == bench.pokerkit_text.hands, "the hands or their players differ")
        return ours, theirs

    yield "`check`, PokerStars text, one core", "100 x PokerKit", versus(*bench.medians(run))


def phh(bench: Bench) -> Iterator[Row]:
    work, target = "`check`, real PHH stud, one core", "15 x PokerKit"
    if not any(bench.phh.glob("*.phh")):
        yield work, target, "not measured: name a folder of PHH files with --phh"
        return
    few, many = (
        Input(data.repeated_phh(bench.work / f"{hands}.phhs", bench.phh, hands), hands)
        for hands in (bench.day // 10, bench.day // 2)
    )

    def run() -> tuple[float, ...]:
        theirs, payoffs = bench.theirs("phh", few)
        ours, verdicts = bench.check(many)
        nets = [list(map(Decimal, one["net"].values())) for one in verdicts[: few.hands]]
        agree(nets == [list(map(Decimal, one)) for one in payoffs], "the payoffs differ")
        return ours, theirs

    yield work, target, versus(*bench.medians(run))


def logs(bench: Bench) -> Iterator[Row]:
    given = bench.stud_logs
    mapping = data.room_export(bench.work / "export", given.path)
    export = Input(mapping.parent, given.hands)

    def run() -> tuple[float, ...]:
        ours, verdicts = bench.check(given)
        mapped, restated = bench.check(export, "--mapping", mapping)
        nets = [{one["hand_id"]: one["net"] for one in side} for side in (verdicts, restated)]
        agree(nets[0] == nets[1], "the mapped export's nets differ")
        return ours, bench.theirs("json", given)[0], bench.check(given, cores=2)[0], mapped

    ours, theirs, two, mapped = bench.medians(run)
    yield "`check`, stud table logs, one core", "0.8 x `json.loads`", versus(ours, theirs)
    yield "The same on two cores, against one", "", versus(two, ours)
    yield "The same hands as a mapped CSV export, against the logs", "0.5 x", versus(mapped, ours)
