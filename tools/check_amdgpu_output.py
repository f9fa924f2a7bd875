#!/usr/bin/env python3
"""Checks the forms of burin's AMDGPU output against LLVM's tools, for any modules.

- The assembler makes the same sections, symbols and relocations of the assembly as the object has.
- ld.lld links the object, and exports the same symbols as the loadable code object.
- The metadata note and the descriptors agree with llc's, but for what depends on the code: resource counts, enabled
  registers, and hidden arguments that a kernel never reads.
"""

import argparse
import difflib
import re
import shlex
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

RESOURCE_KEYS = r"\.([sv]gpr_(spill_)?count|(group|private)_segment_fixed_size|uses_dynamic_stack):"
OPTIONAL_ARGUMENTS = "hostcall_buffer|multigrid_sync_arg|heap_v1|default_queue|completion_action|queue_ptr"
# Of each of a descriptor's 16 words, the bits that do not depend on the code.
STABLE_BITS = (0, 0, *[~0] * 2, 0, 0, *[~0] * 5, ~0xFFF, ~0x3FF, ~0x1FBF, ~0x7F083F, ~0)
HANG_SECONDS = 120
SYMBOL_TABLE, RELOCATIONS, ZEROS, DYNAMIC_SYMBOLS, ALLOCATED = 2, 4, 8, 11, 2


class MismatchError(Exception):
    pass


@dataclass(frozen=True)
class Symbol:
    section: str
    offset: int
    size: int
    kind: int  # binding and type
    visibility: int


class Elf:
    def __init__(self, path: Path) -> None:
        self.data = path.read_bytes()
        self.identity = (self.data[:9], self.data[18:20], self.data[48:52])
        (table,) = struct.unpack_from("<Q", self.data, 40)
        count, names = struct.unpack_from("<HH", self.data, 60)
        self.headers = [struct.unpack_from("<IIQQQQIIQQ", self.data, table + 64 * i) for i in range(count)]
        self.names = [self.string(names, header[0]) for header in self.headers]

    def contents(self, index: int) -> bytes:
        _, kind, _, _, offset, size, *_ = self.headers[index]
        return f"{size} zeros".encode() if kind == ZEROS else self.data[offset : offset + size]

    def string(self, table: int, place: int) -> str:
        start = self.headers[table][4] + place
        return self.data[start : self.data.index(0, start)].decode(errors="backslashreplace")

    def sections(self) -> dict[str, bytes]:
        loaded = (i for i, header in enumerate(self.headers) if header[2] & ALLOCATED and header[5])
        return {self.names[i]: self.contents(i) for i in loaded}

    def symbols(self, kind: int = SYMBOL_TABLE) -> list[tuple[str, Symbol]]:
        table = next(i for i, header in enumerate(self.headers) if header[1] == kind)
        found = []
        for name, info, other, index, value, size in struct.iter_unpack("<IBBHQQ", self.contents(table)):
            section = self.names[index] if index < len(self.names) else "absolute"
            found.append((self.string(self.headers[table][6], name), Symbol(section, value, size, info, other)))
        return found

    def relocations(self) -> list[tuple[str, int, int, str, int]]:
        """A local target is given by its place, since the assembler drops its name."""
        symbols = self.symbols()
        found = []
        for index in (i for i, header in enumerate(self.headers) if header[1] == RELOCATIONS):
            if self.names[index] == ".rela.debug_line":  # the assembler writes its own program
                continue
            for offset, kind, number, addend in struct.iter_unpack("<QIIq", self.contents(index)):
                name, symbol = symbols[number]
                target = (symbol.section, symbol.offset + addend) if symbol.kind >> 4 == 0 else (name, addend)
                found.append((self.names[index], offset, kind, *target))
        return sorted(found)

    def descriptors(self) -> dict[str, list[str]]:
        found = {}
        for name, symbol in self.symbols():
            if name.endswith(".kd"):
                words = struct.unpack_from("<16I", self.sections()[symbol.section], symbol.offset)
                found[name] = [hex(word & bits) for word, bits in zip(words, STABLE_BITS, strict=True)]
        return found


def run(*command: str | Path) -> str:
    result = subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False, timeout=HANG_SECONDS
    )
    if result.returncode:
        raise MismatchError(f"{command[0]} failed: {result.stderr[:500]}")
    return result.stdout


def expect_same(what: str, ours: object, theirs: object) -> None:
    if ours == theirs:
        return
    if isinstance(ours, dict) and isinstance(theirs, dict):
        key = next(key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key))
        expect_same(f"{what}: {key}", ours.get(key), theirs.get(key))
    if isinstance(ours, list) and isinstance(theirs, list):
        lines = difflib.unified_diff(list(map(str, ours)), list(map(str, theirs)), "ours", "theirs", lineterm="", n=2)
        raise MismatchError(f"{what}:\n" + "\n".join(list(lines)[:20]))
    raise MismatchError(f"{what}: {str(ours)[:100]} is not {str(theirs)[:100]}")


