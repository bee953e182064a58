"""Looking at a few characters of a line. Compiled, these cost a fraction of `str`'s own methods."""

from mypy_extensions import i64


def stands_at(text: str, at: i64, word: str) -> bool:
    """As `text.startswith(word, at)`, but false for a negative place."""
    size: i64 = len(word)
    if at < 0 or at + size > len(text):
        return False
    same: i64 = 0
    while same < size and ord(text[at + same]) == ord(word[same]):
        same += 1
    return same == size


def begins(text: str, word: str) -> bool:
    return stands_at(text, 0, word)


def begins_any(text: str, words: tuple[str, ...]) -> bool:
    return any(stands_at(text, 0, word) for word in words)


def ends(text: str, word: str) -> bool:
    return stands_at(text, len(text) - len(word), word)
