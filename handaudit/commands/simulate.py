"""`handaudit simulate`"""

import shlex
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from handaudit.common import EXIT_ERRORS, JobsOption, counted, fail, guarded_output, safe

if TYPE_CHECKING:
    from simulator.plan import Simulation
    from simulator.score import Answer

STANDARD_STREAM: Final = Path("-")
DATABASE_MARK: Final = b"DUCK"  # in the header of every DuckDB file
EVERY_GAME: Final = "all"
WEEK: Final = 7
YEARS: Final = range(2010, 3000)


class Limit(StrEnum):
    fixed = "fixed"
    spread = "spread"
    pot = "pot"
    none = "none"


class Format(StrEnum):
    table_log = "table-log"
    pretty_log = "pretty-log"
    pokerstars = "pokerstars"


def simulate(
    game: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A table-log game name, or all; may be repeated.",
            show_default="the four house games; holdem as PokerStars text; "
            "stud, holdem and ultimate-holdem in a room",
        ),
    ] = None,
    limit: Annotated[
        Limit | None, typer.Option(help="The betting structure.", show_default="each game's usual")
    ] = None,
    hands: Annotated[int, typer.Option(metavar="N", min=1, help="Hands of each game.")] = 1000,
    tables: Annotated[int, typer.Option(metavar="N", min=1, help="Tables of each game.")] = 1,
    days: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=36500, help="Days to spread the play over.", show_default="7"
        ),
    ] = None,
    start: Annotated[
        datetime | None,
        typer.Option(
            metavar="DATE", formats=["%Y-%m-%d"], help="The first day.", show_default="2025-01-06"
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same files.")] = 1,
    rulebook: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="The built-in rulebook to play by.",
            show_default="house; pokerstars for its text",
        ),
    ] = "",
    form: Annotated[
        Format, typer.Option("--format", help="pretty-log is a table log with one event a line.")
    ] = Format.table_log,
    faults: Annotated[
        float,
        typer.Option(metavar="RATE", help="The share of hands that get a fault, from 0 to 1."),
    ] = 0.0,
    faults_per_hand: Annotated[
        int, typer.Option(metavar="N", min=1, max=3, help="The most faults that one hand gets.")
    ] = 1,
    players: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=1_000_000,
            help="Play a whole room, whose N people move among its tables.",
            show_default="no room; 30 with --cheat",
        ),
    ] = None,
    cheat: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME[:STRENGTH]",
            help="Put a cheat in the room: the id of an integrity test, or all; may be repeated. "
            "STRENGTH is blatant (the default), subtle, or a number up to 1.",
        ),
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="A new folder; - is standard output.")
    ] = Path("simulated"),
    jobs: JobsOption = 0,
    score: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write nothing, but score an audit of --out against its answer key. FILE is "
            "the output of check --format jsonl (- for standard input), or audit's database.",
        ),
    ] = None,
) -> None:
    """Write simulated hands, with planted faults or cheats and their answer key if asked.

    The key goes beside the folder, as FOLDER.key.jsonl. So does FOLDER.rulebook.toml, which
    holds the tables' rake schedule, and for a room FOLDER.cheats.jsonl, which says who is who.

    Example: handaudit simulate --game stud --hands 5000 --faults 0.02 --out trial
    """
    from audit.rulebooks import BUILT_IN
    from poker.games import GAMES
    from simulator.cheats.catalogue import read_cheats
    from simulator.key import BadKey
    from simulator.plan import (
        FIRST_DAY,
        HOUSE_GAMES,
        ROOM_GAMES,
        ROOM_PLAYERS,
        CannotSimulate,
        Simulation,
    )
    from simulator.plan import on_pokerstars as is_dealt
    from workers.ordered import WorkerError

    if not 0 <= faults <= 1:
        fail(f"--faults is a share of the hands, from 0 to 1, such as 0.01; not {faults}")
    if rulebook and rulebook not in BUILT_IN:
        fail(f"--rulebook must be a built-in one: {', '.join(BUILT_IN)}")
    if start is not None and start.year not in YEARS:
        fail(f"--start must be in the years {YEARS[0]} to {YEARS[-1]}")
    people = players or (ROOM_PLAYERS if cheat else 0)
    if people and days:
        fail("a room plays for as many days as its hands take; leave out --days")
    structure = "" if limit is None else limit.value
    as_text = form is Format.pokerstars
    names = game or (["holdem"] if as_text else list(ROOM_GAMES if people else HOUSE_GAMES))
    if EVERY_GAME in names:
        names = [name for name in GAMES if not as_text or is_dealt(GAMES[name], structure)] or names
    first_day = FIRST_DAY if start is None else int(start.replace(tzinfo=UTC).timestamp())
    simulation = Simulation(
        tuple(dict.fromkeys(names)), hands, min(tables, hands), days or WEEK, first_day, seed,
        structure, rulebook, form.value, faults, faults_per_hand, people,
    )  # fmt: skip
    with guarded_output():
        try:
            simulation = simulation._replace(cheats=read_cheats(cheat or []))
            if score is not None:
                _score(out, score)
            elif out == STANDARD_STREAM:
                _print_hands(simulation)
            else:
                _write(simulation, out, jobs)
        except (CannotSimulate, BadKey, WorkerError) as error:
            fail(error)


