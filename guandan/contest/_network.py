"""What the server and the client share."""

import logging
from importlib import import_module

LOG = logging.getLogger("guandan.contest")

_OLDEST_WEBSOCKETS = 15  # 14.0 loses the messages that arrive just before a close


def require_websockets() -> None:
    try:
        major = int(import_module("websockets.version").tag.partition(".")[0])
    except ImportError:
        major = 0
    if major < _OLDEST_WEBSOCKETS:
        raise ImportError(
            f"this needs websockets {_OLDEST_WEBSOCKETS} or later: "
            'run pip install ".[server]" in a clone of guandan'
        )
