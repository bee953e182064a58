"""What a player may put in now. The rules, the replayer and the simulator all ask here."""

from math import gcd
from typing import Final

from audit.engine.pot_table import PotTable
from audit.engine.state import BOTTOMLESS, Option, Player
from audit.settings import EITHER_FORM, HALF_BET_OR_MULTIPLE, NO_CAP
from ingest.events import BRING_IN
from ingest.model import FIXED_LIMIT, POT_LIMIT, SPREAD_LIMIT, TOURNAMENT_CHIPS
from ingest.money import CENT, UNIT
from poker.games import STUD
from poker.ranking.kinds import HIGH

Span = tuple[int, int]  # the least and the most, as totals for the round
SMALLEST: Final = 1


def most_contested(table: PotTable, player: Player) -> int:
    """The most that any opponent has put, or can still put, into this round."""
    most = 0
    for other in table.players:
        if other is not player:
            done = other.folded or other.all_in or other.may_sit_by
            reach = other.bet if done else other.bet + other.stack
            if reach > most:
                most = reach
    return most


def call_total(table: PotTable, player: Player) -> int:
    return max(player.bet, min(table.round.level, player.bet + player.stack))


def is_call(table: PotTable, player: Player, total: int) -> bool:
    """A lone opponent of a short bring-in or blind may match just the short amount."""
    full = call_total(table, player)
    return total == full or most_contested(table, player) <= total < full


def any_form(table: PotTable) -> bool:
    """Raises that no rulebook settles.

    They are those over a wrong-sized bet, and over a short all-in before a completion or on an
    open pair.
    """
    round_ = table.round
    if round_.level == round_.wrong_level:
        return True
    if round_.open_pair:
        return round_.level != round_.last_full
    uncompleted = table.game.family == STUD and table.street_index == 0 and not round_.last_full
    return uncompleted and round_.level > 0 and round_.level != round_.bring_in


def is_capped(table: PotTable) -> bool:
    if table.hand.limit != FIXED_LIMIT:
        return False
    cap = table.settings.raise_cap
    if cap == NO_CAP or table.round.bets <= cap:
        return False
    if table.settings.cap_heads_up:
        return True
    return sum([not (p.folded or p.all_in or p.may_sit_by) for p in table.players]) > 2


def is_reopened(table: PotTable, player: Player) -> bool:
    round_ = table.round
    if player.acted_at < round_.counted:
        return True
    limit = table.hand.limit
    if limit == FIXED_LIMIT:
        return any_form(table)
    return limit == SPREAD_LIMIT or round_.level - player.acted_at >= round_.size


def completion_after_check(table: PotTable) -> int:
    """The one total that a player who checked may raise a short all-in bet to; 0 if none."""
    round_ = table.round
    allowed = table.settings.complete_after_check and table.hand.limit != FIXED_LIMIT
    return round_.size if allowed and not round_.counted else 0


def has_looked(table: PotTable, player: Player) -> bool:
    """Whether this is the blind round and he has seen his cards, so that he may only fold."""
    return player.looked and table.game.blind_round and table.street_index == 0


def most_discards(table: PotTable) -> int:
    hand_size = table.game.streets[0].down
    return min(table.settings.max_discards, hand_size) if table.game.ranking is HIGH else hand_size


def can_raise(table: PotTable, player: Player) -> bool:
    return _has_room(table, player) and is_reopened(table, player) and not is_capped(table)


def _has_room(table: PotTable, player: Player) -> bool:
    """Whether both he and some opponent have chips beyond the standing bet."""
    level = table.round.level
    return player.bet + player.stack > level and most_contested(table, player) > level


def raise_spans(table: PotTable, player: Player) -> list[Span]:
    """The totals that a full bet or raise may come to, whatever the stacks."""
    round_ = table.round
    level = round_.level
    limit = table.hand.limit
    if limit == FIXED_LIMIT:
        totals = _fixed_totals(table, round_.size)
        if round_.double:
            totals += _fixed_totals(table, round_.double)
        return [(total, total) for total in totals]
    if limit == SPREAD_LIMIT:
        # Over a bring-in or a short all-in, the step may be measured from either amount.
        floor = round_.counted if round_.wagers else 0
        least = max(floor + round_.size, level + SMALLEST)
        return [(least, level + (table.stakes.max_bet or BOTTOMLESS))]
    least = level + round_.size if round_.counted else max(round_.size, level + SMALLEST)
    if limit != POT_LIMIT:
        return [(least, BOTTOMLESS)]
    most = level + table.in_pot + level - player.bet
    if table.street_index == 0:
        most += _blinds_shortfall(table)
    return [(least, max(least, most))]


def _blinds_shortfall(table: PotTable) -> int:
    """Before the flop, short all-in blinds may be counted into the pot at their full size."""
    short = 0
    for player in table.players:
        if player.all_in and player.bet < table.big_blind:
            short += table.big_blind - player.bet
    return short


