"""Runs a module of tests/programs as llc and as burin compile it, on the same inputs, and compares what they write.

Launches are those of docs/emulator.md, and so are the tolerances.
"""

import argparse
import math
import random
import re
import struct
from dataclasses import dataclass

import card as cards
import driver

import compare_with_llc as tools

FOLDER = cards.ROOT / "tests" / "programs"
# By the start of the chip's name. These take only numbers and buffers, which is all that OpenCL can pass them.
MODULES = {
    "gfx": "hip/option_price.hip hip/reduce.hip hip/stacks.hip hip/bvh_trace.hip",
    "gfx1": "hip/lanes.hip",
    "gfx11": """hip/assembly.hip hip/wmma.hip triton/attention.ll triton/gelu.ll triton/gemm.ll triton/rowsoftmax.ll
        triton/scan_atomic.ll tinygrad/attention_00.ll tinygrad/misc_01.ll tinygrad/reduce_02.ll tinygrad/softmax_03.ll
        tinygrad/train_36.ll""",
    "gfx12": "chips/numbers.hip chips/gfx1201/wmma.hip chips/gfx1201/attention.ll chips/gfx1201/gemm.ll",
    "gfx90a": "chips/gfx90a/mfma.hip chips/gfx942/wave64.hip",
    "gfx942": """chips/numbers.hip chips/gfx942/mfma.hip chips/gfx942/sparse_mfma.hip
        chips/gfx942/wave64.hip chips/gfx942/attention.ll chips/gfx942/gemm.ll""",
    "gfx950": "chips/numbers.hip chips/gfx942/mfma.hip chips/gfx950/wide_mfma.hip",
}
BUFFER_BYTES, PAGE, PERIOD = 16 << 20, 4096, 1021  # the last in records: no usual stride sees the contents repeat
# For `struct`. A bfloat is the high half of a float.
CODES = {"char": "b", "short": "h", "int": "i", "long": "q", "half": "e", "bfloat": "H", "float": "f", "double": "d"}
TOLERANCES = {"half": 2**-9, "bfloat": 2**-6, "float": 1e-4, "double": 1e-4}


@dataclass(frozen=True)
class Launch:
    kernel: str
    group: list
    grid: list
    lds: int
    arguments: list  # bytes, or a Buffer
    elements: list  # the type of each buffer's first field


def draw(field, rng):
    name, _, bounds = field.removeprefix("u").partition("=")
    least, _, most = (bounds or ("0.05..1" if name in TOLERANCES else "1..7")).partition("..")
    least, most = float(least), float(most or least)
    if name == "bfloat":
        return struct.pack("<f", rng.uniform(least, most))[2:]
    if name in TOLERANCES:
        return struct.pack(f"<{CODES[name]}", rng.uniform(least, most))
    return struct.pack("<q", rng.randint(int(least), int(most)))[: struct.calcsize(CODES[name])]


