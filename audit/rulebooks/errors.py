"""Refusing a rulebook."""

import difflib
from collections.abc import Iterable


class RulebookError(ValueError):
    """A rulebook cannot be used. The message names the file, the key and the way out."""


def nearest(word: str, valid: Iterable[str]) -> str:
    return difflib.get_close_matches(word[:60].lower(), list(valid), n=1, cutoff=0)[0]
