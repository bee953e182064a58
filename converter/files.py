"""Files of hands, converted in order and in bounded memory."""

from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial

from audit.auditor import Auditor
from audit.check import FILE_WEIGHT
from audit.rulebooks import Rulebooks
from audit.rules.catalogue import EVERY_CHECK
from audit.spanning import link_of
from audit.spanning.spool import Batch, Waiting, batch_of, second_pass
from audit.verdict import Verdict, verdict_of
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
    broken: list[str] = []
    with closing(batches):
        for result in second_pass(batches, EVERY_CHECK):
            if isinstance(result, Verdict):
                broken = [finding.rule for finding in result.findings]
            else:
                yield result.between_hands(form, broken)
                broken = []


def _weight(chunk: Chunk) -> int:
    return chunk.size + FILE_WEIGHT


def _converted(to: str, rulebooks: Rulebooks, aliases: Aliases | None, batch: list[Chunk]) -> Batch:
    """A hand that the rules across hands must judge comes after its verdict."""
    auditor = Auditor(rulebooks)
    results: list[Waiting | Converted] = []
    for outcome in auditor.audit_all(text for chunk in batch for text in hand_texts(chunk)):
        if (link := link_of(outcome)) is not None:
            results.append(Waiting(link, verdict_of(outcome)))
        if outcome.site or not outcome.reason.endswith(RESULTS_ONLY):  # which holds no hand
            results.append(convert(outcome, FORMATS[to], auditor, aliases))
    return batch_of(results)
