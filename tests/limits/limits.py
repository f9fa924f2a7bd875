#!/usr/bin/env python3
"""Damaged and outsized input, under caps of 1 GiB and ten seconds: the command exits 0, or 1 with the right message.

limits.py BURIN LLVM_TOOLS [DAMAGED_FILES]
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CAPS = ["prlimit", f"--as={1 << 30}", "--cpu=10"]
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
AMDGPU, SPIRV = ("-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"), ("-mtriple=spirv64",)
BOTH = AMDGPU, SPIRV
P = "ptr addrspace(1)"
COMPILES = None


def kernel(*lines, before="", parameters=f"{P} %p, {P} %q, i32 %n"):
    return f"{before}\ndefine KERNEL void @k({parameters}) {{\n" + "\n".join(lines) + "\nret void\n}\n"


def repeated(count, line):
    return "\n".join(line.replace("#", str(i)).replace("^", str(i + 1)) for i in range(count))


def doubling(levels, leaf):
    """A call tree with 2^levels leaves."""
    caller = f"define internal void @f^({P} %p) {{\ncall void @f#({P} %p)\ncall void @f#({P} %p)\nret void\n}}"
    leaf = f"define internal void @f0({P} %p) {{\n{leaf}\nret void\n}}\n"
    return kernel(f"call void @f{levels}({P} %p)", before=leaf + repeated(levels, caller))


def copy(type_, count=1):
    return repeated(count, f"%v# = load volatile {type_}, {P} %p\nstore volatile {type_} %v#, {P} %q")


def chain(type_, operation, count):
    steps = repeated(count, f"%v^ = {operation}".replace("@@", f"{type_} %v#"))
    return kernel(f"%v0 = load {type_}, {P} %p", steps, f"store {type_} %v{count}, {P} %q")


def array_in(space, words):
    pointer = f"ptr addrspace({space})"
    slot = f"%a = alloca [{words} x i32], addrspace(5)" if space == 5 else f"%a = bitcast {pointer} @a to {pointer}"
    before = f"@a = internal addrspace(3) global [{words} x i32] poison"
    return kernel(slot, f"store volatile i32 1, {pointer} %a", before=before)


def kernels_over_chain(count, leaf, before=""):
    last = f"define internal void @f{count}({P} %p) {{\n{leaf}\nret void\n}}"
    callees = repeated(count, f"define internal void @f#({P} %p) {{\ncall void @f^({P} %p)\nret void\n}}")
    kernels = repeated(count, f"define KERNEL void @k#({P} %p) {{\ncall void @f0({P} %p)\nret void\n}}")
    return "\n".join([before, last, callees, kernels])


def kernels_with_own_callees(count):
    """Together they need far more LDS and stack than a chip has."""
    return repeated(
        count,
        """@v# = internal addrspace(3) global [4000 x i32] poison
