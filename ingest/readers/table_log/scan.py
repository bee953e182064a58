"""Reading JSON a byte at a time, with no object made for a value that is only a number or a word.

It takes only the plain spellings that programs write. Anything else, valid or not, is Unusual.
"""

from typing import Final, final

from mypy_extensions import i64

QUOTE: Final = 34
COMMA: Final = 44
COLON: Final = 58
OPEN_LIST: Final = 91
CLOSE_LIST: Final = 93
OPEN_OBJECT: Final = 123
CLOSE_OBJECT: Final = 125

_SPACE: Final = 32
_POINT: Final = 46
_ZERO: Final = 48
_BACKSLASH: Final = 92
_BEFORE_LETTERS: Final = 94  # the underscore and the small letters follow, up to a brace
_FULL_WORD: Final = 1 << 55  # twelve letters, at five bits each
_MOST_DIGITS: Final = 11  # with seven places, within 63 bits


class Unusual(ValueError):
    """This is for a full JSON parser to read, or to refuse."""


@final
class Scanner:
    """Running off the end raises IndexError. Spaces are passed with the mark before them."""

    def __init__(self, data: bytes, at: i64) -> None:
        self.data: Final = data
        self.at = at

    def peek(self) -> i64:
        return self.data[self.at]

    def take(self, mark: i64) -> bool:
        """Pass this mark, if it comes next."""
        at = self.at
        if self.data[at] != mark:
            return self.data[at] == _SPACE and self._take_after_spaces(mark)
        at += 1
        while self.data[at] == _SPACE:
            at += 1
        self.at = at
        return True

    def _take_after_spaces(self, mark: i64) -> bool:
        while self.data[self.at] == _SPACE:
            self.at += 1
        return self.take(mark)

    def expect(self, mark: i64) -> None:
        if not self.take(mark):
            raise Unusual

    def word(self) -> i64:
        """A short string of small letters and underscores, as a number that no other has."""
        data, at = self.data, self.at + 1
        word: i64 = 0
        byte: i64 = data[at]
        while _BEFORE_LETTERS < byte < OPEN_OBJECT and word < _FULL_WORD:
            word = word * 32 + byte - _BEFORE_LETTERS
            at += 1
            byte = data[at]
        if byte != QUOTE or data[self.at] != QUOTE:
            raise Unusual
        self.at = at + 1
        return word

    def decimal(self, places: i64, cut: bool) -> i64:
        """A number, quoted or not, times ten to the `places`. Further places may be `cut` off."""
        data = self.data
        quoted = data[self.at] == QUOTE
        start = at = self.at + 1 if quoted else self.at
        number: i64 = 0
        digit: i64 = data[at] - _ZERO
        while 0 <= digit <= 9 and at - start < _MOST_DIGITS:
            number = number * 10 + digit
            at += 1
            digit = data[at] - _ZERO
        if at == start or (at > start + 1 and data[start] == _ZERO):
            raise Unusual
        if data[at] == _POINT:
            at += 1
            digit = data[at] - _ZERO
            if not 0 <= digit <= 9:
                raise Unusual
            while 0 <= digit <= 9:
                if places:
                    number = number * 10 + digit
                    places -= 1
                elif not cut:
                    raise Unusual
                at += 1
                digit = data[at] - _ZERO
        if quoted and data[at] != QUOTE:
            raise Unusual
        self.at = at + 1 if quoted else at
        while places:
            number *= 10
            places -= 1
        return number

    def string(self) -> bytes:
        """A string as it is spelt, with its quotation marks."""
        data, start = self.data, self.at
        if data[start] != QUOTE:
            raise Unusual
        at = start + 1
        while data[at] != QUOTE:
            at += 2 if data[at] == _BACKSLASH else 1
        self.at = at + 1
        return data[start : self.at]

    def one_of(self, known: list[bytes]) -> i64:
        """The place of the next string in the list, to which it is added if it is new."""
        data, start = self.data, self.at
        count: i64 = len(known)
        for place in range(count):
            spelling = known[place]
            size: i64 = len(spelling)
            if start + size > len(data):
                continue
            last = size - 1  # a room's own names for its players often differ only at the end
            while last >= 0 and data[start + last] == spelling[last]:
                last -= 1
            if last < 0:
                self.at = start + size
                return place
        known.append(self.string())
        return count


def word_for(text: str) -> int:
    return Scanner(f'"{text}"'.encode(), 0).word()
