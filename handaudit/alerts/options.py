"""The flags for alerts and metrics."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import typer

from handaudit.alerts.kinds import Limits
from handaudit.common import fail
from ingest.money import parse_money, to_decimal


def _option(flag: str, metavar: str, explained: str, **more: Any) -> Any:
    """Each has a variable. A file is not tried here, where its refusal could alert nobody."""
    return typer.Option(
        flag,
        metavar=metavar,
        help=explained,
        envvar="HANDAUDIT" + flag[1:].replace("-", "_").upper(),
        readable=False,
        rich_help_panel="Alerts and metrics",
        **more,
    )


AlertOption = Annotated[
    list[str] | None,
    _option("--alert", "URL", "Send alerts to this Apprise address; may be repeated."),
]
AlertFileOption = Annotated[
    Path | None, _option("--alert-file", "FILE", "Send alerts to the address on each line.")
]


@dataclass(frozen=True, kw_only=True)
class Watch:
    alert: AlertOption = None
    alert_file: AlertFileOption = None
    errors_over: Annotated[
        int | None,
        _option(
            "--alert-errors-over",
            "N",
            "Alert on more new errors than this. With no limit of either kind, on any.",
            min=0,
        ),
    ] = None
    sum_over: Annotated[
        list[str] | None,
        _option(
            "--alert-sum-over",
            "AMOUNT",
            "Alert when new errors have more at stake in one currency: 100, or USD=100 for that"
            " currency alone; may be repeated.",
        ),
    ] = None
    expect_hands: Annotated[
        int | None,
        _option(
            "--expect-hands",
            "N",
            "Alert on fewer new hands than this. Without it, on finding none, new or old.",
            min=0,
        ),
    ] = None
    metrics: Annotated[
        Path | None, _option("--metrics", "FILE", "Write Prometheus metrics to this textfile.")
    ] = None

    def limits(self) -> Limits:
        return Limits(self.errors_over, dict(map(_sum, self.sum_over or ())), self.expect_hands)


def _sum(written: str) -> tuple[str, Decimal]:
    currency, _, amount = written.rpartition("=")
    try:
        return currency.strip().upper(), to_decimal(parse_money(amount.strip()))
    except ValueError as error:
        fail(f"--alert-sum-over: {error}; write it as 100 or USD=99.50")
