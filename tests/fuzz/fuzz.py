#!/usr/bin/env python3
"""Compile random kernels, run them, and compare the results with those of the same IR run on the host by LLVM.

For a kernel that calls a chip's own intrinsics, the reference is llc's code on the emulator.
AMDGPU code runs on the emulator, spirv64 on PoCL, intel on Intel's CPU runtime, and vulkan on lavapipe.
Each kernel is tried in several forms:

    ssa    as generated, with its variables in registers
    raw    with its variables still in stack slots
    opt    after LLVM's -O2
    tight  as ssa, with few registers (AMDGPU only)
    wide   as ssa, in waves of 64, for odd seeds with few registers (chips with both sizes only)
    plain  as raw, at -O0

A failure prints its seed, and is saved twice: as the IR that burin was given, and as a .kernel for --replay.
"""

import argparse
import ctypes
import math
import os
import random
import re
import resource
import shlex
import signal
import struct
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from multiprocessing import Pipe, get_context
from pathlib import Path

from families import FAMILIES
from for_optimiser import OPTIMISER_FEATURES
from launch import REGION, SavedProgram
from llc import LLC_ERRATA, Llc
from machines import TARGETS, InvalidProgram, Llvm, OpenCl, in_groups_of_one
from program import AMDGPU_FEATURES, CHIP_FEATURES, FEATURES, Program
from reduce import delete_statements, llvm_reduce
from shaders import VALIDATE, VULKAN, Lavapipe
from spir import SPIR_OPTIONS, as_spir

TARGETS["vulkan"] = VULKAN
JUDGES = {"spirv64": "BURIN_HAS_JUDGES", "intel": "BURIN_INTEL_VENDORS", "vulkan": "VULKAN_SDK"}
TO_SSA = "always-inline,function(mem2reg,adce),globaldce"
FORMS = {"ssa": TO_SSA, "raw": "", "opt": "default<O2>", "tight": TO_SSA, "wide": TO_SSA, "plain": ""}
MOST_FORMS = 3
HANG_SECONDS = 20  # of processor time, so that a busy machine fails nothing
BATCH = 200  # kernels for one child, which bounds what it leaks
DRIVERS_FAULT, HOSTS_FAULT = "valid, but PoCL fails", "right, but the host fails on vectors"
INTELS_FAULT, SOURCE_FAILS = "right, but Intel's optimiser fails", "apart, since Intel fails from source too"
INTELS_CRASH = ("PLEASE submit a bug report", "Segmentation fault")
LLCS_FAULT = "apart, since llc fails"
MOST_APART = 0.02  # of all kernels, for llc
COSTLY_FEATURES = AMDGPU_FEATURES | CHIP_FEATURES | OPTIMISER_FEATURES
ALL_FEATURES = FEATURES | COSTLY_FEATURES
SKIPPED = 77


@dataclass(frozen=True)
class Failure:
    stage: str
    detail: str = ""
    form: str = ""
    ir: str = ""

    def place(self):
        """Of a wrong result."""
        return self.detail.partition(":")[0]

    def kind(self):
        """What must stay the same while a failure is reduced."""
        return self.stage, "" if self.stage == "wrong" else re.sub(r"\w*\d\w*", "", self.detail)[:70]


def complaint(log, status):
    return " ".join([*log.decode(errors="replace").split(), signal.strsignal(-status) if status < 0 else ""])[:400]


def allow_more_time(seconds=HANG_SECONDS):
    """The commands that this process starts inherit the limit."""
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + seconds, resource.RLIM_INFINITY))


def isolated(check, items):
    """Yields what check(item, begin) gives for each item: None, or a Failure.

    The checks run in a child, so that a crash or a hang is only a result: the Failure last given to `begin`.
    One child serves until it dies, since a fork and the start of PoCL each cost more than a kernel does.
    """
    done = 0
    while done < len(items):
        with tempfile.TemporaryFile() as log:
            reader, writer = Pipe(duplex=False)
            if (child := os.fork()) == 0:
                os.dup2(log.fileno(), 2)
                serve(check, items[done:], writer)
            writer.close()
            begun = Failure("reference")
            with reader, suppress(EOFError):
                while True:
                    is_result, message = reader.recv()
                    if is_result:
                        done += 1
                        yield message
                    else:
                        begun = message
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if done < len(items):
                done += 1
                log.seek(0)
                yield replace(begun, detail=complaint(log.read(), status))


