#!/usr/bin/env python3
"""Run csmith's C programs in one work-item on the emulator, and compare their checksums with the host's.

burin gets each in two forms: raw, as clang's front end leaves it, and opt, after LLVM's -O2.
A program that runs too long on the host is skipped. One on which llc's code fails in the same way is counted apart:
csmith points to members of packed structs, which C leaves undefined.
A failure prints its seed, and is saved as C and as IR.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from fuzz import Failure, Tester, isolated, names_from
from launch import Launch
from machines import TARGETS

FORMS = {"raw": ["-Xclang", "-disable-llvm-passes"], "opt": []}
MOST_BLOCKS, TOO_LONG = 100_000, 77
RUNTIME = Path(__file__).with_name("csmith_runtime.h").resolve()
CLANG = ["clang-22", "-w", "-ffreestanding", "-I/usr/include/csmith", "-include", RUNTIME]
# Without volatiles, which few kernels have, an optimiser has more to do.
OPTIONS = {"--no-volatiles": 0.6, "--no-packed-struct": 0.5, "--no-bitfields": 0.4, "--inline-function": 0.3}


class OneWorkItem(Launch):
    grid, group_size, row, arguments, input = (1, 1, 1), 1, 8, (0, 0), bytes(8)


def generate(seed, folder):
    rng, source = random.Random(seed), folder / "program.c"
    options = [option for option, chance in OPTIONS.items() if rng.random() < chance]
    sizes = ["--max-funcs", str(rng.choice([3, 5, 8])), "--max-block-depth", "4", "--max-array-len-per-dim", "6"]
    subprocess.run(["csmith", "--seed", str(seed), "--no-argc", *options, *sizes, "-o", source], cwd=folder, check=True)
    return source


def host_checksum(source):
    """None if the program runs too long."""
    counting = ["-fsanitize-coverage=trace-pc", "-fno-sanitize-link-runtime"]
    limits, program = [f"-DMOST_BLOCKS={MOST_BLOCKS}", f"-DTOO_LONG={TOO_LONG}"], source.with_suffix("")
    subprocess.run([*CLANG, *counting, *limits, source, "-o", program], check=True)
    done = subprocess.run([program], capture_output=True, check=False)
    if done.returncode == TOO_LONG:
        return None
    done.check_returncode()
    return int(done.stdout)


def to_ir(source, form):
    target = ["--target=amdgcn-amd-amdhsa", f"-mcpu={args.target}", "-nogpulib"]
    return subprocess.check_output([*CLANG, *target, "-O2", *FORMS[form], "-S", "-emit-llvm", source, "-o-"], text=True)


def check(seed, begin, tester):
    """Gives the first failure, or None."""
    begin(Failure("reference"))
    with tempfile.TemporaryDirectory() as folder:
        source = generate(seed, Path(folder))
        if (expected := host_checksum(source)) is None:
            return Failure("skipped")
        texts = {form: to_ir(source, form) for form in args.forms}
    for form, ir in texts.items():
        begin(Failure("run", "", form, ir))
        code = tester.compile(ir, tester.flags(seed, form))
        if isinstance(code, Failure):
            return replace(code, form=form, ir=ir)
        actual = int.from_bytes(tester.device.run(OneWorkItem(), code)[0], "little")
        if actual != expected:
            return Failure("wrong", f"the checksum is {actual:#x}, not {expected:#x}", form, ir)
    return None


def llc_fails_alike(seed, failure):
    llc = Tester(argparse.Namespace(**vars(args), compiler=["llc-22", "-O2"]))
    (theirs,) = isolated(partial(check, tester=llc), [seed])
    is_alike = theirs and (theirs.stage, theirs.form) == (failure.stage, failure.form)
    return is_alike and (
        theirs.detail == failure.detail or all("misaligned" in each.detail for each in (failure, theirs))
    )


def report(seed, failure):
    saved = args.build / "fuzz" / f"csmith-{args.target}-{seed}-{failure.form}.ll"
    saved.parent.mkdir(exist_ok=True)
    saved.write_text(f"; {failure.stage}: {failure.detail}\n{failure.ir}")
    with tempfile.TemporaryDirectory() as folder:
        saved.with_suffix(".c").write_text(generate(seed, Path(folder)).read_text())
    print(f"seed {seed}, {failure.form}, {failure.stage}: {failure.detail}\n  {saved}", flush=True)


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("target", choices=[name for name, target in TARGETS.items() if target.chip])
parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
parser.add_argument("--seed", type=int, default=0, help="the first")
parser.add_argument("--count", type=int, default=1, help="of seeds")
parser.add_argument("--forms", type=names_from(FORMS), default=list(FORMS))
args = parser.parse_args()
tester = Tester(argparse.Namespace(**vars(args), compiler=None))
seeds, stages = range(args.seed, args.seed + args.count), Counter()
for seed, failure in zip(seeds, isolated(partial(check, tester=tester), seeds), strict=True):
    if failure and failure.stage in ("wrong", "run") and llc_fails_alike(seed, failure):
        print(f"seed {seed}, {failure.form}: apart, since llc's code fails alike", flush=True)
        stages["apart"] += 1
        continue
    stages[failure and failure.stage] += 1
    if failure and failure.stage != "skipped":
        report(seed, failure)
passed, skipped, apart = (stages.pop(stage, 0) for stage in (None, "skipped", "apart"))
print(
    f"{passed} of {args.count} programs pass as {', '.join(args.forms)}; "
    f"{skipped} run too long on the host, {apart} apart"
    + "".join(f"; {count} {stage}" for stage, count in stages.items())
)
sys.exit(not passed or bool(stages))