def _fixed_totals(table: PotTable, size: int) -> list[int]:
    round_ = table.round
    level, full = round_.level, round_.last_full
    totals = [round_.counted + size]
    loose = any_form(table)
    if loose or (level != full and (full or table.street_index or table.game.family != STUD)):
        form = table.settings.short_all_in
        if loose or form == HALF_BET_OR_MULTIPLE:
            totals.append((level // size + 1) * size)
        if loose or form == EITHER_FORM:
            totals += [level + size, full + size, full + 2 * size]
        if loose and table.street_index == 0:
            totals.append(_posted_bring_in(table) + size)
    elif round_.counted == size and table.game.family == STUD and table.street_index == 0:
        totals += _over_slight_completion(table, size)
    if len(totals) == 1 and totals[0] > level:  # nearly always, and much quicker
        return totals
    return [total for total in dict.fromkeys(totals) if total > level] or [level + size]


def _over_slight_completion(table: PotTable, size: int) -> list[int]:
    """Where completing adds under half a bet, some sites measure the raise from the bring-in."""
    if table.settings.short_all_in != EITHER_FORM or table.stakes.bring_in:
        return []
    posted = _posted_bring_in(table)
    return [posted + size] if size < 2 * posted < 2 * size else []


def _posted_bring_in(table: PotTable) -> int:
    for event in table.hand.events:
        if event.kind == BRING_IN:
            return event.amount
    return 0


def is_whole(total: int, spans: list[Span]) -> bool:
    for low, high in spans:  # noqa: SIM110 (a generator is slow here)
        if low <= total <= high:
            return True
    return False


def is_raise(table: PotTable, player: Player, total: int, spans: list[Span]) -> bool:
    """Less than a whole bet is legal all-in, or when it covers every opponent's stack."""
    if is_whole(total, spans):
        return True
    if total > max([high for _, high in spans]):
        return False
    return total == player.bet + player.stack or total >= most_contested(table, player)


def bring_in_spans(table: PotTable) -> list[Span]:
    """The bring-in itself, then a full bet."""
    stakes = table.stakes
    size = table.round.size
    full = (size, size if table.hand.limit == FIXED_LIMIT else stakes.max_bet or BOTTOMLESS)
    return [(stakes.bring_in, stakes.bring_in) if stakes.bring_in else (SMALLEST, size), full]


def options(table: PotTable, player: Player) -> list[Option]:
    """The legal actions of a player whose turn it is to bet."""
    round_ = table.round
    if round_.bring_in_open:
        bring_in, full = bring_in_spans(table)
        posted = _posted_bring_in(table)
        if bring_in[0] < posted <= bring_in[1]:  # the table's own size, which it does not state
            bring_in = (posted, posted)
        found = _wagers(table, player, "bring_in", [bring_in])
        if player.stack > bring_in[0] != full[1]:
            found += _wagers(table, player, "complete", [full])
        return found
    blind = table.game.blind_round and table.street_index == 0
    if blind and not round_.level:
        bets = _wagers(table, player, "bet", raise_spans(table, player))
        return [] if player.looked else [Option("look", 0, 0), *bets]
    found = [Option("fold", 0, 0)]
    if has_looked(table, player):
        return found
    owed = call_total(table, player) - player.bet
    found.append(Option("call", owed, owed) if owed else Option("check", 0, 0))
    if can_raise(table, player):
        action = "raise" if round_.counted else "complete" if round_.level else "bet"
        found += _wagers(table, player, action, raise_spans(table, player))
    elif (total := completion_after_check(table)) and _has_room(table, player):
        found += _wagers(table, player, "complete", [(total, total)])
    return found


def _wagers(table: PotTable, player: Player, action: str, spans: list[Span]) -> list[Option]:
    chip = table.stakes.chip or _usual_chip(table)
    found: list[Option] = []
    for low, high in spans:
        whole_chips = min(-(-low // chip) * chip, high)
        least, most = whole_chips - player.bet, high - player.bet
        option = Option(action, min(least, player.stack), min(most, player.stack))
        if option not in found:
            found.append(option)
    return found


def _usual_chip(table: PotTable) -> int:
    """With no chip stated: a cent or a tournament chip, unless finer amounts are in play."""
    usual = UNIT if table.hand.currency == TOURNAMENT_CHIPS else CENT
    return gcd(usual, table.round.size, *[event.amount for event in table.hand.events])


def big_bet(table: PotTable) -> int:
    stakes = table.stakes
    return stakes.big_bet or 2 * (stakes.small_bet or table.big_blind)


def is_big(table: PotTable, total: int) -> bool:
    """While both sizes are legal: whether this total can only be a whole big bet."""
    round_ = table.round
    return total in _fixed_totals(table, round_.double) and total not in _fixed_totals(
        table, round_.size
    )
