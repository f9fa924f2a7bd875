#!/usr/bin/env python3
"""Measure libburin.so beside LLVM inside one process, on raw IR as tinygrad hands it over.

LLVM does what tinygrad asks of it: parse, verify, default<O2> and emit. The figure is the median over the kernels of
each side's best time.
"""

import argparse
import ctypes as c
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tools"))
from c_library import Library, load_llvm  # noqa: E402

TRIPLE = b"amdgcn-amd-amdhsa"
RETURN_STATUS, DEFAULT_LEVEL, PIC, OBJECT_FILE = 2, 2, 2, 1


def with_llvm(chip: str) -> Callable[[bytes], None]:
    llvm = load_llvm()
    for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter"):
        getattr(llvm, f"LLVMInitializeAMDGPU{part}")()
    target, error = c.c_void_p(), c.c_char_p()
    llvm.LLVMGetTargetFromTriple(TRIPLE, c.byref(target), c.byref(error))
    machine = llvm.LLVMCreateTargetMachine(target, TRIPLE, chip.encode(), b"+cumode", DEFAULT_LEVEL, PIC, 0)
    options, context = llvm.LLVMCreatePassBuilderOptions(), llvm.LLVMContextCreate()
    for choice in ("LoopUnrolling", "LoopVectorization", "SLPVectorization"):
        getattr(llvm, f"LLVMPassBuilderOptionsSet{choice}")(options, 1)

    def compile_kernel(ir: bytes) -> None:
        module, code = c.c_void_p(), c.c_void_p()
        text = llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy(ir, len(ir), b"kernel")
        if (
            c.c_int(llvm.LLVMParseIRInContext(context, text, c.byref(module), c.byref(error))).value
            or c.c_int(llvm.LLVMVerifyModule(module, RETURN_STATUS, c.byref(error))).value
            or llvm.LLVMRunPasses(module, b"default<O2>", machine, options)
            or c.c_int(
                llvm.LLVMTargetMachineEmitToMemoryBuffer(machine, module, OBJECT_FILE, c.byref(error), c.byref(code))
            ).value
        ):
            raise SystemExit(f"LLVM fails: {error.value!r}")
        llvm.LLVMDisposeMemoryBuffer(code)
        llvm.LLVMDisposeModule(module)

    return compile_kernel


def with_burin(chip: str, build: Path) -> Callable[[bytes], None]:
    burin = Library(build / "libburin.so")
    flags = (c.c_char_p * 3)(f"-mcpu={chip}".encode(), b"-mattr=+cumode", b"-filetype=hsaco")

    def compile_kernel(ir: bytes) -> None:
        job = burin.burin_compile(ir, len(ir), len(flags), flags)
        if not burin.burin_output_size(job):
            raise SystemExit(c.string_at(burin.burin_messages(job)).decode())
        burin.burin_destroy(job)

    return compile_kernel


def milliseconds(compile_kernel: Callable[[bytes], None], ir: bytes) -> float:
    start = time.process_time()
    compile_kernel(ir)
    return (time.process_time() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "tests/programs/tinygrad", help="of .ll files")
    parser.add_argument("--chip", default="gfx1100")
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    sides = with_burin(args.chip, args.build), with_llvm(args.chip)
    kernels = [path.read_bytes() for path in sorted(args.folder.glob("*.ll"))]
    times = [[min(milliseconds(side, ir) for _ in range(args.runs)) for side in sides] for ir in kernels]
    ours, theirs = (median(row[side] for row in times) for side in (0, 1))
    print(f"the median of {len(kernels)} kernels: {ours:.2f} ms, LLVM {theirs:.1f} ms: {theirs / ours:.1f} times")


if __name__ == "__main__":
    main()
