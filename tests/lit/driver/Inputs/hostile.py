"""Damaged and outsized input: the command must exit 0, or 1 with a message, and soon."""

import random
import resource
import subprocess
import sys
from pathlib import Path

GIB = 1 << 30


def burin(data, *flags):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB))

    done = subprocess.run(
        ["burin", "-", *flags], input=data, capture_output=True, timeout=60, preexec_fn=limit, check=False
    )
    assert done.returncode == 0 or (done.returncode == 1 and b"error: " in done.stderr and not done.stdout), done
    return done.stderr.decode(errors="replace")


def refuses(text, cause, *flags):
    messages = burin(text.encode(), "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", *flags)
    assert cause in messages, messages[:1000]


bitcode = Path(sys.argv[1]).read_bytes()
rng = random.Random(1)
for _ in range(300):
    damaged = bytearray(bitcode)
    for _ in range(2):
        damaged[rng.randrange(len(damaged))] ^= 1 << rng.randrange(8)
    burin(damaged)
for size in range(1, len(bitcode) - 64, 41):
    assert "error: " in burin(bitcode[:size]), size

deep = 100_000
refuses("@g = global " + "[1 x " * deep + "i8" + "]" * deep + " undef", "limit of 256")
chain = "%t0 = type {i8}\n" + "".join(f"%t{level + 1} = type {{%t{level}}}\n" for level in range(deep))
refuses(chain + f"@g = global %t{deep} undef", "limit of 256")
backwards = "".join(f"%t{level} = type {{%t{level + 1}}}\n" for level in range(300)) + "%t300 = type {i8}\n"
refuses(backwards + "@g = global %t0 undef", "limit of 256")
refuses("@g = global i5000 0", "limit of 4096 bits")
refuses("@g = global <5000 x i8> undef", "limit of 4096 elements")

doubling = "define internal void @f0() {\nfence acquire\nret void\n}\n"
for level in range(80):
    doubling += f"define internal void @f{level + 1}() {{\ncall void @f{level}()\ncall void @f{level}()\nret void\n}}\n"
refuses(doubling + "define amdgpu_kernel void @k() {\ncall void @f80()\nret void\n}", "inlining would add")
