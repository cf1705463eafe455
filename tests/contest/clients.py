"""Small bots, and the threads and sockets that carry them."""

import copy
import json
import threading
from concurrent.futures import Future

from websockets.sync.client import connect

import guandan as gd

PATIENCE = 30  # seconds after which a test that hangs fails instead
QUICK = gd.TOURNAMENT.replace(promotion=(6, 6, 6))  # matches of a few deals


class Recorder:
    """Keeps every message, and plays the action with the most cards."""

    def __init__(self):
        self.messages = []

    def __call__(self, message):
        self.messages.append(copy.deepcopy(message))
        if message["type"] != "act":
            return None
        sizes = [0 if cards == "PASS" else len(cards) for _, _, cards in message["actionList"]]
        return sizes.index(max(sizes))


def recorded_player(**options):
    """A BotPlayer, and the list of the bots that it has made."""
    bots = []

    def make():
        bots.append(Recorder())
        return bots[-1]

    return gd.contest.BotPlayer(make, **options), bots


def in_thread(function, *arguments, **options):
    future = Future()

    def run():
        try:
            future.set_result(function(*arguments, **options))
        except BaseException as problem:
            future.set_exception(problem)

    threading.Thread(target=run, daemon=True).start()
    return future


def join(url, **options):
    """A connection that reads ahead without limit, so that closing never waits for the test."""
    return connect(url, max_queue=None, max_size=None, **options)


def receive(connection):
    return json.loads(connection.recv(PATIENCE))


def next_request(connection):
    while (message := receive(connection))["type"] != "act":
        pass
    return message


def answer(connection, index):
    connection.send(json.dumps({"actIndex": index}))


def play_out(connection):
    bot = Recorder()
    for text in connection:
        if (index := bot(json.loads(text))) is not None:
            answer(connection, index)
    return bot.messages