def passes(check):
    return list(isolated(check, [None])) == [None]


def serve(check, items, pipe):
    try:
        for item in items:
            allow_more_time()
            os.ftruncate(2, os.lseek(2, 0, os.SEEK_SET))
            pipe.send((True, check(item, lambda failure: pipe.send((False, failure)))))
    except (AssertionError, InvalidProgram) as error:
        print(error, file=sys.stderr, flush=True)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def with_close_values(program, expected, actual):
    """The actual output, with the expected doubles in place of those that are close enough to them."""
    actual = bytearray(actual)
    for start, end, tolerance in program.tolerances:
        for at in (row + offset for row in range(0, len(actual), program.row) for offset in range(start, end, 8)):
            [want], [got] = (struct.unpack_from("<d", data, at) for data in (expected, actual))
            if math.isclose(want, got, rel_tol=tolerance, abs_tol=tolerance) or (math.isnan(want) and math.isnan(got)):
                actual[at : at + 8] = expected[at : at + 8]
    return actual


def difference(program, expected, actual):
    actual = [with_close_values(program, expected[0], actual[0]), *actual[1:]]
    for name, want, got in zip(("out", "in", "counters"), expected, actual, strict=True):
        if want == got:
            continue
        at = next(index for index in range(len(want)) if want[index] != got[index])
        place = f"{name} at byte {at}"
        if name == "out":
            item, offset = divmod(at, program.row)
            described = [text for start, text in program.outputs if start <= offset]
            place = f"item {item}, " + (described[-1] if offset >= REGION else f"its memory at byte {offset}")
        want, got = (int.from_bytes(data[at & ~3 : (at & ~3) + 4], "little") for data in (want, got))
        return Failure("wrong", f"{place}: the word is {got:#010x}, not {want:#010x}")
    return None


def fitting_forms(program, seed, forms):
    """A kernel with a costly feature gets only some of the forms, unless it was saved."""
    # LLVM takes it that no barrier reads or writes what a noalias pointer leads to. burin must not.
    unfit = ["wide"] * bool(program.wave) + ["opt"] * ("shared_noalias" in program.features)
    forms = [form for form in forms if form not in unfit] or ["ssa"]
    if not isinstance(program, Program) or program.features.isdisjoint(COSTLY_FEATURES):
        return forms
    chosen = random.Random(seed).sample(forms, min(len(forms), MOST_FORMS))
    if "raw" in forms and "raw" not in chosen and not program.features.isdisjoint(OPTIMISER_FEATURES):
        chosen[0] = "raw"
    return [form for form in forms if form in chosen]


