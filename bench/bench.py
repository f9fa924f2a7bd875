#!/usr/bin/env python3
"""Measure burin beside `llc-22 -O2` on the OpenCL kernels of darktable and UFO, from Debian's packages.

speed         llc's CPU time over burin's: whole processes, summed, the best of --runs for each module
net           the same, less each side's start-up (the time of --version) for every module
memory        burin's peak resident size over llc's, on the largest module
bytes         SPIR-V: burin's over llc's. This and the next two are geometric means.
instructions  AMDGPU: burin's over llc's, waits and hints aside
vgprs         AMDGPU: burin's vector registers over llc's, kernel by kernel
scratch       AMDGPU: kernels that use scratch memory where llc's use none
modelled      AMDGPU: how long burin's kernels run over llc's, by the emulator's timing model, for each suite
executed      AMDGPU, with --executed: the instructions that the emulator runs, over llc's

The two compilers take turns on each module, so a noisy machine slows both. Run this under scripts/with-judges.
"""

import argparse
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

import code_figures
from opencl_c import to_bitcode
from time_with_llc import Timer, modules_in

PACKAGES = {"darktable": "usr/share/darktable/kernels", "ufo-filters-data": "usr/share/ufo"}
LLC = ["llc-22", "-O2"]
WORST_KERNELS, WORST_MODELLED = 10, 3
PROGRAMS = Path(__file__).resolve().parent.parent / "tests/programs"
RECORDED = {
    "gfx1100": {"triton": "triton", "tinygrad": "tinygrad"},
    "gfx1201": {"triton": "chips/gfx1201"},
    "gfx942": {"triton": "chips/gfx942"},
}


def unpack(package: str, cache: Path) -> Path:
    root = cache / package
    if not root.exists():
        subprocess.run(["apt-get", "-qq", "download", package], cwd=cache, check=True)
        for archive in cache.glob(f"{package}_*.deb"):
            subprocess.run(["dpkg", "-x", archive, root], check=True)
            archive.unlink()
    return root


