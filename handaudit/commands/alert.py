"""`handaudit alert test`: see that alerts arrive, before a night depends on it."""

import platform

import typer

from handaudit.alerts import kinds
from handaudit.alerts.addresses import deliver, read_addresses
from handaudit.alerts.options import AlertFileOption, AlertOption
from handaudit.common import fail, guarded_output


def test(alert: AlertOption = None, alert_file: AlertFileOption = None) -> None:
    """Send a test alert to every address. Exit status: 0 all took it; 2 otherwise.

    Example: handaudit alert test --alert-file /etc/handaudit/alerts
    """
    with guarded_output():
        addresses, faults = read_addresses(alert or (), alert_file)
        if not addresses and not faults:
            fail("give an address with --alert, --alert-file or HANDAUDIT_ALERT")
        arrived = deliver({address: {"": kinds.trial(platform.node())} for address in addresses})
        for address in addresses:
            if (address, "") in arrived:
                print(f"Delivered to {address.name}.", flush=True)
            else:
                faults.append(f"could not deliver to {address.name}: refused, or no answer")
        if faults:
            fail("; ".join(faults))


def register(app: typer.Typer) -> None:
    alerts = typer.Typer(no_args_is_help=True, help="Try the addresses that alerts are sent to.")
    alerts.command()(test)
    app.add_typer(alerts, name="alert")
