"""What runs a kernel: LLVM's JIT on the host, and OpenCL for the emulator and for PoCL. All through ctypes."""

import ctypes as c
import sys
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path

from arguments import with_parameters
from families import FAMILIES
from launch import USUAL_PARAMETERS
from program import FIXED_SHUFFLES

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools"))
from c_library import Library, load_llvm

POINTER = c.c_void_p
REPORT_ONLY = 2  # for LLVMVerifyModule


@dataclass(frozen=True)
class Target:
    triple: str
    words: dict  # for the placeholders in a program's text
    prelude: str  # local_id, group_id and barrier
    chip: str = ""
    lanes: str = ""  # what the feature of that name calls
    lacks: tuple = ()  # features of the generator
    cannot_run: tuple = ()  # those that compile, but that the machine lacks

    def ir(self, program):
        text = self.lanes * ("lanes" in program.features) + program.text()
        if program.parameters:
            text = with_parameters(text, program.parameters, is_host=not self.triple)
        prelude = in_three_dimensions(self, program) if program.group_shape else self.prelude
        for placeholder, word in self.words.items():
            text = text.replace(placeholder, word)
        return (f'target triple = "{self.triple}"\n' if self.triple else "") + prelude + text


def inlined(name, type_, *lines, more=""):
    """A function of %v that gives %r."""
    body = "\n".join(lines)
    return f"define internal {type_} @{name}({type_} %v{more}) alwaysinline convergent {{\n{body}\nret {type_} %r\n}}\n"


def dpp(control):
    return f"%r = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %v, i32 {control}, i32 15, i32 15, i1 true)"


LANE = [
    "%low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)",
    "%lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)",
]
AMDGPU_LANES = [
    inlined("first_lane", "i32", "%r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)"),
    inlined(
        "own_vote", "i1", *LANE, "%votes = call i64 @llvm.amdgcn.ballot(i1 %v)", "%by = zext i32 %lane to i64",
        "%own = lshr i64 %votes, %by", "%r = trunc i64 %own to i1",
    ),
    inlined(
        "permute", "i32", *LANE, "%other = xor i32 %lane, %flip", "%at = shl i32 %other, 2",
        "%r = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %v)", more=", i32 %flip",
    ),
    inlined("swap_pairs", "i32", dpp(0b10_11_00_01)),
    inlined("reverse_quads", "i32", dpp(0b00_01_10_11)),
    inlined("swap_quads", "i32", f"%r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 {4 << 10 | 31})"),
    inlined("reverse_eights", "i32", dpp(0x141)),
    """define internal void @wave_barrier() alwaysinline convergent {
      fence syncscope("wavefront") release
      call void @llvm.amdgcn.wave.barrier()
      fence syncscope("wavefront") acquire
      ret void
    }
    """,
]  # fmt: skip
HOST_LANES = [
    "declare i32 @permute(i32, i32)\n",
    "define internal void @wave_barrier() {\ncall void @barrier()\nret void\n}\n",
    inlined("first_lane", "i32", "%r = freeze i32 %v"),
    inlined("own_vote", "i1", "%r = freeze i1 %v"),
    *(inlined(name, "i32", f"%r = call i32 @permute(i32 %v, i32 {flip})") for name, flip in FIXED_SHUFFLES.items()),
]
HOST = Target(
    "",
    {"PRIVATE": "0", "GENERIC": "4", "CONSTANT": "2", "KERNEL": "", "CALLED": ""},
    "declare i32 @local_id()\ndeclare i32 @group_id()\ndeclare void @barrier()\n",
    lanes="".join(HOST_LANES),
)
SPIRV_QUERY = """
declare spir_func i64 @_Z12get_{0}_idj(i32) nounwind willreturn memory(none)
define internal spir_func i32 @{0}_id() alwaysinline {{
  %wide = call spir_func i64 @_Z12get_{0}_idj(i32 0)
  %id = trunc i64 %wide to i32
  ret i32 %id
}}
"""
AMDGPU_QUERY = """
define internal i32 @{0}_id() alwaysinline {{
  %id = call i32 @llvm.amdgcn.{1}.id.x()
  ret i32 %id
}}
"""
SPIRV_BARRIER = """
declare spir_func void @_Z7barrierj(i32) convergent
define internal spir_func void @barrier() alwaysinline convergent {
  call spir_func void @_Z7barrierj(i32 3)
  ret void
}
"""
AMDGPU_BARRIER = """
define internal void @barrier() alwaysinline convergent {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}
"""
TARGETS = {
    "spirv64": Target(
        "spirv64-unknown-unknown",
        {**HOST.words, "KERNEL": "spir_kernel", "CALLED": "spir_func"},
        SPIRV_QUERY.format("local") + SPIRV_QUERY.format("group") + SPIRV_BARRIER,
        lacks=("recursion", "indirect", "lanes"),
        # PoCL has no cl_khr_fp16, and so no library functions of half. It also optimises with LLVM: see fitting_forms.
        # A local variable that a called function names is not the kernel's there.
        cannot_run=("half", "shared_noalias", "local_in_callee"),
    ),
    "gfx1100": Target(
        "amdgcn-amd-amdhsa",
        {"PRIVATE": "5", "GENERIC": "0", "CONSTANT": "4", "KERNEL": "amdgpu_kernel", "CALLED": ""},
        AMDGPU_QUERY.format("local", "workitem") + AMDGPU_QUERY.format("group", "workgroup") + AMDGPU_BARRIER,
        "gfx1100",
        "".join(AMDGPU_LANES),
    ),
}
# For Intel's CPU runtime. This triple gets the least version.
TARGETS["intel"] = replace(TARGETS["spirv64"], triple="spir64-unknown-unknown", cannot_run=())
TARGETS |= {chip: replace(TARGETS["gfx1100"], chip=chip) for chip in FAMILIES}


