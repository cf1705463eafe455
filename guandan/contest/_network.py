"""What the server and the client share."""

import logging
from importlib import import_module

LOG = logging.getLogger("guandan.contest")


def require_websockets() -> None:
    try:
        import_module("websockets.asyncio.server")
    except ImportError as problem:
        raise ImportError(
            "this needs websockets 14 or later: pip install 'guandan-engine[server]'"
        ) from problem