def corpus(target: str, cache: Path) -> list[Path]:
    folder, complete = cache / target, cache / target / ".complete"
    if not complete.exists():
        print(f"Compiling the kernels to IR for {target}", flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs = [
                pool.submit(to_bitcode, source, target, folder / f"{package}-{source.stem}.bc")
                for package, kernels in PACKAGES.items()
                for source in (unpack(package, cache) / kernels).glob("*.cl")
            ]
        if any([job.result() for job in jobs]):
            complete.touch()
    return sorted(folder.glob("*.bc"))


def cpu_seconds(command: list[str]) -> float | None:
    """None if the command fails."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return None if status else usage.ru_utime + usage.ru_stime


def peak_mib(command: list[str]) -> float:
    """By GNU time, since a child of Python's starts with Python's own peak."""
    report = subprocess.run(["/usr/bin/time", "-f", "\n%M", *command], capture_output=True, text=True, check=False)
    return int(report.stderr.split()[-1]) / 1024


@dataclass
class Results:
    times: list[tuple[int, float, float]] = field(default_factory=list)  # a module's bytes; burin's seconds, llc's
    ratios: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    kernels: list[tuple[str, code_figures.Kernel, code_figures.Kernel]] = field(default_factory=list)

    def compare(self, target: str, module: Path, ours: Path, theirs: Path) -> None:
        if target.startswith("spirv"):
            self.ratios["bytes"].append(ours.stat().st_size / theirs.stat().st_size)
            return
        mine, peer = code_figures.listings(ours), code_figures.listings(theirs)
        my_work, peer_work = (sum(map(code_figures.work, side.values())) for side in (mine, peer))
        self.ratios["instructions"].append(my_work / peer_work)
        my_kernels = code_figures.kernels(ours, mine)
        for name, kernel in code_figures.kernels(theirs, peer).items():
            self.kernels.append((f"{module.stem} {name}", my_kernels[name], kernel))
            self.ratios["vgprs"].append(my_kernels[name].vgprs / kernel.vgprs)

    def print_kernels(self) -> None:
        print(f"  scratch      {sum(mine.scratch > 0 == peer.scratch for _, mine, peer in self.kernels):3}")
        print("  The most instructions beside llc, of the kernels in which it leaves no call:")
        whole = [row for row in self.kernels if not row[2].calls]
        for name, mine, peer in sorted(whole, key=lambda row: -row[1].instructions / row[2].instructions)[
            :WORST_KERNELS
        ]:
            print(f"    {mine.instructions:6} {peer.instructions:6}  {name}")


def best_time(command: list[str], runs: int) -> float | None:
    times = [cpu_seconds(command) for _ in range(runs)]
    return None if None in times else min(time or 0 for time in times)


def measure(target: str, modules: list[Path], args: argparse.Namespace, cache: Path) -> Results | None:
    """None if burin fails on a module."""
    flags = [*([] if target.startswith("spirv") else [f"-mcpu={target}"]), *args.flags]
    burin, ours, theirs, optimised = str(args.build / "burin"), cache / "ours.o", cache / "theirs.o", cache / "opt.bc"

    def commands(module: Path) -> tuple[list[str], list[list[str]]]:
        llc = [*LLC, *flags, "-filetype=obj", str(optimised if args.raw else module), "-o", str(theirs)]
        opt = ["opt-22", "-O2", "-disable-verify", *flags, str(module), "-o", str(optimised)]
        return [burin, *flags, "-filetype=obj", str(module), "-o", str(ours)], [opt, llc] if args.raw else [llc]

    results = Results()
    for module in modules:
        mine, peer = commands(module)
        our_time, their_times = best_time(mine, args.runs), [best_time(step, args.runs) for step in peer]
        if our_time is None:
            print(f"burin fails on {module}")
            return None
        if None in their_times:
            print(f"{module.name} is left out: LLVM fails on it")
            continue
        results.times.append((module.stat().st_size, our_time, sum(time or 0 for time in their_times)))
        results.compare(target, module, ours, theirs)
    if not results.times:
        return None

    mine, peer = commands(max(modules, key=lambda path: path.stat().st_size))
    our_peak, their_peak = peak_mib(mine), max(map(peak_mib, peer))
    our_total, their_total = (sum(row[side] for row in results.times) for side in (1, 2))
    our_start, their_start = (
        len(results.times) * sum(best_time([step[0], "--version"], 9) or 0 for step in side) for side in ([mine], peer)
    )
    print(f"{target}: {len(results.times)} modules")
    print(f"  speed        {their_total / our_total:6.2f}   ({our_total:.3f} s, llc {their_total:.3f} s)")
    print(f"  net          {(their_total - their_start) / (our_total - our_start):6.2f}")
    print(f"  memory       {our_peak / their_peak:6.2f}   ({our_peak:.0f} MiB, llc {their_peak:.0f} MiB)")
    for name, ratios in results.ratios.items():
        print(f"  {name:12} {geometric_mean(ratios):6.2f}")
    if results.kernels:
        results.print_kernels()
    return results


def suites(chip: str, args: argparse.Namespace, cache: Path) -> dict[str, list[Path]]:
    if args.ir:
        return {folder.name: modules_in(folder) for folder in args.ir}
    modules = corpus(chip, cache)
    packaged = {package: [path for path in modules if path.name.startswith(package)] for package in PACKAGES}
    return packaged | {name: modules_in(PROGRAMS / folder) for name, folder in RECORDED.get(chip, {}).items()}


def print_modelled(chip: str, args: argparse.Namespace, cache: Path) -> bool:
    """Whether each suite had kernels to time, and burin's code ran wherever llc's did."""
    timer, sound = Timer(chip, args.build, args.build / "burin", args.flags), True
    print("  Modelled time, over llc's:")
    for name, modules in suites(chip, args, cache).items():
        suite = timer.measure(modules)
        print(f"    {name}: {suite.summary()}")
        for line in [*(f"{row.ratio:.2f}  {row.name}" for row in suite.rows[:WORST_MODELLED]), *suite.failed]:
            print(f"      {line}", flush=True)
        sound &= bool(suite.rows) and not suite.failed
    return sound


def print_executed(chip: str, modules: list[Path], args: argparse.Namespace) -> None:
    tool = Path(__file__).resolve().parent.parent / "tools/compare_with_llc.py"
    options = [f"--chip={chip}", f"--build={args.build}", f"--flags={shlex.join(args.flags)}"]
    report = subprocess.run([sys.executable, tool, *options, *modules], capture_output=True, text=True, check=False)
    for line in report.stdout.splitlines()[-2:]:
        print(f"  {line}")


def plot(measured: dict[str, Results], output: Path) -> None:
    script = [
        f"set terminal svg size {460 * len(measured)},360 background 'white'",
        f"set multiplot layout 1,{len(measured)}",
        "set logscale xy; set grid; set key top left; set xlabel 'module size, KiB'; set ylabel 'CPU time, ms'",
    ]
    for target, results in measured.items():
        script += ["$times << END", *(f"{s / 1024} {a * 1000} {b * 1000}" for s, a, b in results.times), "END"]
        script += [
            f"set title '{target}'",
            "plot $times using 1:3 title 'llc' pt 6, $times using 1:2 title 'burin' pt 7 ps 0.6",
        ]
    output.write_bytes(subprocess.check_output(["gnuplot"], input="\n".join(script).encode()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("targets", nargs="*", default=["spirv64", "gfx1100"])
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--ir", type=Path, nargs="+", metavar="FOLDER", help="measure these .bc and .ll files instead")
    parser.add_argument("--flags", type=shlex.split, default=[], help="for both compilers")
    parser.add_argument("--raw", action="store_true", help="the IR is unoptimised: LLVM's side runs opt -O2 first")
    parser.add_argument("--executed", action="store_true", help="also run both sides' code on the emulator")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="draw compile time against module size")
    args = parser.parse_args()
    cache = args.build / "bench"
    cache.mkdir(exist_ok=True)
    given = [path for folder in args.ir or [] for path in modules_in(folder)]
    if args.ir and (not given or len(args.targets) != 1):
        parser.error("--ir needs one target, and folders that hold IR for it")
    measured = {}
    for target in args.targets:
        if not (given or target.startswith("spirv") or "ROCM_DEVICE_LIB_PATH" in os.environ):
            print(f"{target} is skipped: it needs ROCm's device libraries, from scripts/install bench")
        elif results := measure(target, given or corpus(target, cache), args, cache):
            measured[target] = results
            if results.kernels and not print_modelled(target, args, cache):
                return 1
            if args.executed and results.kernels:
                print_executed(target, given or corpus(target, cache), args)
        else:
            return 1
    if args.plot:
        plot(measured, args.plot)
    return 0


if __name__ == "__main__":
    sys.exit(main())
