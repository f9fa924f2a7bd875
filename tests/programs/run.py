#!/usr/bin/env python3
"""Compare burin's code with llc's on the emulator, for the programs kept here. Run this under scripts/with-judges."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SKIPPED = 77
ANY_CHIP = "hip/gemm_half.hip hip/option_price.hip hip/reduce.hip hip/stacks.hip"
RUNS = [
    ("hip/*.hip", []),
    ("hip/*.hip", ["--chip=gfx1151", "--clang-flags=-O0", "--compare-flags=--budget=5000000"]),
    ("hip/*.hip", ["--flags=-mattr=+wavefrontsize64"]),
    ("hip/*.hip", ["--clang-flags=-Xclang -disable-llvm-passes", "--opt=2"]),
    ("triton/*.ll", []),
    ("tinygrad/*.ll", ["--flags=-mattr=+cumode"]),
    (f"{ANY_CHIP} chips/*.hip chips/gfx942/*.hip chips/gfx942/*.ll", ["--chip=gfx942"]),
    (f"{ANY_CHIP} chips/gfx90a/*.hip chips/gfx942/wave64.hip", ["--chip=gfx90a"]),
    (f"{ANY_CHIP} hip/lanes.hip", ["--chip=gfx1030"]),
    ("chips/*.hip chips/gfx9[45]*/*mfma.hip", ["--chip=gfx950"]),
    (f"{ANY_CHIP} hip/lanes.hip chips/*.hip chips/gfx1201/*.hip chips/gfx1201/*.ll", ["--chip=gfx1201"]),
]


def main():
    if "BURIN_HAS_JUDGES" not in os.environ:
        print("skipped: ROCm's device libraries come from scripts/with-judges")
        return SKIPPED
    tool = [sys.executable, HERE.parents[1] / "tools" / "compare_with_llc.py", "--no-skips", *sys.argv[1:]]
    failed = False
    for patterns, flags in RUNS:
        print(patterns, *flags, flush=True)
        modules = [module for pattern in patterns.split() for module in sorted(HERE.glob(pattern))]
        failed |= subprocess.run([*tool, *flags, *modules], check=False).returncode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main())
