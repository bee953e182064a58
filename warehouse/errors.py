"""What can stop work on a database. Each message names the cause and the way out."""


class WarehouseError(Exception):
    """The database cannot be used as asked."""


class MissingDatabase(WarehouseError):
    pass


class ForeignDatabase(WarehouseError):
    """The file is not ours, or is from a newer version. It has not been touched."""


class DamagedDatabase(WarehouseError):
    """The file fails DuckDB's own checksums."""


class DatabaseBusy(WarehouseError):
    """Someone else held the file for longer than we wait."""


class SuiteError(WarehouseError):
    """An expectation suite cannot be read or run."""


class UnknownFinding(WarehouseError):
    pass


class StaleDecision(WarehouseError):
    """Somebody has decided about the finding since the caller read it."""


class BadEntry(WarehouseError):
    """A payment, a payments file or a decision cannot be entered in the ledger as it is."""


class BadJoin(WarehouseError):
    """Names cannot be joined or separated as asked."""


class UnknownRun(WarehouseError):
    pass


class NotWithdrawable(WarehouseError):
    """The run is withdrawn already or is no import, or some run is still going."""


class RoomRuleError(WarehouseError):
    """One of the room's queries cannot run, or one of its lists cannot be read."""


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".")
