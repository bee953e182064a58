"""Cuts a stream of text into hands and the stretches between them.

Every cut is decided with a whole hand's length of text in view, so none depends on where a block
of the stream happened to end.
"""

import re
from collections.abc import Iterator
from typing import Final

from ingest.framing import json_hands, leftovers, toml_hands, xml_hands
from ingest.framing.other_formats import summary_end, summary_reason
from ingest.framing.starts import (
    JSON,
    JSON_START,
    NOWHERE,
    REACH,
    SITE_TEXT,
    TOML,
    XML,
    Finder,
    finders,
    with_preamble,
)
from ingest.framing.whole_files import whole_file_form
from ingest.letters import line_ends
from ingest.limits import (
    HAND_TOO_LONG,
    LOG_TOO_LONG,
    MAX_HAND,
    MAX_LOG,
    MAX_SUMMARY,
    NESTED_TOO_DEEP,
    Refused,
)

Piece = tuple[int, str, str, str]  # line, text, form, and context or the reason it is no hand

_VIEW: Final = 2 * MAX_HAND + 4 * REACH  # a stretch that is no hand, then a hand
_JSON_SEPARATORS: Final = re.compile(r"[\s,]{0,1000}\]?[\s,]{0,1000}\[?\s{0,1000}")
_BLANK: Final = re.compile(r"\s*")


