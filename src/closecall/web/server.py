"""Listen on a port, and serve the site there."""

import errno
import os
import socket

import uvicorn

from closecall.rules.values import Refusal
from closecall.web.app import create_app
from closecall.web.site import Site


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = (
            "is in use, perhaps by Close Call"
            if busy
            else f"can't be used ({os.strerror(error.errno or 0)})"
        )
        raise Refusal(f"Port {port} {cause}. Choose another with --port.") from None


def create_server(site: Site) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(site),
        access_log=False,  # a link's secret is in its address
        log_level="error",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        ws_max_size=1_024,  # a page sends nothing but pings
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)
