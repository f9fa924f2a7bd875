#!/usr/bin/env python3
"""Measure burin beside `llc-22 -O2` on the OpenCL kernels of darktable and UFO, from Debian's packages.

speed    llc's CPU time over burin's: whole processes, summed, the best of --runs for each module
memory   burin's peak resident size over llc's, on the largest module
size     burin's over llc's, as a geometric mean: bytes of SPIR-V, or AMDGPU instructions other than waits and hints

The two compilers take turns on each module, so a noisy machine slows both. Run this under scripts/with-judges.
"""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

from opencl_c import to_bitcode

PACKAGES = {"darktable": "usr/share/darktable/kernels", "ufo-filters-data": "usr/share/ufo"}
LLC = ["llc-22", "-O2"]
NO_WORK = ("s_wait", "s_delay_alu", "s_clause", "s_nop", "s_code_end")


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
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return None if status else usage.ru_utime + usage.ru_stime


def peak_mib(command: list[str]) -> float:
    """By GNU time, since a child of Python's starts with Python's own peak."""
    report = subprocess.run(["/usr/bin/time", "-f", "\n%M", *command], capture_output=True, text=True, check=False)
    return int(report.stderr.split()[-1]) / 1024


def size(target: str, output: Path) -> int:
    if target.startswith("spirv"):
        return output.stat().st_size
    listing = subprocess.check_output(["llvm-objdump-22", "-d", output], text=True)
    return sum(not name.startswith(NO_WORK) for name in re.findall(r"^\t([a-z]\w+)", listing, re.MULTILINE))


def measure(target: str, modules: list[Path], burin: Path, output: Path, runs: int) -> bool:
    """False if burin fails on a module."""
    flags = ["-filetype=obj", "-o", str(output), *([] if target.startswith("spirv") else [f"-mcpu={target}"])]
    compilers = [[str(burin), *flags], [*LLC, *flags]]
    totals, sizes, succeeded = [0.0, 0.0], [], True
    for module in modules:
        results = []
        for compiler in compilers:
            times = []
            for _ in range(runs):
                output.unlink(missing_ok=True)
                times.append(cpu_seconds([*compiler, str(module)]))
            if None in times:
                print(f"{module.name} is left out: {compiler[0]} fails on it")
                succeeded &= compiler is not compilers[0]
                break
            results.append((min(time or 0 for time in times), size(target, output)))
        else:
            totals = [total + seconds for total, (seconds, _) in zip(totals, results, strict=True)]
            sizes.append(results[0][1] / results[1][1])
    if not sizes:
        return False
    largest = max(modules, key=lambda path: path.stat().st_size)
    ours, theirs = (peak_mib([*compiler, str(largest)]) for compiler in compilers)
    print(f"{target}: {len(sizes)} modules")
    print(f"  speed  {totals[1] / totals[0]:6.2f}   ({totals[0]:.3f} s, llc {totals[1]:.3f} s)")
    print(f"  memory {ours / theirs:6.2f}   ({ours:.0f} MiB, llc {theirs:.0f} MiB)")
    print(f"  size   {geometric_mean(sizes):6.2f}", flush=True)
    return succeeded


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("targets", nargs="*", default=["spirv64", "gfx1100"])
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--ir", type=Path, nargs="+", metavar="FOLDER", help="measure these .bc and .ll files instead")
    args = parser.parse_args()
    cache = args.build / "bench"
    cache.mkdir(exist_ok=True)
    given = sorted(path for folder in args.ir or [] for path in folder.iterdir() if path.suffix in (".bc", ".ll"))
    if args.ir and (not given or len(args.targets) != 1):
        parser.error("--ir needs one target, and folders that hold IR for it")
    succeeded = True
    for target in args.targets:
        if given or target.startswith("spirv") or "ROCM_DEVICE_LIB_PATH" in os.environ:
            succeeded &= measure(
                target, given or corpus(target, cache), args.build / "burin", cache / "out.o", args.runs
            )
        else:
            print(f"{target} is skipped: it needs ROCm's device libraries, from scripts/install bench")
    return not succeeded


if __name__ == "__main__":
    sys.exit(main())
