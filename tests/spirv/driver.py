"""As much of OpenCL as the tests need, through ctypes, and the tools that they share."""

import ctypes as c
import os
import re
import subprocess
import sys
from dataclasses import dataclass

SKIPPED = 77
HANDLE = c.c_void_p
LOADER, MOST_DEVICES = "libOpenCL.so.1", 64
ALL_DEVICES, READ_WRITE, COPY_HOST = 0xFFFFFFFF, 1, 1 << 5
KERNEL_NAMES, BUILD_LOG, ARGUMENT_COUNT, REQUIRED_GROUP = 0x1168, 0x1183, 0x1191, 0x11B1
ARGUMENT_SPACE, ARGUMENT_TYPE, ARGUMENT_NAME, EXTENSIONS = 0x1196, 0x1198, 0x119A, 0x1030
SPACES = {0x119B: "global", 0x119C: "local", 0x119D: "constant", 0x119E: "private"}
RGBA, FLOAT, IMAGE_2D, IMAGE_3D, IMAGE_2D_ARRAY = 0x10B5, 0x10DE, 0x10F1, 0x10F2, 0x10F3
CLAMP_TO_EDGE, NEAREST = 0x1131, 0x1140


class Refused(Exception):
    """The driver, or a tool, gave an error."""


def skip_without_judges():
    if "OCL_ICD_VENDORS" not in os.environ:
        print("skipped: PoCL and spirv-val come from scripts/with-judges")
        sys.exit(SKIPPED)


def output_of(*command, given=None):
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode:
        said = done.stderr or done.stdout or f"exit status {done.returncode}".encode()
        raise Refused(f"{os.path.basename(command[0])}: {said.decode(errors='replace').strip()[:600]}")
    return done.stdout


def ir_of(source, level="2"):
    clang = ["clang-22", "-x", "cl", "--target=spirv64", "-cl-std=CL3.0", f"-O{level}", "-w", "-emit-llvm", "-c"]
    return output_of(*clang, source, "-o", "-")


def header_of(ir):
    """What a case says of itself: pairs of a key and its text."""
    return re.findall(r"^; ([A-Z]+):[ \t]*(.*)$", ir.decode(errors="replace"), re.M)


def valid_spirv(burin, ir, *flags):
    code = output_of(burin, "-filetype=obj", "--verify-each", *flags, "-", "-o", "-", given=ir)
    vulkan = re.search(rb'^target triple = ".*(vulkan1\.\d)', ir, re.M)
    rules = ["--target-env", vulkan[1], "--scalar-block-layout"] if vulkan else []
    output_of("spirv-val", *rules, "-", given=code)
    return code


@dataclass
class Buffer:
    data: bytes


@dataclass
class Image:
    kind: int
    size: tuple
    data: bytes


@dataclass
class Local:
    size: int


class Sampler:
    pass


