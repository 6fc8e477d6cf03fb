"""Running the application on a socket."""

import errno
import socket
import sys

import uvicorn
from fastapi import FastAPI

from rulekit.errors import RulekitError


def listen(host: str, port: int) -> socket.socket:
    """A socket that already accepts connections; port 0 takes a free one. Raises `RulekitError` if it cannot."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise RulekitError(f"port {port} is in use, perhaps by another rulekit serve; try another --port") from None
        raise RulekitError(f"cannot listen on {host!r}, port {port}: {getattr(error, 'strerror', error)}") from None


def address(listener: socket.socket) -> str:
    """The URL at which a browser on this machine finds the socket."""
    return site_url(*listener.getsockname()[:2])


def site_url(host: str, port: int) -> str:
    """The URL of a server that listens on this host and port."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until interrupted."""
    # A request waits this long for the interpreter after each read or write while another thread is calculating.
    sys.setswitchinterval(0.0005)
    # No access log: a table's path is the key to it.
    config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3)
    uvicorn.Server(config).run([listener])
