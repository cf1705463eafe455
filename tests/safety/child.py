"""Running code in another interpreter, where a crash or a hang cannot take the tests with it."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import guandan as gd

PATIENCE = 240  # seconds; only a hang takes so long
IS_SANITIZED = any(
    "asan" in os.environ.get(name, "") for name in ("LD_PRELOAD", "DYLD_INSERT_LIBRARIES")
)
# macOS accepts the cap but does not apply it, and a sanitizer reserves terabytes.
CAN_CAP_MEMORY = sys.platform == "linux" and not IS_SANITIZED

_CAP = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))\n"


def run(code):
    """What the code prints, with 2 GiB of address space where that can be set."""
    paths = (Path(__file__).parents[1], Path(gd.__file__).parents[1])
    settings = {"PYTHONPATH": os.pathsep.join(map(str, paths)), "PYTHONUTF8": "1"}
    settings["OPENBLAS_NUM_THREADS"] = "1"  # each of its threads reserves memory
    if IS_SANITIZED:  # otherwise it aborts where malloc would fail
        settings["ASAN_OPTIONS"] = (
            os.environ.get("ASAN_OPTIONS", "") + ":allocator_may_return_null=1"
        )
    program = _CAP * CAN_CAP_MEMORY + textwrap.dedent(code)
    ended = subprocess.run(
        [sys.executable, "-X", "faulthandler", "-c", program],
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert ended.returncode == 0, f"exit status {ended.returncode}\n{ended.stderr[-4000:]}"
    return ended.stdout
