#!/usr/bin/env python3
"""Prints src/amdgpu/opcodes.def, the table of gfx11 instructions.

Numbers, operands and modifiers are found by giving every opcode number of every format to llvm-mc's disassembler, and
what it prints to the assembler. What no encoding shows, such as a write of SCC, comes from TRAITS below.

usage: probe_opcodes.py [LLVM_MC] > src/amdgpu/opcodes.def
"""

import itertools
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

LLVM_MC = sys.argv[1] if len(sys.argv) > 1 else "llvm-mc-22"

# Each field of a probe holds a register of its own, so the text shows which operand came from where.
RESULT = 32
SOURCES = (8, 16, 24)
VGPR = 256
EXEC, NULL = 126, 124

# Debugging, graphics, relative addressing, GDS, and what needs operands that machine code cannot express.
OMITTED = (
    r".*(movrel|gws|gs_reg|ordered|addtid|bvh|cdbg|subvector|ttrace|perflevel|atc_probe|pipeflush|illegal|_buffer_"
    r"|sendmsghalt|endpgm_saved|wait_event|setkill|s_rfe|s_version|s_call|imm32|ds_nop|ds_append|ds_consume|v_swap_b16"
    r"|swaprel|buffer_.*(format|lds)|storexchg_2addr|image_atomic|s_waitcnt_(vm|exp|lgkm)cnt).*|v_cmpx?_(f|t|tru)_.*"
)

TRAITS = {
    "WritesScc": r"s_(addk?|addc|sub|subb|abs|absdiff|lshl\d?|lshr|ashr|min|max|and|or|xor|nand|nor|xnor|not|bfe"
    r"|bcnt.|quadmask|wqm|cmpk?|bitcmp.)_.*",
    "ReadsScc": r"s_(addc|subb|cselect|cmovk?)_.*|s_cbranch_scc.",
    "ReadsVcc": r"v_div_fmas_.*|s_cbranch_vccn?z",
    "WritesExec": r"v_cmpx_.*|s_.*_(save|wr)exec_.*",
    "Transcendental": r"v_(exp|log|rcp|rsq|sqrt|sin|cos)_.*",
    "Load": r"(s|ds|flat|global|scratch|buffer)_load.*|image_(?!store).*",
    "Store": r"(ds|flat|global|scratch|buffer|image)_store.*",
    "Atomic": r".*_atomic_.*|ds_(?!load_|store_|swizzle|b?permute).*",
    "Branch": r"s_c?branch.*",
    "EarlyClobber": r"v_mad_[iu]64_.*|v_m?qsad_.*|v_wmma_.*",
    "SingleBus": r"v_(lshl|lshr|ashr)rev_.64",
    "ReadsResult": r"v_(pk_)?fmac_.*|v_dot2acc_.*|v_writelane_b32|v_permlanex?16_b32|v_swap_b32|v_fma_mix(lo|hi)_f16"
    r"|s_(addk|mulk|cmovk?|bitset.)_.*|.*_load.*_d16.*",
}

COMMUTATIVE = (
    r"s_(add|addc|absdiff|min|max|and|or|xor|nand|nor|xnor|mul)_.*"
    r"|[sv]_cmpx?_(eq|ne|lg|neq|nlg|o|u)_.*"
    r"|v_(add|add3|mul|mad|fma|fmac|fmaak|min|max|min3|max3|minmax|maxmin|and|or|or3|xor|xor3|xnor|xad|sad)_.*"
)
MIRRORS = [("lt", "gt"), ("le", "ge"), ("nlt", "ngt"), ("nle", "nge"), ("sub", "subrev")]


@dataclass
class Row:
    name: str
    format: str
    code: int
    results: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    modifier_sources: int = 0
    scalar_sources: int = 0
    vector_sources: int = 0


PSEUDO = [
    Row("p_copy", "Pseudo", 0),
    Row("p_symbol", "Pseudo", 0, ["B64"], traits=["WritesScc"]),
    Row("p_assembly", "Pseudo", 0, traits=["WritesScc", "EarlyClobber"]),
    Row("p_wait", "Pseudo", 0),
    Row("p_barrier", "Pseudo", 0),
]


@dataclass(frozen=True)
class Register:
    bank: str
    number: int
    bits: int


def registers(text: str) -> list[Register]:
    found = re.findall(r"\b([sv])(?:(\d+)(\.l)?|\[(\d+):(\d+)\])", text.partition(" ")[2])
    return [
        Register(bank, int(one or first), 16 if half else 32 if one else 32 * (int(last) - int(first) + 1))
        for bank, one, half, first, last in found
    ]