def _print_hands(simulation: "Simulation") -> None:
    from simulator.output import texts
    from simulator.plan import table_plans

    if simulation.faults or simulation.cheats:
        flag = "--faults" if simulation.faults else "--cheat"
        fail(f"{flag} needs somewhere to put the answer key; give --out a folder")
    for plan in table_plans(simulation):
        for text, _ in texts(plan):
            sys.stdout.write(text)


def _write(simulation: "Simulation", folder: Path, jobs: int) -> None:
    from simulator.output import cheats_path, key_path, rulebook_path, write_folder

    written = write_folder(simulation, folder, jobs)
    hands, tables = counted(written.hands, "simulated hand"), counted(written.tables, "table")
    print(safe(f"Wrote {hands} from {tables} to {folder}."))
    if simulation.faults:
        print(safe(f"Planted {counted(written.faults, 'fault')}, listed in {key_path(folder)}."))
    if simulation.players:
        cheats = counted(len(simulation.cheats), "cheat")
        print(safe(f"The room has {cheats}; {cheats_path(folder)} says who is who."))
    path, rulebook = shlex.quote(str(folder)), shlex.quote(str(rulebook_path(folder)))
    check = f"handaudit check {path} --rulebook {rulebook}"
    print(safe(f"Audit them:  {check}"))
    if simulation.faults:
        print(
            safe(f"Score that:  {check} --format jsonl | handaudit simulate --out {path} --score -")
        )


def _score(folder: Path, results: Path) -> None:
    from simulator.key import read_key
    from simulator.output import key_path
    from simulator.score import read_answers, score, score_table

    path = key_path(folder)
    if not path.is_file():
        fail(f"there is no answer key at {path}; give --out the folder that was simulated")
    with path.open(encoding="utf-8", errors="replace") as lines:
        key = list(read_key(lines, str(path)))
    if results == STANDARD_STREAM:
        result = score(key, read_answers(sys.stdin.buffer, "standard input"))
    else:
        with results.open("rb") as stream:
            stored = DATABASE_MARK in stream.peek()[:12]
            answers = _stored_answers(results) if stored else read_answers(stream, str(results))
            result = score(key, answers, stored)
    for line in score_table(result):
        print(safe(line))
    if not result.is_perfect():
        raise typer.Exit(EXIT_ERRORS)


def _stored_answers(path: Path) -> Iterator["Answer"]:
    from simulator.score import Answer
    from warehouse.database import Database
    from warehouse.errors import WarehouseError
    from warehouse.queries.answers import answers

    try:
        with Database(path).read() as connection:
            for row in answers(connection):
                yield Answer(*row)
    except WarehouseError as error:
        fail(error)


def register(app: typer.Typer) -> None:
    app.command()(simulate)
