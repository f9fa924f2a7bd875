#!/usr/bin/env python3
"""Run one call of each intrinsic that the programs here lack, in burin's code and in llc's: the bits must be the same.

rare_intrinsics.py [flags of compare_with_llc.py]
"""

import re
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

MIXES = ["fp8.fp8", "fp8.bf8", "bf8.fp8", "bf8.bf8"]
REALS = {"f32": "float", "f16": "half", "bf16": "bfloat"}
GLOBAL, LDS, RESOURCE = (f"ptr addrspace({space})" for space in (1, 3, 8))

# A call is its result's type, its name and its arguments. An argument that is only a type is loaded, for each lane.
# The others may use these values, which are defined where they are needed.
VALUES = {
    "%own": f"getelementptr inbounds [2048 x i8], {GLOBAL} %in, i32 %id",
    "%small": "and i32 %id, 3",
    "%short": "trunc i32 %small to i16",
    "%other": "lshr i32 %id, 4",
    "%offset": "shl i32 %id, 4",
    "%tile": f"getelementptr inbounds i8, {LDS} @lds, i32 %offset",
    "%filled": f"getelementptr inbounds i8, {LDS} @lds, i32 16",
    "%address": f"ptrtoint {GLOBAL} %in to i64",
    "%pages": "lshr i64 %address, 8",
    "%pair": "insertelement <4 x i64> IMAGE, i64 %start, i32 0",
    "%start": "or i64 %pages, FORMAT",
    "%image": "bitcast <4 x i64> %pair to <8 x i32>",
    "%buffer": f"call {RESOURCE} @llvm.amdgcn.make.buffer.rsrc({GLOBAL} %in, i16 STRIDE, i64 900, i32 FLAGS)",
}
SHAPES = {"1d": 1, "2d": 2, "3d": 3, "cube": 3, "1darray": 2, "2darray": 3, "2dmsaa": 3, "2darraymsaa": 4}
RGBA, RGBA_FLOAT, ONE_INTEGER = 0xFAC, 63, 20


def sampler(bias):
    """It repeats, compares by "less", and blends texels and levels."""
    filters = 1 << 20 | 1 << 22 | 2 << 26
    return f"<4 x i32> <i32 {1 << 12}, i32 {0xFFF << 12}, i32 {filters | bias * 256 & 0x3FFF}, i32 0>"


def vector(count, element):
    return element if count == 1 else f"<{count} x {element}>"


def scaled_conversions():
    def call(result, name, *arguments):
        return result, f"cvt.scalef32.{name}", *arguments

    for small, (real, type_), high in product(("fp8", "bf8", "fp4"), REALS.items(), (0, 1)):
        is_byte, pair, byte = small == "fp4", vector(2, type_), f"i32 {1 + high}"
        place, packed = (byte, "i32") if is_byte else (f"i1 {high}", "<2 x i16>")
        yield call(pair, f"pk.{real}.{small}", "i32", "float", place)
        yield call(packed, f"pk.{small}.{real}", packed, *(["float"] * 2 if real == "f32" else [pair]), "float", place)
        yield call(
            "i32", f"sr.{'pk.' * is_byte}{small}.{real}", "i32", pair if is_byte else type_, "i32", "float", byte
        )
    for small, byte in product(("fp8", "bf8"), range(4)):
        yield call("float", f"f32.{small}", "i32", "float", f"i32 {byte}")
        yield call("<2 x half>", f"f16.{small}", "<2 x half>", "i32", "float", f"i32 {byte}", f"i1 {byte % 2}")
    for small, (real, type_) in product(("fp6", "bf6"), REALS.items()):
        yield call(vector(32, type_), f"pk32.{real}.{small}", "<6 x i32>", "float")
        yield call("<6 x i32>", f"sr.pk32.{small}.{real}", vector(32, type_), "i32", "float")
        name, parts = ("2xpk16", ["<16 x float>"] * 2) if real == "f32" else ("pk32", [vector(32, type_)])
        yield call("<6 x i32>", f"{name}.{small}.{real}", *parts, "float")
    for real, high in product(("f16", "bf16"), (0, 1)):
        yield vector(2, REALS[real]), f"cvt.sr.{real}.f32", vector(2, REALS[real]), "float", "i32", f"i1 {high}"
    yield "i32", "prng.b32", "i32"


