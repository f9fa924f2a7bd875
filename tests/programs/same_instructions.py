#!/usr/bin/env python3
"""For intrinsics that the emulator cannot run: burin must give llc's instruction, with each argument in the same place.

same_instructions.py BURIN LLVM_TOOLS
"""

import re
import subprocess
import sys
from itertools import product

MIXES = ["fp8.fp8", "fp8.bf8", "bf8.fp8", "bf8.bf8"]
REALS = {"f32": "float", "f16": "half", "bf16": "bfloat"}
GLOBAL, LDS, RESOURCE = (f"ptr addrspace({space})" for space in (1, 3, 8))


def vector(count, element):
    return element if count == 1 else f"<{count} x {element}>"


# A call is its result's type, its name and its arguments. An argument with no value is loaded: for each lane, or after
# "uniform" for the wave. One after "kept" is what the result's register must hold before.


def scaled_conversions():
    def call(result, name, *arguments):
        return result, f"cvt.scalef32.{name}", *arguments

    for small, (real, type_) in product(("fp8", "bf8", "fp4"), REALS.items()):
        is_byte, pair = small == "fp4", vector(2, type_)
        place, packed = ("i32 0", "i32") if is_byte else ("i1 0", "<2 x i16>")
        yield call(pair, f"pk.{real}.{small}", "i32", "float", place)
        yield call(packed, f"pk.{small}.{real}", packed, *(["float"] * 2 if real == "f32" else [pair]), "float", place)
        yield call(
            "i32", f"sr.{'pk.' * is_byte}{small}.{real}", "i32", pair if is_byte else type_, "i32", "float", "i32 0"
        )
    for small in ("fp8", "bf8"):
        yield call("float", f"f32.{small}", "i32", "float", "i32 0")
        yield call("<2 x half>", f"f16.{small}", "<2 x half>", "i32", "float", "i32 0", "i1 0")
    for small, (real, type_) in product(("fp6", "bf6"), REALS.items()):
        yield call(vector(32, type_), f"pk32.{real}.{small}", "<6 x i32>", "float")
        yield call("<6 x i32>", f"sr.pk32.{small}.{real}", vector(32, type_), "i32", "float")
        name, parts = ("2xpk16", ["<16 x float>"] * 2) if real == "f32" else ("pk32", [vector(32, type_)])
        yield call("<6 x i32>", f"{name}.{small}.{real}", *parts, "float")
    for real in ("f16", "bf16"):
        yield vector(2, REALS[real]), f"cvt.sr.{real}.f32", vector(2, REALS[real]), "float", "i32", "i1 0"


def wide_sparse_products():
    for side, sums in ((16, 4), (32, 16)):
        kinds = [("f32", f"{1024 // side}.{real}", 8, REALS[real]) for real in ("f16", "bf16")]
        kinds += [("i32" if each == "i8" else "f32", f"{2048 // side}.{each}", 4, "i32") for each in ("i8", *MIXES)]
        for result, tail, count, element in kinds:
            total, factors = vector(sums, REALS.get(result, result)), (vector(n, element) for n in (count, 2 * count))
            yield total, f"smfmac.{result}.{side}x{side}x{tail}", *factors, f"kept {total}", "i32", "i32 0", "i32 1"


