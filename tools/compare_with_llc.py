#!/usr/bin/env python3
"""Compiles modules with burin and with llc, and compares what their kernels write on the emulator.

A module is LLVM IR, or a HIP or OpenCL C source; sources need ROCm's device libraries, which scripts/with-judges gives.
burin's code must pass burin-check too. MODULE.launch, if it is there, says how to launch the kernels: see
docs/emulator.md. The exit status is 1 if a module is refused, or a kernel differs or faults.
"""

import argparse
import math
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from opencl_c import to_bitcode

TRIPLE = "-mtriple=amdgcn-amd-amdhsa"
USUAL_CHIP = "gfx1100"
VERDICTS = ("identical", "close", "skipped", "DIFFERENT", "FAULTED")
OPT_FLAG: dict[str, Any] = {"default": "", "metavar": "LEVEL", "help": "for raw IR: LLVM's side runs opt -OLEVEL first"}
POINTEES = {"i1": "char=0..1", "i8": "char=-128..127", "i16": "short", "i32": "int", "i64": "long"}


class StepError(Exception):
    pass


def run(*command: str | Path, allowed: tuple[int, ...] = (0,)) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    except OSError as error:
        raise StepError(str(error)) from error
    if done.returncode not in allowed:
        said = (done.stderr + done.stdout).splitlines()[:5]
        raise StepError("\n  ".join([f"{Path(command[0]).name} exits with {done.returncode}:", *said]))
    return done.stdout


def chip_of(ir: Path) -> str:
    stated = re.search(r'"target-cpu"="([^"]+)"', ir.read_text(errors="replace")) if ir.suffix == ".ll" else None
    return stated[1] if stated else USUAL_CHIP


def to_ir(module: Path, args: argparse.Namespace, scratch: Path) -> Path:
    if module.suffix not in (".hip", ".cl"):
        return module
    if "ROCM_DEVICE_LIB_PATH" not in os.environ:
        raise StepError("a source needs ROCm's device libraries: run this under scripts/with-judges")
    ir, chip = scratch / "module.bc", args.chip or USUAL_CHIP
    flags = [*args.clang_flags, *["-mwavefrontsize64"] * any("+wavefrontsize64" in flag for flag in args.flags)]
    if module.suffix == ".hip":
        device = ["-x", "hip", "-std=c++20", "--cuda-device-only", "-nogpuinc", f"--offload-arch={chip}"]
        libraries = f"--rocm-device-lib-path={os.environ['ROCM_DEVICE_LIB_PATH']}"
        run("clang-22", *device, libraries, "-O2", *flags, "-c", "-emit-llvm", module, "-o", ir)
    elif not to_bitcode(module, chip, ir, flags):
        raise StepError("clang gives no kernel")
    return ir


def tinygrad_launch(text: str) -> str:
    """tinygrad names a kernel by its ranges: the grid's, the work-group's, then those of the loops."""
    kernel = re.search(r"amdgpu_kernel void @([Er](?:_\d+)*)\w*\((.*)\)", text)
    limit = re.search(r'"amdgpu-flat-work-group-size"="1,(\d+)"', text)
    if not kernel or not limit:
        return ""
    ranges = [int(size) for size in kernel[1].split("_")[1:]]
    groups = [2 if f"workgroup.id.{axis}" in text else 1 for axis in "xyz"]
    axes = sum(f"workitem.id.{axis}" in text for axis in "xyz")
    shapes = [ranges[start : start + axes] for start in range(groups.count(2), len(ranges))]
    group = next((shape for shape in shapes if shape and math.prod(shape) == int(limit[1])), [int(limit[1])])
    name = re.findall(r"@(\w+)", kernel[0])[0]
    buffers = [f"[{POINTEES.get(pointee, pointee)}]" for pointee in re.findall(r"(\w+)\* ", kernel[2])]
    fields = buffers if len(buffers) == kernel[2].count("%") else []
    shape, grid = (",".join(map(str, sizes)) for sizes in (group, groups))
    return f"{name}: group={shape} groups={grid} sample=1 trials=3 {' '.join(fields)}\n"


