"""What a rule declares about itself."""

from collections.abc import Callable
from typing import Any, Final

from audit.checks import Answer, Check, Moment, Scene, Subject
from audit.remedies import STANDS
from audit.result import ERROR
from audit.rules.example import Example
from audit.rules.needs import Fact
from poker.games import DRAW, FLOP, GAMES, STUD, ULTIMATE, Game

# Rule.audience: who may read what a finding says. Auditors always may.
EVERYONE: Final = "everyone at the table"
THOSE_WHO_SAW: Final = "those who saw the cards"  # a player, if the cards that he saw prove it
AUDITORS: Final = "auditors"


class Games:
    def __init__(self, words: str, includes: Callable[[Game], bool]) -> None:
        self.words = words
        self.names = frozenset([name for name, game in GAMES.items() if includes(game)])


EVERY_GAME: Final = Games("every game", lambda game: True)
POT_GAMES: Final = Games("games with a pot", lambda game: game.family != ULTIMATE)
BLIND_GAMES: Final = Games("draw and flop games", lambda game: game.family in (DRAW, FLOP))
STUD_GAMES: Final = Games("stud games", lambda game: game.family == STUD)
DRAW_GAMES: Final = Games("draw games", lambda game: game.family == DRAW)
BLIND_DRAW: Final = Games("blind draw", lambda game: game.blind_round)
ULTIMATE_HOLDEM: Final = Games("Ultimate Hold'em", lambda game: game.family == ULTIMATE)


class Rule:
    def __init__(
        self,
        id: str,  # users filter and script on it, so it never changes
        games: Games,
        audience: str,
        *,
        summary: str,  # the fault
        clause: str,  # what the rules of the game demand
        why: str,
        severity: str = ERROR,  # a rulebook may change it
        needs: tuple[Fact, ...] = (),  # without one, it is skipped and listed as unchecked
        partly_needs: tuple[Fact, ...] = (),  # without one, it is listed but catches what it can
        settings: tuple[str, ...] = (),  # the rulebook keys that it depends on
        spans_hands: bool = False,
        remedy: str = STANDS,  # what an error leads to; a rulebook may change it
        remedy_when: str = "",  # in words, if the result stands in its other cases
        corrects: str = "",  # what the recount of the pot is to put right, if that is its remedy
    ) -> None:
        self.id = id
        self.topic = ""  # the catalogue takes it from the rule's folder
        self.games = games.names
        self.applies_to = games.words
        self.audience = audience
        self.summary = summary
        self.clause = clause
        self.why = why
        self.severity = severity
        self.needs = needs
        self.partly_needs = partly_needs
        self.settings = settings
        self.spans_hands = spans_hands
        self.remedy = remedy
        self.remedy_when = remedy_when
        self.corrects = corrects
        self.checks: list[tuple[Moment[Any, Any], Check]] = []
        self.examples: list[Example] = []

    def at(
        self, moment: Moment[Scene, Subject]
    ) -> Callable[[Callable[[Scene, Subject], Answer]], Callable[[Scene, Subject], Answer]]:
        """Decorates a function that is to be asked at this moment."""

        def add(check: Callable[[Scene, Subject], Answer]) -> Callable[[Scene, Subject], Answer]:
            self.checks.append((moment, Check(self.id, self.severity, self.remedy, check)))
            return check

        return add

    def needs_in_words(self) -> list[str]:
        return [fact.name for fact in self.needs + self.partly_needs]

    def trips(self, story: str, *plays: str, **table: Any) -> None:
        """Add an example that breaks this rule and no other."""
        self.examples.append(Example(True, story, plays, table))

    def near_miss(self, story: str, *plays: str, **table: Any) -> None:
        """Add an example that looks much the same, and is legal."""
        self.examples.append(Example(False, story, plays, table))
