"""What a <player> is said to have won and bet, set against his actions."""

from typing import Final

from ingest import events as ev
from ingest.money import money_text
from ingest.readers.ipoker.markup import Tag
from ingest.readers.ipoker.session import amount_of
from ingest.readers.shared.builder import HandBuilder

Raised = list[tuple[int, int]]  # each raiser, and what he had already bet

_BOARD_WINS: Final = ("board1win", "board2win", "board3win")


def pay(builder: HandBuilder, tag: Tag, uncalled: int, raised: Raised) -> None:
    player = builder.player(tag.get("name"))
    name, won = tag.get("name"), amount_of(tag.get("win") or "0")
    if tag.get("cashout") == "1":
        builder.add(ev.CASH_OUT, player, won)
    elif won:
        builder.award(player, won)
    shares = [amount_of(tag.get(key)) for key in _BOARD_WINS if tag.get(key)]
    if any(shares) and sum(shares) != won:
        builder.contradict(f"what {name} won on each board does not come to {money_text(won)}")
    bet = tag.get("bet")
    if bet and amount_of(bet) not in _ways_to_total(builder, player, uncalled, raised):
        builder.contradict(
            f"{name} is said to have bet {money_text(amount_of(bet))}, "
            f"but his actions come to {money_text(builder.states[player].put_in)}"
        )


def _ways_to_total(builder: HandBuilder, player: int, uncalled: int, raised: Raised) -> list[int]:
    """Clients miscount a raiser's total: his earlier bet twice, his ante twice or never."""
    put_in = builder.states[player].put_in
    earlier = [bet for raiser, bet in raised if raiser == player]
    ante = sum([e.amount for e in builder.hand.events if e.kind == ev.ANTE and e.player == player])
    totals = [put_in + sum(earlier), *[put_in + n * ante for n in range(-1, len(earlier) + 1)]]
    return totals + [total - uncalled for total in totals]
