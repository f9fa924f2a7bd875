#!/usr/bin/env python3
"""Give burin's SPIR-V to programs that drivers are made of: check_consumers.py BURIN reader|ocloc INPUT...

reader  llvm-spirv -r, with which most drivers read SPIR-V, must give IR that verifies.
ocloc   Intel's GPU compiler must build it.

An input is IR, OpenCL C or a folder of them. Each is compiled as itself, and as under the name llvm-spirv with all
extensions allowed, which must add none but for float atomics. A case has its own flags, and is left out if it is refused or says
`; UNREAD: why`. The IR that is read back must match each of its lines `; READ: regex`.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import driver


def read_back(code, scratch):
    (scratch / "in.spv").write_bytes(code)
    bitcode = driver.output_of(os.environ["BURIN_TRANSLATOR"], "-r", scratch / "in.spv", "-o", "-")
    return driver.output_of("opt-22", "-passes=verify", "-S", given=bitcode).decode()


def build_for_gpu(code, scratch):
    (scratch / "in.spv").write_bytes(code)
    command = ["ocloc", "compile", "-spirv_input", "-device", "tgllp", "-options", "-cl-std=CL3.0"]
    driver.output_of(*command, "-file", scratch / "in.spv", "-out_dir", scratch)


def check(burin, consume, path, scratch):
    ir = driver.ir_of(path) if path.suffix == ".cl" else path.read_bytes()
    header = driver.header_of(ir)
    if {"REFUSED", "UNREAD"} & set(dict(header)):
        return
    if "FLAGS" in dict(header):
        text = consume(driver.valid_spirv(burin, ir, *dict(header)["FLAGS"].split()), scratch)
        for key, pattern in header:
            if key == "READ" and text and not re.search(pattern, text):
                raise driver.Refused(f"what is read back lacks /{pattern}/")
        return
    least = driver.valid_spirv(burin, ir, "--as-llvm-spirv", "--spirv-ext=all")
    if extension := re.search(rb"SPV_(?!EXT_shader_atomic_float)\w+", least):
        raise driver.Refused(f"--spirv-ext=all brings in {extension[0].decode()}")
    consume(least, scratch)
    if consume == read_back:  # Debian 12's ocloc is too old for the default version
        consume(driver.valid_spirv(burin, ir), scratch)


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
                check(burin, read_back if is_reader else build_for_gpu, path, Path(scratch))
            except driver.Refused as error:
                print(f"{path.name}: {error}", flush=True)
                failed += 1
    print(f"{len(paths) - failed} of {len(paths)} pass")
    return failed > 0 or not paths


if __name__ == "__main__":
    sys.exit(main())
