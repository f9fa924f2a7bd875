"""What the tests of the packages share."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
OK, INVALID, UNSUPPORTED = 0, 1, 2
AMDGPU = ("-mcpu=gfx1100", ROOT / "examples/saxpy-amdgpu.ll")
SPIRV = ("-O2", ROOT / "examples/saxpy-spirv.ll")
WRONG = ("-O2", HERE / "support.py")
REFUSED = ("-mtriple=spirv64", HERE / "refused.ll")


def skip(reason):
    print(f"skipped: {reason}")
    sys.exit(77)


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{command[0]} exits with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def build_consumer(folder, *definitions, targets=("shared", "static")):
    run("cmake", "-G", "Ninja", "-S", HERE / "consumer", "-B", folder, *definitions)
    run("cmake", "--build", folder, "--target", *targets)


def stress(command, threads, rounds, *inputs):
    """Gives each input's status, and the heap in use early on and at the end."""
    *results, heap = run(*command, threads, rounds, *(word for each in inputs for word in each)).splitlines()
    statuses, sizes = zip(*(map(int, line.split()) for line in results), strict=True)
    assert [size > 0 for size in sizes] == [status == OK for status in statuses]
    return list(statuses), [int(figure) for figure in heap.split()]