def tile_products(wave):
    def tile(bits, element):
        return vector(max(16 * bits // wave // (32 if element in ("i32", "float") else 16), 1), element)

    kinds = [("f32", "f16", 16), ("f32", "bf16", 16), ("f16", "f16", 16), ("bf16", "bf16", 16), ("i32", "iu8", 8)]
    kinds += [("i32", "iu4", 4), *(("f32", mix, 8) for mix in MIXES)]
    for (result, factor, bits), is_sparse in product(kinds, (False, True)):
        elements = {"f32": "float", "f16": "half", "bf16": "i16"}
        total = vector(256 // wave, elements.get(result, "i32"))
        for depth in (16, 32) if bits == 4 else (16,):
            a, b = (tile(each * bits, elements.get(factor, "i32")) for each in (depth, depth << is_sparse))
            index = [f"i{max(depth * 32 // wave, 16 * (bits == 4))}"] * is_sparse
            middle = ["i1 1", a, "i1 0", b] if result == "i32" else [a, b]
            last = ["i1 1"] if result == "i32" else ["i1 0"] * (result != "f32" and not is_sparse)
            name = f"{'swmmac' if is_sparse else 'wmma'}.{result}.16x16x{depth << is_sparse}.{factor}"
            yield total, name, *middle, f"kept {total}" if is_sparse else total, *index, *last


def loads_to_lds(*sizes):
    for size in sizes:
        ends = "i32 36", "i32 3"
        yield "void", "global.load.lds", GLOBAL, f"uniform {LDS}", f"i32 {size}", *ends
        start = f"uniform {RESOURCE}", f"uniform {LDS}", f"i32 {size}"
        yield "void", "raw.ptr.buffer.load.lds", *start, "i32", "uniform i32", *ends
        yield "void", "struct.ptr.buffer.load.lds", *start, "i32", "i32", "uniform i32", *ends


def wave_state(clocks, *more):
    yield "i32", "s.getreg", "i32 6166"
    yield "void", "s.sendmsg", "i32 1", "uniform i32"
    yield from (("i64", name) for name in clocks)
    yield from more


QUAD_SUMS = [
    ("i64", "qsad.pk.u16.u8", "i64", "i32", "i64"),
    ("i64", "mqsad.pk.u16.u8", "i64", "i32", "i64"),
    ("<4 x i32>", "mqsad.u32.u8", "i64", "i32", "<4 x i32>"),
]
CLOCKS = "llvm.readcyclecounter", "llvm.readsteadycounter"
# The flags, the instructions that are compared, and the calls.
RUNS = [
    ("-mcpu=gfx950", "v_cvt_(scale|sr)", scaled_conversions()),
    ("-mcpu=gfx950", "v_smfmac", wide_sparse_products()),
    ("-mcpu=gfx1201", "v_s?wmma", tile_products(32)),
    ("-mcpu=gfx1201 -mattr=+wavefrontsize64", "v_s?wmma", tile_products(64)),
    ("-mcpu=gfx942", "global_load_lds|buffer", loads_to_lds(1, 2, 4)),
    ("-mcpu=gfx950", "global_load_lds|buffer", loads_to_lds(12, 16)),
    ("-mcpu=gfx950", "ds_read", [("<3 x i32>", "ds.read.tr6.b96", LDS)]),
    ("-mcpu=gfx1201", "global_load_tr", [("<2 x i32>", "global.load.tr.b64", GLOBAL)]),
    ("-mcpu=gfx1100", "v_m?qsad", QUAD_SUMS),
    ("-mcpu=gfx942", "s_(getreg|sendmsg|mem)", wave_state([*CLOCKS, "s.memtime", "s.memrealtime"])),
    ("-mcpu=gfx1100", "s_(getreg|sendmsg)", wave_state(CLOCKS, ("i32", "s.sendmsg.rtn", "i32 128"))),
    ("-mcpu=gfx1201", "s_(getreg|sendmsg)", wave_state(CLOCKS)),
]


def kernel(number, result, name, *arguments):
    lines, parameters, given = [], [f"{GLOBAL} %p"], []
    for place, argument in enumerate(arguments):
        type_ = argument.removeprefix("kept ").removeprefix("uniform ")
        if argument.startswith("uniform"):
            parameters.append(f"{type_} %a{place}")
        elif not argument[-1].isdigit() or " " not in type_:
            lines.append(f"%at{place} = getelementptr inbounds i8, {GLOBAL} %own, i32 {128 * place}")
            lines.append(f"%a{place} = load volatile {type_}, {GLOBAL} %at{place}, align 16")
        else:
            given.append(type_)
            continue
        given.append(f"{type_} %a{place}")
    call = f"call {result} @{'llvm.amdgcn.' * (not name.startswith('llvm'))}{name}({', '.join(given)})"
    lines.append(call if result == "void" else f"%r = {call}\nstore {result} %r, {GLOBAL} %own")
    return f"""define amdgpu_kernel void @k{number}({", ".join(parameters)}) "amdgpu-flat-work-group-size"="64,64" {{
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %own = getelementptr inbounds [2048 x i8], {GLOBAL} %p, i32 %id
        {chr(10).join(lines)}
        ret void
    }}"""


def registers(operand):
    if match := re.fullmatch(r"([sva])\[(\d+):(\d+)\]", operand):
        return [f"{match[1]}{number}" for number in range(int(match[2]), int(match[3]) + 1)]
    return [operand.removesuffix(".l")]


def traced(code, wanted, keeps):
    """The wanted instructions, with each source register named by the load that filled it."""
    held, found = {}, []
    for line in re.findall(r"^\t(.*?) *//", code.replace(" :: ", " //\n\t"), re.M):
        name, *operands = re.findall(r"(?:[^\s,(]|\(.*?\))+", line)
        sources = [[held.get(each, each) for each in registers(operand)] for operand in operands]
        if re.match(wanted, name) and "DEALLOC" not in line:
            uses_m0 = "lds" in line or name == "s_sendmsg"
            found.append([name, *sources[0 if keeps or uses_m0 else 1 :], held.get("m0") if uses_m0 else None])
        elif re.match(r"(global|s)_load", name):
            offset = re.search(r"(?:offset:|, (?=0x))(\w+)$", re.sub(r" (glc|dlc|sc[01]|scope:\w+)", "", line))
            for place, each in enumerate(registers(operands[0])):
                held[each] = f"{name[0]}+{(int(offset[1], 0) if offset else 0) + 4 * place}"
        elif re.match(r"._(dual_)?mov_b|v_accvgpr", name):
            held |= zip(registers(operands[0]), sources[1], strict=False)
    return found


def kernels_from(compiler, flags, ir):
    command = [compiler, "-mtriple=amdgcn-amd-amdhsa", *flags.split(), "-filetype=obj", "-", "-o", "-"]
    code = subprocess.run(command, input=ir.encode(), stdout=subprocess.PIPE, check=True).stdout
    features = [f"-{flag}" for flag in flags.split()]
    listing = subprocess.check_output([f"{tools}/llvm-objdump", "-d", *features, "-"], input=code).decode()
    return dict(re.findall(r"<k(\d+)>:\n(.*?s_endpgm)", listing, re.S))


burin, tools = sys.argv[1:]
count = failures = 0
for flags, wanted, calls in RUNS:
    calls = list(calls)
    ir = "\n".join(kernel(number, *call) for number, call in enumerate(calls))
    sides = [kernels_from(compiler, flags, ir) for compiler in (burin, f"{tools}/llc")]
    for number, call in enumerate(calls):
        ours, theirs = (traced(side[str(number)], wanted, "kept" in str(call)) for side in sides)
        count += 1
        if ours != theirs or not theirs:
            failures += 1
            print(f"{call[1]}, {flags}\n  burin: {ours}\n  llc:   {theirs}")
print(f"{count - failures} of {count} calls agree")
sys.exit(bool(failures))
