#!/usr/bin/env python3
"""Runs llc's own wait and hazard passes on burin's code, and fails if they find anything to add.

llc_adds_nothing.py BURIN LIST_LLVM_OPCODES [CHIP MODULE...]      Run this under scripts/with-judges.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import mir

from compare_with_llc import to_ir

SKIPPED = 77
PROGRAMS = Path(__file__).resolve().parents[1] / "programs"
PASSES = "si-insert-waitcnts,post-RA-hazard-rec,amdgpu-wait-sgpr-hazards"
ANY_CHIP = "hip/bvh_trace.hip hip/option_price.hip hip/reduce.hip hip/stacks.hip tinygrad/misc_*.ll"
WAVE64 = ["-mattr=+wavefrontsize64"]
# A chip, more flags, the sample, and the kinds of instruction whose deletion llc must notice.
RUNS = [
    ("gfx1100", [], f"{ANY_CHIP} hip/lanes.hip hip/wmma.hip triton/*.ll", ["S_WAITCNT ", "S_WAITCNT_DEPCTR "]),
    ("gfx1100", WAVE64, f"{ANY_CHIP} hip/lanes.hip tinygrad/[crs]*.ll", ["S_WAITCNT ", "S_WAITCNT_DEPCTR "]),
    (
        "gfx1201",
        [],
        f"{ANY_CHIP} hip/lanes.hip chips/*.hip chips/gfx1201/*.ll",
        ["S_WAIT_LOADCNT ", "S_WAITCNT_DEPCTR "],
    ),
    ("gfx942", [], f"{ANY_CHIP} chips/*.hip chips/gfx942/*.hip chips/gfx942/*.ll", ["S_WAITCNT ", "S_NOP "]),
    ("gfx950", [], f"{ANY_CHIP} chips/*.hip chips/gfx9[45]*/*mfma.hip", ["S_WAITCNT ", "S_NOP "]),
    ("gfx90a", [], f"{ANY_CHIP} chips/gfx90a/*.hip", ["S_WAITCNT ", "S_NOP "]),
    ("gfx1030", [], f"{ANY_CHIP} hip/lanes.hip", ["S_WAITCNT "]),
]

# For each wait, its counters: a name, then the first bit and the width of each part, the highest last.
WAITS = {
    "S_WAITCNT": {"vmcnt": [(10, 6)], "lgkmcnt": [(4, 6)], "expcnt": [(0, 3)]},
    "S_WAITCNT_DEPCTR": {"va_vdst": [(12, 4)], "va_sdst": [(9, 3)], "va_vcc": [(1, 1)], "sa_sdst": [(0, 1)]},
    "S_WAIT_LOADCNT_DSCNT": {"loadcnt": [(8, 6)], "dscnt": [(0, 6)]},
    "S_WAIT_STORECNT_DSCNT": {"storecnt": [(8, 6)], "dscnt": [(0, 6)]},
    "S_WAITCNT_VSCNT": {"vscnt": [(0, 6)]},
    **{f"S_WAIT_{name.upper()}": {name: [(0, 6)]} for name in ("loadcnt", "storecnt", "samplecnt", "dscnt", "kmcnt")},
}
CDNA_WAITS = {"S_WAITCNT": {"vmcnt": [(0, 4), (14, 2)], "lgkmcnt": [(8, 4)], "expcnt": [(4, 3)]}}
RDNA2_WAITS = WAITS | {"S_WAITCNT": CDNA_WAITS["S_WAITCNT"] | {"lgkmcnt": [(8, 6)]}}
MERGED = {"va_sdst", "va_vcc", "sa_sdst"}


def strictness(parts, immediate):
    """0 for a counter that is not waited for, and more the fewer accesses may stay in flight."""
    total = 0
    for first, width in reversed(parts):
        total = total << width | ~immediate >> first & (1 << width) - 1
    return total


def instructions(text):
    """The lines of each function of some MIR."""
    bodies = re.findall(r"^body:.*\n((?:  .*\n|\n)*)", text, re.MULTILINE)
    return [re.findall(r"^    (?!successors:)(\S.*)", body, re.MULTILINE) for body in bodies]


def guarded(lines, chip):
    """Each instruction other than a wait or a nop, with what stands between it and the one before."""
    waits = CDNA_WAITS if chip.startswith("gfx9") else RDNA2_WAITS if chip.startswith("gfx10") else WAITS
    found, guards = [], Counter()
    for line in lines:
        opcode = line.split(" = ")[-1].split()[0]
        if opcode in waits:
            immediate = int(line.split()[-1])
            guards |= Counter({name: strictness(parts, immediate) for name, parts in waits[opcode].items()})
        elif opcode == "S_NOP":
            guards["wait states"] += int(line.split()[-1]) + 1
        elif opcode == "S_SENDMSG" and line.split()[1] == "3,":
            guards.pop("wait states", None)  # Handing VGPRs back is a choice. The s_nop goes with it.
        else:
            found.append((opcode, line, guards))
            guards = Counter()
    return found


def differences(ours, theirs):
    """What llc's version of a function has and ours lacks. llc also merges some of our waits into later ones."""
    added, postponed = [], set()
    for (opcode, line, guards), (their_opcode, their_line, their_guards) in zip(ours, theirs, strict=False):
        if opcode != their_opcode:
            return [*added, f"{their_line} before {line}"]
        added += [f"more of {name} before {line}" for name in their_guards - guards if name not in postponed]
        postponed = (postponed | MERGED.intersection(guards)) - set(their_guards)
    return added


