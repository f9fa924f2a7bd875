#!/usr/bin/env python3
"""Try every intrinsic that LLVM declares, in a spread of overloads: burin must refuse it by name, or agree with llc.

Each overload gets a kernel that calls it a few times, with uniform, varying, constant and repeated operands, in all
lanes or in some. burin's code and llc's run on the emulator. rows.py says what operands an intrinsic may have.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from calls import Caller, Trait
from definitions import HostCaller
from families import CDNA, FAMILIES
from fuzz import Failure, allow_more_time, difference, isolated
from launch import GLOBAL, LOCAL, REGION, SLOT, Launch, make_input
from llc import LLC_ERRATA, Llc
from machines import TARGETS, InvalidProgram, Llvm, OpenCl
from rows import NO_ROW, row_of
from signatures import load_signatures
from values import Expressions
from without_llc import reason_for

INTEGERS = ["i32", "i64", "i16", "i8", "i1", "i24", "i128", "<2 x i16>", "<3 x i32>", "<4 x i8>"]
FLOATS = ["float", "half", "double", "bfloat", "<2 x half>", "<3 x float>", "<2 x bfloat>", "<2 x double>", "fp128"]
POINTERS = [GLOBAL, "ptr", LOCAL, *(f"ptr addrspace({space})" for space in (4, 5, 7, 8))]
VECTORS = [
    "<4 x i32>",
    "<2 x half>",
    "<6 x i8>",
    "<3 x float>",
    "<8 x i1>",
    "<4 x float>",
    "<4 x double>",
    f"<2 x {GLOBAL}>",
    "<vscale x 4 x i32>",
]
ODDITIES = ["<3 x i16>", "<8 x i32>", GLOBAL, LOCAL, "{i32, float}", "[2 x i32]", 'target("odd")']
SPREADS = {"anyint": INTEGERS, "anyfloat": FLOATS, "anyptr": POINTERS, "anyvector": VECTORS}
SPREADS["any"] = [*INTEGERS[:5], "i128", "<3 x i32>", *FLOATS[:5], *ODDITIES]
# The most overloads to try, of a row's own and of the others. The 761 image intrinsics share their code.
MOST, MOST_FOR_IMAGES = (12, 20), (1, 1)
LLC_SECONDS = 2  # it never ends on some ill-typed calls
BATCH = 400  # inputs for one run of burin
# What else a refusal may name, for a call that has this in it: a type that burin lacks, or a part of the function.
OTHER_NAMES = {
    "fp128": "fp128", "vscale": "vscale", "target(": "target(", " sincos(": "llvm.sin", "addrspacecast": "be cast",
    **{f"addrspace({space})": f"address space {space}" for space in (2, 7, 8)},
}  # fmt: skip
AGREES, HOST_AGREES, REFUSED = "agree with llc", "agree with the host where llc fails", "are refused by name"
COMPILES, EXPLAINED = "compile but cannot be run", "have a reason to part from llc"
LLC_REJECTS, LLC_FAULTS, DIFFERS = "compile, but not with llc", "fault in llc's code", "differ from llc"
PASSES = AGREES, HOST_AGREES, REFUSED, COMPILES, EXPLAINED


class Case(Launch):
    group_size, grid, arguments, features = 64, (1, 1, 1), (0, 0), ()
    caller = Caller

    def __init__(self, call, family, wave, is_promised, seed, input_):
        self.call, self.family, self.wave, self.is_promised = call, family, wave, is_promised
        self.row, self.outputs, self.seed, self.input = REGION, [], seed, input_
        self.traits = (row := row_of(call.name)).traits
        writer = Expressions(random.Random(f"{seed} {call} {wave}"), (), (), "", {})
        caller = self.caller(writer, self, family)
        for count in (1, 2, 1) if is_promised else (1, 1) if row is not NO_ROW else (1,):
            caller.calls([(call, row)] * count)
        self.row = -(-self.row // 16) * 16
        self.lines = writer.lines

    def text(self):
        start = [
            f"@pad = internal addrspace(3) global [{self.group_size * SLOT} x i8] poison, align 16",
            f"define KERNEL void @kernel({GLOBAL} %out, {GLOBAL} %in, {GLOBAL} %counters, i32 %a, i64 %b) {{",
            f"%spare = alloca [{SLOT} x i8], align 16, addrspace(PRIVATE)",
            "%id = call i32 @llvm.amdgcn.workitem.id.x()",
            "%item = add i32 %id, 0",
            f"%row = getelementptr [{self.row} x i8], {GLOBAL} %out, i32 %id",
            f"%own = getelementptr [5 x i32], {GLOBAL} %in, i32 %id",
        ]
        return "\n".join([*start, *self.lines, "ret void", "}", ""])

    @cached_property
    def ir(self):
        return replace(TARGETS["gfx1100"], prelude="").ir(self)


class HostCase(Case):
    """The same kernel for the host, which has no private address space."""

    caller = HostCaller

    def __init__(self, case):
        super().__init__(case.call, case.family, case.wave, case.is_promised, case.seed, case.input)

    def text(self):
        return super().text().replace("addrspace(5)", "addrspace(0)").replace("llvm.amdgcn.workitem.id.x", "local_id")


def odd_overloads(signature, proper):
    """Each chosen type changed in turn, and all at once."""
    spreads = [SPREADS[kind] for kind in signature.kinds]
    usual = [spread[0] for spread in spreads]
    if proper:
        types = [proper[0].result] * (len(signature.results) == 1) or ["" for _ in signature.results]
        pairs = zip(signature.results + signature.parameters, types + proper[0].parameters, strict=False)
        known = [type_ for kind, type_ in pairs if kind in signature.kinds]
        usual = [type_ or first for type_, first in zip(known, usual, strict=True)]
    chosen = [[*usual[:place], each, *usual[place + 1 :]] for place, spread in enumerate(spreads) for each in spread]
    chosen += [[spread[place % len(spread)] for spread in spreads] for place in range(9)]
    calls = {str(call): call for call in map(signature.overload, chosen)}
    return [call for call in calls.values() if call not in proper]


class Sweep:
    def __init__(self, args, chip):
        self.args, self.chip, self.family = args, chip, FAMILIES[chip]
        self.input = make_input(args.seed)
        self.llc = Llc(llvm, TARGETS[chip])
        self.device = OpenCl(args.build / "libemulator-cl.so", takes_spirv=False)

    def cases(self, signature):
        rng, row = random.Random(f"{self.args.seed} {signature.name} {self.chip}"), row_of(signature.name)
        waves = [64] if self.family in CDNA else [32, 64] if row.crosses else [rng.choice([32, 32, 64])]
        waves = [wave for wave in waves if row.calls(signature, self.family, wave)] or waves
        for wave in waves:
            proper = row.calls(signature, self.family, wave)
            odd = odd_overloads(signature, proper) if wave == waves[0] else []
            limits = MOST_FOR_IMAGES if ".image." in signature.name else MOST
            for calls, most in zip((proper, odd), limits, strict=True):
                is_promised = calls is proper and self.family in row.families
                shuffled = rng.sample(calls, len(calls))
                cases = (Case(call, self.family, wave, is_promised, self.args.seed, self.input) for call in shuffled)
                yield from islice(filter(self.is_valid, cases), most)

    @staticmethod
    def is_valid(case):
        try:
            with llvm.parsed(case.ir):
                return True
        except InvalidProgram as error:
            assert not case.is_promised, f"{case.call}: {error}"
            return False

    def compile(self, cases, folder):
        """Sets `code` for each case, or `refusal`, or `crash`. All have one size of wave."""
        paths = [folder / f"{number}.ll" for number in range(len(cases))]
        for path, case in zip(paths, cases, strict=True):
            path.write_text(case.ir)
            path.with_suffix(".hsaco").unlink(missing_ok=True)
        flags = [f"-mcpu={self.chip}", f"-mattr=+wavefrontsize{cases[0].wave}", "-filetype=hsaco", "--verify-each"]
        done = subprocess.run([self.args.build / "burin", *flags, *paths], capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1) and len(cases) > 1:
            step = -(-len(cases) // 8)
            for first in range(0, len(cases), step):
                self.compile(cases[first : first + step], folder)
            return
        messages = defaultdict(str)
        for number, message in re.findall(rf"^{re.escape(str(folder))}/(\d+)\.ll(.*(?:\n .*)*)", done.stderr, re.M):
            messages[int(number)] += message
        for number, (path, case) in enumerate(zip(paths, cases, strict=True)):
            output = path.with_suffix(".hsaco")
            case.code, case.refusal = output.exists() and output.read_bytes(), " ".join(messages[number].split())
            case.crash = done.returncode not in (0, 1) and f"status {done.returncode}: {case.refusal}"

    @staticmethod
    def without_code(case):
        if case.crash:
            return Failure("crash burin", case.crash)
        if case.is_promised:
            return Failure("are refused against their row", case.refusal)
        names = [case.call.name.removeprefix("amdgcn.").removeprefix("experimental.constrained.")]
        names += [words for part, words in OTHER_NAMES.items() if part in str(case.call)]
        return Failure(
            REFUSED if any(name in case.refusal for name in names) else "are refused, but not by name", case.refusal
        )

    def run(self, case, begin):
        if not case.code:
            return self.without_code(case)
        begin(Failure("fail burin-check"))
        self.device.check(case.code)
        if "target(" in str(case.call):  # no value of this type can be made or seen
            return Failure(COMPILES)
        runs = Trait.DOES_NOT_RUN not in case.traits
        begin(Failure("fault in burin's code"))
        actual = runs and self.device.run(case, case.code)
        begin(Failure(LLC_REJECTS))
        allow_more_time(LLC_SECONDS)
        reference = self.llc.compile(case.ir, case.wave)
        begin(Failure(LLC_FAULTS))
        if wrong := runs and difference(case, self.device.run(case, reference, LLC_ERRATA), actual):
            return Failure(DIFFERS, wrong.detail)
        if case.call.name.startswith("amdgcn") and self.family not in row_of(case.call.name).families:
            return Failure("lack a row")
        return Failure(AGREES if runs else COMPILES)

    def run_on_host(self, case, begin):
        begin(Failure("reference"))
        return difference(case, llvm.run(HostCase(case)), self.device.run(case, case.code))

    def second_opinion(self, case, verdict):
        """Where llc fails, the host can judge an intrinsic that is not AMDGPU's own. What is left needs a reason."""
        if verdict.stage not in (LLC_REJECTS, LLC_FAULTS, DIFFERS):
            return verdict
        if reason_for(f"{case.call}: {verdict.detail}", self.family, verdict.stage != DIFFERS and not case.is_promised):
            return Failure(EXPLAINED)
        if case.call.name.startswith("amdgcn") or Trait.DOES_NOT_RUN in case.traits:
            return verdict
        [failure] = isolated(self.run_on_host, [case])
        return (
            replace(verdict, detail=f"{verdict.detail[:100]}; the host: {failure.detail}")
            if failure
            else Failure(HOST_AGREES)
        )

    def sweep(self, signatures):
        """Gives each valid case with its verdict."""
        cases = [case for signature in signatures for case in self.cases(signature)]
        with tempfile.TemporaryDirectory() as folder:
            for wave in (32, 64):
                alike = [case for case in cases if case.wave == wave]
                for first in range(0, len(alike), BATCH):
                    self.compile(alike[first : first + BATCH], Path(folder))
        verdicts = list(isolated(self.run, cases))
        return [(case, self.second_opinion(case, verdict)) for case, verdict in zip(cases, verdicts, strict=True)]