def wide_sparse_products():
    for side, sums in ((16, 4), (32, 16)):
        kinds = [("f32", f"{1024 // side}.{real}", 8, REALS[real]) for real in ("f16", "bf16")]
        kinds += [("i32" if each == "i8" else "f32", f"{2048 // side}.{each}", 4, "i32") for each in ("i8", *MIXES)]
        for result, tail, count, element in kinds:
            total, factors = vector(sums, REALS.get(result, result)), (vector(n, element) for n in (count, 2 * count))
            yield total, f"smfmac.{result}.{side}x{side}x{tail}", *factors, total, "i32", "i32 0", "i32 1"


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
            yield total, name, *middle, total, *index, *last


def loads_to_lds(*sizes):
    for size in sizes:
        start, ends = (f"{LDS} %filled", f"i32 {size}"), ("i32 32", "i32 0")
        yield "void", "global.load.lds", f"{GLOBAL} %own", *start, *ends
        yield "void", "raw.ptr.buffer.load.lds", f"{RESOURCE} %buffer", *start, "i32 %offset", "i32 8", *ends
        yield "void", "struct.ptr.buffer.load.lds", f"{RESOURCE} %buffer", *start, "i32 %id", "i32 4", "i32 8", *ends


def formatted_buffers(packed_format):
    for element, count in product(("float", "half"), (1, 2, 3, 4)):
        data = vector(count, element)
        for kind, place in (("raw", ["i32 %offset"]), ("struct", ["i32 %id", "i32 %other"])):
            place = f"{RESOURCE} %buffer", *place, "i32 16"
            yield data, f"{kind}.ptr.buffer.load.format", *place, "i32 0"
            yield "void", f"{kind}.ptr.buffer.store.format", data, *place, "i32 0"
            yield data, f"{kind}.ptr.tbuffer.load", *place, f"i32 {packed_format}", "i32 0"
            yield "void", f"{kind}.ptr.tbuffer.store", data, *place, f"i32 {packed_format}", "i32 0"


def image_accesses():
    ends = "<8 x i32> %image", "i32 0", "i32 0"
    for shape, count in SHAPES.items():
        place = ["i32 %small", "i32 %other", "i32 1", "i32 2"][:count]
        yield "<4 x float>", f"image.load.{shape}", "i32 15", *place, *ends
        yield "<3 x half>", f"image.load.{shape}", "i32 13", *["i16 %short", "i16 2", "i16 1", "i16 3"][:count], *ends
        yield "void", f"image.store.{shape}", "<4 x float>", "i32 15", *place, *ends
        yield "<4 x float>", f"image.getresinfo.{shape}", "i32 15", "i32 %small", *ends
        yield "i32", f"image.atomic.cmpswap.{shape}", "i32", "i32", *place, *ends
        if "msaa" in shape:
            yield "<4 x float>", f"image.msaa.load.{shape}", "i32 2", *place, *ends
        else:
            yield "<2 x float>", f"image.load.mip.{shape}", "i32 5", *place, "i32 1", *ends
            yield "void", f"image.store.mip.{shape}", "<4 x half>", "i32 15", *place, "i32 1", *ends
    place = "i32 %small", "i32 %other"
    yield "{<4 x float>, i32}", "image.load.2d", "i32 15", *place, ends[0], "i32 1", "i32 0"
    for name in ("swap", "add", "sub", "smin", "umin", "smax", "umax", "and", "or", "xor", "inc", "dec"):
        yield "i32", f"image.atomic.{name}.2d", "i32", *place, *ends


