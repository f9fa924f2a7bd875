#!/usr/bin/env python3
"""Run printf, assert and malloc on the emulator, in burin's code and in llc's. Run this under scripts/with-judges.

host_services.py BUILD
"""

import ctypes as c
import json
import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from c_library import Library
from compare_with_llc import TRIPLE, build_reference, run, to_ir

SOURCES = Path(__file__).resolve().parent / "host"
SKIPPED = 77
GROUP, ITEMS = 48, 96  # so that some waves are not full
MACHINES = [("gfx1100", []), ("gfx1201", []), ("gfx942", []), ("gfx90a", []), ("gfx1030", [])]
PRINTERS = [item for item in range(ITEMS) if item % 3 != 1]


def run_here(library, code, results, *kernels):
    """Each kernel gets a buffer of zeros. A fault ends the process."""
    api, binary, words = Library(library), Path(code).read_bytes(), []
    size, start = c.byref(c.c_size_t(len(binary))), c.byref(c.c_char_p(binary))
    program = api.clCreateProgramWithBinary(None, 1, None, size, start, None, None)
    for name in kernels:
        kernel, out = api.clCreateKernel(program, name.encode(), None), (c.c_uint32 * ITEMS)()
        buffer = api.clCreateBuffer(None, 0, c.sizeof(out), None, None)
        api.clSetKernelArg(kernel, 0, 8, c.byref(c.c_size_t(buffer)))
        grid, group = (c.byref(c.c_size_t(each)) for each in (ITEMS, GROUP))
        api.clEnqueueNDRangeKernel(None, kernel, 1, None, grid, group, 0, None, None)
        api.clEnqueueReadBuffer(None, buffer, 1, 0, c.sizeof(out), out, 0, None, None)
        words.append(list(out))
    Path(results).write_text(json.dumps(words))


def launch(code, *kernels):
    """The finished process, with each kernel's buffer in `words`."""
    results = code.with_suffix(".json")
    command = [sys.executable, "-B", __file__, "--run", build / "libemulator-cl.so", code, results, *kernels]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    done.words = json.loads(results.read_text()) if done.returncode == 0 else done.stderr
    return done


def expect(actual, expected):
    assert actual == expected, f"expected {expected!r}\nbut got {actual!r}"


def hip_line(item):
    name = "odd" if item % 2 else "an even number, whose name fills more than the seven words of one packet"
    return f"{item:3} {name}: {-item} {item + 1 << 36:#x} {item / 8:.3f} {chr(97 + item % 26)} {item:4}%\n"


def check_hip(code):
    done = launch(code, "prints", "holds")
    expect(done.words, [[len(hip_line(item)) * (item in PRINTERS) for item in range(ITEMS)], [1] * ITEMS])
    expect(sorted(done.stdout.splitlines(keepends=True)), [hip_line(item) for item in PRINTERS])
    expect(done.stderr, "")

    done = launch(code, "fails")
    message, fault = done.stderr.splitlines()
    expect(message, "line 100: fails: Device-side assertion `global_x() != 70' failed.")
    expect((done.returncode, fault.rsplit(": ", 1)[1]), (1, "the kernel trapped"))

    sizes = [5000 if item == 5 else 1 + item * 7 % 40 for item in range(ITEMS)]
    sums = [sum(item * 1000 + i for i in range(size)) for item, size in enumerate(sizes)]
    expect(launch(code, *["allocates", "frees"] * 2).words, [[1] * ITEMS, sums] * 2)


def opencl_line(item):
    vectors = f"{item},{-item},2,3 {item:.1f},0.5"
    return f"{item:3}: label {item + 1 << 36:#x} {item / 4:.2f} {vectors} {chr(97 + item % 26)}"


def check_opencl(code):
    done = launch(code, "prints", "prints")
    expect(done.words, [[int(item in PRINTERS) for item in range(ITEMS)]] * 2)
    expect(sorted(done.stdout.splitlines()), sorted([*map(opencl_line, PRINTERS), "first"] * 2))


def check(source, judge, chip, flags, scratch):
    # OpenCL's printf becomes a call of the library only while clang optimises.
    link_late = ["-Xclang", "-mlink-builtin-bitcode-postopt"] * source.endswith(".cl")
    ir = to_ir(SOURCES / source, Namespace(chip=chip, flags=flags, clang_flags=link_late), scratch)
    flags = [TRIPLE, f"-mcpu={chip}", *flags]
    theirs, ours = scratch / "llc.hsaco", scratch / "burin.hsaco"
    build_reference(ir, flags, theirs, scratch)
    run(build / "burin", *flags, "-filetype=hsaco", ir, "-o", ours)
    run(build / "burin-check", ours)
    for code in (theirs, ours):
        print(source, chip, code.stem, flush=True)
        judge(code)


if sys.argv[1] == "--run":
    run_here(*sys.argv[2:])
elif "BURIN_HAS_JUDGES" not in os.environ:
    print("skipped: ROCm's device libraries come from scripts/with-judges")
    sys.exit(SKIPPED)
else:
    build = Path(sys.argv[1])
    for machine in MACHINES:
        for test in (("services.hip", check_hip), ("prints.cl", check_opencl)):
            with tempfile.TemporaryDirectory() as folder:
                check(*test, *machine, Path(folder))