class Tester:
    checks = ("--verify-each",)
    checks_paths = True  # as burin-check does
    checks_readers = False
    forced = ()  # features that every kernel has

    def __init__(self, args):
        self.args, self.target = args, TARGETS[args.target]
        if args.target == "intel":
            os.environ["OCL_ICD_VENDORS"] = vendors = os.environ["BURIN_INTEL_VENDORS"]
            ctypes.CDLL(f"{vendors}/../../../lib/libstdc++.so.6")  # before LLVM brings in one that is too old for it
        self.llvm = Llvm(args.build / "libfuzz-host.so")
        self.is_spirv = not self.target.chip
        lacks = ("tight", "wide") if self.is_spirv else ("wide",) * self.target.chip.startswith("gfx9")
        self.forms = [form for form in args.forms if form not in lacks]

    def flags(self, seed, form, program=None):
        wave, has_products = (program.wave, "products" in program.features) if program else (0, False)
        if self.is_spirv:
            flags = ["-filetype=obj"] + ["--spirv-max-version=1.4"] * (not self.args.compiler and self.target != VULKAN)
        else:
            flags = [f"-mcpu={self.target.chip}", "-filetype=obj" if self.args.compiler else "-filetype=hsaco"]
        if form == "wide" or wave == 64:
            flags += ["-mattr=+wavefrontsize64"]
        if form == "tight" or (form == "wide" and seed % 2):
            vectors = (24, 32, 48)[seed % 3] + (80 if has_products or (program and "rows" in program.features) else 0)
            flags += [f"--max-vgprs={vectors}", f"--max-sgprs={(32, 40, 48, 64)[seed % 4]}"]
        return flags + ["-O0"] * (form == "plain")

    @property
    def compiler(self):
        return self.args.compiler or [str(self.args.build / "burin"), *self.checks]

    def compile(self, ir, flags):
        steps = [("compile", [*self.compiler, *flags, "-", "-o", "-"])]
        if self.args.compiler and not self.is_spirv:
            steps.append(("link", ["ld.lld-22", "-shared", "/dev/stdin", "-o", "-"]))
        code = ir.encode()
        validate = VALIDATE if self.target == VULKAN else ["spirv-val", "-"]
        for stage, command in steps + [("invalid", validate)] * self.is_spirv:
            done = subprocess.run(command, input=code, capture_output=True, check=False)
            if done.returncode:
                return Failure(stage, complaint(done.stderr, done.returncode))
            code = done.stdout or code
        return code

    def readers_differ(self, ir):
        """What burin-agree says of the text or of its bitcode, if it finds a fault."""
        bitcode = subprocess.run(["llvm-as-22"], input=ir.encode(), capture_output=True, check=True).stdout
        for saved in (ir.encode(), bitcode):
            command = [self.args.build / "burin-agree", "/dev/stdin"]
            done = subprocess.run(command, input=saved, capture_output=True, check=False)
            if done.returncode:
                return complaint(done.stdout, done.returncode)
        return None

    @cached_property
    def device(self):
        """Opened only in a child: PoCL starts threads, which a fork would lose."""
        if self.target == VULKAN:
            return Lavapipe()
        os.environ["POCL_KERNEL_CACHE"] = "0"
        os.chdir(self.args.build)  # PoCL leaves files where it fails
        if self.is_spirv:
            return OpenCl("libOpenCL.so.1", takes_spirv=True, options=b"-cl-std=CL2.0" * (self.args.target == "intel"))
        options = [b"-check"] * self.checks_paths + [LLC_ERRATA] * bool(self.args.compiler)
        return OpenCl(self.args.build / "libemulator-cl.so", takes_spirv=False, options=b" ".join(options))

    def generate(self, seed):
        cannot_run = () if self.args.compile_only else self.target.cannot_run
        without = [*self.args.without, *self.target.lacks, *cannot_run]
        family = "" if self.args.compiler else FAMILIES.get(self.target.chip, "")
        return Program(seed, without, family, self.args.build, self.forced)

    @cached_property
    def llc(self):
        return Llc(self.llvm, self.target)

    def reference(self, program, ssa, **options):
        if not program.family:
            return self.llvm.run(program, **options)
        return self.device.run(program, self.llc.compile(ssa, program.wave, **options), LLC_ERRATA)

    def check(self, program, seed, forms, begin, **options):
        """Gives the first failure, or None."""
        forms = fitting_forms(program, seed, forms)
        text = self.target.ir(program)
        begin(Failure("optimiser", "", forms[0], text))
        pipelines = {FORMS[form] for form in forms + ["ssa"] * bool(program.family)}
        texts = self.llvm.optimized(text, self.target, pipelines, program.wave)
        begin(Failure("reference", "", forms[0], text))
        expected = None if self.args.compile_only else self.reference(program, texts.get(TO_SSA), **options)
        right = set()  # forms often compile to the same bytes
        for form in forms:
            ir = texts[FORMS[form]]
            if self.checks_readers and (fault := self.readers_differ(ir)):
                return Failure("readers", fault, form, ir)
            result = self.compile(ir, self.flags(seed, form, program))
            if not isinstance(result, Failure) and expected and result not in right:
                begin(Failure("run", "", form, ir))
                right.add(result)
                result = difference(program, expected, self.device.run(program, result))
            if isinstance(result, Failure):
                return replace(result, form=form, ir=ir)
        return None

    def reduce(self, program, seed, found):
        def still_fails():
            nonlocal found
            [again] = isolated(lambda _, begin: self.check(program, seed, [found.form], begin), [seed])
            if same := bool(again) and again.kind() == found.kind():
                found = again
            return same

        delete_statements(program, still_fails)
        return found

    def is_drivers_fault(self, seed, failure):
        """PoCL's passes that join work-items fail on about one kernel in a hundred.

        With an irreducible loop they may crash or hang, which shows before anything runs. Otherwise the kernel must
        give the right results without them: by PoCL's other method, or with each work-item in a group of its own.
        PoCL's optimiser has faults too. It must then go wrong in the same place with the SPIR-V that llc writes.
        """
        if self.args.target != "spirv64" or failure.stage not in ("run", "wrong"):
            return False
        program = self.generate(seed)

        def compile_alone(_, __):
            self.device.compile_without_running(self.compile(failure.ir, self.flags(seed, failure.form)))

        def use_other_method(_, begin):
            os.environ["POCL_WORK_GROUP_METHOD"] = "cbs"
            return self.check(program, seed, self.forms, begin)

        def use_groups_of_one(_, begin):
            self.target, self.device.group_size = in_groups_of_one(self.target, program), 1
            return self.check(program, seed, self.forms, begin)

        def use_llc(_, begin):
            self.args.compiler = ["llc-22", "-O0"]
            return self.check(program, seed, [failure.form], begin)

        def fails_alike_from_llc():
            [found] = isolated(use_llc, [seed])
            return bool(found) and found.stage == failure.stage == "wrong" and found.place() == failure.place()

        if failure.stage == "run" and "irreducible" in program.features and not passes(compile_alone):
            return True
        if passes(use_other_method) or ("barriers" not in program.features and passes(use_groups_of_one)):
            return True
        return fails_alike_from_llc()

    def fails_from_source(self, seed, failure):
        """Intel's runtime crashes on the IR itself, or gives a wrong result for it. A refusal does not count."""

        def use_source(_, begin):
            self.device.takes_spirv, self.device.options = False, SPIR_OPTIONS
            self.compile = lambda ir, _flags: as_spir(ir)
            return self.check(self.generate(seed), seed, [failure.form], begin)

        if self.args.target != "intel" or failure.stage not in ("run", "wrong"):
            return False
        [found] = isolated(use_source, [seed])
        return bool(found) and (found.stage == "wrong" or found.detail.startswith(INTELS_CRASH))

    def is_intels_fault(self, seed, failure):
        """The same binary gives the right results without the runtime's vectoriser, or without its optimiser."""

        def leave_scalar(_, begin):
            os.environ["CL_CONFIG_USE_VECTORIZER"] = "false"
            return self.check(self.generate(seed), seed, self.forms, begin)

        def leave_unoptimised(_, begin):
            self.device.options += b" -cl-opt-disable"
            return self.check(self.generate(seed), seed, self.forms, begin)

        has_run = self.args.target == "intel" and failure.stage in ("run", "wrong")
        return has_run and (passes(leave_scalar) or passes(leave_unoptimised))

    def is_hosts_fault(self, seed, failure):
        """LLVM fails on a few vector operations for the host. With scalars alone it then agrees with burin."""

        def use_scalars(_, begin):
            return self.check(self.generate(seed), seed, self.forms, begin, passes="mem2reg,scalarizer")

        return failure.stage in ("wrong", "reference") and passes(use_scalars)

    def is_llcs_fault(self, seed, failure):
        """llc crashes, or its code faults; or its code differs, but with scalars alone agrees with burin's.

        Only GlobalISel is right where 0 - x feeds other arithmetic: the usual selector makes it -x, even for x = 0.
        """

        def use_scalars(settings, _, begin):
            self.llc = Llc(self.llvm, self.target, **settings)
            return self.check(self.generate(seed), seed, self.forms, begin, passes="scalarizer")

        if failure.stage == "wrong":
            return any(passes(partial(use_scalars, way)) for way in ({"level": 0}, {"level": 2}, {"global_isel": True}))
        return failure.stage == "reference"

    def excuse(self, seed, failure):
        if self.generate(seed).family:
            return LLCS_FAULT if self.is_llcs_fault(seed, failure) else None
        if self.is_drivers_fault(seed, failure):
            return DRIVERS_FAULT
        if self.fails_from_source(seed, failure):
            return SOURCE_FAILS
        if self.is_intels_fault(seed, failure):
            return INTELS_FAULT
        return HOSTS_FAULT if self.is_hosts_fault(seed, failure) else None

    def report(self, seed, failure):
        program = self.generate(seed)
        failure = self.reduce(program, seed, failure) if self.args.reduce else failure
        flags, cause = self.flags(seed, failure.form, program), f"{failure.stage}: {failure.detail}"
        saved = self.args.build / "fuzz" / f"{self.args.target}-{seed}-{failure.form}.ll"
        saved.parent.mkdir(exist_ok=True)
        saved.write_text(failure.ir)
        if self.args.reduce and failure.stage == "compile":
            llvm_reduce(saved, [*self.compiler, *flags], failure.detail)
        saved.write_text(f"; {cause}\n; RUN: burin --verify-each {' '.join(flags)} %s -o %t\n{saved.read_text()}")
        saved.with_suffix(".kernel").write_text(SavedProgram.text_of(program))
        print(f"seed {seed}, {failure.form}, {cause}\n  {saved}", flush=True)

    def replay(self, paths):
        """Gives whether all pass that the target can run."""
        programs = {path.name: SavedProgram(path.read_text()) for path in paths}
        unfit = {*self.target.lacks, *self.target.cannot_run}
        fit = {name: program for name, program in programs.items() if unfit.isdisjoint(program.features)}
        fit = {name: each for name, each in fit.items() if each.family in ("", FAMILIES.get(self.target.chip))}
        results = list(isolated(lambda each, begin: self.check(each, each.seed, self.forms, begin), [*fit.values()]))
        for name, failure in zip(fit, results, strict=True):
            print(f"{name}: " + (f"{failure.form}, {failure.stage}: {failure.detail}" if failure else "passes"))
        return results and not any(results)

    def try_seeds(self, seeds):
        """Counts the stages that failed; None stands for a pass."""
        stages = Counter()
        results = isolated(lambda seed, begin: self.check(self.generate(seed), seed, self.forms, begin), seeds)
        for seed, failure in zip(seeds, results, strict=True):
            if excuse := failure and self.excuse(seed, failure):
                print(f"seed {seed}, {failure.form}: {excuse}: {failure.detail}", flush=True)
                stages[excuse] += 1
                continue
            stages[failure and failure.stage] += 1
            if failure:
                self.report(seed, failure)
        return stages


