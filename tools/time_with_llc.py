#!/usr/bin/env python3
"""Models how long each kernel runs, compiled by burin and by llc, and prints burin's time over llc's, worst first.

Every figure is modelled: see docs/timing-model.md. Each folder is a suite, and so are the modules named singly.
A module is LLVM IR. Its launch comes from MODULE.launch, or else from the IR if that is tinygrad's or Triton's.
The exit status is 1 if a module is refused, a kernel of burin's faults, or a suite has no kernel that could be timed.
"""

import argparse
import hashlib
import re
import shlex
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

from compare_with_llc import OPT_FLAG, TRIPLE, StepError, build_reference, run

BUILD = Path(__file__).resolve().parent.parent / "build"
LOSS = 1.05
TRITON_SIZE = 1024
TIMING = re.compile(r"modelled (\S+): (\S+) cycles, (\d+) instructions, (\S+) waves, (\d+) scratch, (.*) busy")


@dataclass(frozen=True)
class Timing:
    cycles: float
    instructions: int
    waves: str
    scratch: int
    busiest: str


@dataclass(frozen=True)
class Row:
    name: str
    ours: Timing
    theirs: Timing

    @property
    def ratio(self) -> float:
        return self.ours.cycles / self.theirs.cycles

    def __str__(self) -> str:
        ours, theirs = self.ours, self.theirs
        return (
            f"{self.ratio:5.2f} {ours.instructions:7}/{theirs.instructions:<7} {ours.waves:>4}/{theirs.waves:<4}"
            f" {ours.scratch:4}/{theirs.scratch:<4} {ours.busiest:>11}/{theirs.busiest:<11} {self.name}"
        )


HEADING = f" time {'instructions':^15} {'waves':^9} {'scratch':^9} {'busiest pipe':^23} (burin/llc, modelled)"


@dataclass
class Suite:
    rows: list[Row] = field(default_factory=list)  # the worst first
    skipped: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)

    def summary(self) -> str:
        ratios = [row.ratio for row in self.rows]
        counts = f"{len(ratios)} kernels, {len(self.skipped)} skipped, {len(self.failed)} failed"
        if not ratios:
            return counts
        losing = sum(ratio > LOSS for ratio in ratios) / len(ratios)
        return f"mean {geometric_mean(ratios):.3f}, worst {max(ratios):.2f}, {losing:.0%} lose by over 5% ({counts})"


def read_timings(report: str) -> dict[str, Timing]:
    return {
        name: Timing(float(cycles), int(instructions), waves, int(scratch), busiest)
        for name, cycles, instructions, waves, scratch, busiest in TIMING.findall(report)
    }


def read_faults(report: str) -> dict[str, str]:
    return dict(re.findall(r"^skipped (\S+): (.*)", report, re.MULTILINE))


