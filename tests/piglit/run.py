#!/usr/bin/env python3
"""Compile piglit's OpenCL programs with burin, and run them under piglit's own tester, which knows the right values.

spirv64 runs on PoCL, or through tests/spirv/on_intel.py on Intel's runtime, and AMD chips on the emulator.
Run this under scripts/with-judges.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLE = """
    attributes bswap calls-struct clz-optimizations constant-load for-loop gegl-rgb-gamma-u8-to-ragabaf
    get-global-id get-num-groups global-memory i32-stack-array load-hi16 local-memory multiple-stack-objects
    program-scope-arrays pyrit-wpa-psk scalar-arithmetic-double scalar-arithmetic-long scalar-comparison-float
    switch-case vector-conversion atomic_add-local atomic_cmpxchg-global-return builtin-char-rotate-1.0.generated
    builtin-float-sin-1.0.generated vstore_half-float-global
""".split()
SKIPPED = 77
LACKING = "the device lacks what the test needs"


def installed():
    return next(Path("/usr/lib").glob("*/piglit"))


def programs(name):
    return [path for path in sorted(installed().glob(f"*tests/cl/**/{name}.cl")) if b"[test]" in path.read_bytes()]


def failure(source, target, compiler, judge, preloads, scratch):
    """Why the test fails; None if it passes. `judge`, if there is one, is a command that must accept the binary."""
    from opencl_c import to_bitcode

    config = re.search(r"/\*!(.*?)!\*/", source.read_text(errors="replace"), re.DOTALL)[1]
    options = re.search(r"^build_options:([^#\n]*)", config, re.MULTILINE)
    flags = ["-cl-std=CL2.0"] * bool(re.search(r"clc_version_min: *20", config)) + (
        options[1].split() if options else []
    )
    ir, binary, test = (scratch / f"test.{end}" for end in ("bc", "bin", "program_test"))
    if not to_bitcode(source, target, ir, flags):
        return "clang gives no kernel"
    form = "-filetype=obj" if target.startswith("spirv") else "-filetype=hsaco"
    test.write_text(config)
    preload = "LD_PRELOAD=" + ":".join(map(str, preloads))
    tester = ["env", preload, installed() / "bin" / "cl-program-tester", "-config", test, binary]
    for command in filter(None, [[*compiler, form, ir, "-o", binary], judge and [judge, binary], tester]):
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            break
    if not done.returncode and '"result": "pass"' in done.stdout:
        return None
    if '"result": "skip"' in done.stdout:
        return LACKING
    return (
        "\n  ".join([*re.findall(r'"subtest": \{(.*) : "fail"', done.stdout), *done.stderr.splitlines()][:6])
        or done.stdout[-300:]
        or f"exit status {done.returncode}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", help="spirv64, or an AMD chip")
    parser.add_argument("names", nargs="*", default=SAMPLE, help="of tests, with wildcards; by default a sample")
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build", help="the build folder")
    parser.add_argument("--except", dest="left_out", nargs="+", default=[], metavar="NAME")
    args = parser.parse_args()
    if "BURIN_HAS_JUDGES" not in os.environ:
        print("skipped: PoCL and ROCm's device libraries come from scripts/with-judges")
        return SKIPPED
    is_spirv = args.target.startswith("spirv")
    compiler = [args.build / "burin", "--verify-each"]
    judge = "spirv-val" if is_spirv else args.build / "burin-check"
    preload = args.build / ("libpiglit-spirv-shim.so" if is_spirv else "libemulator-cl.so")
    failed = total = 0
    with tempfile.TemporaryDirectory() as scratch:
        for name in (name for name in args.names if name not in args.left_out):
            sources = programs(name)
            if not sources:
                sys.exit(f"piglit has no test {name}")
            for source in sources:
                total += 1
                if why := failure(source, args.target, compiler, judge, [preload], Path(scratch)):
                    print(f"{source.stem}: {why}", flush=True)
                    failed += 1
    print(f"{total - failed} of {total} tests pass")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
