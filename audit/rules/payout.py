"""Who was paid, and how much, against who won."""

from audit.engine import shares
from audit.engine.pot_table import PotTable
from audit.engine.pots import claimants, is_known, rank
from audit.engine.replay import CutOff
from audit.engine.state import Player
from audit.games import SHORT_DECK
from audit.result import ERROR, NO_EVENT, WARNING
from ingest.events import AWARD, NOBODY
from ingest.money import CENT, UNIT, money_text


def find_winners(table: PotTable, trips_beat_straight: bool) -> bool:
    """Fill in each pot's winners. False if a hand that may have won is not known."""
    decided = True
    for pot in table.pots:
        players = claimants(table, pot)
        if len(players) > 1:
            hidden = [player for player in players if not is_known(table, player)]
            if hidden:
                table.cannot_check("wrong-winner", "some cards at the showdown are not known")
                players = [player for player in players if player not in hidden]
                # A hand that was neither shown nor paid has given up its claim.
                if any([p.won or p.cards_in_doubt or p.cashed_out for p in hidden]):
                    players = []
        if not players:
            decided = False
        elif not rank(table, pot, players, trips_beat_straight):
            table.cannot_check("wrong-winner", "no player's cards make a hand at the showdown")
            decided = False
    return decided


def pay_by_the_rules(table: PotTable, taken: int) -> None:
    """Award the pots, for a record that leaves that to its reader."""
    if not find_winners(table, bool(table.settings.trips_beat_straight)):
        if not any([finding.severity == ERROR for finding in table.findings]):
            raise CutOff("the record gives neither the awards nor the cards that decide them")
        # The fault must still be reported, so a pot that it leaves undecided is shared.
        for pot in table.pots:
            if not pot.high:
                pot.high = [[p.index for p in claimants(table, pot)] for _ in table.boards()]
                pot.low = [[] for _ in pot.high]
    size = shares.chip_sizes(table)[0]
    chip = table.hand.stakes.chip or next(unit for unit in (UNIT, CENT, 1) if size % unit == 0)
    for index, amount in enumerate(shares.fair_payments(table, table.pots, taken, chip)):
        table.players[index].won += amount


def check_payout(table: PotTable, taken: int, bought_out: int) -> None:
    """`taken` left the pots as rake, fees or carry; `bought_out` went to the house by cash-out."""
    order = table.settings.trips_beat_straight
    if not find_winners(table, bool(order)):
        _check_possible_winners(table)
        return
    if _sole_winner_paid(table) or _is_fair(table, taken, bought_out):
        return
    if table.game.ranking == SHORT_DECK and order is None:
        if find_winners(table, True) and _is_fair(table, taken, bought_out):
            return
        find_winners(table, False)
    _report_unfair(table, taken)


def _sole_winner_paid(table: PotTable) -> bool:
    if len(table.pots) != 1 or table.reruns:
        return False
    pot = table.pots[0]
    if len(pot.high[0]) != 1 or pot.low[0]:
        return False
    for player in table.players:
        if player.index != pot.high[0][0] and (player.won or player.cashed_out):
            return False
    return True


def _is_fair(table: PotTable, taken: int, bought_out: int) -> bool:
    """True if only an odd chip is wrong, too, which is reported here."""
    pots = table.pots
    paid = [player.won for player in table.players]
    parts = [shares.parts_won(pot, len(paid)) for pot in pots]
    sellers = [player.index for player in table.players if player.cashed_out]
    if sellers:  # the house stands in for all of them, as one more seat
        paid.append(bought_out + sum([paid[index] for index in sellers]))
        for share in parts:
            share.append(sum([share[index] for index in sellers]))
        for index in sellers:
            paid[index] = 0
            for share in parts:
                share[index] = 0
    chips = shares.chip_sizes(table)
    stated = table.hand.stakes.chip > 0
    # Unless the pots' raked sizes are known, nobody can say which chips were odd.
    exact = not (table.reruns or sellers) and (not taken or len(pots) == 1)
    if exact:
        for chip in chips:
            if shares.odd_chips_fit(*shares.divide(table, pots, taken, chip), paid):
                return True
    room = shares.rounding(pots, taken, chips[0], exact)
    if taken and not stated:  # a site may split the pot first, and rake each share
        room = max(room, 2 * shares.rounding(pots, taken, chips[-1], False))
    if shares.could_be(pots, parts, paid, taken, room):
        if exact and (stated or not taken):
            _report(table, "odd-chip-misplaced", taken, WARNING)
        return True
    if table.slack and (len(pots) > 1 or any([p.maybe_uncalled for p in table.players])):
        due = shares.fair_payments(table, pots, taken, chips[0])
        leeway = table.slack * len(table.players)
        # However the side pots are cut, the best hands win the main one.
        main = shares.fair_payments(table, pots[:1], taken, chips[0])
        return all(
            abs(player.won - due[player.index]) <= leeway
            and (player.won > 0 or not main[player.index] or player.may_sit_by)
            for player in table.players
        )
    return False