def llvm_mc(lines: Iterable[str], *flags: str) -> subprocess.CompletedProcess[str]:
    command = [LLVM_MC, "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-show-encoding", *flags]
    return subprocess.run(command, input="\n".join(lines), text=True, capture_output=True, check=False)


def accepted(lines: list[str]) -> list[bool]:
    refused = {int(number) for number in re.findall(r"<stdin>:(\d+):\d+: error", llvm_mc(lines).stderr)}
    return [number not in refused for number in range(1, len(lines) + 1)]


def decode(words: Iterable[int], size: int) -> dict[str, tuple[int, list[str]]]:
    """For each mnemonic: one of its encodings, and the texts that the assembler takes back."""
    lines = (str(list(word.to_bytes(size, "little"))) for word in words)
    pairs = dict(re.findall(r"\t(\S.*?) *; encoding: \[(.*)\]", llvm_mc(lines, "--disassemble").stdout))
    found: dict[str, tuple[int, list[str]]] = {}
    for text in itertools.compress(pairs, accepted(list(pairs))):
        name = re.sub(r"_e(32|64)$", "", text.split()[0])
        word = int.from_bytes(bytes(int(byte, 16) for byte in pairs[text].split(",")), "little")
        if not re.fullmatch(OMITTED, name):
            found.setdefault(name, (word, []))[1].append(text)
    return found


def fullest(texts: list[str]) -> str:
    return max(texts, key=lambda text: len({register.number for register in registers(text)} - {0}))


def plain_rows(kind: str, words: Iterable[int], size: int, code: Callable[[int], int]) -> list[Row]:
    """Instructions whose operands are untyped bits."""
    rows = []
    for name, (word, texts) in decode(words, size).items():
        row = Row(name, kind, code(word))
        for register in registers(fullest(texts)):
            (row.results if register.number == RESULT else row.sources).append(f"B{register.bits}")
        rows.append(row)
    return rows


def scalar_rows() -> list[Row]:
    a, b, _ = SOURCES
    sop1 = (0x17D << 23 | d << 16 | op << 8 | s for op in range(128) for d in (RESULT, 0) for s in (a, 0))
    sop2 = (2 << 30 | op << 23 | RESULT << 16 | b << 8 | a for op in range(96))
    sopk = (0xB << 28 | op << 23 | d << 16 | 1 for op in range(29) for d in (RESULT, NULL))
    sopc = (0x17E << 23 | op << 16 | b << 8 | a for op in range(128))
    sopp = (0x17F << 23 | op << 16 for op in range(128))
    smem = (0x3D << 26 | op << 18 | RESULT << 6 | a >> 1 | b << 57 for op in range(8))
    rows = [
        *plain_rows("Sop1", sop1, 4, lambda word: word >> 8 & 255),
        *plain_rows("Sop2", sop2, 4, lambda word: word >> 23 & 127),
        *plain_rows("Sopk", sopk, 4, lambda word: word >> 23 & 31),
        *plain_rows("Sopc", sopc, 4, lambda word: word >> 16 & 127),
        *plain_rows("Sopp", sopp, 4, lambda word: word >> 16 & 127),
        *plain_rows("Smem", smem, 8, lambda word: word >> 18 & 255),
    ]
    for row in rows:
        if re.match("s_(cmpk_|setreg_|waitcnt_vscnt)", row.name):  # these read the destination field
            row.results, row.sources = [], ["B32"]
    return rows


def memory_rows() -> list[Row]:
    a, b, c = SOURCES
    fields = list(itertools.product((b, 0), (c, 0), (RESULT, 0)))
    ds = (0x36 << 26 | op << 18 | (a | x << 8 | y << 16 | d << 24) << 32 for op in range(256) for x, y, d in fields)
    rows = plain_rows("Ds", ds, 8, lambda word: word >> 18 & 255)
    for segment, kind in enumerate(("Flat", "Scratch", "Global")):
        fixed = 0x37 << 26 | segment << 16 | 1 << 14 | (a | NULL << 16 | (kind == "Scratch") << 23) << 32
        words = (fixed | op << 18 | (x << 8 | d << 24) << 32 for op in range(128) for x, _, d in fields)
        for row in plain_rows(kind, words, 8, lambda word: word >> 18 & 127):
            address, data = (row.sources + ["None"])[:2]
            row.sources = [address, data, "None" if kind == "Flat" else address]
            rows.append(row)
    fixed = 0x38 << 26 | 1 << 14 | (a | RESULT << 8 | b >> 2 << 16 | 1 << 22 | c << 24) << 32
    for row in plain_rows("Buffer", (fixed | op << 18 for op in range(16, 128)), 8, lambda word: word >> 18 & 255):
        if row.results:  # one field holds both the data and the result
            row.sources = ["B128", "B32", "B32", "None" if "load" in row.name else row.results[0]]
            row.results = [] if "store" in row.name else row.results
            rows.append(row)
    rows += plain_rows("Cache", (0x38 << 26 | op << 18 for op in (43, 44)), 8, lambda word: word >> 18 & 255)
    fixed = 0x3C << 26 | 1 << 8 | (a | RESULT << 8 | b >> 2 << 16) << 32
    images = (fixed | op << 18 | sampler << 58 for op in range(256) for sampler in (c >> 2, 0))
    for row in plain_rows("Image", images, 8, lambda word: word >> 18 & 255):
        stores = "store" in row.name
        row.results = [] if stores else ["B128"]
        row.sources = ["B256", "B128" if stores or len(row.sources) == 3 else "None", "B32"]
        rows.append(row)
    return rows


