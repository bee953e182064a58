"""The speed, memory and disk of `audit`, and of what works on its database."""

from collections.abc import Iterator
from pathlib import Path

import data
import pages
from bench import Bench, Input, Row, memory, versus


def audit(bench: Bench) -> Iterator[Row]:
    night, database = bench.night, bench.work / "night.duckdb"

    def run() -> tuple[float, ...]:
        theirs = bench.theirs("pokerstars", bench.pokerkit_text)[0]
        first = bench.audit(night, database.name)
        verify = bench.run("verify", "--db", database).seconds
        cpu = (1e6 * seconds / night.hands for seconds in (first.own_cpu, first.workers_cpu))
        return first.seconds, theirs, verify, *cpu

    seconds, theirs, verify, writer, workers = bench.medians(run)
    work = f"`audit`, {night.hands:,} hands of text, two cores"
    yield work, "75 x PokerKit", versus(night.hands / seconds, theirs)
    share = f"{writer / (writer + workers):.0%} ({writer:.0f} µs a hand; the workers {workers:.0f})"
    yield "The writer's share of its CPU", "15%", share
    yield "`verify` against that import", "0.1 x", f"{verify / seconds:.2f} x ({verify:.1f} s)"
    yield "Disk for a hand of text", "", f"{database.stat().st_size / night.hands:,.0f} bytes"


def house(bench: Bench) -> Iterator[Row]:
    given = bench.days("house.jsonl", bench.stud_room, range(10))
    [seconds] = bench.medians(lambda: (bench.audit(given, "house.duckdb").seconds,))
    work = f"`audit`, {given.hands:,} stud table logs, two cores"
    yield work, "", f"{given.hands / seconds:,.0f} hands/s"
    size = (bench.work / "house.duckdb").stat().st_size
    yield "Disk for a stud table log", "", f"{size / given.hands:,.0f} bytes"


def files(bench: Bench) -> Iterator[Row]:
    room, days = bench.text_room, range(15)
    folder = data.many_files(bench.work / "files", map(room.day, days), 6)
    given = Input(folder, room.hands * len(days))
    first, again = bench.medians(
        lambda: tuple(bench.audit(given, "files.duckdb", anew=new).seconds for new in (True, False))
    )
    work = f"A second run over {sum(1 for _ in folder.glob('*/*')):,} unchanged files"
    yield work, "20 x the first", f"{first / again:.0f} x ({again:.1f} s against {first:.0f})"


def cluster(bench: Bench) -> Iterator[Row]:
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as dask:
        done = bench.audit(bench.night, "dask.duckdb", "--scheduler", dask.scheduler_address)
    hands = bench.night.hands
    rate = f"{hands / done.seconds:,.0f} hands/s; the writer {done.own_cpu / hands * 1e6:.0f} µs"
    yield "`audit` through a Dask scheduler with two workers, on the same cores (once)", "", rate


def arrival(bench: Bench) -> Iterator[Row]:
    database = bench.work / "night.duckdb"
    hands = iter(data.hands_of(bench.legal_room.day(500)))
    waits = bench.medians(lambda: (pages.upload(database, next(hands)),))
    waits += bench.medians(lambda: (pages.append(database, next(hands)),))
    for how, seconds in zip(("uploaded", "appended to a watched file"), waits, strict=True):
        yield f"A server's first hand, {how}, until it shows", "1 s", f"{seconds:.2f} s"


def cheats(bench: Bench) -> Iterator[Row]:
    room = data.Room(bench.work, "holdem", bench.day, "--limit", "fixed")
    given, database = bench.days("room.jsonl", room, range(24)), bench.work / "room.duckdb"
    imported = bench.audit(given, database.name).seconds
    first = bench.run("integrity", "--db", database)
    took = f"{first.seconds / imported:.2f} x ({first.seconds:.0f} s against {imported:.0f})"
    work = f"`integrity` on {given.hands:,} hold'em table logs, against their import (once)"
    yield work, "1 x; 1.5 GB", f"{took}; {memory(first.peak_bytes)}"
    bench.audit(bench.days("later.jsonl", room, range(24, 25)), database.name, anew=False)
    again = bench.run("integrity", "--db", database).seconds
    yield f"`integrity` again, after {room.hands:,} more", "", f"{again:.0f} s"
    yield from _responses(database, {"/integrity": ["/integrity"] * pages.REQUESTS})


def large(bench: Bench) -> Iterator[Row]:
    given = bench.days("large.txt", bench.text_room, range(250))
    done = bench.audit(given, "large.duckdb")
    took = f"{done.seconds / 60:.1f} minutes; {memory(done.peak_bytes)}"
    yield f"`audit`, {given.hands:,} hands of text (once)", "10 minutes; 1.5 GB", took


def server(bench: Bench) -> Iterator[Row]:
    database = bench.work / "large.duckdb"
    yield from _responses(database, pages.addresses(database))


def _responses(database: Path, wanted: dict[str, list[str]]) -> Iterator[Row]:
    for name, times in pages.response_times(database, wanted):
        at = (times[round(share * len(times)) - 1] for share in (0.5, 0.95, 1))
        took = "; ".join(f"{seconds * 1000:,.0f}" for seconds in at)
        yield f"`GET {name}` there: median, 95th percentile, slowest", "300 ms", f"{took} ms"
