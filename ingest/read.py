"""From a passage to a hand, through its format's reader."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Final
from unicodedata import normalize

from ingest.chunks import chunks, passages
from ingest.formats import READERS
from ingest.framing.strays import NOT_A_HAND
from ingest.limits import MAX_EVENTS, MAX_SEATS, TOO_MANY_EVENTS, TOO_MANY_SEATS
from ingest.model import Hand
from ingest.passage import UNREADABLE, Passage, SetAside
from ingest.sources import InMemory, Source, walk

INTERNAL_ERROR: Final = "internal error"

Parser = Callable[[Passage], Hand | SetAside]

_parsers: Final[dict[str, Parser]] = {}


def read_passage(passage: Passage) -> Hand | SetAside:
    """Never raises: a reader that crashes sets its hand aside, and says so."""
    form = passage.form
    if form not in READERS:
        return SetAside(UNREADABLE, (not form and passage.context) or NOT_A_HAND, passage.line)
    try:
        parse = _parsers.get(form)
        if parse is None:
            parse = _parsers[form] = import_module(READERS[form]).parse
        hand = parse(passage)
        if isinstance(hand, SetAside) and not passage.text.isascii():
            hand = _retyped(passage, parse) or hand
    except Exception as error:
        reason = f"{INTERNAL_ERROR} in the {form} reader: {type(error).__name__}: {error}"
        return SetAside(UNREADABLE, reason[:300], passage.line)
    if isinstance(hand, Hand):
        if len(hand.events) > MAX_EVENTS:
            return set_aside(hand, UNREADABLE, TOO_MANY_EVENTS, passage.line)
        if len(hand.seats) > MAX_SEATS:
            return set_aside(hand, UNREADABLE, TOO_MANY_SEATS, passage.line)
    return hand


def _retyped(passage: Passage, parse: Parser) -> Hand | None:
    """Mail programs and editors swap in look-alike spaces, dashes and accents, here and there."""
    text = normalize("NFC", passage.text.replace("\xa0", " ").replace(" \u2013 ", " - "))
    if text == passage.text:
        return None
    hand = parse(Passage(passage.file, passage.line, text, passage.form, passage.context))
    return hand if isinstance(hand, Hand) else None


def set_aside(hand: Hand, verdict: str, reason: str, line: int) -> SetAside:
    """Give up on a hand, keeping what identifies it."""
    aside = SetAside(verdict, reason, line)
    aside.site = hand.site
    aside.hand_id = hand.hand_id
    aside.game = hand.game
    aside.table = hand.table
    aside.started_at = hand.started_at
    return aside


def passages_in(paths: Sequence[str]) -> Iterator[Passage]:
    """Every passage under the paths, in order. Raises MissingPath at once."""
    return _passages(walk(paths))


def passages_of(data: bytes | str, name: str = "-") -> Iterator[Passage]:
    raw = data.encode("utf-8", "replace") if isinstance(data, str) else data
    return _passages(iter([InMemory(name, raw)]))


def _passages(sources: Iterator[Source]) -> Iterator[Passage]:
    for source in sources:
        for chunk in chunks(source):
            yield from passages(chunk)
