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
_LONGEST_WORD: Final = 12  # at five bits a letter
_MOST_DIGITS: Final = 11  # with seven places, within 63 bits


class Unusual(ValueError):
    """This is for a full JSON parser to read, or to refuse."""


@final
class Scanner:
    """Running off the end raises IndexError."""

    def __init__(self, data: bytes, at: i64) -> None:
        self.data: Final = data
        self.at = at

    def peek(self) -> i64:
        """The next byte that is no space."""
        byte: i64 = self.data[self.at]
        while byte == _SPACE:
            self.at += 1
            byte = self.data[self.at]
        return byte

    def take(self, mark: i64) -> bool:
        """Pass this mark, if it comes next."""
        if self.peek() != mark:
            return False
        self.at += 1
        return True

    def expect(self, mark: i64) -> None:
        if not self.take(mark):
            raise Unusual

    def word(self) -> i64:
        """A short string of small letters and underscores, as a number that no other has."""
        self.expect(QUOTE)
        data, at = self.data, self.at
        word: i64 = 0
        byte: i64 = data[at]
        while _BEFORE_LETTERS < byte < OPEN_OBJECT and at - self.at < _LONGEST_WORD:
            word = word * 32 + byte - _BEFORE_LETTERS
            at += 1
            byte = data[at]
        if byte != QUOTE:
            raise Unusual
        self.at = at + 1
        return word

    def decimal(self, places: i64, cut: bool) -> i64:
        """A number, quoted or not, times ten to the `places`. Further places may be `cut` off."""
        quoted = self.take(QUOTE)
        data, at = self.data, self.at
        number: i64 = 0
        digit: i64 = data[at] - _ZERO
        while 0 <= digit <= 9 and at - self.at < _MOST_DIGITS:
            number = number * 10 + digit
            at += 1
            digit = data[at] - _ZERO
        if at == self.at or (at > self.at + 1 and data[self.at] == _ZERO):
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
        self.expect(QUOTE)
        data, start = self.data, self.at - 1
        at = self.at
        while data[at] != QUOTE:
            at += 2 if data[at] == _BACKSLASH else 1
        self.at = at + 1
        return data[start : self.at]

    def one_of(self, known: list[bytes]) -> i64:
        """The place of the next string in the list, to which it is added if it is new."""
        self.peek()
        data, start = self.data, self.at
        count: i64 = len(known)
        for place in range(count):
            spelling = known[place]
            size: i64 = len(spelling)
            same: i64 = 0
            while same < size and data[start + same] == spelling[same]:
                same += 1
            if same == size:
                self.at = start + size
                return place
        known.append(self.string())
        return count


def word_for(text: str) -> int:
    return Scanner(f'"{text}"'.encode(), 0).word()
