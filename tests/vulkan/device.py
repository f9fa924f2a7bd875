"""As much of Vulkan as running one compute shader takes, through ctypes and the real loader."""

import ctypes as c
import os
import struct
from contextlib import ExitStack
from dataclasses import dataclass

# VkDescriptorType, and the VkFormats of typed buffers.
UNIFORM_TEXELS, STORAGE_TEXELS, UNIFORM, STORAGE = 4, 5, 6, 7
RGBA16F, R32UI, R32I, R32F, RG32UI, RG32F, RGBA32F = 97, 98, 99, 100, 101, 103, 109

# VkStructureType.
APPLICATION, INSTANCE, QUEUE, DEVICE, SUBMIT, MEMORY, BUFFER, BUFFER_VIEW = 0, 1, 2, 3, 4, 5, 12, 13
MODULE, STAGE, PIPELINE, LAYOUT, SET_LAYOUT, POOL, SETS, WRITE_SET = 16, 18, 29, 30, 32, 33, 34, 35
COMMAND_POOL, COMMANDS, BEGIN = 39, 40, 42
FEATURES = [1000059000, 49, 51, 53, 1000260000, 1000434000]  # 1.0 to 1.3, float atomics, maximal reconvergence
EXTENSIONS = [b"VK_EXT_shader_atomic_float", b"VK_KHR_shader_maximal_reconvergence"]
VERSION_1_3, COMPUTE_STAGE, COMPUTE_BIND_POINT, ANY_BUFFER_USAGE, PUSH_BYTES = 1 << 22 | 3 << 12, 32, 1, 0x3C, 128
WHOLE = 2**64 - 1
WAVE_SIZE = 8  # lavapipe is told to use this many lanes, whatever the processor


@dataclass
class Resource:
    """`data` is what it holds, before a run and after."""

    data: bytes
    kind: int = STORAGE
    format: int = 0


