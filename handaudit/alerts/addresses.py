"""Where alerts go, through Apprise. An address is a secret, so it is spoken of by its number."""

import hashlib
import logging
import threading
import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Final

from handaudit.alerts.kinds import Alert
from handaudit.common import safe

PATIENCE: Final = 30.0  # seconds, for all addresses together

_LONGEST_LINE: Final = 500
# Apprise escapes HTML and Markdown, but lets through a chat's own `@everyone` and `<!channel>`.
_LOOK_ALIKES: Final = str.maketrans("@<>", "＠＜＞")


class Address:
    def __init__(self, number: int, url: str) -> None:
        import apprise

        log = logging.getLogger("apprise")  # it quotes addresses
        log.propagate, log.handlers = False, [logging.NullHandler()]
        # Left to itself it sends from threads that a process cannot end without.
        asset = apprise.AppriseAsset(app_id="handaudit", async_mode=False, service_timeout=0)
        self._url = url
        self._service = apprise.Apprise(asset=asset)
        self.understood = self._service.add(url) and len(self._service) == 1
        kind = f" ({self._service[0].service_name})" if self.understood else ""
        self.name = f"address {number}{kind}"

    @cached_property
    def mark(self) -> str:
        """Tells one address from another on disk. It is slow, as it may stand for a password."""
        secret = self._url.encode(errors="replace")
        return hashlib.pbkdf2_hmac("sha256", secret, b"handaudit alerts", 100_000).hex()

    def send(self, alert: Alert) -> bool:
        body = "\n".join(safe(line[:_LONGEST_LINE]) for line in alert.lines)
        title = f"handaudit: {alert.title}"
        return bool(self._service.notify(body.translate(_LOOK_ALIKES), title, alert.level, "text"))


def read_addresses(urls: Sequence[str], file: Path | None) -> tuple[list[Address], list[str]]:
    """Those that can be used, each once, and what is wrong with the rest."""
    listed, faults = [], []
    if file:
        try:
            lines = map(str.strip, file.read_text("utf-8-sig").splitlines())
            listed = [line for line in lines if line and not line.startswith("#")]
            if not listed:
                faults.append("--alert-file holds no address; write one on each line")
        except OSError as error:  # the name is left out, in case it is an address
            faults.append(f"--alert-file cannot be read: {error.strerror}")
        except UnicodeError:
            faults.append("--alert-file is not UTF-8 text; save it as UTF-8")
    distinct = dict.fromkeys(filter(None, [*urls, *listed]))
    addresses = [Address(number, url) for number, url in enumerate(distinct, 1)]
    faults += [
        f"alert {address.name} is not one Apprise URL, such as mailto://... or json://..."
        for address in addresses
        if not address.understood
    ]
    return [address for address in addresses if address.understood], faults


def deliver(due: Mapping[Address, Mapping[str, Alert]]) -> set[tuple[Address, str]]:
    """Send each address its alerts, side by side. Gives the keys of those that arrived in time."""
    arrived: set[tuple[Address, str]] = set()
    deadline = time.monotonic() + PATIENCE

    def send_all(address: Address) -> None:
        for key, alert in due[address].items():
            if time.monotonic() < deadline and address.send(alert):
                arrived.add((address, key))

    threads = [threading.Thread(target=send_all, args=(one,), daemon=True) for one in due]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(deadline - time.monotonic())
    return arrived.copy()