def in_three_dimensions(target, program):
    """The prelude, with local_x, local_y and local_z too. The host's groups stay rows, and work these out."""

    def query(name, *lines):
        return "\n".join([f"define internal i32 @{name}() alwaysinline {{", *lines, "ret i32 %r\n}\n"])

    def number(name, kind, size):
        ids = [f"%{axis} = call i32 @llvm.amdgcn.{kind}.id.{axis}()" for axis in "xyz"]
        sums = [f"%zs = mul i32 %z, {size[1]}", "%yz = add i32 %zs, %y", f"%ys = mul i32 %yz, {size[0]}"]
        return query(name, *ids, *sums, "%r = add i32 %ys, %x")

    shape = program.group_shape
    if target.chip:
        axes = [query(f"local_{axis}", f"%r = call i32 @llvm.amdgcn.workitem.id.{axis}()") for axis in "xyz"]
        return "".join(
            [
                *axes,
                number("local_id", "workitem", shape),
                number("group_id", "workgroup", program.grid),
                AMDGPU_BARRIER,
            ]
        )
    return target.prelude + "".join(
        query(
            f"local_{axis}",
            "%id = call i32 @local_id()",
            f"%q = udiv i32 %id, {prod(shape[:place])}",
            f"%r = urem i32 %q, {shape[place]}",
        )
        for place, axis in enumerate("xyz")
    )


def in_groups_of_one(target, program):
    """For SPIR-V: the ids are still what they would be in whole groups."""
    prelude = "declare spir_func i64 @_Z13get_global_idj(i32)\n"
    for name, operation in (("local", "urem"), ("group", "udiv")):
        prelude += f"""define internal spir_func i32 @{name}_id() alwaysinline {{
          %item = call spir_func i64 @_Z13get_global_idj(i32 0)
          %wide = {operation} i64 %item, {program.group_size}
          %id = trunc i64 %wide to i32
          ret i32 %id
        }}
        """
    return replace(target, prelude=prelude)


