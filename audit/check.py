"""Audit without a database: verdicts in input order, the rules that span hands included."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, Final, NamedTuple

from audit.auditor import Auditor
from audit.outcome import Outcome
from audit.quotes import quotes_in
from audit.result import NO_EVENT
from audit.rulebooks import Rulebooks
from audit.rules.catalogue import EVERY_CHECK
from audit.spanning import Link, link_of
from audit.spanning.spool import Batch, Waiting, batch_of, second_pass
from audit.tally import SAMPLE, Tally, is_suspect, new_tally, tally_of
from audit.verdict import Verdict, is_set_aside, verdict_of
from ingest.chunks import CHUNK_SIZE, Chunk, chunks, hand_texts
from ingest.hand_text import HandText
from ingest.sources import Source, walk
from workers.ordered import batched, ordered_map

Render = Callable[[Verdict], str]

PER_PAGE: Final = 500
FILE_WEIGHT: Final = 500  # so that a batch of empty files is bounded too


class Page(NamedTuple):
    """Consecutive verdicts, rendered and counted."""

    text: str
    tally: Tally


def check_hand_texts(found: Iterable[HandText], rulebooks: Rulebooks) -> Iterator[Verdict]:
    return second_pass(_audited(found, Auditor(rulebooks)), EVERY_CHECK)


def check_paths(
    paths: Sequence[str | Source], rulebooks: Rulebooks, jobs: int = 1
) -> Iterator[Verdict]:
    """Raises MissingPath at once. Verdicts from the first linked hand on come only at the end."""
    batches = ordered_map(partial(_verdicts, rulebooks), _batches(walk(paths)), jobs)
    return second_pass(batches, EVERY_CHECK)


def check_pages(
    paths: Sequence[str | Source], rulebooks: Rulebooks, render: Render, jobs: int = 1
) -> Generator[Page, None, None]:
    """As `check_paths`, but the workers do the rendering, and send back only text."""
    work = partial(_pages, rulebooks, render)
    with closing(ordered_map(work, _batches(walk(paths)), jobs)) as results:
        yield from _paged(second_pass(results, EVERY_CHECK), render)


def _audited(found: Iterable[HandText], auditor: Auditor) -> Iterator[Batch]:
    for hand_text in found:
        yield batch_of([_first_pass(auditor.audit(hand_text))])


def _batches(sources: Iterator[Source]) -> Iterator[list[Chunk]]:
    return batched(_all_chunks(sources), _weight, CHUNK_SIZE)


def _all_chunks(sources: Iterator[Source]) -> Iterator[Chunk]:
    for source in sources:
        yield from chunks(source)


def _weight(chunk: Chunk) -> int:
    return chunk.size + FILE_WEIGHT + 50 * len(chunk.pieces)


def _results(rulebooks: Rulebooks, batch: list[Chunk], suspects: list[str]) -> list[Any]:
    found = [hand_text for chunk in batch for hand_text in hand_texts(chunk)]
    results = []
    for outcome in Auditor(rulebooks).audit_all(found):
        results.append(_first_pass(outcome))
        if is_suspect(outcome) and len(suspects) < SAMPLE:
            suspects.append(outcome.hand_text.text)
    return results


def _verdicts(rulebooks: Rulebooks, batch: list[Chunk]) -> Batch:
    return batch_of(_results(rulebooks, batch, []))


def _pages(rulebooks: Rulebooks, render: Render, batch: list[Chunk]) -> Batch:
    sample = Page("", new_tally())
    return batch_of([*_paged(_results(rulebooks, batch, sample.tally.suspects), render), sample])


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
    if is_set_aside(outcome.verdict) and outcome.reason_line and outcome.hand_text.form:
        places.append((outcome.reason_line, NO_EVENT))
    if places:
        verdict.quotes.update(quotes_in(outcome.hand_text, verdict.logged, places))
    return verdict if link is None else Waiting(link, verdict)


def _short_buy_places(link: Link) -> list[tuple[int, int]]:
    """The text is gone by the second pass, so what that may point at is quoted now."""
    return [(buy[1], buy[2]) for buy in link.buys.values()] + [
        (line, NO_EVENT)
        for line, stack in zip(link.lines, link.opening, strict=True)
        if 0 < stack < link.minimum
    ]
