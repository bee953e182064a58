"""Seats and buy-ins, as far as one hand shows them. The same in every game."""

from audit.engine.state import BOTTOMLESS, Table
from audit.settings import NEVER
from ingest.events import Event
from ingest.money import money_text


def check_seats(table: Table) -> None:
    seats = table.hand.seats
    for index in range(1, len(seats)):
        seat = seats[index]
        for earlier in range(index):
            other = seats[earlier]
            if other.name == seat.name:
                actual = f"{seat.name} in seats {other.number} and {seat.number}"
                message = f"{seat.name} holds both seat {other.number} and seat {seat.number}."
            elif other.number == seat.number:
                actual = f"{other.name} and {seat.name} in seat {seat.number}"
                message = f"Seat {seat.number} is held by both {other.name} and {seat.name}."
            else:
                continue
            table.line = seat.line
            table.report("duplicate-seat", index, message, "one player to a seat", actual)
            break


def buy_in(table: Table, event: Event) -> None:
    """Add the chips to his stack. Short buys that depend on earlier hands are judged elsewhere."""
    player = table.players[event.player]
    before = player.stack
    player.stack += event.amount
    player.bought += event.amount
    if before > BOTTOMLESS // 2:
        return
    least, most = table.settings.min_buy_in(table.hand), table.settings.max_buy_in(table.hand)
    bought = money_text(event.amount)
    if not most:
        table.cannot_check("buy-in-over-maximum", "no maximum buy-in is stated")
    elif player.stack > most and event.amount > 0:
        table.report(
            "buy-in-over-maximum",
            player.index,
            f"{player.name} bought {bought} for a stack of {money_text(player.stack)}, "
            f"but the maximum is {money_text(most)}.",
            f"a stack of at most {money_text(most)}",
            money_text(player.stack),
            min(event.amount, player.stack - most),
        )
    if before > 0 or player.staked or table.settings.short_buys != NEVER:
        return
    if not least:
        table.cannot_check("short-buy", "no minimum buy-in is stated")
    elif event.amount < least:
        table.report(
            "short-buy",
            player.index,
            f"{player.name} had no chips and bought in for {bought}, "
            f"but the minimum is {money_text(least)}.",
            f"at least {money_text(least)}",
            bought,
            least - event.amount,
        )