def failed(status):
    return c.c_int32(status).value != 0


def buffers_for(program):
    return [c.create_string_buffer(data, len(data)) for data in program.first_contents()]


class InvalidProgram(Exception):
    pass


class Llvm:
    def __init__(self, runtime):
        self.api = load_llvm()
        self.runtime = Library(runtime, c.RTLD_GLOBAL)
        for support in ("libm.so.6", "libgcc_s.so.1"):  # what the host's code calls
            Library(support, c.RTLD_GLOBAL)
        for backend in ("X86", "AArch64", "AMDGPU"):
            for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter"):
                getattr(self.api, f"LLVMInitialize{backend}{part}")()
        self.pass_options = self.api.LLVMCreatePassBuilderOptions()
        self.machines = {}

    def machine(self, target, wave=0, level=2, global_isel=False, without=()):
        """None for a target that is no chip."""
        key = target.chip, wave, level, global_isel, without
        if target.chip and key not in self.machines:
            found, triple = POINTER(), target.triple.encode()
            features = ",".join([f"+wavefrontsize{wave}"] * bool(wave) + [f"-{name}" for name in without]).encode()
            self.api.LLVMGetTargetFromTriple(triple, c.byref(found), c.byref(c.c_char_p()))
            self.machines[key] = self.api.LLVMCreateTargetMachine(found, triple, key[0].encode(), features, level, 0, 0)
            self.api.LLVMSetTargetMachineGlobalISel(self.machines[key], global_isel)
        return self.machines.get(key)

    @contextmanager
    def parsed(self, text):
        api, module, error = self.api, POINTER(), c.c_char_p()
        context = api.LLVMContextCreate()
        buffer = api.LLVMCreateMemoryBufferWithMemoryRangeCopy(text.encode(), len(text), b"kernel")
        if failed(api.LLVMParseIRInContext(context, buffer, c.byref(module), c.byref(error))) or failed(
            api.LLVMVerifyModule(module, REPORT_ONLY, c.byref(error))
        ):
            api.LLVMContextDispose(context)
            raise InvalidProgram(error.value.decode())
        yield module
        api.LLVMContextDispose(context)

    def run_passes(self, module, passes, machine=None):
        assert not self.api.LLVMRunPasses(module, passes.encode(), machine, self.pass_options)
        return module

    def optimized(self, text, target, pipelines, wave=0):
        """The IR after each list of passes.

        LLVM's optimiser sometimes breaks vectors of odd integers; the kernel is then given in SSA form alone.
        """
        api, machine, texts = self.api, self.machine(target, wave), {}
        with self.parsed(text) as original:
            if machine:
                api.LLVMSetModuleDataLayout(original, api.LLVMCreateTargetDataLayout(machine))
            for passes in pipelines:
                module = self.run_passes(api.LLVMCloneModule(original), passes, machine) if passes else original
                if passes and failed(api.LLVMVerifyModule(module, REPORT_ONLY, None)):
                    module = self.run_passes(api.LLVMCloneModule(original), "mem2reg", machine)
                printed = api.LLVMPrintModuleToString(module)
                texts[passes] = c.string_at(printed).decode()
                api.LLVMDisposeMessage(printed)
        return texts

    def run(self, program, passes="mem2reg"):
        api, engine, error = self.api, POINTER(), c.c_char_p()
        with self.parsed(HOST.ir(program)) as module:
            unoptimized = c.c_uint32(0)  # the first field of the options
            status = api.LLVMCreateMCJITCompilerForModule(
                c.byref(engine), self.run_passes(module, passes), c.byref(unoptimized), 4, c.byref(error)
            )
            assert not failed(status), error.value
            kernel, buffers = api.LLVMGetFunctionAddress(engine, b"kernel"), buffers_for(program)
            self.runtime.run_groups(kernel, prod(program.grid), program.group_size, *buffers, *program.arguments)
            api.LLVMDisposeExecutionEngine(engine)
        return [each.raw for each in buffers]


