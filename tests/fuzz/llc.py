"""LLVM's own code for AMDGPU, made in this process: starting llc and lld costs more than a small kernel does.

What LLVM cannot compile ends the process, so call this in a child.
"""

import ctypes as c
import re
import struct
from collections import namedtuple
from functools import cache

# The first two keep llc clear of the errata that it does not know: DPP on reversed operations, and dual issue.
OPTIONS = [
    b"llc",
    b"-amdgpu-dpp-combine=false",
    b"-amdgpu-enable-vopd=false",
    b"-amdgpu-atomic-optimizer-strategy=None",
]
# llc narrows a product to a half with v_fma_mixlo_f16 and an addend of +0, which loses the sign of -0.
# On RDNA, turning that feature off would take the chip's whole generation with it, so an empty asm hides the product.
FAULTY_FEATURES_OF_CDNA = ("fma-mix-insts",)
NARROWING = re.compile(r"%([a-z][\w.]*) = fptrunc (float|<\d+ x float>) (%[\w.]+) to (half|<\d+ x half>)")
HIDDEN_NARROWING = r"""%\1.hidden = call \2 asm "", "=v,0"(\2 \3)
%\1 = fptrunc \2 %\1.hidden to \4"""
OBJECT_FILE = 1
LLC_ERRATA = b"-llc-errata"  # the emulator's option for running code as llc assumes
LOAD_TO_LDS = re.compile(r"call void @llvm\.amdgcn\.[\w.]*load\.(to\.)?lds.*")
UNSIGNED_FIELD = re.compile(r"%([a-z][\w.]*) = call i32 @llvm\.amdgcn\.ubfe\.i32\(i32 (\S+), i32 (\S+), i32 (\S+)\).*")
FIELD_BY_SHIFTS = r"""%\1.start = and i32 \3, 31
%\1.length = and i32 \4, 31
%\1.limit = shl i32 1, %\1.length
%\1.mask = add i32 %\1.limit, -1
%\1.shifted = lshr i32 \2, %\1.start
%\1 = and i32 %\1.shifted, %\1.mask"""

Section = namedtuple("Section", "name type flags address offset size link info alignment entry_size")
SECTION, SYMBOL, RELOCATION, SEGMENT = (
    struct.Struct(each) for each in ("<IIQQQQIIQQ", "<IBBHQQ", "<QIIq", "<IIQQQQQQ")
)
PROGBITS, SYMTAB, RELA, DYNSYM, ALLOCATED, EXECUTED, SHARED_OBJECT, LOAD = 1, 2, 4, 11, 2, 4, 3, 1
# For each relocation that is relative to its own place: the bits to drop, and the bytes to write.
RELATIVE = {4: (0, 4), 5: (0, 8), 10: (0, 4), 11: (32, 4)}


def link(relocatable):
    """Makes an object that needs no other loadable, with each section at the address that is its offset in the file."""
    file = bytearray(relocatable)
    [table], [count] = struct.unpack_from("<Q", file, 40), struct.unpack_from("<H", file, 60)
    sections = [Section(*each) for each in SECTION.iter_unpack(relocatable[table : table + count * SECTION.size])]

    def entries(section, layout):
        return layout.iter_unpack(relocatable[section.offset : section.offset + section.size])

    [symbols], addresses, segments = [each for each in sections if each.type == SYMTAB], [], []
    for place, (*start, home, value, size) in enumerate(entries(symbols, SYMBOL)):
        addresses.append(value + sections[home].offset if 0 < home < count else None)
        SYMBOL.pack_into(file, symbols.offset + place * SYMBOL.size, *start, home, addresses[-1] or value, size)
    for place, section in enumerate(sections):
        if section.type == PROGBITS and section.flags & ALLOCATED:
            SECTION.pack_into(file, table + place * SECTION.size, *section._replace(address=section.offset))
            access = 5 if section.flags & EXECUTED else 4
            segments.append(SEGMENT.pack(LOAD, access, *[section.offset] * 3, *[section.size] * 2, section.alignment))
        if section.type == SYMTAB:
            SECTION.pack_into(file, table + place * SECTION.size, *section._replace(type=DYNSYM))
        for offset, kind, symbol, addend in entries(section, RELOCATION) if section.type == RELA else ():
            assert kind in RELATIVE and addresses[symbol], "llc's code needs a library"
            at, (dropped, size) = sections[section.info].offset + offset, RELATIVE[kind]
            file[at : at + size] = ((addresses[symbol] + addend - at >> dropped) % 256**size).to_bytes(size, "little")
    struct.pack_into("<H", file, 16, SHARED_OBJECT)
    struct.pack_into("<Q", file, 32, len(file))
    struct.pack_into("<HH", file, 54, SEGMENT.size, len(segments))
    return bytes(file) + b"".join(segments)


def clear_of_faults(ir):
    """llc does not always wait for a load to LDS before LDS is read, and it misreads preloaded structs.

    It also takes an unsigned field from bit 0 of a negative number to be that number: ubfe(-12, 0, 25) gives -12.
    """
    ir = UNSIGNED_FIELD.sub(FIELD_BY_SHIFTS, ir)
    ir = NARROWING.sub(HIDDEN_NARROWING, ir)
    return LOAD_TO_LDS.sub(r"\g<0>\ncall void @llvm.amdgcn.s.waitcnt(i32 0)", ir).replace(" inreg ", " ")


@cache
def set_options(api):
    api.LLVMInitializeAMDGPUAsmParser()
    api.LLVMParseCommandLineOptions(len(OPTIONS), (c.c_char_p * len(OPTIONS))(*OPTIONS), b"")


class Llc:
    def __init__(self, llvm, target, level=2, global_isel=False):
        set_options(llvm.api)
        self.llvm, without = llvm, FAULTY_FEATURES_OF_CDNA if target.chip.startswith("gfx9") else ()
        self.machines = {wave: llvm.machine(target, wave, level, global_isel, without) for wave in (32, 64)}

    def compile(self, ir, wave, passes=""):
        api, machine, error, buffer = self.llvm.api, self.machines[wave], c.c_char_p(), c.c_void_p()
        with self.llvm.parsed(clear_of_faults(ir)) as module:
            api.LLVMSetModuleDataLayout(module, api.LLVMCreateTargetDataLayout(machine))
            if passes:
                self.llvm.run_passes(module, passes, machine)
            api.LLVMTargetMachineEmitToMemoryBuffer(machine, module, OBJECT_FILE, c.byref(error), c.byref(buffer))
        assert buffer, error.value
        code = c.string_at(api.LLVMGetBufferStart(buffer), api.LLVMGetBufferSize(buffer))
        api.LLVMDisposeMemoryBuffer(buffer)
        return link(code)