def samples():
    def call(name, shape, real="float", slope="float"):
        parts = name.split(".")
        dimensions = SHAPES[shape] - (shape not in ("1d", "2d", "3d"))
        first = ["i32"] * ("o" in parts) + [real] * ("b" in parts) + ["float"] * ("c" in parts)
        body = [slope] * (2 * dimensions * ("d" in parts)) + [real] * (SHAPES[shape] + bool({"l", "cl"} & {*parts}))
        mask = "i32 1" if "gather4" in parts else "i32 15"
        # The random coordinates and slopes are so steep that they would all pick the last level.
        bias = 0 if {"l", "lz"} & {*parts} else -2
        ends = "<8 x i32> %image", sampler(bias), "i1 0", "i32 0", "i32 0"
        return "<4 x float>", f"image.{name}.{shape}", mask, *first, *body, *ends

    lods = ("", ".cl", ".b", ".b.cl", ".l", ".lz", ".d", ".d.cl")
    for compares, lod, offsets in product(("", ".c"), lods, ("", ".o")):
        yield call(f"sample{compares}{lod}{offsets}", "3d" if offsets else "2darray")
        if not offsets and ".d" not in lod:
            yield call(f"gather4{compares}{lod}", "2d")
    yield from (call(name, "2darray") for name in ("gather4.o", "gather4.lz.o", "gather4.c.lz.o"))
    for shape in list(SHAPES)[:6]:
        yield call("getlod", shape)
        yield call("sample.b.cl", shape, "half")
        yield call("sample.c.d.cl", shape, "half", "half")
        yield call("sample.d", shape, "float", "half")


QUAD_SUMS = [
    ("i64", "qsad.pk.u16.u8", "i64", "i32", "i64"),
    ("i64", "mqsad.pk.u16.u8", "i64", "i32", "i64"),
    ("<4 x i32>", "mqsad.u32.u8", "i64", "i32", "<4 x i32>"),
]
TRANSPOSED = [("<3 x i32>", "ds.read.tr6.b96", f"{LDS} %tile"), ("<2 x i32>", "ds.read.tr4.b64", f"{LDS} %tile")]
TRANSPOSED_TILES = [("<2 x i32>", "global.load.tr.b64", f"{GLOBAL} %own")]
COUNTERS = [("i32", name, f"{LDS} %filled", "i1 0") for name in ("ds.append", "ds.consume")]
BOUNDED_SUBTRACTIONS = [
    ("i32", f"raw.ptr.buffer.atomic.{name}.u32", "i32", f"{RESOURCE} %buffer", "i32 %offset", "i32 0", "i32 0")
    for name in ("cond.sub", "sub.clamp")
]
# The numbers of RGBA with 8 bits to a channel, normalised.
RDNA_BYTES, RDNA2_BYTES, CDNA_BYTES = 42, 56, 10
RDNA_TEXELS = [*formatted_buffers(RDNA_BYTES), *image_accesses(), *samples()]
RUNS = [
    ("gfx1100", 32, [*QUAD_SUMS, *COUNTERS, *RDNA_TEXELS]),
    ("gfx1201", 32, [*tile_products(32), *TRANSPOSED_TILES, *RDNA_TEXELS]),
    ("gfx1201", 64, [*tile_products(64), *COUNTERS, *BOUNDED_SUBTRACTIONS]),
    ("gfx942", 64, [*QUAD_SUMS, *COUNTERS, *loads_to_lds(1, 2, 4), *formatted_buffers(CDNA_BYTES)]),
    ("gfx90a", 64, [*loads_to_lds(1, 2, 4), *formatted_buffers(CDNA_BYTES)]),
    ("gfx1030", 32, [*QUAD_SUMS, *COUNTERS, *formatted_buffers(RDNA2_BYTES)]),
    ("gfx950", 64, [*scaled_conversions(), *wide_sparse_products(), *loads_to_lds(12, 16), *TRANSPOSED]),
]


