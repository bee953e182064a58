"""Discards and their replacements."""

from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.games import HIGH
from audit.rules.cards import DISCARDED, learn
from audit.rules.deal import DECK, Deal, check_faces, count_cards, reuse
from audit.rules.deal_order import check_deal_order
from ingest.cards import UNKNOWN, Cards, cards_text
from ingest.model import DEALS, PROCEDURE


def most_discards(table: PotTable) -> int:
    hand_size = table.game.streets[0].down
    return min(table.settings.max_discards, hand_size) if table.game.ranking == HIGH else hand_size


def discard(table: PotTable, player: Player, cards: Cards) -> None:
    table.draws.append((table.draw_number, player.index, len(cards)))
    most = most_discards(table)
    if len(cards) > most:
        table.report(
            "discard-over-limit",
            player.index,
            f"{player.name} discarded {count_cards(len(cards))}, but the limit is {most}.",
            f"at most {most}",
            str(len(cards)),
        )
    held = player.down + player.up
    strays = [card for card in cards if card != UNKNOWN and not _throw(table, player, card)]
    if strays and not player.cards_in_doubt:
        player.cards_in_doubt = True
        table.report(
            "discard-not-held",
            player.index,
            f"{player.name} discarded {cards_text(strays)}, but held {cards_text(held)}.",
            f"cards from {cards_text(held)}",
            cards_text(cards),
        )
    hidden = cards.count(UNKNOWN)
    if hidden:  # which cards he kept is no longer known
        player.down = [UNKNOWN] * max(len(player.down) - hidden, 0)
    table.cards_out += len(cards)
    # A burn for each draw and the last card may be held back, so the deck can run out early.
    if table.cards_out + table.draw_number + 1 >= DECK:
        reuse(table, DISCARDED)
        for other in table.players:
            if other.folded or UNKNOWN in other.down:
                _forget_thrown(table, other)


def pass_unseen(table: PotTable) -> None:
    """A draw that the format leaves out: any card may have been changed."""
    for rule in ("discard-over-limit", "discard-not-held", "draw-count-mismatch"):
        table.cannot_check(rule, "the format does not record the draw")
    for player in table.players:
        player.pending = False
        if not player.folded:
            player.down = [UNKNOWN] * len(player.down)


def _throw(table: PotTable, player: Player, card: int) -> bool:
    if card not in player.down and card not in player.up:
        if UNKNOWN not in player.down:
            return False
        learn(table, player, card)
    (player.down if card in player.down else player.up).remove(card)
    table.holders[card] = DISCARDED
    return True


def _forget_thrown(table: PotTable, player: Player) -> None:
    """Cards that he folded, or may have thrown unseen, can come back after a reshuffle."""
    reuse(table, player.index)
    if not player.folded:
        for card in player.down:
            if card != UNKNOWN:
                table.holders[card] = player.index


def close_draw(table: PotTable, deal: Deal) -> None:
    """Judge the replacements, and give unknown ones to players whom the record leaves out."""
    now, line = table.event, table.line
    thrown = [0] * len(table.players)
    drawers: list[int] = []
    for number, index, count in table.draws:
        if number == table.draw_number:
            thrown[index] += count
            drawers.append(index)
    for player in table.players:
        own = [(index, event) for index, event in deal.events if event.player == player.index]
        got = sum([len(event.cards) + len(event.up) for _, event in own])
        due = thrown[player.index]
        if got == due or (player.index not in drawers and player.may_be_out):
            continue
        if not (got or table.hand.records & DEALS) or player.folded:
            player.down += [UNKNOWN] * (due - got)
            continue
        if own:
            table.point_at(own[-1][0])
        player.cards_in_doubt = True
        table.report(
            "draw-count-mismatch",
            player.index,
            f"{player.name} discarded {count_cards(due)}, but was dealt {got}.",
            count_cards(due),
            count_cards(got),
        )
        table.event, table.line = now, line
    if table.hand.records & PROCEDURE:
        check_faces(table, deal, DECK)
        if not table.round.out_of_order:
            # Each player gets all his replacements at once, so only his first card is placed.
            firsts = {event.player: (index, event) for index, event in reversed(deal.events)}
            check_deal_order(table, [firsts[p] for p in _served(deal)], drawers)
    table.event, table.line = now, line


def _served(deal: Deal) -> list[int]:
    return list(dict.fromkeys([event.player for _, event in deal.events]))
