#!/usr/bin/env python3
"""Compile random kernels, run them, and compare the results with those of the same IR run on the host by LLVM.

gfx1100 code runs on the emulator, and spirv64 on PoCL. Each kernel is tried in several forms:

    ssa    as generated, with its variables in registers
    raw    with its variables still in stack slots
    opt    after LLVM's -O2
    tight  as ssa, with few registers (gfx1100 only)
    wide   as ssa, in waves of 64, for odd seeds with few registers (gfx1100 only)
    plain  as raw, at -O0

A failure prints its seed. With --reduce, statements are deleted while the failure stays, and the IR is saved.
"""

import argparse
import os
import pickle
import re
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

from machines import TARGETS, InvalidProgram, Llvm, OpenCl
from program import FEATURES, REGION, Program

TO_SSA = "always-inline,function(mem2reg,adce),globaldce"
FORMS = {"ssa": TO_SSA, "raw": "verify", "opt": "default<O2>", "tight": TO_SSA, "wide": TO_SSA, "plain": "verify"}
HANG_SECONDS = 60  # of processor time, so that a busy machine fails nothing
SKIPPED = 77


@dataclass(frozen=True)
class Failure:
    stage: str
    detail: str

    def kind(self):
        """What must stay the same while a failure is reduced."""
        return self.stage, "" if self.stage == "wrong" else re.sub(r"\w*\d\w*", "", self.detail)[:70]


def complaint(log, status):
    return " ".join([*log.decode(errors="replace").split(), signal.strsignal(-status) if status < 0 else ""])[:400]


def limit_time():
    resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS + 1))


def isolated(stage, work):
    """Gives work's result, or a Failure. It runs in a child, so that a crash or a hang is only a result."""
    with tempfile.TemporaryFile() as result, tempfile.TemporaryFile() as log:
        if (child := os.fork()) == 0:
            os.dup2(log.fileno(), 2)
            limit_time()
            try:
                pickle.dump(work(), result)
                result.flush()
                os._exit(0)
            except (AssertionError, InvalidProgram) as error:
                print(error, file=sys.stderr, flush=True)
            except Exception:
                traceback.print_exc()
            os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        result.seek(0)
        log.seek(0)
        if status == 0:
            return pickle.load(result)
        return Failure(stage, complaint(log.read(), status))


def difference(program, expected, actual):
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


