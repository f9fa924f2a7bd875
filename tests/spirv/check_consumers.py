#!/usr/bin/env python3
"""Give burin's SPIR-V to programs that drivers are made of: check_consumers.py BURIN reader|ocloc INPUT...

reader  llvm-spirv -r, with which most drivers read SPIR-V, must give IR that verifies.
ocloc   Intel's GPU compiler must build it.

An input is IR, OpenCL C or a folder of them. Each is also compiled as under the name llvm-spirv with all extensions
allowed, which must add none but for float atomics. The reader gets a case with its own flags alone, unless it is
refused or says `; UNREAD: why`; what it gives must match each of the case's lines `; READ: regex`.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import driver

AS_TRANSLATOR = ["--as-llvm-spirv", "--spirv-ext=all"]


def read_back(burin, ir, flags, scratch):
    """With builtins spelled as in OpenCL C, and as in SPIR-V: drivers differ."""
    (scratch / "in.spv").write_bytes(driver.valid_spirv(burin, ir, *flags))
    read = [os.environ["BURIN_TRANSLATOR"], "-r", scratch / "in.spv", "-o", "-"]
    forms = [driver.output_of(*read, f"--spirv-target-env={spelling}") for spelling in ("CL2.0", "SPV-IR")]
    return "".join(driver.output_of("opt-22", "-passes=verify", "-S", given=each).decode() for each in forms)


def check_reader(burin, ir, scratch):
    header = driver.header_of(ir)
    if {"REFUSED", "UNREAD"} & set(dict(header)):
        return
    text = read_back(burin, ir, dict(header).get("FLAGS", "").split(), scratch)
    for key, pattern in header:
        if key == "READ" and not re.search(pattern, text):
            raise driver.Refused(f"what is read back lacks /{pattern}/")
    if "FLAGS" not in dict(header):
        read_back(burin, ir, AS_TRANSLATOR, scratch)
        if extension := re.search(rb"SPV_(?!EXT_shader_atomic_float)\w+", (scratch / "in.spv").read_bytes()):
            raise driver.Refused(f"--spirv-ext=all brings in {extension[0].decode()}")


def check_ocloc(burin, ir, scratch):
    """Debian 12's reads SPIR-V up to 1.2."""
    (scratch / "in.spv").write_bytes(driver.valid_spirv(burin, ir, *AS_TRANSLATOR, "--spirv-max-version=1.2"))
    command = ["ocloc", "compile", "-spirv_input", "-device", "tgllp", "-options", "-cl-std=CL3.0"]
    driver.output_of(*command, "-file", scratch / "in.spv", "-out_dir", scratch)


def main():
    if len(sys.argv) < 4 or sys.argv[2] not in ("reader", "ocloc"):
        sys.exit(__doc__)
    burin, is_reader = sys.argv[1], sys.argv[2] == "reader"
    driver.skip_without_judges()
    if not (os.environ.get("BURIN_TRANSLATOR") if is_reader else shutil.which("ocloc")):
        print("skipped: llvm-spirv and ocloc come from scripts/install")
        return driver.SKIPPED
    given = map(Path, sys.argv[3:])
    paths = [path for each in given for path in (sorted(each.iterdir()) if each.is_dir() else [each])]
    paths, failed = [path for path in paths if path.suffix in (".ll", ".bc", ".cl")], 0
    with tempfile.TemporaryDirectory() as scratch:
        for path in paths:
            try:
                ir = driver.ir_of(path) if path.suffix == ".cl" else path.read_bytes()
                (check_reader if is_reader else check_ocloc)(burin, ir, Path(scratch))
            except driver.Refused as error:
                print(f"{path.name}: {error}", flush=True)
                failed += 1
    print(f"{len(paths) - failed} of {len(paths)} pass")
    return failed > 0 or not paths


if __name__ == "__main__":
    sys.exit(main())
