#!/usr/bin/env python3
"""Have RADV, Mesa's driver for AMD's cards, build each shader for a device that is not there: check_radv.py BURIN"""

import os
import struct
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import judges
from device import (
    COMPUTE_STAGE,
    LAYOUT,
    PUSH_BYTES,
    SET_LAYOUT,
    STORAGE,
    STORAGE_TEXELS,
    UNIFORM,
    UNIFORM_TEXELS,
    Vulkan,
)

# As SPIR-V numbers them.
TYPE_IMAGE, TYPE_ARRAY, TYPE_RUNTIME_ARRAY, TYPE_POINTER, VARIABLE, DECORATE = 25, 28, 29, 32, 59, 71
BINDING, DESCRIPTOR_SET, UNIFORM_STORAGE = 33, 34, 2
ARRAY_SIZE = 16


def bindings_of(code):
    """By set and binding, the kind of descriptor."""
    words, types, decorations, sets = struct.unpack(f"{len(code) // 4}I", code)[5:], {}, {}, {}
    while words:
        opcode, operands, words = words[0] & 0xFFFF, words[1 : words[0] >> 16], words[words[0] >> 16 :]
        if opcode == DECORATE and len(operands) == 3:
            decorations[operands[:2]] = operands[2]
        elif opcode == TYPE_IMAGE:
            types[operands[0]] = STORAGE_TEXELS if operands[6] == 2 else UNIFORM_TEXELS
        elif opcode in (TYPE_ARRAY, TYPE_RUNTIME_ARRAY):
            types[operands[0]] = types.get(operands[1])
        elif opcode == TYPE_POINTER:
            types[operands[0]] = types.get(operands[2]) or (UNIFORM if operands[1] == UNIFORM_STORAGE else STORAGE)
        elif opcode == VARIABLE and (operands[1], BINDING) in decorations:
            number, binding = (decorations[operands[1], each] for each in (DESCRIPTOR_SET, BINDING))
            sets.setdefault(number, {})[binding] = types[operands[0]]
    return [sets.get(number, {}) for number in range(max(sets, default=0) + 1)]


def build(burin, device, source, level):
    code = judges.valid_shader(burin, judges.ir_of(source, level))
    with ExitStack() as device.cleanup:
        layouts = []
        for bindings in bindings_of(code):
            rows = [field for row in bindings.items() for field in (*row, ARRAY_SIZE, COMPUTE_STAGE, 0)]
            listed = device.pack("IIIIP" * len(bindings), *rows)
            layouts.append(device.create("DescriptorSetLayout", SET_LAYOUT, "IIP", 0, len(bindings), listed))
        listed, pushed = device.pack(f"{len(layouts)}Q", *layouts), device.pack("III", COMPUTE_STAGE, 0, PUSH_BYTES)
        device.pipeline(
            code, device.create("PipelineLayout", LAYOUT, "IIPIP", 0, len(layouts), listed, 1, pushed), "main", {}
        )


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    judges.skip_without_lavapipe()
    if not (drivers := list(Path("/usr/share/vulkan/icd.d").glob("radeon_icd*.json"))):
        print("skipped: RADV comes from scripts/install")
        return judges.SKIPPED
    os.environ |= {"VK_DRIVER_FILES": str(drivers[0]), "RADV_FORCE_FAMILY": "gfx1100"}
    device = Vulkan(extensions=[])
    sources = sorted(Path(__file__).with_name("shaders").glob("*.hlsl"))
    levels = ("-O3", "-Od")
    return judges.run_all(
        [
            (f"{each.stem} {level}", partial(build, sys.argv[1], device, each, level))
            for each in sources
            for level in levels
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
