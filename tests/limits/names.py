#!/usr/bin/env python3
"""Names from the input stay text, whatever they hold: other tools must read them back from each kind of output.

names.py BURIN LLVM_TOOLS
"""

import json
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from check_amdgpu_output import Checker, Elf, MismatchError

NAMES = [
    *(b"a" + bytes([byte]) + b"b" for byte in [*range(1, 48), *range(58, 65), *range(91, 97), *range(123, 128)]),
    *b"v0 s[0:1] vcc exec_lo null true 123 1e5 0x10 ~ --- ...".split(),
    *(b"a\n.end_amdgpu_metadata", b"a\n\ts_endpgm", b'", "x": "',
      b"a\\", b"/* a", b"a@rel32@lo", b" a ", b"%1", b"a: b"),
    *(text.encode() for text in ("größe", "核", "a\u2028b", "a\u0085b", "\ufeffa", "😀")),
    b"\xff\xfe",
    b"x" * 70_000,
]  # fmt: skip
# LLVM's assembler has no way to say these.
NO_ASSEMBLY = b". .text .amdgcn.next_free_vgpr .LBB0_1 .Lfunc_end0".split()


def quoted(name):
    return '"' + "".join(f"\\{byte:02X}" for byte in name) + '"'


def module(names, triple, convention):
    """Each name is that of a kernel and of its argument; with a suffix, that of a variable."""
    text = f'target triple = "{triple}"\n'
    for number, name in enumerate(names):
        variable = "@" + quoted(name + b"$")
        text += f"""{variable} = protected addrspace(1) global i32 1
            define {convention} void @{quoted(name)}(i32 %{quoted(name[:500])})
                !kernel_arg_name !{number} !kernel_arg_type !{number} {{
              store i32 %{quoted(name[:500])}, ptr addrspace(1) {variable}
              ret void
            }}
            !{number} = !{{!{quoted(name)}}}\n"""
    path = folder / "names.ll"
    path.write_text(text)
    return path


def packed(name):
    """As a MessagePack string."""
    for limit, head in ((32, None), (1 << 8, ">BB"), (1 << 16, ">BH"), (1 << 32, ">BI")):
        if len(name) < limit:
            code = {">BB": 0xD9, ">BH": 0xDA, ">BI": 0xDB}.get(head)
            return (struct.pack(head, code, len(name)) if head else bytes([0xA0 + len(name)])) + name
    raise ValueError


def run(*command):
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr[:300]
    return done.stdout


def check_object(names):
    path = module(names, "amdgcn-amd-amdhsa", "amdgpu_kernel")
    report = json.loads(run(burin, "-mcpu=gfx1100", path, "-o", folder / "ours.o", "--resources=json"))
    assert [each["name"] for each in report["kernels"]] == [name.decode(errors="replace") for name in names]
    assert run(burin, "-mcpu=gfx1100", path, "-filetype=null", "--resources").count(b"\n") == 1 + len(names)
    ours = Elf(folder / "ours.o")
    symbols, note = dict(ours.symbols()), ours.sections()[".note"]
    for name in names:
        assert all((name + suffix).decode(errors="backslashreplace") in symbols for suffix in (b"", b".kd", b"$"))
        assert packed(b".name") + packed(name) in note and packed(b".type_name") + packed(name) in note
    checker = Checker(burin, ["-mcpu=gfx1100"], tools, folder)
    if not any(b"@" in name for name in names):  # ld.lld takes it for a version
        checker.check_loadable(path, ours)
    try:
        checker.check_assembly(path, ours)
    except MismatchError as error:
        assert "cannot be written in assembly" in str(error) and names[0] in NO_ASSEMBLY, error


def check_spirv(names):
    path = module(names, "spirv64-unknown-unknown", "spir_kernel")
    binary = run(burin, path, "--spirv-emit-op-names", "-filetype=obj", "-o", "-")
    assert all(name + b"\0" in binary for name in names)
    run(burin, path, "--spirv-emit-op-names", "-o", folder / "ours.spvasm")
    version = f"spv1.{binary[5]}"
    again = run("spirv-as", "--preserve-numeric-ids", "--target-env", version, folder / "ours.spvasm", "-o", "-")
    assert again[20:] == binary[20:], "the assembly differs from the binary"


def failures(check, names):
    """Tries all at once, and halves only what fails."""
    try:
        check(names)
        return []
    except (AssertionError, MismatchError) as error:
        if len(names) == 1:
            return [f"{check.__name__}, {names[0][:40]}: {str(error)[:300]}"]
        found = failures(check, names[: len(names) // 2]) + failures(check, names[len(names) // 2 :])
        return found or [f"{check.__name__}: {error}"]


burin, tools = sys.argv[1], Path(sys.argv[2])
with tempfile.TemporaryDirectory() as temporary:
    folder = Path(temporary)
    plain = [name for name in NAMES if b"@" not in name]
    others = [[name] for name in NAMES + NO_ASSEMBLY if name not in plain]
    found = [failure for names in (plain, *others) for failure in failures(check_object, names)]
    if "BURIN_HAS_JUDGES" in os.environ:
        found += failures(check_spirv, NAMES + NO_ASSEMBLY)
print(*found, f"{len(plain) + len(others)} names, {len(found)} failures", sep="\n")
sys.exit(bool(found))
