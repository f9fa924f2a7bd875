#!/usr/bin/env python3
"""Test the random tester: plant faults in burin, one at a time, and print the first seed that shows each.

Each changes a copy of one file, which is linked in front of the build's libraries; the sources stay as they are.
A fault must show on the emulator, with --verify-each off. One in the allocator must also be found by its checker.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from fuzz import CHIP_FEATURES, COSTLY_FEATURES, FORMS, Tester, isolated

SOURCES = Path(__file__).resolve().parents[2] / "src"
# What goes wrong, the file, its right text and the wrong one; and any feature that every kernel should have.
FAULTS = [
    ("legalisation: a signed remainder of odd integers is zero-extended", "passes/legalize_integers.cpp",
     "  case Op::SRem:\n  case Op::AShr:", "  case Op::AShr:"),
    ("legalisation: memmove always copies forwards", "passes/legalize_memory.cpp",
     "binary(Op::Ule, target, source)", "binary(Op::Ule, target, target)"),
    ("exec masks: a phi of conditions keeps a lane's stale bit", "amdgpu/select/control.cpp",
     "setMask(temp, Opcode::s_and_not1_b32, {temp, s_.exec});", ""),
    ("exec masks: a uniform exit from a loop forgets the lanes that wait in it", "amdgpu/wave_plan.cpp",
     "!diverges && !othersStay && !givesUp_", "!diverges && !givesUp_"),
    ("spilling: a slot is used again too early", "amdgpu/registers/spill.cpp",
     "oldest->first.second <= hull.start", "oldest->first.second <= hull.start + 8"),
    ("spilling: a function saves registers in its active lanes alone", "amdgpu/registers/frame.cpp",
     "out.push_back({move, {exec}, {inlineInteger(-1, maskSize)}});", ""),
    ("allocation: a value dies at its last use in a loop", "amdgpu/registers/live_ranges.cpp",
     "if (shape.lastOfLoop != kNoBlock) found_", "if (shape.lastOfLoop == block) found_"),
    ("allocation: a scalar is not kept while other lanes run", "amdgpu/registers/live_ranges.cpp",
     "shape.hasOnePred && (use.isVector || !shape.isMasked)", "shape.hasOnePred"),
    ("waits: loads are forgotten on a back edge", "amdgpu/late/waits.cpp",
     "repeat |= to <= block;", ""),
    ("waits: a join takes the laxer count", "amdgpu/late/waits.cpp",
     "write.later < writes[place].later", "write.later > writes[place].later"),
    ("memory: a load takes a value from before a barrier", "passes/optimiser/places.cpp",
     "(touch.acquires && place.space != spaces_.stack) || ", "", "sharing"),
    ("memory: a store is dropped though a load has seen it", "passes/optimiser/forward.cpp",
     " || uses_.mayObserve(touch, place)) return", ") return", "aliasing"),
    ("memory: a load leaves a loop that may store to its place", "passes/optimiser/hoist_accesses.cpp",
     "llvm::any_of(loop.touches, changes)", "llvm::all_of(loop.touches, changes)", "aliasing"),
    ("facts: a signed bound is taken for an unsigned one too", "passes/optimiser/facts.cpp",
     "if (isSigned != fact.isSigned && !ignoresSign) continue;", "", "facts"),
    ("inlining: two calls share the scopes of their noalias parameters", "passes/copy_callees.cpp",
     "root_.aliasScopes.used += scopes.used;", "", "noalias"),
    ("threading: an edge is taken to decide its own condition the other way", "passes/optimiser/thread.cpp",
     "from.succs[0] == block);", "from.succs[1] == block);", "threading"),
    ("unrolling: the rounds that run ahead pass the bound", "passes/unroll.cpp",
     "loop.step * (factor - 1) -", "loop.step * (factor - 2) -", "counted"),
]  # fmt: skip
ALLOCATOR = ("amdgpu/registers/spill.cpp", "amdgpu/registers/live_ranges.cpp", "amdgpu/registers/allocate.cpp")


def plant(file, right, wrong, folder):
    path = SOURCES / file
    text = path.read_text()
    assert text.count(right) == 1, f"{file} has changed: mend this table"
    (folder / path.name).write_text(text.replace(right, wrong))
    commands = json.loads((args.build / "compile_commands.json").read_text())
    words = shlex.split(next(each["command"] for each in commands if each["file"] == str(path)))
    compile_ = [*words[: words.index("-o")], "-w", "-c", folder / path.name, "-o", folder / "planted.o"]
    link = subprocess.check_output(["ninja", "-t", "commands", "burin"], cwd=args.build, text=True).splitlines()[-1]
    subprocess.run(compile_, cwd=args.build, check=True)
    link = link.replace(" -o burin ", f" -o {folder}/burin {folder}/planted.o ")
    assert "planted.o" in link
    subprocess.run(link, shell=True, cwd=args.build, check=True, capture_output=True)


def first_failure(tester, seeds):
    for seed in seeds[::10]:
        batch = range(seed, min(seed + 10, seeds.stop))
        found = list(
            isolated(lambda each, begin: tester.check(tester.generate(each), each, tester.forms, begin), batch)
        )
        if any(found):
            return next((each, failure) for each, failure in zip(batch, found, strict=True) if failure)
    return None


def is_caught(folder, what, file, right, wrong, *features):
    plant(file, right, wrong, folder)
    options = {
        "target": "gfx1100",
        "compiler": None,
        "compile_only": False,
        "forms": ["raw"] if features else list(FORMS),
    }
    # A fault of the optimiser's gets kernels that have its feature. The others have no part in the costly ones.
    options["without"] = list(CHIP_FEATURES if features else COSTLY_FEATURES)
    tester = Tester(argparse.Namespace(build=folder, **options))
    tester.checks, tester.forced = (), features
    found = first_failure(tester, range(args.count))
    if not found or found[1].stage == "compile":
        print(f"MISSED  {what}: {found and found[1].detail}", flush=True)
        return False
    seed, failure = found
    print(f"caught  {what}\n  seed {seed}, {failure.form}, {failure.stage}: {failure.detail[:120]}", flush=True)
    if file not in ALLOCATOR:
        return True
    tester.checks = Tester.checks
    _, failure = first_failure(tester, range(seed, seed + 1))
    print(f"  with --verify-each: {failure.detail[:160]}", flush=True)
    return "allocated wrongly" in failure.detail


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("numbers", nargs="*", type=int, help="rows of the table, from 1; by default all")
parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
parser.add_argument("--count", type=int, default=2000, help="the most kernels to try for each")
args = parser.parse_args()
chosen = [FAULTS[number - 1] for number in args.numbers] or FAULTS
with tempfile.TemporaryDirectory() as temporary:
    for library in ("libemulator-cl.so", "libfuzz-host.so"):
        (Path(temporary) / library).symlink_to(args.build / library)
    caught = sum(is_caught(Path(temporary), *fault) for fault in chosen)
print(f"{caught} of {len(chosen)} faults are caught")
sys.exit(caught != len(chosen))
