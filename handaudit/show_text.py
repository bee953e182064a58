"""One hand, street by street, with its findings where they happen."""

from datetime import UTC, datetime
from typing import Final

from audit.remedies import BASES
from audit.result import NO_EVENT, Finding
from audit.schedules import stakes_of
from audit.verdict import Verdict, is_set_aside
from handaudit.check_text import comparison, debts_text, finding_label, verdict_text
from handaudit.common import safe
from handaudit.styles import BOLD, DIM, columns, paint
from ingest import events, model
from ingest.cards import cards_text
from ingest.events import Event
from ingest.hand_text import HandText
from ingest.model import UNSTATED, Hand, Seat
from ingest.money import money_text
from poker.games import GAMES
from warehouse.days import Calendar

LIMITS: Final = {
    model.FIXED_LIMIT: "fixed limit",
    model.SPREAD_LIMIT: "spread limit",
    model.POT_LIMIT: "pot limit",
    model.NO_LIMIT: "no limit",
}
PHRASES: Final = {
    events.FOLD: "{who} folds",
    events.CHECK: "{who} checks",
    events.CALL: "{who} calls {amount}",
    events.BET: "{who} bets {amount}",
    events.RAISE: "{who} raises, putting in {amount}",
    events.BRING_IN: "{who} brings in for {amount}",
    events.TIMEOUT: "{who} times out ({name})",
    events.ANTE: "{who} antes {amount}",
    events.SMALL_BLIND: "{who} posts the small blind, {amount}",
    events.BIG_BLIND: "{who} posts the big blind, {amount}",
    events.POST: "{who} posts {amount}",
    events.STRADDLE: "{who} straddles for {amount}",
    events.DEAD_BLIND: "{who} posts a dead {amount}",
    events.BURN: "burn {cards}",
    events.DEAL: "{who} is dealt {cards}",
    events.BOARD: "board {cards}",
    events.LOOK: "{who} looks",
    events.DISCARD: "{who} discards {cards}",
    events.SHOW: "{who} shows {cards}",
    events.MUCK: "{who} mucks {cards}",
    events.FORFEIT: "{who}'s hand is killed",
    events.BUY_IN: "{who} buys {amount}",
    events.RETURN: "{who} takes back {amount}, uncalled",
    events.AWARD: "{who} is paid {amount}",
    events.RAKE: "rake {amount}",
    events.FEE: "fee {amount}",
    events.CARRY: "{amount} stays for the next hand",
    events.HOUSE_MONEY: "the house adds {amount}",
    events.CASH_OUT: "{who} cashes out for {amount}",
    events.SIDE_PAYMENT: "{who} gets {amount} outside the pot",
    events.CANCEL: "the hand is cancelled {name}",
    events.STAKE: "{who} stakes {amount} on {name}",
    events.SETTLE: "{who}'s {name} is settled at {amount}",
    events.LEAVE: "{who} leaves the table with {amount}",
    events.JACKPOT: "{who} is paid a jackpot of {amount}",
    events.PROMOTION: "{who} is paid {amount} from a promotion",
}
MARGIN: Final = 7


def show_text(
    hand_text: HandText,
    hand: Hand | None,
    verdict: Verdict,
    colour: bool = False,
    zone: str = "UTC",
) -> str:
    """A hand that could not be read is shown as it was written."""
    if hand is None:
        lines = enumerate(hand_text.text.splitlines(), hand_text.line)
        written = [_numbered(number, line, colour) + "\n" for number, line in lines]
        return verdict_text(verdict, colour) + "".join(written)
    parts = [
        _heading(hand, verdict, colour, zone),
        _play(hand, verdict, colour),
        _inferences(hand, colour),
        _passed_over(hand, colour),
        _end(verdict, colour),
    ]
    return "\n\n".join("\n".join(part) for part in parts if part).rstrip() + "\n"


def _heading(hand: Hand, verdict: Verdict, colour: bool, zone: str) -> list[str]:
    game = GAMES[hand.game].title if hand.game in GAMES else hand.game
    low, high = stakes_of(hand)
    stakes = f"{money_text(low)}/{money_text(high)}{_mark(hand.stakes.inferred)}" if high else ""
    terms = f"{LIMITS.get(hand.limit, '')} {stakes}".strip()
    about = [f"{verdict.file}:{verdict.line}"]
    if hand.table:
        about.append(f"table {hand.table}")
    if hand.started_at is not None:
        began = Calendar(zone).local(datetime.fromtimestamp(hand.started_at, UTC))
        about.append(f"{began:%Y-%m-%d %H:%M:%S} {zone}")
    if verdict.rulebook:
        about.append(f"rulebook {verdict.rulebook}")
    title = safe(
        f"{hand.site} hand {hand.hand_id}: {game}{terms and ', '}{terms} ({hand.currency})"
    )
    return [paint(title, BOLD, colour), safe(", ".join(about))]