define internal void @f#(i32 %n) {
  %a = alloca [4000 x i32], addrspace(5)
  store volatile ptr addrspace(3) @v#, ptr addrspace(5) %a
  call void @f#(i32 %n)
  ret void
}
define KERNEL void @k#(i32 %n) {
  call void @f#(i32 %n)
  ret void
}""",
    )


DEEP = 100_000
PAIRS = "%t0 = type {LEAF}\n" + repeated(60, "%t^ = type {%t#, %t#}")  # doubles at each level
NESTING, SPLITTING = "nest deeper than the limit of 256", "operations, past the limit of 1048576"
RECURSIVE = """define internal void @f(i32 %n) {
  %a = alloca [40000 x i32], addrspace(5)
  store volatile i32 1, ptr addrspace(5) %a
  call void @f(i32 %n)
  store volatile i32 1, ptr addrspace(5) %a
  ret void
}"""

# What it is, the targets, the IR, and a part of the message.
CASES = [
    ("brackets", BOTH, "@g = global " + "[1 x " * DEEP + "i8" + "]" * DEEP + " undef", NESTING),
    (
        "named types",
        BOTH,
        "%t0 = type {i8}\n" + repeated(DEEP, "%t^ = type {%t#}") + f"\n@g = global %t{DEEP} undef",
        NESTING,
    ),
    (
        "types used early",
        BOTH,
        repeated(300, "%t# = type {%t^}") + "\n%t300 = type {i8}\n@g = global %t0 undef",
        NESTING,
    ),
    ("integer width", BOTH, "@g = global i5000 0", "i5000 is past the limit of 4096 bits"),
    ("vector length", BOTH, "@g = global <5000 x i8> undef", "<5000 x i8> is past the limit of 4096 elements"),
    ("call tree", [AMDGPU], doubling(80, "fence acquire"), "inlining would add"),
    ("call tree", [SPIRV], doubling(80, "fence acquire"), COMPILES),
    ("call tree of vectors", [AMDGPU], doubling(16, copy("<64 x i64>").replace("%q", "%p")), "inlining would add"),
    (
        "kernels over a chain",
        [SPIRV],
        kernels_over_chain(50_000, f"store i8 1, {P} @g", "@g = addrspace(1) global i8 0"),
        COMPILES,
    ),
    ("kernels over a chain to a trap", [SPIRV], kernels_over_chain(20_000, "call void @llvm.trap()"), COMPILES),
    (
        "invalid functions",
        [SPIRV],
        repeated(
            50_000,
            "define i32 @f#() {\n%0 = add i32 %1, 1\n%1 = add i32 %0, 1\nret i32 %1\n}".replace("%0", "%a").replace(
                "%1", "%b"
            ),
        ),
        "does not dominate this use\n  in:  @f49999",
    ),
    ("huge copy", [AMDGPU], kernel(copy("[100000000 x i32]")), "200000000 " + SPLITTING),
    ("huge copy", [SPIRV], kernel(copy("[100000000 x i32]")), COMPILES),
    ("huge copy of odd integers", BOTH, kernel(copy("[100000000 x i24]")), SPLITTING),
    ("large value", [AMDGPU], kernel(copy("[100000 x i32]")), "400000 bytes is past the limit of 262144"),
    ("many large copies", BOTH, kernel(copy("[60000 x i24]", 100)), "12000000 " + SPLITTING),
    ("huge store of zeros", BOTH, kernel(f"store [1000000000 x i32] zeroinitializer, {P} %p"), COMPILES),
    ("huge store of poison", [SPIRV], kernel(f"store [1000000000 x i32] poison, {P} %p"), COMPILES),
    ("huge store of poison", [AMDGPU], kernel(f"store [1000000000 x i32] poison, {P} %p"), SPLITTING),
    ("huge memcpy", BOTH, kernel(f"call void @llvm.memcpy({P} %p, {P} %q, i64 {1 << 40}, i1 false)"), COMPILES),
    ("huge memmove", BOTH, kernel(f"call void @llvm.memmove({P} %p, {P} %q, i64 {1 << 40}, i1 false)"), COMPILES),
    ("empty array", BOTH, kernel(copy(f"[{1 << 60} x {{}}]")), COMPILES),
    ("wide products", BOTH, chain("i4096", "mul @@, %v0", 1000), SPLITTING),
    ("wide shifts", BOTH, chain("i4096", "lshr @@, %v0", 1000), SPLITTING),
    ("long vectors", BOTH, chain("<4096 x i64>", "udiv @@, %v0", 1000), SPLITTING),
    ("one wide division", BOTH, chain("i4096", "udiv @@, 12345678901234567890123", 1), COMPILES),
    ("one long vector", BOTH, chain("<4096 x i8>", "mul @@, %v0", 1), COMPILES),
    ("long vector of wide integers", BOTH, chain("<4096 x i4096>", "mul @@, %v0", 1), SPLITTING),
    (
        "huge variable",
        [AMDGPU],
        kernel(f"store {P} @g, {P} %p", before=f"@g = addrspace(1) global [{1 << 50} x i8] zeroinitializer"),
        "more than the limit of",
    ),
    ("LDS", [AMDGPU], array_in(3, 20000), "needs 80000 bytes of LDS, and gfx1100 has 65536"),
    ("LDS past 32 bits", [AMDGPU], array_in(3, 1 << 30), "needs 1 GiB or more of LDS"),
    (
        "stack",
        [AMDGPU],
        array_in(5, 100000),
        "needs 400000 bytes of private memory for each work-item, and gfx1100 has",
    ),
    ("stack past 32 bits", [AMDGPU], array_in(5, 1 << 30), "needs 1 GiB or more of private memory"),
    (
        "stack with calls",
        [AMDGPU],
        kernel(
            "%a = alloca [40000 x i32], addrspace(5)",
            "store volatile i32 1, ptr addrspace(5) %a",
            "call void @f(i32 %n)",
            before=RECURSIVE,
        ),
        "bytes of private memory",
    ),
    ("kernels with a callee each", [AMDGPU], kernels_with_own_callees(9000), COMPILES),
    (
        "arguments",
        [AMDGPU],
        kernel(parameters=f"ptr addrspace(4) byref([{1 << 31} x i8]) %a, ptr addrspace(4) byref([{1 << 31} x i8]) %b"),
        "bytes of arguments, and gfx1100 has 4294967295",
    ),
    ("parameters", [SPIRV], kernel(parameters=", ".join(["i32"] * 300)), "300 parameters, past SPIR-V's limit of 255"),
    ("type that doubles", BOTH, kernel(copy("%t28"), before=PAIRS.replace("LEAF", "i1")), SPLITTING),
    ("empty type that doubles", BOTH, kernel(copy("%t60"), before=PAIRS.replace("LEAF", "")), COMPILES),
]


def compile_(source, *flags):
    """Gives the messages of a refusal, or None."""
    is_path = isinstance(source, Path)
    command = [*CAPS, burin, source if is_path else "-", *flags, "-filetype=obj", "-o", "-"]
    done = subprocess.run(command, input=None if is_path else source, capture_output=True, check=False)
    messages = done.stderr.decode(errors="replace")
    assert done.returncode == 0 or (done.returncode == 1 and "error: " in messages and not done.stdout), (
        f"exit status {done.returncode}: {messages[:300]}"
    )
    return messages if done.returncode else None


def expect(what, cause, source, *flags):
    try:
        messages = compile_(source, *flags)
        assert messages is None if cause is COMPILES else cause in (messages or ""), (messages or "it compiles")[:300]
    except AssertionError as error:
        failures.append(f"{what}, {' '.join(flags)}: {error}")


def try_sections(count, filetype):
    """Each variable has a section of its own, where LLVM's tools must find it. One of the last holds an address."""
    variables = repeated(count - 1, '@v# = addrspace(1) global i32 #, section "s#"')
    ir = kernel(before=f'{variables}\n@last = addrspace(1) global {P} @v7, section "end"')
    command = [*CAPS, burin, "-", *AMDGPU, f"-filetype={filetype}", "-o", "-"]
    done = subprocess.run(
        command, input=ir.replace("KERNEL", "amdgpu_kernel").encode(), capture_output=True, check=False
    )
    if done.returncode:
        return done.stderr.decode()
    code = done.stdout
    if filetype == "asm":
        code = subprocess.check_output(
            [tools / "llvm-mc", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=obj"], input=code
        )
    listing = subprocess.run([tools / "llvm-objdump", "-t", "-"], input=code, capture_output=True, check=False)
    placed = len(re.findall(rb" s(\d+)\t\w+ v\1$| end\t\w+ last$", listing.stdout, re.M))
    return None if placed == count and not listing.stderr else f"{placed} variables are in their sections"


def try_damaged(count):
    rng = random.Random(1)
    for example, flags in (("saxpy-spirv.ll", SPIRV), ("saxpy-amdgpu.ll", AMDGPU)):
        bitcode = subprocess.check_output([tools / "llvm-as", EXAMPLES / example, "-o", "-"])
        for size in range(1, len(bitcode) - 64, 83):
            expect(f"{example} cut at {size}", "error: ", bitcode[:size], *flags)
        for _ in range(count // 2):
            damaged, bits = bytearray(bitcode), [rng.randrange(8 * len(bitcode)) for _ in range(2)]
            for bit in bits:
                damaged[bit // 8] ^= 1 << bit % 8
            try:
                compile_(damaged, *flags)
            except AssertionError as error:
                failures.append(f"{example} with bits {bits} flipped: {error}")


burin, tools, failures = sys.argv[1], Path(sys.argv[2]), []
for what, targets, text, cause in CASES:
    for flags in targets:
        convention = "spir_kernel" if flags is SPIRV else "amdgpu_kernel"
        expect(what, cause, text.replace("KERNEL", convention).encode(), *flags)
with tempfile.NamedTemporaryFile() as sparse:
    sparse.truncate(600 << 20)
    expect("a large file", "629145600 bytes, past the limit of 536870912", Path(sparse.name))
for count, filetype in [(70_000, "obj"), (70_000, "asm"), (65_250, "hsaco")]:
    if why := try_sections(count, filetype):
        failures.append(f"{count} sections, {filetype}: {why[:300]}")
if "65251 sections, past the limit of 65250" not in (try_sections(65_251, "hsaco") or ""):
    failures.append("too many sections for a code object are not refused")
try_damaged(int(sys.argv[3]) if len(sys.argv) > 3 else 300)
print(*failures, f"{len(failures)} failures", sep="\n")
sys.exit(bool(failures))
