"""A source as pieces of about a megabyte, cut between hands, and each piece as hand texts."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from ingest.cuts import stretches
from ingest.decoding import stretch_text, text_blocks
from ingest.documents import Document, documents, refused
from ingest.framing import leftovers
from ingest.framing.other_formats import RESULTS_ONLY, each_summary, summary_reason
from ingest.framing.site_text import hand_end
from ingest.framing.splitter import Piece, Splitter
from ingest.hand_text import HandText
from ingest.letters import line_ends
from ingest.limits import LINE_TOO_LONG
from ingest.not_text import NEEDS_MAPPING
from ingest.readers.headers import HEADERS
from ingest.sources import Source

CHUNK_SIZE: Final = 1 << 20
_SUMMARIES: Final = {header.form: header.summary for header in HEADERS}
_MAX_HELD: Final = 100


class Chunk(NamedTuple):
    """Most of a long file comes as `data`, which is left for a worker to decode and split."""

    file: str
    pieces: list[Piece]
    size: int  # characters of text, for progress bars and for batching small files
    data: bytes = b""
    line: int = 1  # on which `data` begins


def chunks(source: Source, size: int = CHUNK_SIZE) -> Iterator[Chunk]:
    """At least one chunk for every file, whatever is wrong with it."""
    try:
        opened = source.open()
    except OSError as error:
        reason = f"the file cannot be opened: {error.strerror or error}"
        yield from _chunks(refused(source.name, reason), size)
        return
    with opened as stream:
        for document in documents(Document(source.name, stream, None)):
            yield from _chunks(document, size)


def _chunks(document: Document, size: int) -> Iterator[Chunk]:
    line = 1
    for data in stretches(document, size):
        yield Chunk(document.name, [], len(data), data, line)
        line += line_ends(data)
    pieces: list[Piece] = []
    filled = 0
    for piece in _pieces(document.name, text_blocks(document), line):
        pieces.append(piece)
        filled += len(piece[1])
        if filled >= size or len(pieces) * 100 >= size:
            yield Chunk(document.name, pieces, filled)
            pieces, filled = [], 0
    if pieces:
        yield Chunk(document.name, pieces, filled)


def _pieces(name: str, blocks: Iterator[str], line: int) -> Iterator[Piece]:
    splitter = Splitter(blocks, line)
    # What comes before the first hand is held back: a file with no hand is reported just once.
    held: list[Piece] = []
    found = False
    while splitter.step():
        for piece in splitter.pieces:
            if not found and (piece[2] or piece[3].endswith(RESULTS_ONLY)):
                found = True
                yield from held
            if found:
                yield piece
            elif len(held) < _MAX_HELD:
                held.append((piece[0], piece[1][: leftovers.EXCERPT], "", piece[3]))
            else:
                held[-1] = (held[-1][0], held[-1][1], "", f"no hand from here to line {piece[0]}")
        splitter.pieces.clear()
    if splitter.problem:
        yield (splitter.line if found else 1, "", "", splitter.problem)
    elif not found:
        first = held[0] if held else splitter.banner or (1, "", "", leftovers.EMPTY)
        is_table = first[1] and name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
        yield (first[0], first[1], "", f"this is {NEEDS_MAPPING}") if is_table else first


def hand_texts(chunk: Chunk) -> Iterator[HandText]:
    """A hand text that is no hand has no form, and its context says why."""
    pieces: Iterable[Piece] = chunk.pieces
    if chunk.data:
        pieces = _pieces(chunk.file, stretch_text(chunk.data), chunk.line)
    for line, text, form, context in pieces:
        summary = _SUMMARIES.get(form)
        if summary is None:
            yield from _whole_or_summaries(HandText(chunk.file, line, text, form, context))
            continue
        end = hand_end(text, summary)
        hand, rest = text[:end], text[end:].lstrip()
        if leftovers.long_line(hand) < 0:
            yield HandText(chunk.file, line, hand, form)
        else:
            yield HandText(chunk.file, line, hand[: leftovers.EXCERPT], "", LINE_TOO_LONG)
        reason = leftovers.reason_to_report(rest) if rest else ""
        if reason:
            rest_line = line + text.count("\n", 0, len(text) - len(rest))
            yield from _whole_or_summaries(HandText(chunk.file, rest_line, rest, "", reason))


def _whole_or_summaries(found: HandText) -> list[HandText]:
    """Summaries are parted, so that one that cannot be read costs no other."""
    if found.form or not found.context.endswith(RESULTS_ONLY):
        return [found]
    summaries, line = [], found.line
    for text in each_summary(found.text):
        reason = summary_reason(text[: leftovers.EXCERPT]) or found.context
        summaries.append(HandText(found.file, line, text, "", reason))
        line += text.count("\n")
    return summaries
