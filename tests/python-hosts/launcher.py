"""Runs a kernel that Triton compiled on the emulator, as Triton's launcher would on a card.

The emulator gets a process of its own, since it prints from C and ends the process at a fault.
"""

import ctypes as c
import pickle
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from c_library import Library

LLVMS_MARK = (
    b".AMDGPU.gpr_maximums"  # a section that burin never writes; LLVM's code breaks some of the checker's rules
)
SCRATCH_POINTERS = 2  # Triton adds these after a kernel's own arguments; they are null unless it needs them


class Buffer(NamedTuple):
    kind: str  # a letter of the module struct
    values: list

    def packed(self):
        return struct.pack(f"{len(self.values)}{self.kind}", *self.values)


def rounded(kind, values):
    return list(struct.unpack(f"{len(values)}{kind}", Buffer(kind, values).packed()))


def launch(emulator, compiled, groups, *arguments):
    """Takes Buffers, ints and floats. Gives the finished process, with the contents of each Buffer in `buffers`."""
    packed = [
        (True, each.packed()) if isinstance(each, Buffer) else (False, struct.pack("fi"[type(each) is int], each))
        for each in arguments
    ]
    group = (compiled.metadata.num_warps * compiled.metadata.target.warp_size, 1, 1)
    grid = [size * count for size, count in zip(group, (*groups, 1, 1), strict=False)]
    request = compiled.asm["hsaco"], compiled.name, grid, group, compiled.metadata.shared, packed
    with tempfile.TemporaryDirectory() as folder:
        exchange = Path(folder, "exchange")
        exchange.write_bytes(pickle.dumps(request))
        command = [sys.executable, "-B", "-S", __file__, emulator, exchange]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        if done.returncode == 0:
            buffers = [each for each in arguments if isinstance(each, Buffer)]
            done.buffers = [
                list(struct.unpack(f"{len(given.values)}{given.kind}", contents))
                for given, contents in zip(buffers, pickle.loads(exchange.read_bytes()), strict=True)
            ]
    return done


def run_here(api, code, name, grid, group, lds_bytes, arguments):
    def succeeds(status):
        assert c.c_int(status).value == 0, f"OpenCL's status is {c.c_int(status).value}"

    size, start = c.byref(c.c_size_t(len(code))), c.byref(c.c_char_p(code))
    program = api.clCreateProgramWithBinary(None, 1, None, size, start, None, None)
    succeeds(api.clBuildProgram(program, 0, None, b"" if LLVMS_MARK in code else b"-check", None, None))
    kernel, buffers = api.clCreateKernel(program, name.encode(), None), []
    for index, (is_buffer, value) in enumerate(arguments + [(False, bytes(8))] * SCRATCH_POINTERS):
        if is_buffer:
            buffers.append((api.clCreateBuffer(None, 0, len(value), value, None), c.create_string_buffer(len(value))))
            value = struct.pack("Q", buffers[-1][0])
        succeeds(api.clSetKernelArg(kernel, index, len(value), value))
    succeeds(api.clSetKernelArg(kernel, len(arguments) + SCRATCH_POINTERS, lds_bytes, None))
    sizes = ((c.c_size_t * 3)(*each) for each in (grid, group))
    succeeds(api.clEnqueueNDRangeKernel(None, kernel, 3, None, *sizes, 0, None, None))
    for buffer, contents in buffers:
        succeeds(api.clEnqueueReadBuffer(None, buffer, 1, 0, len(contents), contents, 0, None, None))
    return [contents.raw for _, contents in buffers]


if __name__ == "__main__":
    exchange = Path(sys.argv[2])
    exchange.write_bytes(pickle.dumps(run_here(Library(sys.argv[1]), *pickle.loads(exchange.read_bytes()))))
