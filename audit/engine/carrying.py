"""When a pot stays for the next hand."""

from audit.engine.pot_table import PotTable


def may_stay(table: PotTable) -> bool:
    live = [player for player in table.players if not player.folded]
    contested = len(live) > 1 and any([not player.all_in for player in live])
    if table.street_index < len(table.game.streets) - 1:  # a missing round has been reported
        return table.game.blind_round and contested
    return _last_round_unbet(table) and (table.round.checks > 0 or contested)


def must_stay(table: PotTable) -> bool:
    if not _last_round_unbet(table) or table.round.folds:
        return False
    live = [player for player in table.players if not player.folded]
    return table.round.checks >= len(live) > 1 and not any([player.all_in for player in live])


def _last_round_unbet(table: PotTable) -> bool:
    last = table.street_index == len(table.game.streets) - 1
    return table.game.blind_round and last and not (table.round.wagers or table.round.level)