def vector_type(name: str, bits: int, is_float: bool) -> str:
    if name.startswith("v_pk_"):
        return "F16x2" if name.endswith("f16") else "B16x2"
    return ("F" if is_float and bits <= 64 and "bf16" not in name else "B") + str(bits)


def vector_row(name: str, kind: str, code: int, texts: list[str]) -> Row:
    """`texts` are in the long encoding, with each legal mix of scalar and vector sources."""
    row = Row(name, kind, code)
    operands = registers(texts[0])
    written = [register for register in operands if register.number not in SOURCES]
    first_type = re.search(r"_(b?f|[biu])\d", name)
    is_float = first_type is not None and first_type[1] == "f" and not re.match("v_(cvt_pk|pack)_", name)
    for register in written:
        is_mask = register.bank == "s" and "lane" not in name
        row.results.append("LaneMask" if is_mask else vector_type(name, register.bits, is_float))
    if "lane" in name and written[0].bank == "s":
        row.traits.append("ScalarResult")
    for index, register in enumerate(operands[len(written) :]):
        banks = {registers(text)[len(written) + index].bank for text in texts}
        row.scalar_sources |= (banks == {"s"}) << index
        row.vector_sources |= (banks == {"v"}) << index
        is_mask = banks == {"s"} and "lane" not in name
        row.sources.append("LaneMask" if is_mask else vector_type(name, register.bits, False))
    return row


def probe_modifiers(rows: list[tuple[Row, str]]) -> None:
    """Finds which of neg and abs, clamp and omod each row takes. Sources that take the first two are floats."""
    trials = []
    for _, text in rows:
        trials += [re.sub(rf"(v{n}(\.l)?\b|v\[{n}:\d+\])", r"-|\1|", text) for n in SOURCES]
        trials += [text + " clamp", text + " mul:2"]
    verdicts = iter(zip(trials, accepted(trials), strict=True))
    for row, _ in rows:
        for index, (trial, takes) in enumerate(itertools.islice(verdicts, len(SOURCES))):
            if takes and "|" in trial and not re.match("v_(mov|permlane)", row.name):
                row.modifier_sources |= 1 << index
                if "cndmask" not in row.name and "bf16" not in row.name:
                    row.sources[index] = "F" + row.sources[index][1:]
        row.traits += [trait for trait in ("Clamp", "Omod") if next(verdicts)[1]]
        if re.fullmatch("v_dot2_f(16|32)_f16", row.name):
            row.sources = ["F16x2", "F16x2", row.results[0]]
        if row.name.startswith("v_wmma"):
            row.results[0] = row.sources[2] = "Accumulator"
        if row.name.startswith("v_div_scale"):  # its mask takes the place of the abs bits
            row.modifier_sources = 0
        if "_mix" in row.name:  # the assembler reads its constants as halves, whatever the hardware does
            row.vector_sources = 7
        if row.name.endswith("class_f16"):
            row.sources[1], row.modifier_sources = "B16", 1


