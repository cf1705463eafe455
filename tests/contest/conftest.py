import logging
import logging.handlers
import queue
from contextlib import ExitStack

import pytest

import guandan as gd


@pytest.fixture
def stack(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack):
    """Makes servers on free ports, and closes them afterwards."""

    def make(*arguments, **options):
        return stack.enter_context(gd.contest.Server(*arguments, port=0, **options))

    return make


@pytest.fixture
def next_warning():
    """Waits for the next warning in the log."""
    records = queue.Queue()
    handler = logging.handlers.QueueHandler(records)
    handler.setLevel(logging.WARNING)
    log = logging.getLogger("guandan.contest")
    log.addHandler(handler)
    yield lambda: records.get(timeout=30).getMessage()
    log.removeHandler(handler)