def digest(*parts: bytes | str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def triton_launch(text: str) -> str:
    """For IR that states its dynamic LDS in a comment. Every integer is taken for a size or a stride."""
    lds = re.search(r"^; dynamic-lds: (\d+)", text, re.MULTILINE)
    kernel = re.search(r"^define .*amdgpu_kernel void @(\w+)\((.*)\).* #\d", text, re.MULTILINE)
    limit = re.search(r'"amdgpu-flat-work-group-size"="\d+,(\d+)"', text)
    if not lds or not kernel or not limit:
        return ""
    known = {"ptr": "[half]", "i32": f"int={TRITON_SIZE}", "i64": f"long={TRITON_SIZE}", "float": "float"}
    types = [parameter.split()[0] for parameter in re.findall(r"\w[^%]*%[\w.]+", kernel[2])]
    fields = [known[name] for name in types] if known.keys() >= set(types) else []
    return f"{kernel[1]}: group={limit[1]} groups=4 sample=1 lds={lds[1]} {' '.join(fields)}\n"


@dataclass(frozen=True)
class Timer:
    chip: str
    build: Path
    burin: Path
    flags: list[str]  # for both compilers
    burin_flags: list[str] = field(default_factory=list)
    time_flags: list[str] = field(default_factory=list)
    opt: str = ""

    def time(self, code: Path, reference: Path, launches: list[Path]) -> str:
        """What burin-time prints. That is kept beside llc's code, by all that it depends on."""
        tool = self.build / "burin-time"
        contents = [path.read_bytes() for path in (code, reference, *launches)]
        kept = reference.with_suffix(f".{digest(str(tool.stat().st_mtime_ns), *self.time_flags, *contents)}.txt")
        if not kept.exists():
            inputs = [] if code == reference else [f"--inputs-of={reference}"]
            kept.write_text(run(tool, code, *inputs, *(f"--launches={path}" for path in launches), *self.time_flags))
        return kept.read_text()

    def reports(self, module: Path, scratch: Path) -> tuple[str, str]:
        """For burin's code and for llc's, which is kept in the build folder."""
        text = module.read_text(errors="replace") if module.suffix == ".ll" else ""
        # tinygrad's IR has no triple, and tinygrad asks for CU mode.
        mode = ["-mattr=+cumode"] if text and "target triple" not in text else []
        flags = [TRIPLE, f"-mcpu={self.chip}", *mode, *self.flags]
        reference = self.build / "bench/llc" / f"{module.stem}-{digest(module.read_bytes(), *flags, *self.opt)}.hsaco"
        reference.parent.mkdir(parents=True, exist_ok=True)
        build_reference(module, flags, reference, scratch, self.opt)
        ours, stated = scratch / "burin.hsaco", scratch / "triton.launch"
        run(self.burin, *flags, *self.burin_flags, "-filetype=hsaco", module, "-o", ours)
        stated.write_text(triton_launch(text))
        sources = (reference.with_suffix(".launch"), stated, module.with_suffix(".launch"))
        launches = [path for path in sources if path.exists()]
        return self.time(ours, reference, launches), self.time(reference, reference, launches)

    def measure(self, modules: list[Path]) -> Suite:
        suite = Suite()
        for module in modules:
            try:
                with tempfile.TemporaryDirectory() as scratch:
                    ours, theirs = self.reports(module, Path(scratch))
            except (StepError, OSError) as error:
                suite.failed.append(f"{module.stem}: {error}")
                continue
            if "--profile" in self.time_flags:
                print(f"{module.stem}, by burin: {ours}{module.stem}, by llc: {theirs}")
            suite.skipped += [f"{module.stem} {why}" for why in read_faults(theirs).values()]
            timings, faults = read_timings(ours), read_faults(ours)
            for name, reference in read_timings(theirs).items():
                if name in timings:
                    suite.rows.append(Row(f"{module.stem} {name}", timings[name], reference))
                else:
                    suite.failed.append(f"{module.stem} {name}: {faults[name]}")
        suite.rows.sort(key=lambda row: -row.ratio)
        return suite


def modules_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".bc", ".ll"))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("places", nargs="+", type=Path, metavar="MODULE|FOLDER")
    add("--chip", default="gfx1100")
    add("--burin", type=Path, help="another compiler than the build folder's")
    add("--build", type=Path, default=BUILD, help="the build folder")
    add("--flags", type=shlex.split, default=[], help="for both compilers")
    add("--burin-flags", type=shlex.split, default=[], help="for burin alone")
    add("--time-flags", type=shlex.split, default=[], help="for burin-time, as --time-flags='--profile --kernel k'")
    add("--opt", **OPT_FLAG)
    add("--worst", type=int, metavar="N", help="list only so many kernels of each suite, and none that was skipped")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    burin = args.burin or args.build / "burin"
    timer = Timer(args.chip, args.build, burin, args.flags, args.burin_flags, args.time_flags, args.opt)
    suites = {str(place): modules_in(place) for place in args.places if place.is_dir()}
    if single := [place for place in args.places if not place.is_dir()]:
        suites["modules"] = single
    status = 0
    for name, modules in suites.items():
        suite = timer.measure(modules)
        skipped = [] if args.worst is not None else [f"skipped {why}" for why in suite.skipped]
        print(HEADING, *suite.rows[: args.worst], *skipped, *(f"FAILED {why}" for why in suite.failed), sep="\n")
        print(f"{args.chip} {name}: modelled time over llc's: {suite.summary()}", flush=True)
        status |= bool(suite.failed or not suite.rows)
    return status


if __name__ == "__main__":
    sys.exit(main())