def vector_rows() -> list[Row]:
    mixes = [
        sum((number + bank) << 9 * index for index, (number, bank) in enumerate(zip(SOURCES, banks, strict=False)))
        for count in (1, 2, 3)
        for banks in itertools.product((VGPR, 0), repeat=count)
    ]
    vop3 = [
        0x35 << 26 | op << 16 | (EXEC if 128 <= op < 256 else RESULT) | mix << 32 for op in range(1024) for mix in mixes
    ]
    vop3p = [0xCC << 24 | op << 16 | 1 << 14 | RESULT | (mix | 3 << 27) << 32 for op in range(128) for mix in mixes]
    rows = []
    for name, (word, texts) in decode(vop3 + vop3p, 8).items():
        # An unset field shows as register 0, which is right only for a carry.
        shape = r"(32 (0 )?)?8( 16( 24)?)?"
        texts = [t for t in texts if re.fullmatch(shape, " ".join(str(r.number) for r in registers(t)))]
        if not texts:
            continue
        texts.sort(key=lambda text: [register.bank == "s" for register in registers(text)])
        code = word >> 16 & 1023
        kind, first = next(p for p in (("Vop3", 512), ("Vop1", 384), ("Vop2", 256), ("Vopc", 0)) if code >= p[1])
        if word >> 24 & 255 == 0xCC:
            kind = "Vop3p"
        rows.append((vector_row(name, kind, code if kind == "Vop3" else code - first, texts), texts[0]))
    probe_modifiers(rows)
    return [row for row, _ in rows]


def short_rows(known: set[str]) -> list[Row]:
    """Vector instructions with no long encoding."""
    a, b, _ = SOURCES
    vop1 = [0x3F << 25 | d << 17 | op << 9 | s for op in range(128) for d, s in ((RESULT, VGPR + a), (0, 0))]
    vop2 = [op << 25 | RESULT << 17 | b << 9 | VGPR + a for op in range(1, 62)]
    rows = []
    for name, (word, _) in {**decode(vop1 + vop2, 4), **decode((w | 1000 << 32 for w in vop2), 8)}.items():
        if name in known or not name.startswith("v_"):
            continue
        if word >> 25 & 127 == 0x3F:
            row = Row(name, "Vop1", word >> 9 & 255)
            if name == "v_swap_b32":
                row.results = ["B32", "B32"]
            elif name != "v_nop":
                row.results, row.sources, row.vector_sources = ["B32"], ["B32"], 1
            row.traits = ["ScalarResult"] * (name == "v_readfirstlane_b32")
        elif re.match("v_fma(ak|mk)", name):
            value = name[-3:].upper()
            row = Row(name, "Vop2", word >> 25 & 63, [value], [value] * 3, vector_sources=2 if "ak" in name else 4)
        else:
            row = Row(
                name, "Vop2", word >> 25 & 63, ["F16x2" if "pk" in name else "F32"], ["F16x2"] * 2, vector_sources=2
            )
        row.traits.append("ShortOnly")
        rows.append(row)
    return rows


def dual_codes() -> dict[str, int]:
    """Each instruction's number as the second of a dual issue."""
    first = 0x32 << 26 | 8 << 22 | VGPR + 1  # v_dual_mov_b32 v0, v1
    words = [first | op << 17 | (VGPR + 2 | b << 9 | 4 << 17) << 32 for op in range(32) for b in (3, 0)]
    codes = {}
    for size, literal in ((8, 0), (12, 1000 << 64)):
        lines = (str(list((word | literal).to_bytes(size, "little"))) for word in words)
        pattern = r":: v_dual_(\w+) .*encoding: \[\w+,\w+,(\w+),"
        for name, byte in re.findall(pattern, llvm_mc(lines, "--disassemble").stdout):
            codes["v_" + name] = int(byte, 16) >> 1 & 31
    return codes


def swapped(name: str, names: set[str]) -> str:
    if re.fullmatch(COMMUTATIVE, name) and not re.search("_not[01]_|exec|_mix", name):
        return name
    for pair in MIRRORS:
        for old, new in (pair, pair[::-1]):
            other = name.replace(f"_{old}_", f"_{new}_")
            if other != name and other in names and "cmpk" not in name:
                return other
    return "none"


def main() -> None:
    vector = vector_rows()
    rows = [*PSEUDO, *scalar_rows(), *vector, *short_rows({row.name for row in vector}), *memory_rows()]
    names = {row.name for row in rows}
    duals = dual_codes()
    print("// Made by tools/probe_opcodes.py; do not edit. The columns are those of OpcodeInfo in opcodes.h:")
    print("// OPCODE(name, format, code, dual code, (results), (sources), traits, modifier sources, scalar sources,")
    print("//        vector sources, swapped)")
    for row in [Row("none", "Pseudo", 0), *rows]:
        traits = row.traits + [trait for trait, pattern in TRAITS.items() if re.fullmatch(pattern, row.name)]
        columns = [
            *(row.name, row.format, row.code, duals.get(row.name, -1)),
            *(f"({', '.join(types)})" for types in (row.results, row.sources)),
            *(" | ".join(traits) or 0, row.modifier_sources, row.scalar_sources, row.vector_sources),
            swapped(row.name, names),
        ]
        print(f"OPCODE({', '.join(map(str, columns))})")


if __name__ == "__main__":
    main()
