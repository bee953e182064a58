"""Where the next hand begins. Plain searches for rare marks keep patterns off most lines."""

import re
from typing import Final

from ingest.letters import stands_at
from ingest.readers.headers import HEADERS, Header

SITE_TEXT: Final = 0
JSON: Final = 1
XML: Final = 2
TOML: Final = 3

NOWHERE: Final = 1 << 40
REACH: Final = 1000  # how far before or after its mark a start is judged
INDENT: Final = " \t\xa0>"

JSON_START: Final = re.compile(r'\{\s{0,200}"[^"\n]{1,100}"\s{0,20}:')
XML_START: Final = re.compile(r"<game\s[^<>]{0,200}gamecode\s?=")
TOML_START: Final = re.compile(r"""variant["']?[ \t]{0,40}=""")
# Nearly every hand has a `#` after one of these, and no header begins with such a one.
_OTHER_NUMBERS: Final[tuple[str, ...]] = ("Seat ", "seat ", "Tournament ", ")")
_NEXT_LINE: Final = re.compile(r"[\s>]{0,200}")
_BY_MARK: Final = {
    one.mark: [other for other in HEADERS if other.mark == one.mark] for one in HEADERS
}


class Finder:
    """Finds the starts that share one mark, and remembers the next until it is passed."""

    def __init__(self, family: int, mark: str) -> None:
        self.family = family
        self.mark = mark
        self.initial = mark[0]
        self.headers = _BY_MARK.get(mark, [])
        self.header: Header = HEADERS[0]  # the one that matched last
        self.at = -1

    def advance(self, text: str, position: int) -> None:
        self.at = NOWHERE
        floor = position
        while self.at == NOWHERE:
            hit = self._next_mark(text, position)
            if hit < 0:
                return
            position = hit + 1
            if self.family != SITE_TEXT:
                if self._opens_document(text, hit):
                    self.at = hit
            elif not any(stands_at(text, hit - len(word), word) for word in _OTHER_NUMBERS):
                end = text.find("\n", hit)
                end = len(text) if end < 0 else end
                position = min(end, hit + REACH)  # a long line is taken a stretch at a time
                self._find_header(text, max(line_start(text, hit), floor), position, end)

    def _next_mark(self, text: str, position: int) -> int:
        """Looking for one character is many times faster than looking for a word."""
        if self.family == TOML:
            equals = text.find("=", position)
            return equals if equals < 0 else text.find(self.mark, max(position, equals - REACH))
        hit = text.find(self.initial, position)
        while hit >= 0 and not stands_at(text, hit, self.mark):
            hit = text.find(self.initial, hit + 1)
        return hit

    def _opens_document(self, text: str, hit: int) -> bool:
        if self.family == JSON:
            if JSON_START.match(text, hit) is None:
                return False
            lead = _lead(text, hit).strip(" \t[,")
            return not lead or (lead.endswith("}") and ' said, "' not in lead)
        if self.family == XML:
            return XML_START.match(text, hit) is not None and _lead(text, hit).strip()[-1:] in ">"
        return TOML_START.match(text, hit) is not None and not _lead(text, hit).strip(" \t\"'")

    def _find_header(self, text: str, start: int, end: int, line_end: int) -> None:
        whole_line = start == 0 or text[start - 1] == "\n"
        if whole_line:
            # Past any indent, or the catch-all header would take a known site's hand.
            first = start
            while first < end and text[first] in INDENT:
                first += 1
            for header in self.headers:
                if header.first().match(text, first):
                    self.header, self.at = header, start
                    return
        for header in self.headers:
            if not header.in_mid_line or (whole_line and not _is_second(text, header, line_end)):
                continue
            match = header.first().search(text, start, end + REACH)
            while match is not None and match.start() < min(end, self.at):
                at = match.start()
                lead = _lead(text, at)
                if not lead.strip(INDENT):
                    self.header, self.at = header, max(start, at - len(lead))
                    return
                if _follows_cut(text, header, lead, line_end):
                    self.header, self.at = header, at
                match = header.first().search(text, match.end(), end + REACH)


def finders() -> list[Finder]:
    documents = [Finder(JSON, "{"), Finder(XML, "<game"), Finder(TOML, "variant")]
    return [Finder(SITE_TEXT, mark) for mark in _BY_MARK] + documents


def line_start(text: str, position: int) -> int:
    """The start of the line, or a point REACH back on a very long one."""
    floor = max(position - REACH, 0)
    return max(text.rfind("\n", floor, position) + 1, floor)


def _lead(text: str, position: int) -> str:
    return text[line_start(text, position) : position]


def _follows_cut(text: str, header: Header, lead: str, end: int) -> bool:
    if ' said, "' in lead and text[end - 8 : end].rstrip().endswith('"'):
        return False
    return _is_second(text, header, end)


def _is_second(text: str, header: Header, end: int) -> bool:
    """Whether the line after the one that ends here is like the second of such a hand."""
    blank = _NEXT_LINE.match(text, end)
    return blank is not None and header.second().match(text, blank.end()) is not None


def with_preamble(text: str, floor: int, start: int, header: Header) -> int:
    """Move a start up over the lines that announce its header."""
    floor = max(floor, start - REACH)
    position = start
    while position > floor and text[position - 1] == "\n":
        above = max(line_start(text, position - 1), floor)
        line = text[above : position - 1].strip(INDENT)
        if line:
            if re.match(header.preamble, line) is None:
                break
            start = above
        position = above
    return start