def fill(fields, rng):
    period = b"".join(draw(field, rng) for _ in range(PERIOD) for field in fields)
    return driver.Buffer((period * (BUFFER_BYTES // len(period) + 1))[:BUFFER_BYTES])


def launches(text):
    _, *pieces = re.split(r"(\S+):\s", re.sub("#.*", "", text))
    for kernel, words in zip(pieces[::2], pieces[1::2], strict=True):
        rng, settings = random.Random(kernel), {"group": "", "groups": "1", "lds": "0", "sample": "", "trials": ""}
        arguments, elements = [], []
        for record, word in re.findall(r"\[([^]]*)\]|(\S+)", words):
            if record:
                arguments.append(fill(record.split(), rng))
                elements.append(re.match(r"u?(\w+)", record)[1])
            elif (name := word.partition("=")[0]) in settings:
                settings[name] = word.partition("=")[2]
            else:
                arguments.append(draw(word, rng))
        group, groups = ([*map(int, (settings[name] or "64").split(",")), 1, 1][:3] for name in ("group", "groups"))
        grid = [size * count for size, count in zip(group, groups, strict=True)]
        yield Launch(kernel, group, grid, int(settings["lds"]), arguments, elements)


def values(data, element):
    numbers = [each for (each,) in struct.iter_unpack(f"<{CODES[element]}", data)]
    return (
        [struct.unpack("<f", struct.pack("<I", each << 16))[0] for each in numbers] if element == "bfloat" else numbers
    )


def difference(element, before, expected, actual):
    if expected == actual:
        return None
    changed = []  # the index and the two values of each element that either code wrote
    for start in range(0, len(before), PAGE):
        pages = [data[start : start + PAGE] for data in (before, expected, actual)]
        if pages[0] != pages[1] or pages[0] != pages[2]:
            rows = enumerate(
                zip(*(values(page, element) for page in pages), strict=True), start // struct.calcsize(CODES[element])
            )
            changed += [(index, want, got) for index, (old, want, got) in rows if not old == want == got]
    tolerance = TOLERANCES.get(element, 0)
    scale = min(1, max((abs(want) for _, want, _ in changed if math.isfinite(want)), default=0))
    for index, want, got in changed:
        is_close = tolerance and math.isclose(want, got, rel_tol=tolerance, abs_tol=tolerance * scale)
        if want != got and not is_close and not (math.isnan(want) and math.isnan(got)):
            return f"{element} {index} is {got}, and llc's is {want}"
    return None


def with_fixed_lds(ir, size, scratch):
    """OpenCL has no way to ask for the LDS that HIP and Triton leave unsized."""
    text = tools.run("llvm-dis-22", ir, "-o", "-") if ir.suffix == ".bc" else ir.read_text()
    sized = scratch / "module.ll"
    sized.write_text(
        re.sub(
            r"= external .*addrspace\(3\) global \[0 x \w+\]",
            f"= internal addrspace(3) global [{size} x i8] poison",
            text,
        )
    )
    return sized


def list_modules(card):
    return [name for family, names in MODULES.items() if card.target.startswith(family) for name in names.split()]


def run_module(name, card, args, scratch):
    module, reference, ours = FOLDER / name, scratch / "llc.hsaco", scratch / "burin.hsaco"
    flags = [tools.TRIPLE, f"-mcpu={card.target}"]
    stated = module.with_suffix(".launch")
    all_launches = list(launches(stated.read_text() if stated.exists() else tools.tinygrad_launch(module.read_text())))
    args.announce("reference")
    try:
        ir = tools.to_ir(module, argparse.Namespace(chip=card.target, flags=[], clang_flags=[]), scratch)
        ir = with_fixed_lds(ir, max(launch.lds for launch in all_launches), scratch)
        tools.build_reference(ir, flags, reference, scratch)
    except tools.StepError as error:
        raise cards.Skipped(str(error)) from None
    args.announce("compiling")
    tools.run(args.burin, *flags, "-filetype=hsaco", ir, "-o", ours)

    cl = driver.Driver(args.library).open(card.number)
    for launch in all_launches:
        if f"{launch.kernel}.kd".encode() not in reference.read_bytes():  # the source keeps it for other chips
            continue
        results = []
        for step, code in (("reference", reference), (f"burin's {launch.kernel}", ours)):
            args.announce(step)
            kernel = cl.kernel(cl.from_binary(code.read_bytes()), launch.kernel)
            results.append(cl.run(kernel, launch.arguments, launch.grid, launch.group))
        inputs = [each.data for each in launch.arguments if isinstance(each, driver.Buffer)]
        if results[0] == inputs:
            raise cards.Skipped(f"llc's {launch.kernel} writes nothing")
        for place, buffers in enumerate(zip(launch.elements, inputs, *results, strict=True)):
            if why := difference(*buffers):
                return f"{launch.kernel}, buffer {place}: {why}"
    return None