def try_seeds(seeds):
    return tester.try_seeds(seeds)


def names_from(known):
    def parse(text):
        if unknown := set(text.split(",")) - set(known):
            raise argparse.ArgumentTypeError(f"{min(unknown)} is not one of {', '.join(known)}")
        return text.split(",")

    return parse


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--count", type=int, default=1)
    parser.add_argument("--forms", type=names_from(FORMS), default=list(FORMS))
    parser.add_argument("--without", type=names_from(ALL_FEATURES), default=[], help=", ".join(ALL_FEATURES))
    parser.add_argument("--with", type=names_from(ALL_FEATURES), default=[], dest="forced", help="in every kernel")
    parser.add_argument("--reduce", action="store_true", help="make a failing kernel small before it is saved")
    parser.add_argument("--replay", type=Path, nargs="+", metavar="KERNEL", help="try these in place of new ones")
    parser.add_argument("--compile-only", action="store_true", help="look only for refusals, crashes and invalid code")
    parser.add_argument("--readers", action="store_true", help="also hold burin's readers to LLVM's on each kernel")
    parser.add_argument("--compiler", type=shlex.split, help="another, such as llc-22, to test the tester")
    parser.add_argument("--no-check", action="store_true", help="leave out burin-check, to see what a run shows")
    parser.add_argument("--progress", action="store_true", help=f"print the count after each {BATCH} kernels")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


