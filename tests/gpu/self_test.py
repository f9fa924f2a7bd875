#!/usr/bin/env python3
"""Test gpu_test.py with the emulator and PoCL in place of a card: self_test.py BUILD"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

SKIPPED = 77
# Stands for burin, and spoils the IR first.
SPOILER = """#!{python}
import pathlib, re, subprocess, sys, time
arguments = sys.argv[1:]
place = next((i for i, each in enumerate(arguments) if each == "-" or each.endswith((".ll", ".bc"))), None)
ir = b""
if place is not None:
    text = subprocess.check_output(["opt-22", "-S", arguments[place], "-o", "-"], text=True)
    ir, arguments[place] = ({change}).encode(), "-"
sys.exit(subprocess.run(["{burin}", *arguments], input=ir).returncode)
"""
WRONG = r"""re.sub(r"= (f?)add( nuw| nsw)* ", r"= \1sub ", text)"""
STRAY = r"""text.replace("ret void", "store volatile i32 0, ptr addrspace(1) null\nret void")"""
HANG = "time.sleep(600) if '-O0' in arguments else text"
TESTS = ["piglit/for-loop", "programs/triton/gelu.ll", "random/1000"]


def report_of(*flags, status, drivers=None):
    command = [sys.executable, "-B", Path(__file__).with_name("gpu_test.py"), f"--build={build}", f"--output={folder}"]
    environment = os.environ | ({"OCL_ICD_VENDORS": str(drivers)} if drivers else {})
    done = subprocess.run([*command, *flags], capture_output=True, text=True, env=environment, check=False)
    assert done.returncode == status, f"{flags} gave status {done.returncode}:\n{done.stdout}{done.stderr}"
    if status != SKIPPED:
        assert (folder / "report.txt").read_text().split(", after")[0] in done.stdout
    return done.stdout


def expect(report, *patterns):
    for pattern in patterns:
        assert re.search(pattern, report, re.M), f"/{pattern}/ is not in:\n{report}"


def spoiled(change):
    path = folder / "spoiler"
    path.write_text(SPOILER.format(python=sys.executable, change=change, burin=build / "burin"))
    path.chmod(0o755)
    return f"--burin={path}"


if "BURIN_HAS_JUDGES" not in os.environ:
    print("skipped: PoCL and ROCm's device libraries come from scripts/with-judges")
    sys.exit(SKIPPED)
build = Path(sys.argv[1]).resolve()
emulator = f"--library={build / 'libemulator-cl.so'}"
with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    expect(report_of(status=SKIPPED, drivers=folder), "there is no card", "No OpenCL driver")
    expect(report_of(status=SKIPPED), "there is no card", "--device=0: .* is no GPU")

    passes = [f"^{part}: +[1-9]\\d* pass, 0 fail, 0 skipped$" for part in ("piglit", "programs", "random")]
    expect(
        report_of(emulator, "--seconds=6", status=0), r"^burin: +burin \d", "^device: +gfx1100", "^finished", *passes
    )
    expect(report_of(emulator, *TESTS, status=0), *passes)
    expect(report_of("--device=0", "--seconds=0", status=0), "given spirv64", passes[0], passes[2])

    report = report_of(emulator, spoiled(WRONG), *TESTS, status=1)
    expect(report, "^FAILED piglit/for-loop", "^FAILED programs/.* and llc's is", "^FAILED random/1000")
    again = shlex.split(shlex.split(re.findall("GPU_FLAGS=(.*)", report)[1])[0])
    expect(report_of(*again, status=1), "^programs: +0 pass, 1 fail")

    report = report_of(emulator, spoiled(STRAY), *TESTS[1:], status=1)
    expect(
        report, "^FAILED programs/.*in burin's gelu, exit status 1: emulator", "^random: +0 pass, 1 fail", "^finished"
    )
    report = report_of(emulator, spoiled(HANG), "--timeout=15", TESTS[2], TESTS[0], status=1)
    expect(report, "^FAILED random/1000: .*no answer in 15 s", passes[0], "^finished")
print("gpu-test reports passes, wrong results, crashes, hangs and the lack of a card")
