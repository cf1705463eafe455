"""Builds the Cython core. GUANDAN_BUILD may list `portable` and `sanitize`, separated by commas."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

OPTIONS = set(filter(None, os.environ.get("GUANDAN_BUILD", "").split(",")))
if unknown := OPTIONS - {"portable", "sanitize"}:
    raise SystemExit(f"GUANDAN_BUILD may list portable and sanitize, not {sorted(unknown)}")
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def compiler_flags() -> list[str]:
    target = sysconfig.get_platform()
    if target.startswith("win"):
        return ["/O2"]
    flags = ["-O1", "-g1", "-fno-wrapv", *SANITIZERS] if "sanitize" in OPTIONS else ["-O3", "-g0"]
    on_intel = target.endswith("x86_64") and "arm64" not in os.environ.get("ARCHFLAGS", "")
    if on_intel and "portable" not in OPTIONS:
        flags += ["-msse4.2", "-mpopcnt"]  # x86-64-v2, which NumPy needs too
    return flags


core = Extension(
    "guandan._core",
    ["csrc/_core.pyx"],
    include_dirs=["csrc"],
    depends=[path.as_posix() for path in Path("csrc").glob("*/*")],
    define_macros=[("GUANDAN_PORTABLE", "1")] if "portable" in OPTIONS else [],
    extra_compile_args=compiler_flags(),
    extra_link_args=SANITIZERS if "sanitize" in OPTIONS else [],
)

# Each kind of build has its own folder, so that none picks up another's files.
BUILD = "-".join(["build/core", *sorted(OPTIONS)])

setup(
    options={"build": {"build_base": BUILD}},
    ext_modules=cythonize(
        [core],
        build_dir=BUILD,
        compiler_directives={
            "language_level": 3,
            "boundscheck": "sanitize" in OPTIONS,
            "initializedcheck": "sanitize" in OPTIONS,
            "wraparound": False,
            "cdivision": True,
            "binding": False,  # the cheapest calls
            "auto_pickle": False,
            "embedsignature": True,
            "embedsignature.format": "clinic",
        },
    ),
)
