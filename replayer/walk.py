"""Drive the one replay through a hand, and take a picture after each event."""

from collections.abc import Sequence
from typing import Final

from audit.auditor import start_replay
from audit.engine.replay import CannotJudge, Replay
from audit.engine.state import BOTTOMLESS
from audit.games import GAMES
from audit.result import NO_EVENT, Finding
from audit.settings import Settings
from ingest import events as ev
from ingest.events import KIND_NAMES, NOBODY, Event
from ingest.model import Hand
from replayer.model import Legal, Step, Taken
from replayer.picture import Picture
from replayer.words import sentence

_WAGERS: Final = ("bet", "complete", "raise")
_DEALING: Final = (ev.BURN, ev.DEAL, ev.BOARD)
_ENDS_A_DEAL: Final = (ev.STREET, ev.DISCARD, ev.SHOW, ev.MUCK, ev.AWARD, ev.CARRY, ev.SETTLE)


def steps_of(
    hand: Hand, settings: Settings, findings: Sequence[Finding] | None = None
) -> list[Step]:
    """Every step of a hand, or as many as a void or broken record allows.

    Pass the stored findings to show those, rules that span hands included, instead of the
    replay's own. A game that is not known has no steps.
    """
    if hand.game not in GAMES:
        return []
    steps = _Walk(hand, settings).steps()
    for finding in _own_findings(hand, settings) if findings is None else findings:
        step = steps[step_of(steps, finding.event, finding.line)]
        steps[step.number] = step._replace(findings=(*step.findings, finding))
    return [_excuse(step) for step in steps]


def step_of(steps: Sequence[Step], event: int | None, line: int) -> int:
    """The step where a finding belongs: that of its event, else the first at or before its line."""
    if event is not None and event != NO_EVENT:
        return min(event + 1, len(steps) - 1)
    nearest = max([step.line for step in steps if step.line <= line], default=steps[0].line)
    return [step.line for step in steps].index(nearest)


def _own_findings(hand: Hand, settings: Settings) -> list[Finding]:
    """From a replay that is asked nothing, so that they are exactly the audit's."""
    if any([event.kind == ev.CANCEL for event in hand.events]):
        return []
    replay = start_replay(hand, settings)
    try:
        for event in hand.events:
            replay.apply(event)
        replay.finish()
    except CannotJudge:
        return []
    return replay.table.findings


def _excuse(step: Step) -> Step:
    """The rules accept a few forms that are never offered, such as a bet cut to a rival's stack."""
    taken = step.taken
    if taken is None or taken.legal:
        return step
    if any([finding.player in (taken.player, "") for finding in step.findings]):
        return step
    return step._replace(taken=taken._replace(legal=True))


class _Walk:
    def __init__(self, hand: Hand, settings: Settings) -> None:
        self.hand = hand
        self.replay: Replay = start_replay(hand, settings)
        self.table = self.replay.table
        self.picture = Picture(self.table)
        self.made: list[Step] = []

    def steps(self) -> list[Step]:
        dealt_in = sum([seat.dealt_in for seat in self.hand.seats])
        players = "1 player" if dealt_in == 1 else f"{dealt_in} players"
        self._add(None, "start", f"{self.picture.game.title}, {players}.")
        try:
            for index, event in enumerate(self.hand.events):
                if event.kind == ev.CANCEL:
                    self.picture.close([0] * len(self.hand.seats))
                    self._add(index, "cancel", sentence(self.hand, event, None, False))
                    return self.made
                self._play(index, event)
            self.replay.finish()
        except CannotJudge as error:
            self._add(None, "stopped", f"The replay ends here: {error}.")
            return self.made
        self.picture.close([player.net for player in self.table.players])
        self._add(None, "end", "The hand is over.")
        return self.made

    def _play(self, index: int, event: Event) -> None:
        player = self.table.players[event.player] if event.player >= 0 else None
        was_all_in = player is None or player.all_in
        taken = self._taken(event) if player is not None and _is_decision(event) else None
        self.replay.apply(event)
        self.picture.follow(event)
        went_all_in = not was_all_in and player is not None and player.all_in
        words = sentence(self.hand, event, taken, went_all_in)
        due = self.replay.to_act() if self._deal_is_over(index) else NOBODY
        self._add(index, KIND_NAMES[event.kind], words, due, taken)

    def _deal_is_over(self, index: int) -> bool:
        """Asking whose turn it is ends the deal, so it must wait for the street's last card."""
        if _is_decision(self.hand.events[index]):
            return True
        for event in self.hand.events[index + 1 :]:
            if event.kind in _DEALING or ev.ANTE <= event.kind <= ev.DEAD_BLIND:
                return False
            if _is_decision(event) or event.kind in _ENDS_A_DEAL:
                return True
        return True

    def _legal(self, player: int) -> tuple[Legal, ...]:
        return tuple(
            [
                Legal(action, low, high if high < BOTTOMLESS // 2 else None)
                for action, low, high in self.replay.options(player)
            ]
        )

    def _taken(self, event: Event) -> Taken:
        player = self.table.players[event.player]
        due = self.replay.to_act()
        choices = self._legal(event.player)
        amount = len(event.cards) if event.kind == ev.DISCARD else event.amount
        fitting = [choice.action for choice in choices if choice.allows(amount)]
        action = _action(event, choices, fitting)
        legal = action in fitting or (event.kind == ev.TIMEOUT and bool(choices))
        name = self.table.players[due].name if due != NOBODY else ""
        return Taken(player.name, action, amount, self.picture.bet(player), legal, choices, name)

    def _add(
        self,
        index: int | None,
        kind: str,
        words: str,
        due: int = NOBODY,
        taken: Taken | None = None,
    ) -> None:
        picture, players = self.picture, self.table.players
        event = None if index is None else self.hand.events[index]
        last_line = self.made[-1].line if self.made else self.hand.line
        pots = picture.pots()
        self.made.append(
            Step(
                number=len(self.made),
                event=index,
                kind=kind,
                player=players[event.player].name if event and event.player >= 0 else "",
                line=event.line if event else last_line,
                street=self.table.street,
                sentence=words,
                seats=picture.seats(),
                boards=picture.boards(),
                pot=sum([pot.amount for pot in pots]),
                pots=pots,
                house=picture.house_cards(),
                house_holding=picture.house_holding(),
                to_act=players[due].name if due != NOBODY else "",
                legal=self._legal(due) if due != NOBODY else (),
                taken=taken,
                findings=(),
            )
        )


def _is_decision(event: Event) -> bool:
    if event.kind == ev.STAKE:
        return event.name == "play"
    return event.kind <= ev.TIMEOUT or event.kind == ev.DISCARD


def _action(event: Event, choices: tuple[Legal, ...], fitting: list[str]) -> str:
    """Records say bet, raise or bring-in loosely, so a wager is named for what it amounted to."""
    if event.kind == ev.STAKE:
        return "play"
    said = KIND_NAMES[event.kind]
    if event.kind not in (ev.BET, ev.RAISE, ev.BRING_IN) or said in fitting or not event.amount:
        return said
    if fitting:
        return fitting[0]
    offered = [choice.action for choice in choices if choice.action in _WAGERS]
    return offered[0] if offered and event.kind != ev.BRING_IN else said