def save(case, chip, verdict):
    name = re.sub(r"[^\w.]+", "-", f"{chip} {case.wave} {case.call.name} {case.call.result} {case.call.parameters}")
    path = args.build / "sweep" / f"{name[:150].strip('-')}.ll"
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"; {verdict.detail}\n; FLAGS: -mcpu={chip} -mattr=+wavefrontsize{case.wave}\n{case.ir}")


def passes(chip):
    signatures = [each for each in load_signatures(args.build) if re.search(args.only, each.name)]
    if args.sample:
        signatures = random.Random(f"{args.seed} {chip}").sample(signatures, min(args.sample, len(signatures)))
    counts, tried = Counter(), set()
    for case, verdict in Sweep(args, chip).sweep(signatures):
        counts[verdict.stage] += 1
        tried.add(case.call.name)
        if verdict.stage not in PASSES:
            save(case, chip, verdict)
        if verdict.stage not in PASSES or args.verbose:
            print(f"{chip}/{case.wave} | {verdict.stage} | {case.call} | {verdict.detail[:240]}", flush=True)
    print(f"{chip}: of {counts.total()} overloads of {len(tried)} intrinsics,", end=" ")
    print(", ".join(f"{count} {stage}" for stage, count in counts.most_common()))
    if untried := [each.name for each in signatures if each.name not in tried]:
        print(f"  not tried, since LLVM's verifier takes no such plain call: {', '.join(untried)}", flush=True)
    return counts[AGREES] and set(counts) <= set(PASSES)


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("chips", nargs="+", choices=FAMILIES)
parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
parser.add_argument("--seed", type=int, default=0, help="for the operands, and for the sample")
parser.add_argument("--sample", type=int, help="try only so many intrinsics on each chip")
parser.add_argument("--only", default="", metavar="PATTERN", help="try only the intrinsics whose names have this")
parser.add_argument("--verbose", action="store_true", help="print what passes too")
args = parser.parse_args()
llvm = Llvm(args.build / "libfuzz-host.so")
sys.exit(not all([passes(chip) for chip in args.chips]))
