#!/usr/bin/env python3
"""Clocks, messages and hardware registers have no value that two runs share, so burin must give llc's instructions.

same_instructions.py BURIN LLVM_TOOLS
"""

import re
import subprocess
import sys

COMMON = [
    ("i32", "llvm.amdgcn.s.getreg(i32 6166)"),
    ("void", "llvm.amdgcn.s.sendmsg(i32 1, i32 77)"),
    ("i64", "llvm.readcyclecounter()"),
    ("i64", "llvm.readsteadycounter()"),
]
SCALAR_CLOCKS = [("i64", "llvm.amdgcn.s.memtime()"), ("i64", "llvm.amdgcn.s.memrealtime()")]
CALLS = {
    **dict.fromkeys(["gfx90a", "gfx942", "gfx1030"], COMMON + SCALAR_CLOCKS),
    "gfx1100": [*COMMON, ("i32", "llvm.amdgcn.s.sendmsg.rtn(i32 128)")],
    "gfx1201": COMMON,
}


def kernel(number, result, call):
    body = f"call void @{call}" if result == "void" else f"%r = call {result} @{call}\nstore {result} %r, ptr %p"
    return f"define amdgpu_kernel void @k{number}(ptr %p) {{\n{body}\nret void\n}}"


def compared(code):
    """The instructions in question, and what goes into M0, without the registers of their results."""
    lines = re.findall(r"^\t(s_(?:getreg|sendmsg|mem|mov\w+ m0).*?) *//", code, re.M)
    return [re.sub(r"s_mov\w+| s[\[\d][\d:\]]*,?", "", line) for line in lines if "DEALLOC" not in line]


def kernels_from(compiler, chip, ir):
    command = [compiler, "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={chip}", "-filetype=obj", "-", "-o", "-"]
    code = subprocess.run(command, input=ir.encode(), stdout=subprocess.PIPE, check=True).stdout
    listing = subprocess.check_output([f"{tools}/llvm-objdump", "-d", f"--mcpu={chip}", "-"], input=code).decode()
    return dict(re.findall(r"<k(\d+)>:\n(.*?s_endpgm)", listing, re.S))


burin, tools = sys.argv[1:]
count = failures = 0
for chip, calls in CALLS.items():
    ir = "\n".join(kernel(number, *call) for number, call in enumerate(calls))
    sides = [kernels_from(compiler, chip, ir) for compiler in (burin, f"{tools}/llc")]
    for number, call in enumerate(calls):
        ours, theirs = (compared(side[str(number)]) for side in sides)
        count += 1
        if ours != theirs or not theirs:
            failures += 1
            print(f"{call[1]}, {chip}\n  burin: {ours}\n  llc:   {theirs}")
print(f"{count - failures} of {count} calls agree")
sys.exit(bool(failures))