class OpenCl:
    ALL_DEVICES, READ_WRITE, BINARY_SIZES = 0xFFFFFFFF, 1, 0x1165
    group_size = None  # in place of the program's

    def __init__(self, library, takes_spirv, options=b""):
        """`options` are for building a program. The emulator's -check does what burin-check does."""
        self.api, self.takes_spirv, self.options = Library(library), takes_spirv, options
        platform, self.device = POINTER(), POINTER()
        self.call("clGetPlatformIDs", 1, c.byref(platform), None)
        self.call("clGetDeviceIDs", platform, self.ALL_DEVICES, 1, c.byref(self.device), None)
        self.context = self.create("clCreateContext", None, 1, c.byref(self.device), None, None)
        self.queue = self.create("clCreateCommandQueue", self.context, self.device, 0)

    def call(self, name, *arguments):
        status = getattr(self.api, name)(*arguments)
        assert not failed(status), f"{name} gave {c.c_int32(status).value}"

    def create(self, name, *arguments):
        status = c.c_int32()
        made = getattr(self.api, name)(*arguments, c.byref(status))
        assert not status.value, f"{name} gave {status.value}"
        return POINTER(made)

    def build(self, code, options=None):
        device, context = self.device, self.context
        if self.takes_spirv:
            module = self.create("clCreateProgramWithIL", context, code, len(code))
        else:
            size, binary = c.byref(c.c_size_t(len(code))), c.byref(c.c_char_p(code))
            module = self.create("clCreateProgramWithBinary", context, 1, c.byref(device), size, binary, None)
        self.call(
            "clBuildProgram", module, 1, c.byref(device), self.options if options is None else options, None, None
        )
        return module

    def compile_without_running(self, code):
        """PoCL puts off most of its compiling until a launch, or until it is asked for the binary."""
        self.call("clGetProgramInfo", self.build(code), self.BINARY_SIZES, 8, c.byref(c.c_size_t()), None)

    def check(self, code):
        self.call("clReleaseProgram", self.build(code, b"-check"))

    def run(self, program, code, options=None):
        context, queue, module = self.context, self.queue, self.build(code, options)
        kernel, buffers = self.create("clCreateKernel", module, b"kernel"), buffers_for(program)
        handles = [self.create("clCreateBuffer", context, self.READ_WRITE, len(each), None) for each in buffers]
        for handle, data in zip(handles, buffers, strict=True):
            self.call("clEnqueueWriteBuffer", queue, handle, 1, 0, len(data), data, 0, None, None)
        values = [*handles, c.c_uint32(program.arguments[0]), c.c_uint64(program.arguments[1])]
        usual = {name: value for (name, _), value in zip(USUAL_PARAMETERS, values, strict=True)}
        usual["again"] = usual["out"]
        for place, (name, *_, contents) in enumerate(program.parameters or USUAL_PARAMETERS):
            value = (
                usual[name] if name in usual else c.create_string_buffer(bytes.fromhex(contents), len(contents) // 2)
            )
            self.call("clSetKernelArg", kernel, place, c.sizeof(value), c.byref(value))
        group = program.group_shape or (program.group_size, 1, 1)
        grid = [count * size for count, size in zip(program.grid, group, strict=True)]
        sizes = ((c.c_size_t * 3)(*each) for each in (grid, (self.group_size, 1, 1) if self.group_size else group))
        self.call("clEnqueueNDRangeKernel", queue, kernel, 3 if program.group_shape else 1, None, *sizes, 0, None, None)
        for handle, data in zip(handles, buffers, strict=True):
            self.call("clEnqueueReadBuffer", queue, handle, 1, 0, len(data), data, 0, None, None)
            self.call("clReleaseMemObject", handle)
        self.call("clReleaseKernel", kernel)
        self.call("clReleaseProgram", module)
        return [each.raw for each in buffers]