def build_reference(
    ir: Path, flags: list[str], reference: Path, scratch: Path, opt: str = "", level: str = "2"
) -> None:
    """`opt` is the level at which LLVM's optimiser runs first, and `level` is llc's.

    Also writes down the launch, if the IR tells it.
    """
    text = ir.read_text(errors="replace") if ir.suffix == ".ll" else ""
    launch = reference.with_suffix(".launch")
    if not launch.exists() and (line := tinygrad_launch(text)):
        launch.write_text(line)
    if reference.exists():
        return
    # llc refuses most IR in tinygrad's dialect, which has no triple, until opt has been over it.
    if opt or (text and "target triple" not in text):
        run("opt-22", *flags, "-disable-verify", f"-O{opt or 2}", ir, "-o", scratch / "optimised.bc")
        ir = scratch / "optimised.bc"
    run("llc-22", *flags, f"-O{level}", "-relocation-model=pic", "-filetype=obj", ir, "-o", scratch / "llc.o")
    run("ld.lld-22", "-shared", scratch / "llc.o", "-o", reference)


def compare(module: Path, args: argparse.Namespace, scratch: Path) -> list[str]:
    """burin-compare's line for each kernel."""
    ir = to_ir(module, args, scratch)
    flags = [TRIPLE, f"-mcpu={args.chip or chip_of(ir)}", *args.flags]
    reference, ours = (args.references or scratch) / f"{module.stem}.hsaco", scratch / "burin.out"
    build_reference(ir, flags, reference, scratch, args.opt, args.llc_level)
    run(
        args.burin or args.build / "burin",
        *flags,
        *args.burin_flags,
        "--verify-each",
        "-filetype=hsaco",
        ir,
        "-o",
        ours,
    )
    run(args.build / "burin-check", ours)
    found = [path for path in (reference.with_suffix(".launch"), module.with_suffix(".launch")) if path.exists()]
    options = ["--llc-errata", *(f"--launches={path}" for path in found + args.launches), *args.compare_flags]
    options += ["--tolerance=0"] * args.identical
    return run(args.build / "burin-compare", reference, ours, *options, allowed=(0, 1)).splitlines()[:-1]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("modules", nargs="+", type=Path, metavar="MODULE")
    add("--chip", help=f"by default that of a module's target-cpu, or else {USUAL_CHIP}")
    add("--flags", type=shlex.split, default=[], help="for both compilers, as --flags=-mattr=+cumode")
    add("--burin-flags", type=shlex.split, default=[], help="for burin alone, as --burin-flags=-O0")
    add("--llc-level", default="2", metavar="LEVEL", help="llc's -OLEVEL")
    add("--clang-flags", type=shlex.split, default=[], help="for sources, as --clang-flags=-O0")
    add("--compare-flags", type=shlex.split, default=[], help="for burin-compare, as --compare-flags='--seed 2'")
    add("--launches", type=Path, action="append", default=[], metavar="FILE", help="more launches, for all modules")
    add("--opt", **OPT_FLAG)
    add("--references", type=Path, metavar="DIR", help="keep llc's code there, and reuse it by the module's name alone")
    add("--build", type=Path, default=Path(__file__).resolve().parent.parent / "build", help="the build folder")
    add("--burin", type=Path, help="another compiler than the build folder's")
    add("--no-skips", action="store_true", help="also fail if a kernel could not be compared")
    add("--identical", action="store_true", help="fail unless there is a kernel, and all write the same bits")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    if args.references:
        args.references.mkdir(parents=True, exist_ok=True)
    tally: Counter[str] = Counter()
    ratios = []
    for module in args.modules:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                lines = compare(module, args, Path(scratch))
        except (StepError, OSError) as error:
            lines = [f"FAILED    {error}"]
        for line in lines:
            tally[line.split()[0]] += 1
            print(f"{module.stem}: {line}", flush=True)
            if counts := re.match(r"(?:identical|close) .*; (\d+) -> (\d+) instructions", line):
                ratios.append(int(counts[2]) / int(counts[1]))
    if ratios:
        print(f"executed: {geometric_mean(ratios):.3f} of llc's (geometric mean of {len(ratios)} kernels)")
    kernels = ", ".join(f"{tally[verdict]} {verdict.lower()}" for verdict in VERDICTS)
    print(f"kernels: {kernels}; {tally['FAILED']} of {len(args.modules)} modules failed before the comparison")
    if args.identical:
        return int(set(+tally) != {"identical"})
    return int(any(tally[verdict] for verdict in ["FAILED", "DIFFERENT", "FAULTED", *["skipped"] * args.no_skips]))


if __name__ == "__main__":
    sys.exit(main())