class Driver:
    def __init__(self, library=LOADER):
        os.environ.setdefault("POCL_CPU_MAX_CU_COUNT", "1")  # work-groups then run in one order
        self.api = c.CDLL(str(library))

    def listed(self, name, *arguments):
        """The handles that the call lists. It gives an error where there are none."""
        handles, count = (HANDLE * MOST_DEVICES)(), c.c_uint32()
        failed = self.invoke(name, c.c_int32, [*arguments, MOST_DEVICES, handles, c.byref(count)])
        return [] if failed else [HANDLE(each) for each in handles[: count.value]]

    def devices(self):
        platforms = self.listed("clGetPlatformIDs")
        return [(each, device) for each in platforms for device in self.listed("clGetDeviceIDs", each, ALL_DEVICES)]

    def open(self, number=0):
        _, self.device = self.devices()[number]
        self.context = self.create("clCreateContext", None, 1, c.byref(self.device), None, None)
        self.queue = self.create("clCreateCommandQueue", self.context, self.device, 0)
        return self

    def invoke(self, name, result, arguments):
        function = getattr(self.api, name)
        function.restype = result
        return function(*(c.c_uint64(each) if isinstance(each, int) else each for each in arguments))

    def call(self, name, *arguments):
        if status := self.invoke(name, c.c_int32, arguments):
            raise Refused(f"{name} gave {status}")

    def create(self, name, *arguments):
        status = c.c_int32()
        made = self.invoke(name, HANDLE, [*arguments, c.byref(status)])
        if status.value:
            raise Refused(f"{name} gave {status.value}")
        return HANDLE(made)

    def query(self, name, *arguments):
        size = c.c_size_t()
        self.call(name, *arguments, 0, None, c.byref(size))
        answer = c.create_string_buffer(size.value)
        self.call(name, *arguments, size, answer, None)
        return answer.raw

    def text(self, name, *arguments):
        return self.query(name, *arguments).rstrip(b"\0").decode(errors="replace")

    def extensions(self):
        return self.text("clGetDeviceInfo", self.device, EXTENSIONS)

    def build(self, program, options):
        try:
            self.call("clBuildProgram", program, 1, c.byref(self.device), options.encode(), None, None)
        except Refused as error:
            log = self.text("clGetProgramBuildInfo", program, self.device, BUILD_LOG)
            raise Refused(f"{error}: {log.strip()[-600:]}") from None
        return program

    def from_source(self, text, options):
        program = self.create("clCreateProgramWithSource", self.context, 1, c.byref(c.c_char_p(text)), None)
        return self.build(program, f"-w -cl-kernel-arg-info {options}")

    def from_spirv(self, code, options=""):
        options = options or os.environ.get("BURIN_SPIRV_OPTIONS", "")
        return self.build(self.create("clCreateProgramWithIL", self.context, code, len(code)), options)

    def from_binary(self, code):
        size, binary = c.byref(c.c_size_t(len(code))), c.byref(c.c_char_p(code))
        program = self.create("clCreateProgramWithBinary", self.context, 1, c.byref(self.device), size, binary, None)
        return self.build(program, "")

    def kernel_names(self, program):
        return sorted(filter(None, self.text("clGetProgramInfo", program, KERNEL_NAMES).split(";")))

    def kernel(self, program, name):
        return self.create("clCreateKernel", program, name.encode())

    def parameters(self, kernel):
        """The address space, type and name of each."""
        count = int.from_bytes(self.query("clGetKernelInfo", kernel, ARGUMENT_COUNT), "little")
        return [
            (
                SPACES[int.from_bytes(self.query("clGetKernelArgInfo", kernel, place, ARGUMENT_SPACE), "little")],
                self.text("clGetKernelArgInfo", kernel, place, ARGUMENT_TYPE),
                self.text("clGetKernelArgInfo", kernel, place, ARGUMENT_NAME),
            )
            for place in range(count)
        ]

    def memory(self, argument):
        flags = READ_WRITE | COPY_HOST
        if isinstance(argument, Buffer):
            return self.create("clCreateBuffer", self.context, flags, len(argument.data), argument.data)
        layout = (c.c_uint64 * 9)(argument.kind, *argument.size, argument.size[2])
        return self.create("clCreateImage", self.context, flags, (c.c_uint32 * 2)(RGBA, FLOAT), layout, argument.data)

    def read(self, argument, handle):
        data = c.create_string_buffer(len(argument.data))
        if isinstance(argument, Buffer):
            self.call("clEnqueueReadBuffer", self.queue, handle, 1, 0, len(data), data, 0, None, None)
        else:
            origin, region = (c.c_size_t * 3)(), (c.c_size_t * 3)(*argument.size)
            self.call("clEnqueueReadImage", self.queue, handle, 1, origin, region, 0, 0, data, 0, None, None)
        self.call("clReleaseMemObject", handle)
        return data.raw

    def run(self, kernel, arguments, grid, group):
        """Gives what each buffer and image holds afterwards. Other arguments are bytes, Local or Sampler."""
        memories = []
        for place, argument in enumerate(arguments):
            if isinstance(argument, Local):
                size, value = argument.size, None
            elif isinstance(argument, bytes):
                size, value = len(argument), argument
            elif isinstance(argument, Sampler):
                size, value = 8, c.byref(self.create("clCreateSampler", self.context, 0, CLAMP_TO_EDGE, NEAREST))
            else:
                memories.append((argument, self.memory(argument)))
                size, value = 8, c.byref(memories[-1][1])
            self.call("clSetKernelArg", kernel, place, size, value)
        sizes = [(c.c_size_t * len(each))(*each) for each in (grid, group)]
        self.call("clEnqueueNDRangeKernel", self.queue, kernel, len(grid), None, *sizes, 0, None, None)
        self.call("clFinish", self.queue)
        return [self.read(*each) for each in memories]
