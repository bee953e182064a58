"""Audit without a database: verdicts in input order, the rules that span hands included."""

import pickle
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any, Final, NamedTuple

from audit.auditor import Auditor
from audit.outcome import Outcome
from audit.quotes import quotes_in
from audit.result import NO_EVENT
from audit.rulebooks import Rulebooks
from audit.rules.catalogue import EVERY_CHECK
from audit.spanning import Link, link_of
from audit.spanning.stretches import Judgement, Row, Stretch, judge_stretch, row_of
from audit.tally import SAMPLE, Tally, is_suspect, tally_of
from audit.verdict import Verdict, add_second_pass, is_set_aside, verdict_of
from ingest.chunks import CHUNK_SIZE, Chunk, chunks, hand_texts
from ingest.hand_text import HandText
from ingest.sources import Source, walk
from workers.ordered import batched, ordered_map

Render = Callable[[Verdict], str]
Batch = tuple[list[Row], Any]  # some hands' links, and their results so far

FILE_WEIGHT: Final = 500  # so that a batch of empty files is bounded too


class Page(NamedTuple):
    """Consecutive verdicts, rendered and counted."""

    text: str
    tally: Tally


class Draft(NamedTuple):
    """A page after the first pass. The second has something to add to few of them."""

    texts: list[str]  # one for each verdict
    tally: Tally
    verdicts: bytes  # pickled, and only if some have links
    linked: list[int]  # the places of those


class FirstPass:
    """Consecutive hands, each judged alone."""

    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self.verdicts: list[Verdict] = []
        self.links: list[Row] = []
        self.linked: list[int] = []  # the place of each link's verdict
        self.suspects: list[str] = []
        for outcome in outcomes:
            link = link_of(outcome)
            if link is not None:
                self.links.append(row_of(link))
                self.linked.append(len(self.verdicts))
            self.verdicts.append(_quoted_verdict(outcome, link))
            if is_suspect(outcome) and len(self.suspects) < SAMPLE:
                self.suspects.append(outcome.hand_text.text)


def check_hand_texts(found: Iterable[HandText], rulebooks: Rulebooks) -> Iterator[Verdict]:
    return _whole_verdicts(_audited(found, Auditor(rulebooks)), 1)


def check_paths(
    paths: Sequence[str | Source], rulebooks: Rulebooks, jobs: int = 1
) -> Iterator[Verdict]:
    """Raises MissingPath at once. Verdicts from the first linked hand on come only at the end."""
    batches = ordered_map(partial(_verdicts, rulebooks), _batches(walk(paths)), jobs)
    return _whole_verdicts(batches, jobs)


def check_pages(
    paths: Sequence[str | Source], rulebooks: Rulebooks, render: Render, jobs: int = 1
) -> Generator[Page, None, None]:
    """As `check_paths`, but the workers do the rendering and the counting."""
    work = partial(_draft, rulebooks, render)
    with closing(ordered_map(work, _batches(walk(paths)), jobs)) as drafts:
        for draft, judgements in both_passes(drafts, jobs):
            yield _page(draft, judgements, render)


def both_passes(batches: Iterator[Batch], jobs: int) -> Iterator[tuple[Any, list[Judgement]]]:
    """Each batch's results, with what the second pass adds to its links, by their places."""
    for batch in batches:
        if batch[0]:
            from audit.spanning.spool import second_pass  # site text seldom needs it

            yield from second_pass(chain([batch], batches), _judge, jobs)
            return
        yield batch[1], []


def _judge(stretch: Stretch) -> list[Judgement]:
    return judge_stretch(stretch, EVERY_CHECK)


def _whole_verdicts(batches: Iterator[Batch], jobs: int) -> Iterator[Verdict]:
    for (verdicts, linked), judgements in both_passes(batches, jobs):
        for link, findings, gaps in judgements:
            add_second_pass(verdicts[linked[link]], findings, gaps)
        yield from verdicts


def _page(draft: Draft, judgements: list[Judgement], render: Render) -> Page:
    texts, tally = draft.texts, draft.tally
    if judgements:
        verdicts: list[Verdict] = pickle.loads(draft.verdicts)
        for link, findings, gaps in judgements:
            place = draft.linked[link]
            add_second_pass(verdicts[place], findings, gaps)
            texts[place] = render(verdicts[place])
        tally = tally_of(verdicts, tally.suspects)
    return Page("".join(texts), tally)


def _audited(found: Iterable[HandText], auditor: Auditor) -> Iterator[Batch]:
    for hand_text in found:
        first = FirstPass([auditor.audit(hand_text)])
        yield first.links, (first.verdicts, first.linked)


def _batches(sources: Iterator[Source]) -> Iterator[list[Chunk]]:
    return batched(_all_chunks(sources), _weight, CHUNK_SIZE)


def _all_chunks(sources: Iterator[Source]) -> Iterator[Chunk]:
    for source in sources:
        yield from chunks(source)


def _weight(chunk: Chunk) -> int:
    return chunk.size + FILE_WEIGHT + 50 * len(chunk.pieces)


def _first_pass(rulebooks: Rulebooks, batch: list[Chunk]) -> FirstPass:
    found = chain.from_iterable([hand_texts(chunk) for chunk in batch])
    return FirstPass(Auditor(rulebooks).audit_all(found))


def _verdicts(rulebooks: Rulebooks, batch: list[Chunk]) -> Batch:
    first = _first_pass(rulebooks, batch)
    return first.links, (first.verdicts, first.linked)


def _draft(rulebooks: Rulebooks, render: Render, batch: list[Chunk]) -> Batch:
    first = _first_pass(rulebooks, batch)
    texts = [render(verdict) for verdict in first.verdicts]
    pickled = pickle.dumps(first.verdicts) if first.links else b""
    return first.links, Draft(
        texts, tally_of(first.verdicts, first.suspects), pickled, first.linked
    )


def _quoted_verdict(outcome: Outcome, link: Link | None) -> Verdict:
    verdict = verdict_of(outcome)
    places = [(found.line, found.event) for found in verdict.findings]
    if link is not None and link.reach > 1:
        places += _short_buy_places(link)
    if is_set_aside(outcome.verdict) and outcome.reason_line and outcome.hand_text.form:
        places.append((outcome.reason_line, NO_EVENT))
    if places:
        verdict.quotes.update(quotes_in(outcome.hand_text, verdict.logged, places))
    return verdict


def _short_buy_places(link: Link) -> list[tuple[int, int]]:
    """The text is gone by the second pass, so what that may point at is quoted now."""
    return [(buy[1], buy[2]) for buy in link.buys.values()] + [
        (line, NO_EVENT)
        for line, stack in zip(link.lines, link.opening, strict=True)
        if 0 < stack < link.minimum
    ]