def descriptors(chip, name):
    """What stands for the capitals in VALUES. An image is 16 by 8 by 6, with 4 levels or 8 samples."""
    shape = list(SHAPES).index(name.rsplit(".")[-1]) if name.startswith("image") else 0
    size = 15 >> 2 | 7 << 14 | (RGBA | 3 << 16 | 8 + shape << 28) << 32
    # Four 16-bit floats.
    rdna_format = (71 if chip.startswith("gfx10") else 57) << 12 | 3 << 28
    buffer_format = 12 << 15 | 7 << 12 if chip.startswith("gfx9") else rdna_format
    return {
        "IMAGE": f"<i64 0, i64 u{size:#x}, i64 5, i64 0>",
        "FORMAT": f"u{((ONE_INTEGER if 'atomic' in name else RGBA_FLOAT) << 20 | 3 << 30) << 32:#x}",
        "STRIDE": "16" if name.startswith("struct") else "0",
        "FLAGS": str(RGBA | buffer_format),
    }


def definitions(text, known):
    for value in re.findall(r"%\w+", text):
        if value in VALUES and value not in known:
            known.add(value)
            yield from definitions(VALUES[value], known)
            yield f"{value} = {VALUES[value]}"


def kernel(symbol, chip, result, name, *arguments):
    lines, given = [], []
    for place, argument in enumerate(arguments):
        is_type = re.fullmatch(r"\w+|<\d+ x \w+>", argument)
        given.append(f"{argument} %a{place}" if is_type else argument)
        if is_type:
            lines.append(f"%at{place} = getelementptr inbounds i8, {GLOBAL} %own, i32 {4096 * 4 + 128 * place}")
            lines.append(f"%a{place} = load {argument}, {GLOBAL} %at{place}, align 16")
    call = f"call {result} @llvm.amdgcn.{name}({', '.join(given)})"
    if "sr.pk.fp4" in name:  # llc 22 loses the bytes that this should keep
        lines.append(f"%whole = {call}")
        call = f"and i32 %whole, {0xFF << 8 * int(arguments[-1][-1])}"
    lines.append(call if result == "void" else f"%r = {call}\nstore {result} %r, {GLOBAL} %result")
    if LDS in call:
        barrier = 'fence syncscope("workgroup") acq_rel\ncall void @llvm.amdgcn.s.barrier()'
        before = f"%old = load <4 x i32>, {GLOBAL} %own\nstore <4 x i32> %old, {LDS} %tile"
        after = f"%new = load <4 x i32>, {LDS} %tile\nstore <4 x i32> %new, {GLOBAL} %result" * (result == "void")
        lines = [before, barrier, *lines, barrier, after]
    body = "\n".join([*definitions("\n".join(lines), set()), *lines])
    for word, value in descriptors(chip, name).items():
        body = body.replace(word, value)
    return f"""define amdgpu_kernel void @{symbol}({GLOBAL} %in, {GLOBAL} %out) "amdgpu-flat-work-group-size"="64,64" {{
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %result = getelementptr inbounds [128 x i8], {GLOBAL} %out, i32 %id
        {body}
        ret void
    }}"""


def compare(chip, wave, calls, folder):
    symbols = [f"{call[1]}.{number}" for number, call in enumerate(calls)]
    start = ['target triple = "amdgcn-amd-amdhsa"', "@lds = addrspace(3) global [2048 x i8] poison, align 16"]
    module = folder / f"{chip}-{wave}.ll"
    module.write_text("\n".join(start + [kernel(each, chip, *call) for each, call in zip(symbols, calls, strict=True)]))
    module.with_suffix(".launch").write_text("".join(f"{symbol}: groups=1 trials=2\n" for symbol in symbols))
    flags = [f"--chip={chip}", f"--flags=-mattr=+wavefrontsize{wave}", "--compare-flags=--tolerance=0", "--no-skips"]
    tool = Path(__file__).resolve().parents[2] / "tools" / "compare_with_llc.py"
    return subprocess.run([sys.executable, tool, *flags, *sys.argv[1:], module], check=False).returncode


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(max(compare(*run, Path(scratch)) for run in RUNS))
