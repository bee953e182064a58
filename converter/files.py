"""Files of hands, converted in order and in bounded memory."""

from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial

from audit.auditor import Auditor
from audit.check import FILE_WEIGHT, Batch, both_passes
from audit.rulebooks import Rulebooks
from audit.spanning import link_of
from audit.spanning.stretches import Row, row_of
from converter.aliases import Aliases
from converter.conversion import Converted, convert
from converter.formats import FORMATS, Format
from ingest.chunks import CHUNK_SIZE, Chunk, chunks, hand_texts
from ingest.framing.other_formats import RESULTS_ONLY
from ingest.sources import Source
from workers.ordered import batched, ordered_map


def convert_sources(
    sources: Iterable[Source], form: Format, rulebooks: Rulebooks, hide_names: bool, jobs: int
) -> Generator[Converted, None, None]:
    """Aliases are numbered in order, so hiding names takes one process."""
    work = partial(_converted, form.name, rulebooks, Aliases() if hide_names else None)
    pieces = (chunk for source in sources for chunk in chunks(source))
    batches = ordered_map(work, batched(pieces, _weight, CHUNK_SIZE), 1 if hide_names else jobs)
    with closing(batches):
        for (results, linked), judgements in both_passes(batches, jobs):
            for link, findings, _ in judgements:
                rules = [finding.rule for finding in findings]
                results[linked[link]] = results[linked[link]].between_hands(form, rules)
            yield from results


def _weight(chunk: Chunk) -> int:
    return chunk.size + FILE_WEIGHT


def _converted(to: str, rulebooks: Rulebooks, aliases: Aliases | None, batch: list[Chunk]) -> Batch:
    """With the place of each link's hand among the results."""
    auditor, form = Auditor(rulebooks), FORMATS[to]
    links: list[Row] = []
    linked: list[int] = []
    results: list[Converted] = []
    for outcome in auditor.audit_all(text for chunk in batch for text in hand_texts(chunk)):
        if outcome.site or not outcome.reason.endswith(RESULTS_ONLY):  # which holds no hand
            link = link_of(outcome)
            result = convert(outcome, form, auditor, aliases)
            if link is not None:
                links.append(row_of(link))
                linked.append(len(results))
                result = result.between_hands(form, [found.rule for found in outcome.findings])
            results.append(result)
    return links, (results, linked)