if __name__ == "__main__":
    args = parse_arguments()
    if (judge := JUDGES.get(args.target)) and judge not in os.environ:
        print("skipped: the drivers and spirv-val come from scripts/with-judges")
        sys.exit(SKIPPED)
    tester = Tester(args)
    tester.checks_paths = not args.no_check
    tester.checks_readers = args.readers
    tester.forced = args.forced
    if args.replay:
        sys.exit(not tester.replay(args.replay))
    seeds, size = range(args.seed, args.seed + args.count), min(BATCH, -(-args.count // args.jobs))
    stages = Counter()
    with ProcessPoolExecutor(args.jobs, get_context("fork")) as pool:
        for batch in pool.map(try_seeds, [seeds[first : first + size] for first in range(0, args.count, size)]):
            stages += batch
            if args.progress:
                print(f"{stages[None]} of {stages.total()} so far", flush=True)
    passed = stages.pop(None, 0)
    print(
        f"{passed} of {args.count} kernels pass as {', '.join(tester.forms)}"
        + "".join(f"; {n} {stage}" for stage, n in stages.items())
    )
    if has_no_reference := stages[LLCS_FAULT] > 1 + args.count * MOST_APART:
        print("too many kernels have no reference")
    apart = sum(stages[each] for each in (DRIVERS_FAULT, INTELS_FAULT, SOURCE_FAILS, HOSTS_FAULT, LLCS_FAULT))
    sys.exit(not passed or passed + apart != args.count or has_no_reference)
