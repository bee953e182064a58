"""Listening, and running the application until it is told to stop."""

import logging
import socket
import sys
from typing import Final

import uvicorn
from fastapi import FastAPI

GRACE: Final = 5  # seconds for requests to finish at shutdown

# An import computes on a thread; by default each turn of every other request would wait 5 ms.
_SWITCH_INTERVAL: Final = 0.0005


def listen(host: str, port: int) -> socket.socket:
    """Bound before any slow work, so that a port in use is reported at once."""
    listener = socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
    )
    # Connections inherit it. Without it, each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    """Start it with `run([listener])`, and stop it by setting `should_exit`."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=GRACE,
    )
    return uvicorn.Server(config)


def run(app: FastAPI, listener: socket.socket) -> None:
    """As the main work of this process."""
    log = logging.getLogger("handaudit")
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("handaudit: %(message)s"))
    log.addHandler(handler)
    log.propagate = False
    sys.setswitchinterval(_SWITCH_INTERVAL)
    server_for(app).run([listener])
