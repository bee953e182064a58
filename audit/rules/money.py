"""Every chip reconciled: uncalled bets, the pot against what left it, and the carried pot."""

from audit.engine.pot_table import PotTable
from audit.engine.pots import cut_pots
from audit.engine.state import Player
from audit.rules.payout import check_payout, pay_by_the_rules
from ingest.events import AWARD, CARRY, NOBODY, RETURN
from ingest.model import AWARDS, RAKE_STATED, SILENT_RETURNS, TOURNAMENT_CHIPS, UNSTATED
from ingest.money import money_text


def reconcile(table: PotTable, rake: int, fees: int, carried: int) -> int:
    """Judge the money once play is over. Returns the rake, inferred if it is not printed."""
    records = table.hand.records
    misreturned = _check_returns(table)
    awarded = unreturned = doubtful = 0
    sold = False
    for player in table.players:
        awarded += player.won
        sold = sold or player.cashed_out
        if not (player.returned or misreturned):
            unreturned += player.uncalled
            doubtful += player.maybe_uncalled
    left = table.in_pot - awarded - rake - fees - carried
    if doubtful and records & SILENT_RETURNS and left == unreturned + doubtful:
        unreturned = left  # the site took those chips for uncalled too
        for player in table.players:
            player.uncalled += player.maybe_uncalled
    # In a tournament nothing is raked, so an unprinted rake is none.
    inferred = not records & RAKE_STATED and table.hand.currency != TOURNAMENT_CHIPS
    silent = not records & AWARDS or bool(
        records & SILENT_RETURNS
        and (left >= unreturned if inferred or sold else 2 * left >= unreturned)
    )
    printed_pots = (table.in_pot, table.in_pot - unreturned, table.in_pot + misreturned)
    if unreturned:
        _hand_back_uncalled(table, silent)
        if silent:
            left -= unreturned
    table.pots = cut_pots(table)
    if not records & AWARDS:
        pay_by_the_rules(table, rake + fees)
        return rake
    if left > 0 and inferred and not sold:
        rake, left = rake + left, 0

    stated = table.hand.stated_pot
    if left and not (sold and left > 0) and left + misreturned:
        _pot_mismatch(table, left)
    elif stated != UNSTATED and stated not in printed_pots:
        _misprinted_pot(table, stated)
    elif misreturned or _check_carry(table, carried):
        pass  # what is left in the pot is already known to be wrong
    elif not carried or any([player.won for player in table.players]):
        check_payout(table, rake + fees + carried, left)
    return rake


def _check_returns(table: PotTable) -> int:
    """How much too much was returned; a return is optional, but must be right if made."""
    error = 0
    wrong: Player | None = None
    for player in table.players:
        if player.returned and not _is_unmatched(table, player):
            wrong = wrong or player
            error += player.returned - player.uncalled
    if wrong is None:
        return 0
    for index, event in enumerate(table.hand.events):
        if event.kind == RETURN and event.player == wrong.index:
            table.point_at(index)
    due, got = money_text(wrong.uncalled), money_text(wrong.returned)
    table.report(
        "uncalled-bet-wrong",
        wrong.index,
        f"{wrong.name} was given back {got}, but the uncalled part of the bet was {due}.",
        due,
        got,
        wrong.returned - wrong.uncalled,
        owed=((wrong.name, wrong.uncalled - wrong.returned),),
    )
    return error or wrong.returned


def _is_unmatched(table: PotTable, player: Player) -> bool:
    if player.uncalled <= player.returned <= player.uncalled + player.maybe_uncalled:
        return True
    # After a wrong ante or call, the excess over the whole hand differs from the round's.
    rivals = [other.staked for other in table.players if other is not player]
    return table.slack > 0 and player.staked == max(rivals, default=0)


def _hand_back_uncalled(table: PotTable, silent: bool) -> None:
    """Uncalled bets with no return of their own went back silently, or as part of an award."""
    for player in table.players:
        if player.uncalled and not player.returned:
            player.returned = player.uncalled
            player.staked -= player.uncalled
            table.in_pot -= player.uncalled
            if not silent:
                player.won -= player.uncalled


def _cite_first(table: PotTable, kinds: tuple[int, ...]) -> None:
    for index, event in enumerate(table.hand.events):
        if event.kind in kinds:
            table.point_at(index)
            return


def _pot_mismatch(table: PotTable, left: int) -> None:
    _cite_first(table, (AWARD, CARRY))
    held, out = money_text(table.in_pot), money_text(table.in_pot - left)
    gap = f"{money_text(abs(left))} {'is missing' if left > 0 else 'came from nowhere'}"
    paid = [player for player in table.players if player.won > 0]
    table.report(
        "pot-mismatch",
        NOBODY,
        f"The pot held {held}, but awards, rake, fees and carry come to {out}: {gap}.",
        held,
        out,
        left,
        owed=((paid[0].name, left),) if len(paid) == 1 else (),
    )


def _misprinted_pot(table: PotTable, stated: int) -> None:
    table.line = table.hand.stated_pot_line or table.line
    held, printed = money_text(table.in_pot), money_text(stated)
    message = f"The pot is printed as {printed}, but the bets come to {held}."
    table.report("pot-mismatch", NOBODY, message, held, printed, stated - table.in_pot)


def _check_carry(table: PotTable, carried: int) -> bool:
    """True if the pot was wrongly carried, or wrongly awarded."""
    if not (carried or table.game.blind_round):
        return False
    round_ = table.round
    live = [player for player in table.players if not player.folded]
    last_round = table.street_index == len(table.game.streets) - 1
    unbet = table.game.blind_round and not round_.wagers and round_.level == 0
    all_in = any([player.all_in for player in live])
    with_chips = any([not player.all_in for player in live])
    no_round = len(live) > 1 and not last_round  # nobody had to act, or that has been reported
    may_stay = table.game.blind_round and (
        (no_round and with_chips)
        or (last_round and unbet and (round_.checks > 0 or (len(live) > 1 and with_chips)))
    )
    all_checked = round_.checks >= len(live) > 1 and not round_.folds
    must_stay = last_round and unbet and all_checked and not all_in
    pot = money_text(table.in_pot)
    if carried and not may_stay:
        _cite_first(table, (CARRY,))
        message = f"{money_text(carried)} was left for the next hand, but the pot had been won."
        expected, actual, amount = "awarded", "carried", carried
    elif must_stay and any([player.won > 0 for player in table.players]):
        _cite_first(table, (AWARD,))
        message = f"Everyone checked, so the pot of {pot} had to stay, but it was awarded."
        expected, actual, amount = "carried", "awarded", table.in_pot - carried
    else:
        return False
    owed = tuple([(player.name, -player.won) for player in table.players if player.won > 0])
    table.report("pot-carry-wrong", NOBODY, message, expected, actual, amount, owed=owed)
    return True
