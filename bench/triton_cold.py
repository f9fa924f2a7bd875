#!/usr/bin/env python3
"""Measure Triton's cold compiles, from Python source to a code object, with and without `import burin.triton`.

Each run is a new process with an empty cache. A kernel's figure is the median CPU time of its runs. Run this under
scripts/with-judges, which names the Python that has Triton.
"""

import argparse
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median

ROOT = Path(__file__).resolve().parent.parent
# The kernels of examples/triton, at sizes that an autotuner would try.
CASES: dict[str, dict[str, int]] = {
    "saxpy 1024": {"BLOCK": 1024},
    "softmax 4096": {"BLOCK": 4096},
    "gemm 64x64x32": {"ROWS": 64, "COLUMNS": 64, "DEPTH": 32},
    "gemm 128x128x64": {"ROWS": 128, "COLUMNS": 128, "DEPTH": 64},
    "gemm 256x128x32": {"ROWS": 256, "COLUMNS": 128, "DEPTH": 32, "num_warps": 8},
    "attention 64x32x64": {"QUERIES": 64, "KEYS": 32, "WIDTH": 64},
    "attention 128x64x128": {"QUERIES": 128, "KEYS": 64, "WIDTH": 128},
}
WHOLE = "the whole process"


def serve(side: str) -> None:
    """In the Python that has Triton. Answers each line, which names a chip and a case, with its seconds."""
    if side == "burin":
        importlib.import_module("burin.triton")
    kernels = importlib.import_module("kernels")
    # Triton hashes its own library once in each process. That counts in the whole, and against no one kernel.
    importlib.import_module("triton.runtime.cache").triton_key()
    for line in map(str.strip, sys.stdin):
        start = 0.0
        if line != WHOLE:
            chip, case = line.split(maxsplit=1)
            start = time.process_time()
            compiled = kernels.compile_for(chip, getattr(kernels, case.split()[0]), **CASES[case])
            assert hasattr(compiled.metadata, "burin_refusals") == (side == "burin")
        print(time.process_time() - start, flush=True)


def start_cold(side: str, site: Path, cache: str) -> subprocess.Popen[str]:
    path = os.pathsep.join([str(site), str(ROOT / "examples/triton")])
    environment = os.environ | {"PYTHONPATH": path, "TRITON_CACHE_DIR": cache, "BURIN_FALLBACK": "0"}
    command = [os.environ["BURIN_TRITON_PYTHON"], __file__, "--side", side]
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(server: subprocess.Popen[str], name: str) -> float:
    assert server.stdin and server.stdout
    print(name, file=server.stdin, flush=True)
    return float(server.stdout.readline() or sys.exit(f"{name} does not compile"))


def run_both(chips: list[str], site: Path) -> dict[str, tuple[float, float]]:
    """The sides take turns, kernel by kernel, so that a machine whose speed drifts treats both alike."""
    names = [f"{chip} {case}" for chip in chips for case in CASES] + [WHOLE]
    with (
        tempfile.TemporaryDirectory() as caches,
        start_cold("burin", site, f"{caches}/burin") as ours,
        start_cold("llvm", site, f"{caches}/llvm") as theirs,
    ):
        return {name: (ask(ours, name), ask(theirs, name)) for name in names}


def report(ours: dict[str, float], theirs: dict[str, float]) -> None:
    gains = {name: theirs[name] / ours[name] for name in ours}
    print(f"{'Triton, cold':32}{'burin':>10}{'LLVM':>10}{'times':>7}")
    for name, gain in gains.items():
        print(f"{name:32}{ours[name] * 1000:7.0f} ms{theirs[name] * 1000:7.0f} ms{gain:7.2f}")
    del gains[WHOLE]
    worst = min(gains, key=gains.__getitem__)
    mean = geometric_mean(gains.values())
    print(f"the geometric mean of {len(gains)} kernels: {mean:.2f} times; the worst: {gains[worst]:.2f}, {worst}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chips", nargs="+", default=["gfx1100", "gfx1201", "gfx942"])
    parser.add_argument("--build", type=Path, default="build", help="the build folder")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--side", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.side:
        serve(args.side)
    elif "BURIN_TRITON_PYTHON" not in os.environ:
        print("skipped: Triton comes from scripts/install and scripts/with-judges")
    else:
        with tempfile.TemporaryDirectory() as site:
            package = shutil.copytree(ROOT / "python/burin", Path(site, "burin"))
            shutil.copy(args.build / "libburin.so", package)
            runs = [run_both(args.chips, Path(site)) for _ in range(args.runs)]
        report(*({name: median(run[name][side] for run in runs) for name in runs[0]} for side in (0, 1)))


if __name__ == "__main__":
    main()
