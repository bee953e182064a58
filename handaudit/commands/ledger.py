"""`handaudit ledger`: what players are owed, the payments file, and recording what was paid."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from handaudit import ledger_text
from handaudit.common import DEFAULT_DB, DbOption, counted, fail
from handaudit.filter_flags import filtered
from handaudit.importing import Format, FormatOption
from handaudit.storage import database_at, login
from warehouse.filters import LEDGER, Filters

NoteOption = Annotated[str, typer.Option(metavar="TEXT", help="Kept with the record.")]
WhoOption = Annotated[
    str | None, typer.Option(metavar="NAME", show_default="your login", help="Who says so.")
]


def balances(wanted: Filters, db: DbOption = DEFAULT_DB, form: FormatOption = Format.TEXT) -> None:
    """List what is owed, confirmed and paid, by currency, site and player."""
    with database_at(db) as database, database.read() as connection:
        from warehouse.ledger import reading

        rows = reading.balances(connection, reading.matching(wanted)).items
    ledger_text.show(rows, form, ledger_text.BALANCES)


def entries(
    wanted: Filters,
    part: Annotated[
        Literal["all", "to-pay", "to-claw-back", "changed", "undetermined"],
        typer.Option(help="Only these; changed is what differs from the money that has moved."),
    ] = "all",
    db: DbOption = DEFAULT_DB,
    form: FormatOption = Format.TEXT,
) -> None:
    """List the same for each hand, with the reference of what is due."""
    with database_at(db) as database, database.read() as connection:
        from warehouse.ledger import reading

        rows = reading.entries(connection, reading.matching(wanted), part).items
    ledger_text.show(rows, form, ledger_text.ENTRIES)


def file(
    wanted: Filters,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", readable=False, help="The CSV to write; - is standard output."
        ),
    ],
    claw_back: Annotated[
        bool, typer.Option("--claw-back", help="Write what is to be clawed back instead.")
    ] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write the payments file: a row for each payment that is confirmed and unpaid.

    Example: handaudit ledger file --currency USD --out payments.csv
    """
    with database_at(db) as database:
        from warehouse.ledger import payments_file, reading
        from warehouse.report.destination import check_destination, write_whole

        where = reading.matching(wanted)
        with database.read() as connection:
            due = reading.entries(
                connection, where, "to-claw-back" if claw_back else "to-pay"
            ).items
            totals = reading.totals(connection, where)
        if str(out) == "-":
            sys.stdout.buffer.write(payments_file.written(due))
        else:
            check_destination(database, out)
            write_whole(out, [payments_file.written(due)])
        rows = counted(len(due), "claw-back" if claw_back else "payment")
        print(f"Wrote {rows}.", file=sys.stderr)
        for line in ledger_text.left_out(totals, claw_back):
            print(line, file=sys.stderr)


def pay(
    paid: Annotated[
        list[str] | None,
        typer.Argument(metavar="[REFERENCE=AMOUNT]...", help="Payments or claw-backs, as listed."),
    ] = None,
    handed_back: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(
            "--file", metavar="FILE", help="A payments file, every row of which was paid."
        ),
    ] = None,
    as_shown: Annotated[
        bool, typer.Option("--as-shown", help="The money has moved, whatever is due today.")
    ] = False,
    note: NoteOption = "",
    who: WhoOption = None,
    db: DbOption = DEFAULT_DB,
    form: FormatOption = Format.TEXT,
) -> None:
    """Record payments or claw-backs as made. One that is on record is not recorded again.

    Example: handaudit ledger pay --file payments.csv --note "bank batch 17"
    """
    if not (paid or handed_back):
        fail("name the payments as REFERENCE=AMOUNT, or hand back their file with --file")
    with database_at(db) as database:
        from warehouse.ledger import payments, payments_file, typed

        shown = [typed.shown_in(text) for text in paid or ()]
        if handed_back:
            shown += payments_file.read(handed_back.name, handed_back)
        ledger_text.receipt(payments.record(database, shown, who or login(), note, as_shown), form)


def payments(wanted: Filters, db: DbOption = DEFAULT_DB, form: FormatOption = Format.TEXT) -> None:
    """List the payments, claw-backs and reversals on record, the latest first."""
    with database_at(db) as database, database.read() as connection:
        from warehouse.ledger import reading
        from warehouse.queries.scope import EVERYTHING

        rows = reading.payments(connection, EVERYTHING, wanted).items
    ledger_text.show(rows, form, ledger_text.PAYMENTS)


def reverse(
    reference: Annotated[str, typer.Argument(metavar="REFERENCE", help="The record to cancel.")],
    note: NoteOption,
    who: WhoOption = None,
    db: DbOption = DEFAULT_DB,
    form: FormatOption = Format.TEXT,
) -> None:
    """Cancel a payment that was recorded in error. Both records stay, and it is due again."""
    with database_at(db) as database:
        from warehouse.ledger import payments

        ledger_text.receipt(payments.reverse(database, reference, who or login(), note), form)


def undetermined(
    wanted: Filters, db: DbOption = DEFAULT_DB, form: FormatOption = Format.TEXT
) -> None:
    """List the settlements that wait for a person, and then those that one has decided."""
    with database_at(db) as database, database.read() as connection:
        from warehouse.ledger import decisions, reading

        rows = decisions.decidable(connection, reading.matching(wanted)).items
    ledger_text.show(rows, form, ledger_text.UNDETERMINED)


def decide(
    site: Annotated[str, typer.Argument(metavar="SITE", help="The hand's site.")],
    hand_id: Annotated[str, typer.Argument(metavar="ID", help="The hand's id.")],
    note: NoteOption,
    owed: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PLAYER=AMOUNT]...",
            help="What each is owed, negative if he was overpaid. With none, nothing is.",
        ),
    ] = None,
    who: WhoOption = None,
    db: DbOption = DEFAULT_DB,
    form: FormatOption = Format.TEXT,
) -> None:
    """Say what is owed in an undetermined settlement. The house makes up the sum.

    Example: handaudit ledger decide riverside 4411 ana=8.55 bo=-7 --note "floor ruling 17"
    """
    with database_at(db) as database:
        from warehouse.ledger import decisions, typed

        amounts = dict(map(typed.named_amount, owed or ()))
        if len(amounts) < len(owed or ()):
            fail("a player is named twice; give each one amount")
        decided = decisions.decide(database, site, hand_id, amounts, who or login(), note)
    ledger_text.show([decided], form, ledger_text.UNDETERMINED)


def register(app: typer.Typer) -> None:
    ledger = typer.Typer(no_args_is_help=True, help="See what players are owed, and pay them.")
    for listing in (balances, entries, file, payments, undetermined):
        ledger.command()(filtered(LEDGER, listing))
    for command in (pay, reverse, decide):
        ledger.command()(command)
    app.add_typer(ledger, name="ledger")