class Checker:
    def __init__(self, burin: str, flags: list[str], tools: Path, folder: Path) -> None:
        self.burin, self.flags, self.tools, self.folder = burin, flags, tools, folder

    def compile(self, module: Path, name: str) -> Path:
        run(self.burin, *self.flags, module, "-o", self.folder / name)
        return self.folder / name

    def check_assembly(self, module: Path, ours: Elf) -> None:
        text, assembled = self.compile(module, "ours.s"), self.folder / "assembled.o"
        chip = re.findall(rb'\.amdgcn_target ".*--([^:"]*)', text.read_bytes())[0].decode()
        settings = re.findall(r":(xnack|sramecc)([+-])", text.read_text(errors="replace").partition("\n")[0])
        wave = 64 if b".amdhsa_wavefront_size32 0" in text.read_bytes() or chip.startswith("gfx9") else 32
        halves = re.findall(r"[+-]real-true16", " ".join(self.flags))
        features = ",".join([f"+wavefrontsize{wave}", *halves, *(sign + name for name, sign in settings)])
        target = ("-triple=amdgcn-amd-amdhsa", f"-mcpu={chip}", f"-mattr={features}")
        run(self.tools / "llvm-mc", *target, "-filetype=obj", text, "-o", assembled)
        theirs = Elf(assembled)
        expect_same("the assembly's header", ours.identity, theirs.identity)
        expect_same("the assembly's sections", ours.sections(), theirs.sections())
        named = [
            {name: s for name, s in elf.symbols() if name and s.section not in ("absolute", name)}
            for elf in (ours, theirs)
        ]
        expect_same("the assembly's symbols", *named)
        expect_same("the assembly's relocations", ours.relocations(), theirs.relocations())

    def check_loadable(self, module: Path, ours: Elf) -> None:
        linked = self.folder / "linked.hsaco"
        run(self.tools / "ld.lld", "-shared", self.folder / "ours.o", "-o", linked)
        if any(name and not symbol.section for name, symbol in ours.symbols()):
            return
        exports = [
            {name: (s.section, s.kind, s.visibility) for name, s in Elf(path).symbols(DYNAMIC_SYMBOLS)}
            for path in (self.compile(module, "ours.hsaco"), linked)
        ]
        expect_same("the loadable object's exports", *exports)

    def note(self, path: Path) -> list[str]:
        text = run(self.tools / "llvm-readelf", "--notes", path).partition("---")[2]
        text = re.sub(rf" +- \.offset:.*\n.*\n +\.value_kind: +hidden_({OPTIONAL_ARGUMENTS})\n", "", text)
        text = re.sub(r"\.agpr_count:.*\n +", "", text)  # it starts a kernel's entry
        return [line for line in text.splitlines() if not re.search(RESOURCE_KEYS, line)]

    def check_against_llc(self, module: Path, ours: Elf) -> None:
        path = self.folder / "llc.o"
        run(self.tools / "llc", "-O2", *self.flags, "-filetype=obj", module, "-o", path)
        theirs = Elf(path)
        expect_same("the header", ours.identity, theirs.identity)
        expect_same("the note", self.note(self.folder / "ours.o"), self.note(path))
        expect_same("the descriptors", ours.descriptors(), theirs.descriptors())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("burin")
    parser.add_argument("modules", nargs="+", type=Path)
    parser.add_argument("--flags", type=shlex.split, default=["-mcpu=gfx1100"], help="for burin and llc")
    parser.add_argument("--tools", type=Path, default=Path("/usr/lib/llvm-22/bin"), help="the folder of LLVM's tools")
    parser.add_argument("--no-llc", action="store_true", help="skip the comparison with llc, which is the slow part")
    args = parser.parse_args()
    passed = 0
    with tempfile.TemporaryDirectory() as folder:
        checker = Checker(args.burin, args.flags, args.tools, Path(folder))
        for module in args.modules:
            try:
                ours = Elf(checker.compile(module, "ours.o"))
                checker.check_assembly(module, ours)
                checker.check_loadable(module, ours)
                if not args.no_llc:
                    checker.check_against_llc(module, ours)
                passed += 1
            except (MismatchError, subprocess.TimeoutExpired) as mismatch:
                print(f"{module}: {mismatch}")
    print(f"{passed} of {len(args.modules)} modules agree")
    return passed < len(args.modules)


if __name__ == "__main__":
    sys.exit(main())