class Vulkan:
    def __init__(self, wave_size=WAVE_SIZE, extensions=EXTENSIONS):
        os.environ.setdefault("LP_NUM_THREADS", "1")  # work-groups then run in one order
        os.environ.setdefault("GALLIVM_PERF", "nopt")  # the driver's own optimiser would take most of the time
        os.environ["LP_NATIVE_VECTOR_WIDTH"] = str(32 * wave_size)
        os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
        self.api, self.kept = c.CDLL(f"{os.environ['VULKAN_SDK']}/lib/libvulkan.so.1"), []
        application = self.info(APPLICATION, "PIPII", 0, 0, 0, 0, VERSION_1_3)
        instance = self.result("vkCreateInstance", self.info(INSTANCE, "IPIPIP", 0, application, 0, 0, 0, 0), 0)
        physical = self.result("vkEnumeratePhysicalDevices", instance, self.pack("I", 1))
        features = 0
        for kind in reversed(FEATURES):
            features = self.pack("IP512x", kind, features)
        self.call("vkGetPhysicalDeviceFeatures2", physical, features, checks=False)
        queue = self.info(QUEUE, "IIIP", 0, 0, 1, self.pack("f", 1))
        names = self.pack(f"{len(extensions)}P", *map(self.keep, extensions))
        wanted = self.pack("IPIIPIPIPP", DEVICE, features, 0, 1, queue, 0, 0, len(extensions), names, 0)
        self.device = self.result("vkCreateDevice", physical, wanted, 0)
        self.queue = self.result("vkGetDeviceQueue", self.device, 0, 0, checks=False)

    def keep(self, data):
        self.kept.append(c.create_string_buffer(data))
        return c.addressof(self.kept[-1])

    def pack(self, layout, *fields):
        return self.keep(struct.pack(f"@{layout}0P", *fields))

    def info(self, kind, layout, *fields):
        return self.pack(f"IP{layout}", kind, 0, *fields)

    def call(self, name, *arguments, checks=True):
        status = getattr(self.api, name)(*map(c.c_size_t, arguments))
        assert not (checks and status), f"{name} gave {status}"

    def result(self, name, *arguments, checks=True):
        made = c.c_size_t()
        self.call(name, *arguments, c.addressof(made), checks=checks)
        return made.value

    def create(self, what, kind, layout, *fields):
        made = self.result(f"vkCreate{what}", self.device, self.info(kind, layout, *fields), 0)
        self.cleanup.callback(self.call, f"vkDestroy{what}", self.device, made, 0, checks=False)
        return made

    def upload(self, resource):
        """Gives the fields of a descriptor's write that name the resource. Lavapipe has one kind of memory."""
        size = len(resource.data)
        memory = self.result("vkAllocateMemory", self.device, self.info(MEMORY, "QI", size + 256, 0), 0)
        self.cleanup.callback(self.call, "vkFreeMemory", self.device, memory, 0, checks=False)
        buffer = self.create("Buffer", BUFFER, "IQIIIP", 0, size, ANY_BUFFER_USAGE, 0, 0, 0)
        self.call("vkBindBufferMemory", self.device, buffer, memory, 0)
        mapped = self.result("vkMapMemory", self.device, memory, 0, WHOLE, 0)
        c.memmove(mapped, resource.data, size)
        self.cleanup.callback(lambda: setattr(resource, "data", c.string_at(mapped, size)))
        if not resource.format:
            return self.pack("QQQ", buffer, 0, WHOLE), 0
        return 0, self.pack("Q", self.create("BufferView", BUFFER_VIEW, "IQIQQ", 0, buffer, resource.format, 0, WHOLE))

    def bind(self, bindings):
        """Gives the layout and the descriptor set."""
        arrays = {number: each if isinstance(each, list) else [each] for number, each in bindings.items()}
        rows = [(number, array[0].kind, len(array), COMPUTE_STAGE, 0) for number, array in arrays.items()]
        listed = self.pack("IIIIP" * len(rows), *(field for row in rows for field in row))
        layout = self.create("DescriptorSetLayout", SET_LAYOUT, "IIP", 0, len(rows), listed)
        sizes = self.pack("II" * len(rows), *(field for row in rows for field in row[1:3]))
        pool = self.create("DescriptorPool", POOL, "IIIP", 0, 1, len(rows), sizes)
        wanted = self.info(SETS, "QIP", pool, 1, self.pack("Q", layout))
        made = self.result("vkAllocateDescriptorSets", self.device, wanted)
        for number, array in arrays.items():
            for place, each in enumerate(array):
                write = self.info(WRITE_SET, "QIIIIPPP", made, number, place, 1, each.kind, 0, *self.upload(each))
                self.call("vkUpdateDescriptorSets", self.device, 1, write, 0, 0, checks=False)
        return layout, made

    def pipeline(self, code, layout, entry, constants):
        module = self.create("ShaderModule", MODULE, "INP", 0, len(code), self.keep(code))
        fields = [field for place, number in enumerate(constants) for field in (number, 4 * place, 4)]
        values = b"".join(constants.values())
        entries = self.pack("IIN" * len(constants), *fields)
        special = self.pack("IPNP", len(constants), entries, len(values), self.keep(values))
        stage = [STAGE, 0, 0, COMPUTE_STAGE, module, self.keep(entry.encode()), special]
        wanted = self.info(PIPELINE, "I0PIPIIQPPQQi", 0, *stage, layout, 0, 0)
        made = self.result("vkCreateComputePipelines", self.device, 0, 1, wanted, 0)
        self.cleanup.callback(self.call, "vkDestroyPipeline", self.device, made, 0, checks=False)
        return made

    def run(self, code, groups, *sets, push=b"", constants=None, entry="main"):
        """Each set maps a binding to a Resource or to a list of them. `constants` maps an id to four bytes."""
        with ExitStack() as self.cleanup:
            layouts, bound = (self.pack(f"{len(sets)}Q", *each) for each in zip(*map(self.bind, sets), strict=True))
            pushed = self.pack("III", COMPUTE_STAGE, 0, PUSH_BYTES)
            layout = self.create("PipelineLayout", LAYOUT, "IIPIP", 0, len(sets), layouts, 1, pushed)
            pipeline = self.pipeline(code, layout, entry, constants or {})
            wanted = self.info(COMMANDS, "QII", self.create("CommandPool", COMMAND_POOL, "II", 0, 0), 0, 1)
            commands = self.result("vkAllocateCommandBuffers", self.device, wanted)
            self.call("vkBeginCommandBuffer", commands, self.info(BEGIN, "IP", 0, 0))
            for name, *arguments in [
                ("BindPipeline", COMPUTE_BIND_POINT, pipeline),
                ("BindDescriptorSets", COMPUTE_BIND_POINT, layout, 0, len(sets), bound, 0, 0),
                ("PushConstants", layout, COMPUTE_STAGE, 0, PUSH_BYTES, self.keep(push.ljust(PUSH_BYTES, b"\0"))),
                ("Dispatch", *(*groups, 1, 1)[:3]),
            ]:
                self.call(f"vkCmd{name}", commands, *arguments, checks=False)
            self.call("vkEndCommandBuffer", commands)
            work = self.info(SUBMIT, "IPPIPIP", 0, 0, 0, 1, self.pack("P", commands), 0, 0)
            self.call("vkQueueSubmit", self.queue, 1, work, 0)
            self.call("vkQueueWaitIdle", self.queue)
        self.kept.clear()
