#!/usr/bin/env python3
"""Test the static checker: replace waits by s_nop, one at a time, in llc's code for random kernels.

burin-check must accept the code as it is. Where it accepts the code without a wait, the kernel must still run right on
the emulator, which faults on any use of a load in flight. Given code objects, this only counts what is rejected.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from for_optimiser import OPTIMISER_FEATURES
from fuzz import FORMS, Failure, Tester, difference, isolated
from machines import TARGETS

NOP = (0xBF800000).to_bytes(4, "little")
LOAD_WAIT = re.compile(r"s_wait(?:cnt (?:vm|lgkm)cnt|_(?:load|ds|km|sample)cnt).*// (\w+):")


def mutants(code):
    """Some copies of a code object, each without one wait."""
    listing = subprocess.check_output(["llvm-objdump-22", "-d", "-"], input=code).decode()
    sections = subprocess.check_output(["llvm-readelf-22", "-S", "-"], input=code).decode()
    address, offset = (int(number, 16) for number in re.search(r"\.text +\w+ +(\w+) (\w+)", sections).groups())
    places = [int(place, 16) - address + offset for place in LOAD_WAIT.findall(listing)]
    return [code[:at] + NOP + code[at + 4 :] for at in random.Random(0).sample(places, min(len(places), args.each))]


def accepted(codes):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{number}.o" for number in range(len(codes))]
        for path, code in zip(paths, codes, strict=True):
            path.write_bytes(code)
        command = [args.build / "burin-check", "--llc-errata", *paths]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return [code for path, code in zip(paths, codes, strict=True) if f"{path}: " not in done.stdout]


def survivors(code):
    global deleted, rejected
    changed = mutants(code)
    left = accepted([code, *changed])
    assert left and left[0] is code, "the checker rejects the code as it is"
    deleted += len(changed)
    rejected += len(changed) + 1 - len(left)
    return left[1:]


def run(case, begin):
    program, code = case
    begin(Failure("run"))
    return difference(program, tester.llvm.run(program), tester.device.run(program, code))


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("target", choices=[name for name, target in TARGETS.items() if target.chip])
parser.add_argument("files", nargs="*", type=Path)
parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
parser.add_argument("--count", type=int, default=8, help="of kernels")
parser.add_argument("--each", type=int, default=8, help="the most waits to try in one")
args = parser.parse_args()
# The checker does not follow what a barrier publishes. llc miscompiles some odd integers.
without = ["barriers", "odd", "wide", "recursion", "indirect", "pressure", *OPTIMISER_FEATURES]
tester = Tester(
    argparse.Namespace(**vars(args), compiler=["llc-22", "-O2"], compile_only=False, forms=[], without=without)
)
deleted, rejected, cases = 0, 0, []
for path in args.files:
    survivors(path.read_bytes())
for seed in range(0 if args.files else args.count):
    program = tester.generate(seed)
    [ir] = tester.llvm.optimized(tester.target.ir(program), tester.target, [FORMS["ssa"]]).values()
    code = tester.compile(ir, tester.flags(seed, "ssa"))
    assert not isinstance(code, Failure), code
    cases += [(program, each) for each in survivors(code)]
missed = [failure.detail for failure in isolated(run, cases) if failure]
print(*missed, f"{rejected} of {deleted} deleted waits are rejected", sep="\n")
if not args.files:
    print(f"{len(missed)} of the other {len(cases)} are needed on the emulator")
sys.exit(bool(missed) or not rejected)