class Tester:
    def __init__(self, args):
        self.args, self.target = args, TARGETS[args.target]
        library = subprocess.check_output(["llvm-config-22", "--link-shared", "--libfiles"], text=True).strip()
        self.llvm = Llvm(library, args.build / "libfuzz-host.so")
        self.is_spirv = not self.target.chip
        self.forms = [form for form in args.forms if form not in ("tight", "wide") or not self.is_spirv]

    def flags(self, seed, form):
        if self.is_spirv:
            flags = ["-filetype=obj"] + ["--spirv-max-version=1.4"] * (not self.args.compiler)
        else:
            flags = [f"-mcpu={self.target.chip}", "-filetype=obj" if self.args.compiler else "-filetype=hsaco"]
        if form == "wide":
            flags += ["-mattr=+wavefrontsize64"]
        if form == "tight" or (form == "wide" and seed % 2):
            flags += [f"--max-vgprs={(24, 32, 48)[seed % 3]}", f"--max-sgprs={(32, 40, 48, 64)[seed % 4]}"]
        return flags + ["-O0"] * (form == "plain")

    def compile(self, ir, flags):
        compiler = self.args.compiler or [str(self.args.build / "burin"), "--verify-each"]
        steps = [("compile", [*compiler, *flags, "-", "-o", "-"])]
        if self.args.compiler and not self.is_spirv:
            steps.append(("link", ["ld.lld-22", "-shared", "/dev/stdin", "-o", "-"]))
        code = ir.encode()
        for stage, command in steps + [("invalid", ["spirv-val", "-"])] * self.is_spirv:
            done = subprocess.run(command, input=code, capture_output=True, preexec_fn=limit_time, check=False)
            if done.returncode:
                return Failure(stage, complaint(done.stderr, done.returncode))
            code = done.stdout or code
        return code

    def run(self, program, code):
        library = "libOpenCL.so.1" if self.is_spirv else self.args.build / "libemulator-cl.so"
        return OpenCl(library, self.is_spirv).run(program, code)

    def prepare(self, program, forms):
        """The host's results, and the IR after each list of passes."""
        passes = {FORMS[form] for form in forms}
        return isolated(
            "reference",
            lambda: (
                self.llvm.run(program),
                {each: self.llvm.optimized(program, self.target, each) for each in passes},
            ),
        )

    def check(self, program, seed, forms):
        """Gives the first form that fails, its IR and the failure; or None."""
        prepared = self.prepare(program, forms)
        if isinstance(prepared, Failure):
            return forms[0], self.target.ir(program), prepared
        expected, texts = prepared
        for form in forms:
            ir = texts[FORMS[form]]
            result = self.compile(ir, self.flags(seed, form))
            if not isinstance(result, Failure) and not self.args.compile_only:
                result = isolated("run", lambda code=result: difference(program, expected, self.run(program, code)))
            if isinstance(result, Failure):
                return form, ir, result
        return None

    def reduce(self, program, seed, found):
        form, _, failure = found

        def still_fails():
            nonlocal found
            again = self.check(program, seed, [form])
            if same := again and again[2].kind() == failure.kind():
                found = again
            return same

        def attempt(body, start, count, replacement):
            old = body[:]
            body[start : start + count] = replacement
            if not (kept := still_fails()):
                body[:] = old
            return kept

        def shrink(body):
            changed, count = False, len(body)
            while count:
                for start in reversed(range(0, len(body), count)):
                    changed |= attempt(body, start, count, [])
                count = min(count // 2, len(body))
            for place in reversed(range(len(body))):
                inner = body[place].bodies
                changed |= any([shrink(each) for each in inner])
                changed |= any(attempt(body, place, 1, each) for each in inner if each)
            return changed

        while any([shrink(part) for part in reversed(program.parts) if isinstance(part, list)]):
            pass
        return found

    def try_seed(self, seed):
        cannot_run = () if self.args.compile_only else self.target.cannot_run
        program = Program(seed, [*self.args.without, *self.target.lacks, *cannot_run])
        found = self.check(program, seed, self.forms)
        if not found:
            return None
        form, ir, failure = self.reduce(program, seed, found) if self.args.reduce else found
        saved = self.args.build / "fuzz" / f"{self.args.target}-{seed}-{form}.ll"
        saved.parent.mkdir(exist_ok=True)
        saved.write_text(f"; {' '.join(self.flags(seed, form))}\n; {failure.stage}: {failure.detail}\n{ir}")
        print(f"seed {seed}, {form}, {failure.stage}: {failure.detail}\n  {saved}", flush=True)
        return failure.stage


def try_seed(seed):
    return tester.try_seed(seed)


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
    parser.add_argument("--without", type=names_from(FEATURES), default=[], help=", ".join(FEATURES))
    parser.add_argument("--reduce", action="store_true")
    parser.add_argument("--compile-only", action="store_true", help="look only for refusals, crashes and invalid code")
    parser.add_argument("--compiler", type=shlex.split, help="another, such as llc-22, to test the tester")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


if __name__ == "__main__":
    args = parse_arguments()
    if args.target == "spirv64" and "BURIN_HAS_JUDGES" not in os.environ:
        print("skipped: PoCL and spirv-val come from scripts/with-judges")
        sys.exit(SKIPPED)
    os.environ["POCL_KERNEL_CACHE"] = "0"
    tester = Tester(args)
    with ProcessPoolExecutor(args.jobs, get_context("fork")) as pool:
        stages = Counter(pool.map(try_seed, range(args.seed, args.seed + args.count)))
    passed = stages.pop(None, 0)
    print(
        f"{passed} of {args.count} kernels pass as {', '.join(tester.forms)}"
        + "".join(f"; {n} {stage}" for stage, n in stages.items())
    )
    sys.exit(passed != args.count)
