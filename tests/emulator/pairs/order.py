#!/usr/bin/env python3
"""Check that the timing model orders pairs of kernels as a card is known to. All the code is llc's."""

import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[2] / "tools"))
from time_with_llc import read_timings  # noqa: E402

CHIPS = ("gfx1030", "gfx1100", "gfx1201", "gfx90a", "gfx942", "gfx950")
NO_SCHEDULER = ["-enable-misched=0", "-enable-post-misched=0", "-pre-RA-sched=source"]
BEYOND_NOISE = 1.03
# The slower kernel, the faster one, and the least ratio of their times.
PAIRS = [
    ("unpadded", "padded", 2),
    ("strided", "coalesced", 4),
    ("one_stage", "two_stages", BEYOND_NOISE),
    ("unscheduled serial_loads", "serial_loads", 2),
    ("unscheduled two_stages", "two_stages", BEYOND_NOISE),
]
# Here llc's schedule waits for all four loads before it stores one, and the source's order does not. No order is known.
UNORDERED = {("gfx90a", "unscheduled two_stages")}


def launches(chip):
    """A schedule shows where few waves hide it, so those kernels get all the LDS that a group may have."""
    whole = 160 << 10 if chip == "gfx950" else 64 << 10
    sizes = {"padded": 64 * 65 * 4, "unpadded": 64 * 64 * 4, "coalesced": 0, "strided": 0}
    sizes |= dict.fromkeys(["one_stage", "two_stages", "serial_loads"], whole)
    return "".join(f"{name}: groups=1 trials=1 lds={size}\n" for name, size in sizes.items())


def cycles(timer, chip, flags, folder):
    def run(*command):
        return subprocess.check_output(command, cwd=folder, text=True)

    run("llc-22", "-O2", f"-mcpu={chip}", *flags, "-filetype=obj", "pairs.bc", "-o", "pairs.o")
    run("ld.lld-22", "-shared", "pairs.o", "-o", "pairs.hsaco")
    report = run(timer, "pairs.hsaco", "--launches=pairs.launch")
    assert "skipped" not in report, report
    return {name: timing.cycles for name, timing in read_timings(report).items()}


def main():
    timer, failed = Path(sys.argv[1]).resolve(), False
    for chip in CHIPS:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "pairs.launch").write_text(launches(chip))
            target = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={chip}", "-nogpulib", "-cl-std=CL2.0"]
            subprocess.run(["clang-22", *target, "-O2", "-c", "-emit-llvm", HERE / "pairs.cl"], cwd=folder, check=True)
            times = cycles(timer, chip, [], folder)
            times |= {f"unscheduled {name}": time for name, time in cycles(timer, chip, NO_SCHEDULER, folder).items()}
        for slower, faster, least in PAIRS:
            ratio = times[slower] / times[faster]
            is_wrong = ratio < least and (chip, slower) not in UNORDERED
            print(f"{chip}: {slower} over {faster}: {ratio:.2f}", f"is BELOW {least}" * is_wrong)
            failed |= is_wrong
    return failed


if __name__ == "__main__":
    sys.exit(main())