def _report_unfair(table: PotTable, taken: int) -> None:
    winners = {i for pot in table.pots for run in pot.high + pot.low for i in run}
    same = all(
        (player.won > 0) == (player.index in winners) and player.won >= 0
        for player in table.players
        if not player.cashed_out
    )
    _report(table, "payout-wrong-amount" if same else "wrong-winner", taken, ERROR)


def _report(table: PotTable, rule: str, taken: int, severity: str) -> None:
    due = shares.fair_payments(table, table.pots, taken, shares.chip_sizes(table)[0])
    players = [player for player in table.players if not player.cashed_out]
    gaps = [(due[player.index] - player.won, player.index) for player in players]
    overpaid = min(gaps)[1] if gaps and min(gaps)[0] < 0 else NOBODY
    expected = ", ".join([f"{p.name} {money_text(due[p.index])}" for p in players if due[p.index]])
    actual = ", ".join([f"{p.name} {money_text(p.won)}" for p in players if p.won > 0])
    if rule == "wrong-winner":
        paid = _with_hands(table, [player for player in players if player.won > 0])
        won = _with_hands(table, [player for player in table.players if due[player.index]])
        message = f"The pot went to {paid or 'nobody'}, but was won by {won}."
    elif rule == "odd-chip-misplaced":
        message = f"The odd chip went to the wrong player: paid {actual}, due {expected}."
    else:
        message = f"The right players were paid the wrong shares: paid {actual}, due {expected}."
    _cite_award(table, overpaid)
    table.report(
        rule,
        overpaid,
        message,
        expected,
        actual,
        max(sum([gap for gap, _ in gaps if gap > 0]), -sum([gap for gap, _ in gaps if gap < 0])),
        severity,
        owed=tuple([(table.players[index].name, gap) for gap, index in gaps if gap]),
    )


def _with_hands(table: PotTable, players: list[Player]) -> str:
    return " and ".join([player.name + _standing(table, player) for player in players])


def _standing(table: PotTable, player: Player) -> str:
    if player.folded:
        return " (folded)" if player.dealt_in else " (not dealt in)"
    if player.mucked_at != NO_EVENT:
        return " (mucked)"
    if not (table.showdown and is_known(table, player)) or table.reruns:
        return ""
    return f" ({table.game.describe(player.down + player.up, table.board)})"


def _cite_award(table: PotTable, player: int) -> None:
    for index, event in enumerate(table.hand.events):
        if event.kind == AWARD and player in (event.player, NOBODY):
            table.point_at(index)
            return


def _check_possible_winners(table: PotTable) -> None:
    """With hands unknown, a payment can still be shown to be impossible."""
    table.cannot_check("payout-wrong-amount", "some cards at the showdown are not known")
    most = [0] * len(table.players)
    for pot in table.pots:
        players = claimants(table, pot)
        known = [player for player in players if is_known(table, player)]
        beaten: list[Player] = []
        if len(known) > 1 and table.game.ranking != SHORT_DECK:
            high, low = pot.high, pot.low
            if rank(table, pot, known, False):
                best = [index for run in pot.high + pot.low for index in run]
                beaten = [player for player in known if player.index not in best]
            pot.high, pot.low = high, low
        for player in players:
            if player not in beaten:
                most[player.index] += pot.amount
    for player in table.players:
        limit = most[player.index]
        if player.won > limit + (table.slack * len(table.players) if limit else 0):
            _cite_award(table, player.index)
            paid = money_text(player.won)
            could = f"at most {money_text(limit)}" if limit else "nothing"
            table.report(
                "payout-wrong-amount" if limit else "wrong-winner",
                player.index,
                f"{player.name}{_standing(table, player)} was paid {paid}, but could win {could}.",
                could,
                paid,
                player.won - limit,
                owed=((player.name, limit - player.won),),
            )
            return
