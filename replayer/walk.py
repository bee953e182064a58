"""Drive the one replay through a hand, and take a picture after each event."""

from collections.abc import Sequence
from typing import Final

from audit.auditor import start_replay
from audit.engine.replay import CannotJudge, Replay
from audit.engine.state import BOTTOMLESS
from audit.result import ERROR, NO_EVENT, Finding
from audit.settings import Settings
from ingest import events as ev
from ingest.events import KIND_NAMES, NOBODY, Event
from ingest.model import Hand
from ingest.money import money_text
from poker.games import GAMES, ULTIMATE
from replayer.hindsight import Hindsight
from replayer.model import Award, Legal, Step, Taken
from replayer.picture import Picture
from replayer.price import price_of
from replayer.words import Words, Writer

_WAGERS: Final = ("bet", "complete", "raise")
_DEALING: Final = (ev.BURN, ev.DEAL, ev.BOARD)
_ENDS_A_DEAL: Final = (ev.STREET, ev.DISCARD, ev.SHOW, ev.MUCK, ev.AWARD, ev.CARRY, ev.SETTLE)


def steps_of(
    hand: Hand, settings: Settings, findings: Sequence[Finding] = (), money: Writer = money_text
) -> list[Step]:
    """Every step of a hand, or as many as a void or broken record allows, with its findings.

    `money` writes the amounts in the sentences. A game that is not known has no steps.
    """
    if hand.game not in GAMES:
        return []
    steps = _Walk(hand, settings, money).steps()
    for finding in findings:
        step = steps[step_of(steps, finding.event, finding.line)]
        steps[step.number] = step._replace(findings=(*step.findings, finding))
    return [_judged(step) for step in steps]


def step_of(steps: Sequence[Step], event: int | None, line: int) -> int:
    """The step where a finding belongs: that of its event, else the first at or before its line."""
    if event is not None and event != NO_EVENT:
        return min(event + 1, len(steps) - 1)
    nearest = max([step.line for step in steps if step.line <= line], default=steps[0].line)
    return [step.line for step in steps].index(nearest)


def _judged(step: Step) -> Step:
    """The findings say whether an action was legal, and not the choices on offer.

    An offered action may come too late or throw a card that is not held, and the rules accept a
    few forms that are never offered, such as a bet cut to a rival's stack.
    """
    taken = step.taken
    if taken is None:
        return step
    here = [finding for finding in step.findings if finding.event == step.event]
    if taken.legal:
        at_fault = any(one.player == taken.player and one.severity == ERROR for one in here)
    else:
        at_fault = any(one.player in (taken.player, "") for one in here)
    return step._replace(taken=taken._replace(legal=not at_fault))


class _Walk:
    def __init__(self, hand: Hand, settings: Settings, money: Writer) -> None:
        self.hindsight = Hindsight(hand, settings)
        self.words = Words(hand, money)
        self.hand = hand
        self.replay: Replay = start_replay(hand, settings)
        self.table = self.replay.table
        self.picture = Picture(self.table)
        self.made: list[Step] = []

    def steps(self) -> list[Step]:
        dealt_in = sum([seat.dealt_in for seat in self.hand.seats])
        players = "1 player" if dealt_in == 1 else f"{dealt_in} players"
        kill = f", with a {self.hand.kill} kill" if self.hand.kill else ""
        self._add(None, "start", f"{self.picture.game.title}, {players}{kill}.")
        try:
            for index, event in enumerate(self.hand.events):
                if event.kind == ev.CANCEL:
                    self.picture.close([player.side_money for player in self.table.players])
                    self._add(index, "cancel", self.words.event(event))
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
        taken = self._taken(index, event) if player is not None and _is_decision(event) else None
        self.replay.apply(event)
        self.picture.follow(event)
        went_all_in = not was_all_in and player is not None and player.all_in
        for unprinted in self.hindsight.unprinted[index]:
            self.picture.follow_unprinted(unprinted.event)
        award = self.hindsight.awards.get(index)
        if award is None:
            words = self.words.event(event, taken, went_all_in)
        else:
            words = self._award_words(event.player, award)
        able = self._able() if self._deal_is_over(index) else []
        self._add(index, KIND_NAMES[event.kind], words, able, taken)

    def _award_words(self, seat: int, award: Award) -> str:
        holdings = self.picture.seats()[seat].holdings
        return self.words.award(award, self.hindsight.pots, holdings)

    def _able(self) -> list[int]:
        """Everyone whose turn it may be: several, if up-cards are unknown or order is free."""
        if self.replay.to_act() == NOBODY:
            return []
        return [player.index for player in self.table.players if self.replay.options(player.index)]

    def _due(self, able: Sequence[int], following: int) -> int:
        """Whose turn it certainly is, before the event at `following`."""
        if len(able) != 1:
            return NOBODY
        if self.picture.game.family == ULTIMATE:  # he may have checked without its being logged
            actors = [e.player for e in self.hand.events[following:][:1] if _is_decision(e)]
            return able[0] if actors == able else NOBODY
        return able[0]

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

    def _taken(self, index: int, event: Event) -> Taken:
        player = self.table.players[event.player]
        due = self._due(self._able(), index)
        choices = self._legal(event.player)
        amount = len(event.cards) if event.kind == ev.DISCARD else event.amount
        fitting = [choice.action for choice in choices if choice.allows(amount)]
        action = _action(event, choices, fitting)
        legal = action in fitting or (event.kind == ev.TIMEOUT and bool(choices))
        name = self.table.players[due].name if due != NOBODY else ""
        bet, price = self.picture.bet(player), price_of(self.table, player, choices)
        return Taken(player.name, action, amount, bet, legal, choices, name, price)

    def _add(
        self,
        index: int | None,
        kind: str,
        words: str,
        able: Sequence[int] = (),
        taken: Taken | None = None,
    ) -> None:
        picture, players = self.picture, self.table.players
        event = None if index is None else self.hand.events[index]
        last_line = self.made[-1].line if self.made else self.hand.line
        pots = picture.pots()
        due = NOBODY if index is None else self._due(able, index + 1)
        legal = self._legal(due) if due != NOBODY else ()
        at = len(self.made) - 1  # the end comes at the index past the last event
        unprinted = self.hindsight.unprinted[at]
        awards = [self.hindsight.awards.get(at), *[one.award for one in unprinted]]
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
                may_act=tuple(players[seat].name for seat in able),
                to_act=players[due].name if due != NOBODY else "",
                legal=legal,
                price=price_of(self.table, players[due], legal) if legal else None,
                taken=taken,
                awards=tuple(filter(None, awards)),
                inferred=event.inferred if event else "",
                unprinted=tuple(
                    self._award_words(moved.player, award) if award else self.words.unprinted(moved)
                    for moved, award in unprinted
                ),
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