def additions(functions, chip, flags):
    """For each function, what llc's passes add to it."""
    ours = mir.module_text(functions)
    command = ["llc-22", f"-mtriple={mir.TRIPLE}", *flags, "-x=mir", f"-run-pass={PASSES}", "-o", "-"]
    theirs = subprocess.run(command, input=ours, stdout=subprocess.PIPE, text=True, check=True).stdout
    pairs = zip(instructions(ours), instructions(theirs), strict=True)
    return [differences(guarded(before, chip), guarded(after, chip)) for before, after in pairs]


def mutants(functions, start):
    """Copies of some of the smaller functions, each without one instruction that starts so."""
    places = [
        (blocks, number, place)
        for blocks in functions
        if length(blocks) < 500
        for number, block in enumerate(blocks)
        for place, line in enumerate(block.lines)
        if line.startswith(start)
    ]
    for blocks, number, place in random.Random(0).sample(places, min(len(places), 32)):
        lines = blocks[number].lines
        yield [
            *blocks[:number],
            replace(blocks[number], lines=lines[:place] + lines[place + 1 :]),
            *blocks[number + 1 :],
        ]


def length(blocks):
    return sum(len(block.lines) for block in blocks)


def judge(burin, opcodes, chip, more_flags, modules, deletions):
    """Whether llc adds nothing to the modules' code, and yet notices each kind of deletion."""
    flags = [f"-mcpu={chip}", *more_flags]
    # burin writes the halves of registers by name on gfx11 alone.
    llvm_flags = [*flags, *["-mattr=+real-true16"] * chip.startswith("gfx11")]
    functions = {}
    for module in modules:
        with tempfile.TemporaryDirectory() as scratch:
            ir = to_ir(module, argparse.Namespace(chip=chip, flags=more_flags, clang_flags=[]), Path(scratch))
            command = [burin, f"-mtriple={mir.TRIPLE}", *flags, "-filetype=asm", ir, "-o", "-"]
            assembly = subprocess.check_output(command, text=True)
        for name, blocks in mir.read_functions(assembly, llvm_flags, opcodes).items():
            functions[f"{module.name}: {name}"] = blocks
    passed = bool(functions)
    for name, added in zip(functions, additions(list(functions.values()), chip, llvm_flags), strict=True):
        for addition in added[:5]:
            print(f"{name}: llc adds {addition}")
            passed = False
    print(*flags, f"{sum(map(length, functions.values()))} instructions in {len(functions)} functions")
    # Not every deletion is a fault: burin waits at some joins and calls where llc sees no need.
    for start in deletions:
        changed = list(mutants(functions.values(), start))
        noticed = sum(map(bool, additions(changed, chip, llvm_flags)))
        print(f"  {noticed} of {len(changed)} deletions of {start}are noticed")
        passed &= noticed > 0
    return passed


def main():
    if "BURIN_HAS_JUDGES" not in os.environ:
        print("skipped: ROCm's device libraries come from scripts/with-judges")
        return SKIPPED
    burin, lister, *chosen = sys.argv[1:]
    opcodes = mir.read_opcodes(lister)
    if chosen:
        return not judge(burin, opcodes, chosen[0], [], map(Path, chosen[1:]), [])
    failed = False
    for chip, flags, patterns, deletions in RUNS:
        modules = [module for pattern in patterns.split() for module in sorted(PROGRAMS.glob(pattern))]
        failed |= not judge(burin, opcodes, chip, flags, modules, deletions)
    return failed


if __name__ == "__main__":
    sys.exit(main())
