"""`handaudit serve`: the pages and the API."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from handaudit import importing
from handaudit.common import DEFAULT_DB, DbOption, JobsOption, RulebookOption, counted, fail, note
from handaudit.mapped import Input, MappingOption, input_of
from handaudit.storage import database_at

if TYPE_CHECKING:
    from socket import socket

    from api.context import Service
    from warehouse.runs import Summary


def serve(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Files, folders or archives to audit first."),
    ] = None,
    db: DbOption = DEFAULT_DB,
    host: Annotated[
        str, typer.Option(metavar="H", help="The address. Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 takes a free one.")
    ] = 8000,
    watch: Annotated[
        bool, typer.Option("--watch", help="Keep importing hands as they are written to PATH.")
    ] = False,
    max_upload: Annotated[
        int, typer.Option(metavar="MB", min=1, help="The size limit of an upload.")
    ] = 100,
    rulebook: RulebookOption = None,
    jobs: JobsOption = 0,
    warn_suite: importing.WarnSuiteOption = None,
    block_suite: importing.BlockSuiteOption = None,
    mapping: MappingOption = None,
) -> None:
    """Serve the dashboards and the API, until Ctrl-C.

    Example: handaudit serve ~/PokerStars/HandHistory --watch
    """
    paths = paths or []
    if watch and (not paths or "-" in paths):
        fail("--watch needs a file or folder to watch: handaudit serve FOLDER --watch")
    if mapping and not paths:
        fail("--mapping needs a folder or database URL: handaudit serve PATH --mapping FILE")
    if mapping and watch:
        fail("tables are not watched; run `handaudit audit --mapping` on a schedule instead")
    with database_at(db) as database, input_of(paths, mapping, database) as given:
        from api import access
        from api.context import MEGABYTE, Service
        from warehouse.room_rules.query import try_queries

        options = importing.options_from(rulebook, warn_suite, block_suite, jobs, None)
        try_queries(options.rulebooks)  # now, and not at the first upload
        access.require_tokens_beyond_loopback(database, host)
        service = Service(database, options, max_upload * MEGABYTE, not access.is_loopback(host))
        with _listen(host, port) as listener:
            _serve(service, listener, paths, given, watch)


def _listen(host: str, port: int) -> "socket":
    from api.server import listen

    try:
        return listen(host, port)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        fail(f"cannot listen on {host} port {port}: {cause}; try another --port or --host")


def _serve(
    service: "Service", listener: "socket", paths: list[str], given: Input, watch: bool
) -> None:
    from api import server
    from api.app import create_app
    from api.watch import Watcher
    from dashboards.site import add_pages
    from ingest.sources import printable, walk
    from warehouse.gate.gate import warm_up
    from warehouse.pipeline import audit_sources
    from warehouse.runs import AUDIT

    app = create_app(service)
    add_pages(app)
    with ExitStack() as stack:
        if watch:
            watcher = Watcher(service.database, paths, service.options)
            for summary in watcher.poll():
                _report(summary)
            stack.enter_context(watcher.running(_report, note))
        elif paths:
            with importing.running(service.options, None, lambda: 0) as (options, _):
                sources, names = walk(given.paths), list(map(printable, paths))
                options = replace(options, mapping=given.mapping)
                audit_sources(service.database, sources, names, options, AUDIT, _report)
        # So that the first upload need not wait for the gate's import. A failure shows at the gate.
        stack.enter_context(ThreadPoolExecutor(1)).submit(warm_up)
        url = server.url_of(listener)
        watching = ", and watching for new hands" if watch else ""
        print(f"Serving on {url}{watching}. The API is at {url}/docs. Ctrl-C stops it.", flush=True)
        with suppress(KeyboardInterrupt):
            server.run(app, listener)


def _report(summary: "Summary") -> None:
    note(
        f"run {summary.run_id}: {counted(summary.imported, 'hand')} imported,"
        f" {counted(summary.duplicates, 'duplicate')}, {summary.set_aside:,} set aside;"
        f" {counted(summary.errors, 'new error')}, {counted(summary.warnings, 'new warning')}"
    )


def register(app: typer.Typer) -> None:
    app.command()(serve)
