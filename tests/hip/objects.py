"""Takes device code back out of what clang writes."""

import struct
import subprocess
from pathlib import Path

MARK = b"__CLANG_OFFLOAD_BUNDLE__"


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{command[0]} exits with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done


def device_code(path):
    """The code object for each chip, from the first bundle in an object, a program or a .hipfb file."""
    data = Path(path).read_bytes()
    bundle, code = data[data.index(MARK) :], {}
    (count,) = struct.unpack_from("<Q", bundle, len(MARK))
    at = len(MARK) + 8
    for _ in range(count):
        offset, size, length = struct.unpack_from("<3Q", bundle, at)
        name = bundle[at + 24 : at + 24 + length].decode()
        at += 24 + length
        if not name.startswith("host"):
            code[name.split("--")[1]] = bundle[offset : offset + size]
    return code


def makers(path):
    """Who made the code for each chip. LLVM 22 always writes this section, and burin never does."""
    return {chip: "llvm" if b".AMDGPU.gpr_maximums" in code else "burin" for chip, code in device_code(path).items()}
