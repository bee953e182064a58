"""One hand, written and read back. Only text that tells the same story is given out."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from audit.auditor import Auditor
from audit.engine.pot_replay import PotReplay
from audit.outcome import Outcome
from audit.spanning.link import SPANNING_RULES
from audit.verdict import is_set_aside
from converter.aliases import Aliases
from converter.formats import TABLE_LOG, Format
from converter.refusals import CannotHold
from converter.tables import heading_of
from ingest.model import PROCEDURE, Hand
from ingest.read import hand_texts_of, read_hand_text


class Converted(NamedTuple):
    """Either the hand's text, or the reason why there is none."""

    file: str
    line: int
    site: str
    hand_id: str
    text: str = ""
    reason: str = ""
    numbered: bool = False  # the text keeps its place among the table's hands

    def refused(self, reason: str) -> "Converted":
        return self._replace(text="", reason=reason)

    def between_hands(self, form: Format, rules: Iterable[str]) -> "Converted":
        """Given the rules that it breaks. Some show only beside the hand before."""
        lost = [rule for rule in rules if rule in SPANNING_RULES]
        if not lost or self.numbered or not self.text:
            return self
        return self.refused(f"{form.title} cannot hold its fault, {lost[0]}")


class Story(NamedTuple):
    """What must be the same after conversion."""

    verdict: str
    nets: dict[str, int]
    findings: Counter[tuple[str, str, str, int]]  # rule, severity, player and amount

    def told_of(self, aliases: dict[str, str]) -> "Story":
        return Story(
            self.verdict,
            {aliases.get(name, name): net for name, net in self.nets.items()},
            Counter(
                (rule, severity, aliases.get(player, player), amount)
                for rule, severity, player, amount in self.findings.elements()
            ),
        )


def story_of(outcome: Outcome) -> Story:
    found = Counter((one.rule, one.severity, one.player, one.amount) for one in outcome.findings)
    return Story(outcome.verdict, dict(outcome.net), found)


def convert(
    outcome: Outcome, form: Format, auditor: Auditor, aliases: Aliases | None = None
) -> Converted:
    """Never raises. The outcome's hand is used up."""
    source, hand = outcome.hand_text, outcome.hand
    result = Converted(source.file, source.line, outcome.site, outcome.hand_id)
    if hand is None or is_set_aside(outcome.verdict):
        return result.refused(f"it is {outcome.verdict}: {outcome.reason}")
    story, place = story_of(outcome), (hand.site, hand.table)
    try:
        heading = heading_of(hand, source)
        if aliases is not None:
            story = story.told_of(aliases.hide(hand))
        replay = outcome.replay if isinstance(outcome.replay, PotReplay) else None
        text = form.write(hand, replay, heading)
        _compare(story, hand, _read_back(text, place, auditor))
    except CannotHold as what:
        return result.refused(f"{form.title} cannot hold {what}")
    except Exception as error:  # it must cost one hand, visibly, and not the run
        return result.refused(f"internal error in the writer ({type(error).__name__}: {error})")
    return result._replace(text=text, numbered=form is TABLE_LOG and hand.records & PROCEDURE != 0)


def _read_back(text: str, place: tuple[str, str], auditor: Auditor) -> Outcome:
    found = list(hand_texts_of(text))
    if len(found) != 1:
        raise CannotHold("a name that reads as the start of another hand")
    read = read_hand_text(found[0])
    read.site, read.table = place  # a rulebook may go by them, and they may have been hidden
    return auditor.outcome_of(found[0], read)


def _compare(story: Story, hand: Hand, outcome: Outcome) -> None:
    again = story_of(outcome)
    if outcome.hand is None or is_set_aside(again.verdict):
        raise CannotHold(f"this hand, which would read as {again.verdict}: {outcome.reason}")
    for rule, *_ in story.findings - again.findings:
        raise CannotHold(f"its fault, {rule}")
    for rule, *_ in again.findings - story.findings:
        raise CannotHold(f"this hand without a false finding, {rule}")
    if again != story:
        raise CannotHold("the way in which its money moved")
    for key in ("game", "limit", "currency", "started_at"):
        if getattr(hand, key) != getattr(outcome.hand, key):
            raise CannotHold(f"its {key.replace('started_at', 'time')}")
