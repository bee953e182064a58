"""Audit without a database: verdicts in input order, the rules that span hands included."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, Final, NamedTuple

from audit.auditor import Auditor
from audit.outcome import Outcome
from audit.parallel import batched, ordered_map
from audit.quotes import quotes_in
from audit.result import NO_EVENT
from audit.rulebooks import Rulebooks
from audit.spanning import Link, link_of
from audit.spanning.spool import Waiting, second_pass, waiting
from audit.tally import Tally, tally_of
from audit.verdict import Verdict, is_set_aside, verdict_of
from ingest.chunks import CHUNK_SIZE, Chunk, chunks, passages
from ingest.passage import Passage
from ingest.sources import Source, walk

Render = Callable[[Verdict], str]

PER_PAGE: Final = 500
FILE_WEIGHT: Final = 500  # so that a batch of empty files is bounded too


class Page(NamedTuple):
    """Consecutive verdicts, rendered and counted."""

    text: str
    tally: Tally


def check_passages(found: Iterable[Passage], rulebooks: Rulebooks) -> Iterator[Verdict]:
    auditor = Auditor(rulebooks)
    return second_pass(_first_pass(auditor.audit(passage)) for passage in found)


def check_paths(paths: Sequence[str], rulebooks: Rulebooks, jobs: int = 1) -> Iterator[Verdict]:
    """Raises MissingPath at once. Verdicts from the first linked hand on come only at the end."""
    return second_pass(_each_result(walk(paths), partial(_verdicts, rulebooks), jobs))


def check_pages(
    paths: Sequence[str], rulebooks: Rulebooks, render: Render, jobs: int = 1
) -> Generator[Page, None, None]:
    """As `check_paths`, but the workers do the rendering, and send back only text."""
    work = partial(_pages, rulebooks, render)
    with closing(_each_result(walk(paths), work, jobs)) as results:
        yield from _paged(second_pass(results), render)


def _each_result(
    sources: Iterator[Source], work: Callable[[list[Chunk]], list[Any]], jobs: int
) -> Generator[Any, None, None]:
    batches = batched(_all_chunks(sources), _weight, CHUNK_SIZE)
    with closing(ordered_map(work, batches, jobs)) as done:
        for results in done:
            yield from results


def _all_chunks(sources: Iterator[Source]) -> Iterator[Chunk]:
    for source in sources:
        yield from chunks(source)


def _weight(chunk: Chunk) -> int:
    return chunk.size + FILE_WEIGHT + 50 * len(chunk.pieces)


def _verdicts(rulebooks: Rulebooks, batch: list[Chunk]) -> list[Any]:
    auditor = Auditor(rulebooks)
    return [_first_pass(auditor.audit(passage)) for chunk in batch for passage in passages(chunk)]


def _pages(rulebooks: Rulebooks, render: Render, batch: list[Chunk]) -> list[Any]:
    return list(_paged(_verdicts(rulebooks, batch), render))


def _paged(results: Iterable[Any], render: Render) -> Iterator[Any]:
    """Gather verdicts into pages. What is already a page, or still waiting, keeps its place."""
    run: list[Verdict] = []
    for result in results:
        ready = isinstance(result, Verdict)
        if ready:
            run.append(result)
        if run and (not ready or len(run) == PER_PAGE):
            yield _page(run, render)
            run = []
        if not ready:
            yield result
    if run:
        yield _page(run, render)


def _page(verdicts: list[Verdict], render: Render) -> Page:
    return Page("".join([render(verdict) for verdict in verdicts]), tally_of(verdicts))


def _first_pass(outcome: Outcome) -> Verdict | Waiting:
    verdict, link = verdict_of(outcome), link_of(outcome)
    places = [(found.line, found.event) for found in verdict.findings]
    if link is not None and link.reach > 1:
        places += _short_buy_places(link)
    if is_set_aside(outcome.verdict) and outcome.reason_line and outcome.passage.form:
        places.append((outcome.reason_line, NO_EVENT))
    if places:
        verdict.quotes.update(quotes_in(outcome.passage, verdict.logged, places))
    return verdict if link is None else waiting(link, verdict)


def _short_buy_places(link: Link) -> list[tuple[int, int]]:
    """The text is gone by the second pass, so what that may point at is quoted now."""
    return [(buy[1], buy[2]) for buy in link.buys.values()] + [
        (line, NO_EVENT)
        for line, stack in zip(link.lines, link.opening, strict=True)
        if 0 < stack < link.minimum
    ]
