"""What `convert` gives back."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Refusal:
    """A hand, or a piece of the input, that was not written."""

    file: str
    line: int
    site: str | None
    hand_id: str | None
    reason: str


@dataclass(frozen=True)
class Conversion:
    written: int
    refused: tuple[Refusal, ...]
