"""Runs a kernel `k` on a buffer and some values, with a work-item for each of the buffer's words."""

import ctypes as c
import struct

from c_library import Library

COPY_HOST_POINTER, ALL_DEVICES = 1 << 5, 0xFFFFFFFF


def run_kernel(api, context, queue, program, words, values):
    kernel, data = api.clCreateKernel(program, b"k", None), c.create_string_buffer(words, len(words))
    assert kernel
    buffer = api.clCreateBuffer(context, COPY_HOST_POINTER, len(words), data, None)
    for index, value in enumerate([struct.pack("P", buffer), *values]):
        assert c.c_int(api.clSetKernelArg(kernel, index, len(value), value)).value == 0
    items = c.byref(c.c_size_t(len(words) // 4))
    assert c.c_int(api.clEnqueueNDRangeKernel(queue, kernel, 1, None, items, items, 0, None, None)).value == 0
    api.clEnqueueReadBuffer(queue, buffer, 1, 0, len(words), data, 0, None, None)
    return data.raw


def on_emulator(build, code, words, *values):
    api, size, start = Library(build / "libemulator-cl.so"), c.c_size_t(len(code)), c.c_char_p(code)
    program = api.clCreateProgramWithBinary(None, 1, None, c.byref(size), c.byref(start), None, None)
    return run_kernel(api, None, None, program, words, values)


def on_opencl(spirv, words, *values):
    api, platform, device = Library("libOpenCL.so.1"), c.c_void_p(), c.c_void_p()
    api.clGetPlatformIDs(1, c.byref(platform), None)
    api.clGetDeviceIDs(platform, ALL_DEVICES, 1, c.byref(device), None)
    context = api.clCreateContext(None, 1, c.byref(device), None, None, None)
    program = api.clCreateProgramWithIL(context, spirv, len(spirv), None)
    assert c.c_int(api.clBuildProgram(program, 1, c.byref(device), b"", None, None)).value == 0
    queue = api.clCreateCommandQueueWithProperties(context, device, None, None)
    return run_kernel(api, context, queue, program, words, values)
