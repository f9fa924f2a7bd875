#!/usr/bin/env python3
"""Compile the kernels of shapes.py at large sizes.

By default each is compiled at ten times its size, under caps of 1 GiB, ten seconds and 256 KiB of stack.
--run compares each with the host at a tenth of its size, and a few where branches and tables outgrow their encodings.
--measure prints what ten times the size costs, and fails past 15 times the time or 12 times the memory.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from fuzz import SKIPPED, Tester, isolated, names_from
from machines import TARGETS
from shapes import SHAPES, Shape

CAPS = ["prlimit", f"--as={1 << 30}", "--cpu=10", f"--stack={256 << 10}"]
MOST_TIME, MOST_MEMORY = 15, 12
# With what their assembly must hold, to show that they are large enough.
OUTGROWN = {
    "amdgcn-amd-amdhsa": [
        ("continues", 4000, "s_setpc_b64"),
        ("uniform_nest", 3000, "s_setpc_b64"),
        ("scalar_pressure", 9000, "scratch_load"),
    ],
    "spirv64-unknown-unknown": [("table", 70_000, "")],
}


def command(path, filetype="obj"):
    return [
        args.build / "burin",
        *[f"-mcpu={target.chip}"] * bool(target.chip),
        f"-filetype={filetype}",
        path,
        "-o",
        "-",
    ]


def written(name, size):
    path = folder / "shape.ll"
    path.write_text(target.ir(Shape(name, size)))
    return path


def compile_capped(name):
    done = subprocess.run([*CAPS, *command(written(name, args.scale * SHAPES[name][1]))], capture_output=True)
    return done.returncode and f"exit status {done.returncode}: {done.stderr.decode()[:300]}"


def cost(arguments):
    """The least seconds of three runs, and MiB. GNU time starts it: a child of Python counts its pages too."""
    seconds = []
    for _ in range(3):
        child = subprocess.Popen(["time", "-f%M", "-o", folder / "peak", *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0
        seconds.append(usage.ru_utime + usage.ru_stime)
    return min(seconds), int((folder / "peak").read_text()) / 1024


def measure(name):
    start_up = cost([args.build / "burin", "--version"])[0]
    small, large = (cost(command(written(name, args.scale * SHAPES[name][1] // k))) for k in (10, 1))
    time, memory = (large[0] - start_up) / (small[0] - start_up), large[1] / small[1]
    print(f"{name:17}{large[0]:6.3f} s ({time:.0f}x), {large[1]:.0f} MiB ({memory:.1f}x)", flush=True)
    return (time > MOST_TIME or memory > MOST_MEMORY) and "grows too fast"


def run_all():
    tester = Tester(argparse.Namespace(**vars(args), compiler=None, compile_only=False, forms=["raw"]))
    cases = [(name, SHAPES[name][1] // 10, "") for name in names] + [
        each for each in OUTGROWN.get(target.triple, []) if each[0] in names
    ]

    def check(case, begin):
        name, size, mark = case
        if mark:
            assert mark.encode() in subprocess.check_output(command(written(name, size), "asm")), f"no {mark}"
        return tester.check(Shape(name, size), 0, ["raw"], begin)

    for (name, size, _), failure in zip(cases, isolated(check, cases), strict=True):
        yield f"{name} of {size}", failure and f"{failure.stage}: {failure.detail}"


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("target", choices=TARGETS)
parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
parser.add_argument("--shapes", type=names_from(SHAPES))
parser.add_argument("--scale", type=int, default=10, help="in place of ten times")
parser.add_argument("--run", action="store_true")
parser.add_argument("--measure", action="store_true")
args = parser.parse_args()
target = TARGETS[args.target]
names = [name for name in args.shapes or SHAPES if name not in target.lacks]
if args.run and not target.chip and "BURIN_HAS_JUDGES" not in os.environ:
    sys.exit(SKIPPED)
with tempfile.TemporaryDirectory() as temporary:
    folder = Path(temporary)
    results = list(
        run_all() if args.run else ((name, (measure if args.measure else compile_capped)(name)) for name in names)
    )
failures = [f"{name}: {fault}" for name, fault in results if fault]
print(*failures, f"{len(results) - len(failures)} of {len(results)} shapes pass on {args.target}", sep="\n")
sys.exit(bool(failures))
