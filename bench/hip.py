#!/usr/bin/env python3
"""Measure a cold build of a HIP project with rocPRIM, end to end, with burin-hip and without.

Each build compiles and links tests/hip/project for the host and the chips, with no cache. The figure is its mean
CPU time. The two run at once on one core, so that a noisy machine slows both alike. Run this under scripts/with-judges.
"""

import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

PROJECT = Path(__file__).resolve().parent.parent / "tests/hip/project"


def run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"BURIN_FALLBACK": "0"})
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)


def configure(folder: Path, chips: list[str], launcher: str) -> None:
    settings = {"BUILD_TYPE": "Release", "HIP_ARCHITECTURES": ";".join(chips), "HIP_COMPILER_LAUNCHER": launcher}
    flags = [f"-DCMAKE_{name}={value}" for name, value in settings.items()]
    run("cmake", "-G", "Ninja", "-S", PROJECT, "-B", folder, "--toolchain", PROJECT / "debian.cmake", *flags)


def seconds_to_build(folder: Path) -> float:
    run("ninja", "-C", folder, "clean")
    run("time", "--format=%U %S", f"--output={folder / 'seconds'}", "ninja", "-C", folder, "-j1")
    return sum(map(float, (folder / "seconds").read_text().split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chips", nargs="*", default=["gfx1100", "gfx942"])
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        folders = Path(scratch, "burin"), Path(scratch, "llvm")
        for folder, launcher in zip(folders, (str(args.build / "burin-hip"), ""), strict=True):
            configure(folder, args.chips, launcher)
        rounds = [list(pool.map(seconds_to_build, folders)) for _ in range(args.runs)]
    ours, theirs = map(mean, zip(*rounds, strict=True))
    chips = " and ".join(args.chips)
    print(f"a cold HIP build for {chips}: {ours:.1f} s, clang alone {theirs:.1f} s: {theirs / ours:.2f} times")


if __name__ == "__main__":
    main()
