#!/usr/bin/env python3
"""Compare burin's code with llc's on the emulator, for the programs kept here. Run this under scripts/with-judges."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SKIPPED = 77
RUNS = [
    ("hip/*.hip", []),
    ("hip/*.hip", ["--chip=gfx1151", "--clang-flags=-O0", "--compare-flags=--budget=5000000"]),
    ("hip/*.hip", ["--flags=-mattr=+wavefrontsize64"]),
    ("triton/*.ll", []),
    ("tinygrad/*.ll", ["--flags=-mattr=+cumode"]),
]


def main():
    if "BURIN_HAS_JUDGES" not in os.environ:
        print("skipped: ROCm's device libraries come from scripts/with-judges")
        return SKIPPED
    tool = [sys.executable, HERE.parents[1] / "tools" / "compare_with_llc.py", "--no-skips", *sys.argv[1:]]
    failed = False
    for pattern, flags in RUNS:
        print(pattern, *flags, flush=True)
        failed |= subprocess.run([*tool, *flags, *sorted(HERE.glob(pattern))], check=False).returncode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main())