class Splitter:
    def __init__(self, blocks: Iterator[str], line: int = 1) -> None:
        self.blocks = blocks
        self.text = ""
        self.position = 0
        self.line = line
        self.ended = False
        self.problem = ""  # why the stream stopped early
        self.finders = finders()
        self.family = SITE_TEXT  # of the last hand
        self.session = ""
        self.banner: Piece | None = None  # the first text that was passed over
        self.pieces: list[Piece] = []

    def step(self) -> bool:
        """Add the next piece or two to `pieces`; False once the text is used up."""
        at_start = not self.text
        self._fill()
        if at_start and (form := whole_file_form(self.text)):
            self._whole_file(form)
            return True
        if self.family == JSON and self._next_json():
            return True
        if self.position >= len(self.text):
            return False
        finder = self._nearest(self.position)
        mark = finder.at
        if min(mark, len(self.text)) - self.position > MAX_HAND:
            self._long_gap()
        elif mark == NOWHERE:
            self._gap(len(self.text))
        elif finder.family == SITE_TEXT:
            self._site_text(finder)
        elif finder.family == TOML:
            self._gap(toml_hands.table_start(self.text, self.position, mark))
            self._hand(TOML, toml_hands.table_end(self.text, mark, self._bound(mark)), "phh", "")
        elif finder.family == XML:
            self.family = XML
            self._gap(mark)
            end = xml_hands.game_end(self.text, mark, self._bound(mark))
            self._hand(XML, end, "ipoker", self.session)
        else:
            self._gap(mark)
            self._json()
        return True

    def _whole_file(self, form: str) -> None:
        from ingest.framing.pokernow_logs import pieces_of  # most runs have no such file

        self._fill(MAX_LOG // 3)
        if not self.ended:
            self.ended, self.problem = True, LOG_TOO_LONG
        self.pieces += pieces_of(self._take(len(self.text)), form)

    def _fill(self, view: int = _VIEW) -> None:
        if self.ended or len(self.text) - self.position >= view:
            return
        kept = min(self.position, REACH)
        rest = self.text[self.position - kept :]
        parts, size = [rest] if rest else [], len(rest)
        try:
            while size < 3 * view and not self.ended:
                block = next(self.blocks, None)
                if block is None:
                    self.ended = True
                else:
                    parts.append(block)
                    size += len(block)
        except Refused as refusal:
            self.ended, self.problem = True, str(refusal)
        self.text, self.position = "".join(parts), kept
        for finder in self.finders:
            finder.at = -1

    def _nearest(self, position: int) -> Finder:
        nearest = self.finders[0]
        for finder in self.finders:
            if finder.at < position:
                finder.advance(self.text, position)
            if finder.at < nearest.at:
                nearest = finder
        return nearest

    def _bound(self, position: int) -> int:
        """Where the next hand after `position` begins, but at most just past the size limit."""
        finder = self._nearest(position + 1)
        start = finder.at
        limit = min(len(self.text), self.position + MAX_HAND + 1)
        if start > limit + REACH:
            return limit
        if finder.family == XML:
            start = xml_hands.with_session(self.text, position + 1, start)
        elif finder.family == TOML:
            start = toml_hands.with_first_keys(self.text, position + 1, start)
        elif finder.family == SITE_TEXT and finder.header.has_preamble:
            start = with_preamble(self.text, position + 1, start, finder.header)
        return min(start, limit)

    def _take(self, end: int) -> str:
        text = self.text[self.position : end]
        self.position = end
        if "\n" in text:  # finding is many times faster than counting
            self.line += line_ends(text.encode("ascii", "ignore"))
        return text

    def _site_text(self, finder: Finder) -> None:
        header, start = finder.header, finder.at
        mark = self.text.find(header.mark, start)
        if header.has_preamble:
            start = with_preamble(self.text, self.position, start, header)
        self._gap(start)
        end = self._bound(mark)
        if end - start > MAX_HAND:
            end = self._end_before_junk(header.summary, end)
        self._hand(SITE_TEXT, end, header.form, "")

    def _end_before_junk(self, summary: str, end: int) -> int:
        """A whole hand is not lost to whatever long thing follows it."""
        closing = self.text.find(summary, self.position, end)
        blank = self.text.find("\n\n", closing, end) if closing >= 0 else -1
        return end if blank < 0 else blank + 1

    def _next_json(self) -> bool:
        """Objects may follow one another on one line, where no finder would take them."""
        separators = _JSON_SEPARATORS.match(self.text, self.position)
        assert separators is not None
        self._take(separators.end())
        if JSON_START.match(self.text, self.position) is None:
            limit = self._json_limit()
            start = json_hands.next_hand(self.text, self.position, limit, True)
            if start == limit:
                return False
            self._gap(start)
        self._json()
        return True

    def _json_limit(self) -> int:
        """Broken JSON ends where another format begins, or just past the size limit."""
        limit = min(len(self.text), self.position + MAX_HAND + 1)
        for finder in self.finders:
            if finder.family != JSON:
                if finder.at < self.position:
                    finder.advance(self.text, self.position)
                limit = min(limit, finder.at)
        return limit

    def _json(self) -> None:
        text, start = self.text, self.position
        end = json_hands.whole_end(text, start, min(len(text), start + MAX_HAND + 1))
        form = json_hands.form_of(text[start:end]) if end >= 0 else ""
        if form:
            self._hand(JSON, end, form, "")
            return
        whole = end >= 0
        one_a_line = text.startswith('{"', start)
        limit = max(self._json_limit(), end, start + 1)
        end = json_hands.next_hand(text, max(end, start + 1), limit, one_a_line)
        broken = text[start:end]
        if json_hands.nested_too_deep(broken):
            self._hand(JSON, end, "", NESTED_TOO_DEEP)
        else:
            form = "" if whole else json_hands.form_of_broken(broken)
            self._hand(JSON, end, form, "" if form else leftovers.json_reason(broken))

    def _hand(self, family: int, end: int, form: str, context: str) -> None:
        self.family = family
        line = self.line
        text = self._take(end)
        if len(text) > MAX_HAND:
            self.pieces.append(
                (line, text[: leftovers.EXCERPT], "", HAND_TOO_LONG if form else context)
            )
            self.skip_to_next_hand()
        else:
            self.pieces.append((line, text, form, context))

    def _gap(self, end: int) -> None:
        if end == self.position:
            return
        self._skip_blank(end)
        line = self.line
        text = self._take(end)
        if not text.strip(" \t\n[],`"):
            if json_hands.nested_too_deep(text):
                self.pieces.append((line, text[: leftovers.EXCERPT], "", NESTED_TOO_DEEP))
            elif text and self.banner is None:
                self.banner = (line, text[: leftovers.EXCERPT], "", leftovers.NO_HANDS)
            return
        if self.family == XML:
            self.session = xml_hands.session_header(text) or self.session
        reason = self._gap_reason(text)
        if reason:
            self.pieces.append((line, text[:MAX_HAND], "", reason))
        elif self.banner is None:
            self.banner = (line, text[: leftovers.EXCERPT], "", leftovers.NO_HANDS)

    def _gap_reason(self, text: str) -> str:
        if self.family == XML:
            if xml_hands.holds_play(text):
                return leftovers.HEADLESS
            text = xml_hands.outside_markup(text)
        reason = leftovers.reason_to_report(text)
        if not reason and self.family == JSON and not leftovers.looks_like_mail(text):
            return leftovers.NOT_A_HAND
        return reason

    def _skip_blank(self, end: int) -> None:
        blank = _BLANK.match(self.text, self.position, end)
        assert blank is not None
        self._take(blank.end())

    def _long_summary(self, reason: str) -> None:
        """One with a very large field, or the first of very many."""
        self._fill(MAX_SUMMARY)
        end = min(summary_end(self.text, self.position), self._nearest(self.position).at)
        line = self.line
        self.pieces.append((line, self._take(end), "", reason))

    def _long_gap(self) -> None:
        start = self.position
        if summary := summary_reason(self.text[start : start + leftovers.EXCERPT]):
            self._long_summary(summary)
            return
        self._skip_blank(start + MAX_HAND)
        if self.position - start < REACH:
            text = self.text[self.position : start + MAX_HAND]
            reason = leftovers.reason_to_report(text) or leftovers.NOT_A_HAND
            self.pieces.append((self.line, text[: leftovers.EXCERPT], "", reason))
            self.skip_to_next_hand()

    def skip_to_next_hand(self) -> None:
        while True:
            self._fill()
            limit = min(len(self.text), self.position + MAX_HAND)
            finder = self._nearest(self.position)
            end = min(finder.at, limit)
            if self.family == JSON:
                # Only a whole hand will do: the parts of the refused one are objects too.
                end = limit if finder.family == JSON else end
                end = json_hands.next_hand(self.text, self.position, end, False)
            elif finder.family == TOML:
                end = toml_hands.table_end(self.text, self.position, end)
            if end < limit or limit == len(self.text):
                self._take(end)
                return
            self._take(limit - REACH)
