"""Acting in turn, and finishing a round before play moves on."""

from audit.engine.limits import call_total
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.turns import is_his_turn, must_act, next_pending
from audit.games import STUD
from ingest.cards import cards_text
from ingest.events import BRING_IN, CALL, CHECK, DISCARD, FOLD, NOBODY, TIMEOUT, Event
from ingest.money import money_text
from poker.ranking import high


def did(event: Event) -> str:
    """An action as a past-tense phrase."""
    if event.kind == FOLD:
        return "folded"
    if event.kind == CHECK:
        return "checked"
    if event.kind == TIMEOUT:
        return "timed out"
    if event.kind == DISCARD:
        return "drew" if event.cards else "stood pat"
    verb = {CALL: "called", BRING_IN: "brought in for"}.get(event.kind, "put in")
    return f"{verb} {money_text(event.amount)}"


def take_turn(table: PotTable, player: Player, event: Event) -> bool:
    """Judge whether it was his turn, and move the turn on. False if it was not."""
    round_ = table.round
    in_turn = is_his_turn(table, player)
    if in_turn:
        if not player.passed_over:
            round_.stray = player.index
        round_.cursor = player.index
    else:
        opening = round_.first_actor == NOBODY and not (player.folded or player.all_in)
        if opening and not round_.drawing and round_.openers and player.pending:
            _wrong_opener(table, player, event)
        elif opening and table.game.family == STUD and table.street_index == 0:
            _needless_bring_in(table, player, event)
        else:
            _out_of_turn(table, player, event)
        if player.folded or (player.all_in and not round_.drawing):
            return False
        _pass_over(table, player)
    if round_.first_actor == NOBODY:
        round_.first_actor = player.index
    player.pending = player.passed_over = False
    if player.may_be_out:
        player.may_be_out = player.may_sit_by = False
    return in_turn


def _due(table: PotTable) -> int:
    round_ = table.round
    if round_.first_actor == NOBODY and round_.openers:
        return round_.openers[0]
    return next_pending(table, round_.cursor)


def _pass_over(table: PotTable, player: Player) -> None:
    """Those whom he jumped keep their turn, and play may go on from either place."""
    round_ = table.round
    due = _due(table)
    if due != NOBODY and not player.pending:
        table.players[due].passed_over = True
    elif due != NOBODY:
        for other in table.clockwise(due - 1):
            if other is player:
                break
            other.passed_over = other.pending
    if round_.first_actor == NOBODY:
        round_.cursor = player.index
    round_.stray = player.index
    round_.out_of_order = True
    round_.level_before_stray = round_.level


def _out_of_turn(table: PotTable, player: Player, event: Event) -> None:
    due = _due(table)
    expected = "no action" if due == NOBODY else table.players[due].name
    if not player.dealt_in:
        why = "without having been dealt in"
    elif player.folded:
        why = "after folding"
    elif player.all_in and event.kind != DISCARD:
        why = "while all-in"
    elif event.kind == DISCARD and not table.round.drawing:
        why = "outside a draw"
    elif due == NOBODY:
        why = "when the round was over"
    else:
        why = f"when it was {expected}'s turn"
    message = f"{player.name} {did(event)} {why}."
    table.report("out-of-turn", player.index, message, expected, player.name, event.amount)


def _needless_bring_in(table: PotTable, player: Player, event: Event) -> None:
    message = (
        f"{player.name} {did(event)}, but with no opponent holding chips there is no bring-in."
    )
    table.report(
        "bring-in-wrong-player", player.index, message, "no bring-in", player.name, event.amount
    )


def _wrong_opener(table: PotTable, player: Player, event: Event) -> None:
    due = table.players[table.round.openers[0]]
    rule, setting = "wrong-opener", ""
    expected, actual = due.name, player.name
    message = f"{player.name} acted first, but {due.name} was due to."
    if table.game.family == STUD:
        expected += f" ({cards_text(due.up)})"
        actual += f" ({cards_text(player.up)})"
        third = table.street_index == 0
        verb = "brought in" if third and event.amount else "acted first"
        why = _why_he_opens(table, due)
        message = f"{player.name} {verb} with {cards_text(player.up)}, but {why}."
        if third:
            rule = "bring-in-wrong-player"
        if _inherited(table, due) is not None:
            setting = "next_best_board_opens"
    elif table.game.blind_round and table.street_index == 0:
        rule = "blind-bet-wrong-player"
        message = f"{player.name} opened the blind round, which only {due.name} may do."
    table.report(rule, player.index, message, expected, actual, event.amount, setting=setting)


def _inherited(table: PotTable, due: Player) -> Player | None:
    """The all-in player whose duty passed to this one, if any."""
    owner = table.players[table.round.owner] if table.round.owner != NOBODY else due
    return None if owner is due else owner


def _why_he_opens(table: PotTable, due: Player) -> str:
    owner = _inherited(table, due) or due
    lowball = table.game.ranking.lowball
    if table.street_index == 0:
        merit = "highest" if lowball else "lowest"
    else:
        merit = "the lowest board" if lowball else "the best board"
        score = high.showing(owner.up)
        for other in table.players:
            if other is not owner and not other.folded and high.showing(other.up) == score:
                merit = "first of the tied boards"
    why = f"{owner.name}'s {cards_text(owner.up)} was {merit}"
    return (
        why if owner is due else f"{why}, and with that player all-in the turn passed to {due.name}"
    )


def check_round_finished(table: PotTable) -> None:
    round_ = table.round
    if table.game.blind_round and table.street_index == 0 and not round_.level:
        return  # the blind round is optional
    waiting: list[Player] = []
    for player in table.players:
        if player.pending and must_act(table, player):
            waiting.append(player)
    if not waiting:
        return
    unreported = [player for player in waiting if not player.passed_over]
    owed = sum([call_total(table, player) - player.bet for player in waiting])
    for player in waiting:
        table.slack += max(round_.level - player.bet, 0)
        player.may_sit_by = player.may_be_out = True
    if unreported:
        who = " and ".join([player.name for player in unreported])
        duty = "drawn" if round_.drawing else "answered the bet" if owed else "taken a turn"
        table.report(
            "round-unfinished",
            unreported[0].index,
            f"Play moved on before {who} had {duty}.",
            f"an action by {who}",
            "none",
            owed,
        )