def _play(hand: Hand, verdict: Verdict, colour: bool) -> list[str]:
    placed: dict[int, list[str]] = {}
    for found in verdict.findings:
        placed.setdefault(min(found.event, len(hand.events)), []).extend(_finding(found, colour))
    lines = [paint("Seats", BOLD, colour)]
    lines += [_numbered(seat.line, _seat(hand, seat), colour) for seat in hand.seats]
    if hand.carried_in:
        lines.append(_numbered(hand.line, f"{money_text(hand.carried_in)} carried in", colour))
    if hand.kill:
        lines.append(_numbered(hand.line, f"a {hand.kill} kill raises the bets", colour))
    lines += placed.get(NO_EVENT, [])
    board: list[int] = []
    for index, event in enumerate(hand.events):
        if event.kind == events.STREET:
            lines += ["", paint(_street(hand, event.name), BOLD, colour) + _mark(event.inferred)]
        else:
            number = index if verdict.logged else event.line
            lines.append(_numbered(number, _event(hand, event, board), colour, verdict.logged))
        lines += placed.get(index, [])
    return lines + placed.get(len(hand.events), [])


def _numbered(number: int, text: str, colour: bool, is_event: bool = False) -> str:
    margin = f"#{number}" if is_event else str(number)
    return f"{paint(margin.rjust(MARGIN), DIM, colour)}  {safe(text)}"


def _seat(hand: Hand, seat: Seat) -> str:
    parts = [f"seat {seat.number}: {seat.name}"]
    if seat.stack != UNSTATED:
        parts.append(money_text(seat.stack))
    if seat.number == hand.button:
        parts.append("button")
    if not seat.dealt_in:
        parts.append("sitting out")
    return ", ".join(parts) + _mark(seat.inferred)


def _mark(inference: str) -> str:
    return f" [inferred: {inference}]" if inference else ""


def _street(hand: Hand, name: str) -> str:
    stud = hand.game in GAMES and GAMES[hand.game].family == "stud" and name != "showdown"
    return safe(name.capitalize()) + (" street" if stud else "")


def _event(hand: Hand, event: Event, board: list[int]) -> str:
    who = hand.seats[event.player].name if event.player >= 0 else "the house"
    if event.kind == events.DISCARD and not event.cards:
        return f"{who} stands pat"
    cards = cards_text(event.cards)
    if event.kind == events.DEAL:
        cards = f"{f'[{cards}]' if cards else ''} {cards_text(event.up)}".strip()
    elif event.kind == events.BOARD and event.run:
        cards += f" (run {event.run + 1})"
    elif event.kind == events.BOARD:
        cards = f"({cards_text(board)}) {cards}" if board else cards
        board += event.cards
    phrase = PHRASES.get(event.kind) or events.KIND_NAMES[event.kind]
    name = event.name.replace("all_in", "all-in")
    parts = [phrase.format(who=who, amount=money_text(event.amount), cards=cards, name=name)]
    backer = hand.seats[event.backer].name if event.backer >= 0 else event.backer_name
    if backer:
        parts.append(f"backed by {backer}")
    if event.kind >= events.JACKPOT and event.name:
        parts.append("to the account")
    if event.all_in:
        parts.append("all-in")
    return ", ".join(part.rstrip() for part in parts) + _mark(event.inferred)


def _finding(found: Finding, colour: bool) -> list[str]:
    indent = " " * (MARGIN + 2)
    row = f"row {safe(found.row_id)}: " if found.row_id else ""
    return [
        f"{indent}^ {finding_label(found, colour)}: {safe(found.message)}",
        paint(f"{indent}  {row}{comparison(found)}", DIM, colour),
    ]


def _inferences(hand: Hand, colour: bool) -> list[str]:
    rows = [[inference.name, inference.reason] for inference in hand.inferences]
    return [paint("Inferred", BOLD, colour), *columns(rows)] if rows else []


def _passed_over(hand: Hand, colour: bool) -> list[str]:
    lines = [paint("Passed over", BOLD, colour)] if hand.passed_over else []
    for line in hand.passed_over:
        lines.append(_numbered(line.line, line.text, colour))
        if line.undone:
            lines.append(paint(" " * (MARGIN + 4) + line.undone, DIM, colour))
    return lines


def _end(verdict: Verdict, colour: bool) -> list[str]:
    if is_set_aside(verdict.verdict):
        return [verdict_text(verdict, colour)]
    rows = [
        [safe(name), f"{'+' if net > 0 else ''}{money_text(net)}"]
        for name, net in verdict.net.items()
    ]
    if verdict.rake:
        rows.append(["(rake)", money_text(verdict.rake)])
    lines = [paint("Net", BOLD, colour), *columns(rows, right=(1,)), ""]
    if (settlement := verdict.settlement) is not None:
        lines += [paint(f"Settlement: {settlement.basis}", BOLD, colour)]
        lines += [f"  {debts_text(settlement)}", f"  ({BASES[settlement.basis]})", ""]
    if verdict.unchecked:
        gaps = [[gap.rule, safe(gap.reason)] for gap in verdict.unchecked]
        lines += [paint("Could not be checked", BOLD, colour), *columns(gaps), ""]
    return [*lines, paint(f"Verdict: {verdict.verdict}", BOLD, colour)]
