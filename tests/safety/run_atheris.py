"""Fuzz one reader, guided by the coverage of the Python layer. Needs `pip install atheris`.

    python tests/safety/run_atheris.py record -max_total_time=120

The targets are in fuzz_targets.py; further arguments go to libFuzzer.
"""

import logging
import sys
from pathlib import Path

import atheris


def main():
    sys.path[0] = str(Path(__file__).parents[1])
    with atheris.instrument_imports(include=["guandan"]):
        from safety.fuzz_targets import TARGETS
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        raise SystemExit(f"name a target: {', '.join(TARGETS)}")
    logging.disable(logging.WARNING)
    target = TARGETS[sys.argv.pop(1)]

    def run(data):
        target(data)

    atheris.Setup([sys.argv[0], "-max_len=128", "-len_control=0", *sys.argv[1:]], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
