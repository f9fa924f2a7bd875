#!/usr/bin/env python3
"""Fails if a kept program takes more instructions, vector registers or scratch memory than counts.txt says.

After a change that is meant to move them, run this with --update and commit the file.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import code_figures

HERE = Path(__file__).resolve().parent
RECORD = HERE / "counts.txt"
COLUMNS = ("instructions", "vgprs", "scratch")


def measure(burin, module, output):
    flags = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"]
    subprocess.run([burin, *flags, module, "-o", output], check=True)
    (kernel,) = code_figures.kernels(output, code_figures.listings(output)).values()
    return [getattr(kernel, column) for column in COLUMNS]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default="build")
    parser.add_argument("--update", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        now = {
            str(module.relative_to(HERE)): measure(args.build / "burin", module, Path(scratch, "out.o"))
            for module in sorted(HERE.glob("*/*.ll"))
        }
    if args.update:
        rows = {"module": COLUMNS, **now}.items()
        RECORD.write_text("".join(f"{name:28}{''.join(f'{n:>14}' for n in row)}\n" for name, row in rows))
    recorded = {name: list(map(int, row)) for name, *row in map(str.split, RECORD.read_text().splitlines()[1:])}
    worse = [
        f"{name}: {column} went from {before} to {after}"
        for name, row in now.items()
        for column, before, after in zip(COLUMNS, recorded[name], row, strict=True)
        if after > before
    ]
    print("\n".join(worse) or f"{len(now)} programs are no worse")
    return bool(worse)


if __name__ == "__main__":
    sys.exit(main())
