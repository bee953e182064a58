"""From a hand text to a hand, through its format's reader."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Final
from unicodedata import normalize

from ingest.chunks import chunks, hand_texts
from ingest.formats import READERS
from ingest.framing.leftovers import EXCERPT, NOT_A_HAND
from ingest.framing.other_formats import summary_reason
from ingest.hand_text import SUMMARY, UNREADABLE, HandText, SetAside
from ingest.limits import MAX_EVENTS, MAX_SEATS, TOO_MANY_EVENTS, TOO_MANY_SEATS
from ingest.model import Hand
from ingest.sources import InMemory, Source, walk

INTERNAL_ERROR: Final = "internal error"

Parser = Callable[[HandText], Hand | SetAside]

_parsers: Final[dict[str, Parser]] = {}


def read_hand_text(hand_text: HandText) -> Hand | SetAside:
    """Never raises: a reader that crashes sets its hand aside, and says so."""
    form = hand_text.form
    if form not in READERS:
        return _no_hand(hand_text)
    try:
        parse = _parsers.get(form)
        if parse is None:
            parse = _parsers[form] = import_module(READERS[form]).parse
        hand = parse(hand_text)
        if (isinstance(hand, SetAside) or hand.passed_over) and not hand_text.text.isascii():
            hand = _retyped(hand_text, parse) or hand
    except Exception as error:
        reason = f"{INTERNAL_ERROR} in the {form} reader: {type(error).__name__}: {error}"
        return SetAside(UNREADABLE, reason[:300], hand_text.line)
    if isinstance(hand, Hand):
        if len(hand.events) > MAX_EVENTS:
            return set_aside(hand, UNREADABLE, TOO_MANY_EVENTS, hand_text.line)
        if len(hand.seats) > MAX_SEATS:
            return set_aside(hand, UNREADABLE, TOO_MANY_SEATS, hand_text.line)
    return hand


def _no_hand(hand_text: HandText) -> SetAside:
    reason = "" if hand_text.form else summary_reason(hand_text.text[:EXCERPT])
    if not reason:
        reason = (not hand_text.form and hand_text.context) or NOT_A_HAND
        return SetAside(UNREADABLE, reason, hand_text.line)
    from ingest.tournaments.summaries import read_summaries  # most runs have none

    try:
        read_summaries(hand_text.text)
    except ValueError as error:
        return SetAside(UNREADABLE, f"{error}, but {reason}", hand_text.line)
    return SetAside(SUMMARY, reason, hand_text.line)


def _retyped(hand_text: HandText, parse: Parser) -> Hand | None:
    """Mail programs and editors swap in look-alike spaces, dashes and accents, here and there."""
    text = normalize("NFC", hand_text.text.replace("\xa0", " ").replace(" \u2013 ", " - "))
    if text == hand_text.text:
        return None
    hand = parse(HandText(hand_text.file, hand_text.line, text, hand_text.form, hand_text.context))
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


def hand_texts_in(paths: Sequence[str | Source]) -> Iterator[HandText]:
    """Every hand text under the paths, in order. Raises MissingPath at once."""
    return _hand_texts(walk(paths))


def hand_texts_of(data: bytes | str, name: str = "-") -> Iterator[HandText]:
    raw = data.encode("utf-8", "replace") if isinstance(data, str) else data
    return _hand_texts(iter([InMemory(name, raw)]))


def _hand_texts(sources: Iterator[Source]) -> Iterator[HandText]:
    for source in sources:
        for chunk in chunks(source):
            yield from hand_texts(chunk)
