"""A random kernel as a Vulkan compute shader, and lavapipe to run it."""

import struct
import sys
from dataclasses import dataclass
from pathlib import Path

from launch import GROUPS
from machines import HOST, Target, buffers_for

sys.path.append(str(Path(__file__).parents[1] / "vulkan"))
from device import Resource, Vulkan

VALIDATE = ["spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout", "-"]

# Without the fences, LLVM moves loads of an internal variable across the barrier.
PRELUDE = """
@arguments = external addrspace(13) global <{ i64, i32 }>
define internal i32 @local_id() alwaysinline {
  %id = call i32 @llvm.spv.thread.id.in.group.i32(i32 0)
  ret i32 %id
}
define internal i32 @group_id() alwaysinline {
  %id = call i32 @llvm.spv.group.id.i32(i32 0)
  ret i32 %id
}
define internal void @barrier() alwaysinline convergent {
  fence syncscope("workgroup") release
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  fence syncscope("workgroup") acquire
  ret void
}
"""
BUFFER = """
  %handle{0} = call {1} @llvm.spv.resource.handlefrombinding(i32 0, i32 {0}, i32 1, i32 0, ptr null)
  %start{0} = call ptr addrspace(11) @llvm.spv.resource.getpointer({1} %handle{0}, i32 0)
  %buffer{0} = addrspacecast ptr addrspace(11) %start{0} to ptr addrspace(1)"""
MAIN = """
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="{},1,1" {{{}
  %a = load i32, ptr addrspace(13) getelementptr (i8, ptr addrspace(13) @arguments, i32 8)
  %b = load i64, ptr addrspace(13) @arguments
  call void @kernel(ptr addrspace(1) %buffer0, ptr addrspace(1) %buffer1, ptr addrspace(1) %buffer2, i32 %a, i64 %b)
  ret void
}}
"""
# What a buffer is declared to hold has no bearing on how the kernel reads it.
ELEMENTS = ["i32", "i8", "<4 x float>", "{ half, i16, float, <2 x i32> }"]


@dataclass(frozen=True)
class ShaderTarget(Target):
    def ir(self, program):
        elements = [ELEMENTS[program.input[0] % 4], ELEMENTS[program.input[4] % 4], "i32"]
        handles = [f'target("spirv.VulkanBuffer", [0 x {each}], 12, 1)' for each in elements]
        buffers = "".join(BUFFER.format(*each) for each in enumerate(handles))
        return super().ir(program) + MAIN.format(program.group_size, buffers)


VULKAN = ShaderTarget(
    "spirv-unknown-vulkan1.3-compute",
    {**HOST.words, "CONSTANT": "10", "KERNEL": "internal"},
    PRELUDE,
    lacks=("recursion", "indirect", "lanes", "bfloat", "overlap"),
    # Vulkan may flush denormals. Pressure is for register allocators, and costs lavapipe seconds for each kernel.
    cannot_run=("denormals", "pressure"),
)


class Lavapipe(Vulkan):
    def __init__(self):
        super().__init__(wave_size=4)  # narrow waves are compiled sooner

    def run(self, program, code):
        resources = [Resource(each.raw) for each in buffers_for(program)]
        super().run(code, [GROUPS], dict(enumerate(resources)), push=struct.pack("<QI", *program.arguments[::-1]))
        return [each.data for each in resources]
