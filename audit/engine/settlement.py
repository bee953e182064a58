"""Following the money once play is over: uncalled bets, unprinted rake, and the pots."""

from audit.engine import carrying, division, moments, shares
from audit.engine.pot_table import PotTable
from audit.engine.pots import claimants, cut_pots
from audit.engine.replay import CutOff
from audit.engine.subjects import FAIR, Payout
from audit.result import ERROR
from ingest.model import AWARDS, RAKE_STATED, SILENT_RETURNS, TOURNAMENT_CHIPS
from ingest.money import CENT, UNIT


def settle(table: PotTable, payout: Payout) -> None:
    """Afterwards `payout.rake` includes any rake that is not printed."""
    _note_wrong_returns(table, payout)
    _balance(table, payout)
    payout.trips_beat_straight = bool(table.settings.trips_beat_straight)
    table.pots = cut_pots(table, _rightly_staked(table, payout) if payout.misreturns else None)
    if not table.hand.records & AWARDS:
        _pay_by_the_rules(table, payout)
        return
    if table.ask(moments.BALANCE, payout):
        payout.leeway += abs(payout.left)
    # Nobody has won a pot that was carried, or that had to be.
    unwon = bool(table.ask(moments.CARRY, payout)) and carrying.must_stay(table)
    if not unwon and (not payout.carried or any([player.won for player in table.players])):
        division.compare_awards(table, payout)
        table.ask(moments.AWARDS, payout)
    table.ask(moments.RAKE, payout)


def _note_wrong_returns(table: PotTable, payout: Payout) -> None:
    breaches = table.ask(moments.RETURNS, payout)
    if breaches:
        wrong = [table.players[breach.player] for breach in breaches]
        excess = sum([player.returned - player.uncalled for player in wrong])
        payout.misreturned = excess or wrong[0].returned
        for player in table.players:
            if player in wrong or (player.uncalled and not player.returned):
                payout.misreturns[player.index] = player.returned - player.uncalled
                payout.leeway += abs(player.returned - player.uncalled)
        table.point_at(breaches[0].event)  # for what follows from it with no event of its own


def _rightly_staked(table: PotTable, payout: Payout) -> list[int]:
    return [player.staked + payout.misreturns.get(player.index, 0) for player in table.players]


def _balance(table: PotTable, payout: Payout) -> None:
    records = table.hand.records
    awarded = unreturned = doubtful = 0
    for player in table.players:
        awarded += player.won
        payout.sold = payout.sold or player.cashed_out
        if not (player.returned or payout.misreturned):
            unreturned += player.uncalled
            doubtful += player.maybe_uncalled
    left = table.in_pot - awarded - payout.taken()
    if doubtful and records & SILENT_RETURNS and left == unreturned + doubtful:
        unreturned = left  # the site took those chips for uncalled too
        for player in table.players:
            player.uncalled += player.maybe_uncalled
    # In a tournament nothing is raked, so an unprinted rake is none.
    inferred = not records & RAKE_STATED and table.hand.currency != TOURNAMENT_CHIPS
    silent = not records & AWARDS or bool(
        records & SILENT_RETURNS
        and (left >= unreturned if inferred or payout.sold else 2 * left >= unreturned)
    )
    if unreturned:
        _hand_back_uncalled(table, silent)
        if silent:
            left -= unreturned
    if left > 0 and inferred and records & AWARDS and not payout.sold:
        payout.rake, left = payout.rake + left, 0
    payout.left, payout.unreturned = left, unreturned


def _hand_back_uncalled(table: PotTable, silent: bool) -> None:
    """Uncalled bets with no return of their own went back silently, or as part of an award."""
    for player in table.players:
        if player.uncalled and not player.returned:
            player.returned = player.uncalled
            player.staked -= player.uncalled
            table.in_pot -= player.uncalled
            if not silent:
                player.won -= player.uncalled


def _pay_by_the_rules(table: PotTable, payout: Payout) -> None:
    """Award the pots, for a record that leaves that to its reader."""
    if not division.find_winners(table, table.pots, payout, payout.trips_beat_straight):
        if not any([finding.severity == ERROR for finding in table.findings]):
            raise CutOff("the record gives neither the awards nor the cards that decide them")
        # The fault must still be reported, so a pot that it leaves undecided is shared.
        for pot in table.pots:
            if not pot.high:
                pot.high = [[p.index for p in claimants(table, pot)] for _ in table.boards()]
                pot.low = [[] for _ in pot.high]
    size = shares.chip_sizes(table)[0]
    chip = table.hand.stakes.chip or next(unit for unit in (UNIT, CENT, 1) if size % unit == 0)
    due = shares.fair_payments(table, table.pots, payout.rake + payout.fees, chip)
    for index, amount in enumerate(due):
        table.players[index].won += amount
    payout.division = FAIR
