"""Lists leads with another engine, in a process of its own: DanKS's package is `guandan` too.

Arguments: the folder to import from, and the module that has `Moves`. Each line of input is a JSON
list of [cards, level]; each line of output is the seconds taken and every hand's number of leads.
"""

import json
import os
import sys
import time
from importlib import import_module


def main():
    folder, module = sys.argv[1:]
    sys.path.insert(0, folder)
    os.environ["GUANDAN_JAVA_CACHE_SIZE"] = "0"  # or OpenGuanDan would answer repeats from memory
    moves = import_module(module).Moves()
    for line in sys.stdin:
        seconds, counts = 0.0, []
        for cards, level in json.loads(line):
            wilds = cards.count("H" + level)
            started = time.perf_counter()
            moves.parse_first_action(cards, wilds, level)
            seconds += time.perf_counter() - started
            counts.append(len(moves.action_list))
        print(json.dumps({"seconds": seconds, "counts": counts}), flush=True)


if __name__ == "__main__":
    main()
