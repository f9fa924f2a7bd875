"""What the Vulkan tests share: the compilers, the validator, and packing and comparing numbers."""

import json
import math
import os
import re
import struct
import subprocess
import sys
from pathlib import Path

SKIPPED = 77
EXAMPLE = Path(__file__).parents[2] / "examples" / "vulkan"


def skip_without_lavapipe():
    if "VULKAN_SDK" not in os.environ or "BURIN_HAS_JUDGES" not in os.environ:
        print("skipped: lavapipe and spirv-val come from scripts/with-judges")
        sys.exit(SKIPPED)


def output_of(*command, given=None):
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    assert not done.returncode, f"{Path(command[0]).name}: {done.stderr.decode(errors='replace').strip()[:800]}"
    return done.stdout


def ir_of(source, level):
    """`level` is -O3 or -Od."""
    target = ["-T", "cs_6_6", "-spirv", "-fspv-target-env=vulkan1.3", "-enable-16bit-types"]
    return output_of("clang-22", "--driver-mode=dxc", *target, level, "-I", EXAMPLE, "-Xclang", "-emit-llvm", source)


def features_of(burin, ir, *flags):
    return json.loads(output_of(burin, "-filetype=null", "--resources=json", *flags, "-", given=ir))["features"]


def valid_shader(burin, ir, *flags):
    code = output_of(burin, "-filetype=obj", "--verify-each", *flags, "-", "-o", "-", given=ir)
    version = re.search(r"vulkan1\.\d", " ".join(flags) + ir.decode())[0]
    layout = ["--scalar-block-layout"] * ("scalarBlockLayout" in features_of(burin, ir, *flags))
    output_of("spirv-val", "--target-env", version, *layout, "-", given=code)
    return code


def flat(rows):
    return [number for row in rows for number in (flat(row) if isinstance(row, list | tuple) else [row])]


def pack(layout, *rows):
    """The layout is repeated until it holds all the numbers."""
    numbers = flat(rows)
    fields = len(struct.unpack(f"<{layout}", bytes(struct.calcsize(f"<{layout}"))))
    return struct.pack("<" + layout * (len(numbers) // fields), *numbers)


def unpack(layout, resource):
    return flat(list(struct.iter_unpack(f"<{layout}", resource.data)))


def expect(actual, expected, tolerance=0):
    expected = flat(expected)
    assert len(actual) == len(expected), f"{len(actual)} numbers, not {len(expected)}"
    for place, (got, want) in enumerate(zip(actual, expected, strict=True)):
        is_near = isinstance(want, float) and math.isclose(got, want, rel_tol=tolerance, abs_tol=tolerance)
        both_nan = isinstance(want, float) and math.isnan(want) and math.isnan(got)
        assert got == want or is_near or both_nan, f"number {place} is {got}, not {want}"


def run_all(checks):
    """Each is a name and something to call. Gives the exit status."""
    failed = 0
    for name, check in checks:
        try:
            check()
        except AssertionError as error:
            print(f"{name}: {error}", flush=True)
            failed += 1
    print(f"{len(checks) - failed} of {len(checks)} pass")
    return failed > 0 or not checks
