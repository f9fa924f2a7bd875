#!/usr/bin/env python3
"""Prints src/amdgpu/opcodes.def, the table of instructions.

Numbers, operands and modifiers are found by giving every opcode number of every format to llvm-mc's disassembler, and
what it prints to the assembler. What no encoding shows, such as a write of SCC, comes from TRAITS below. Each
instruction set is probed on its own. An instruction that several have, under whatever names, gets one row.

usage: probe_opcodes.py [LLVM_MC] > src/amdgpu/opcodes.def
"""

import itertools
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

LLVM_MC = sys.argv[1] if len(sys.argv) > 1 else "llvm-mc-22"

# Each field of a probe holds a register of its own, so the text shows which operand came from where.
RESULT = 32
SOURCES = (8, 16, 64)
VGPR = 256
EXEC, NULL, RDNA2_NULL = 126, 124, 125
FIRST_TYPED = 128
CLOCKS = 36, 37  # scalar memory instructions with no address, before RDNA 3
LDS_COUNTERS = (61, 62), (189, 190)  # ds_consume and ds_append, on RDNA and on CDNA: their address is in M0
MATRIX_LATENCY = 4  # what llvm-mca adds to the passes of a matrix product

# Debugging, graphics, relative addressing, GDS, and what needs operands that machine code cannot express.
OMITTED = (
    r".*(movrel|gpr_idx|gws|gs_reg|ordered|addtid|bvh|cdbg|subvector|ttrace|perflevel|atc_probe|pipeflush|illegal"
    r"|sendmsghalt|endpgm_saved|wait_event|setkill|s_rfe|s_version|s_call|imm32|ds_nop|v_swap_b16"
    r"|swaprel|buffer_.*(hi_format|lds)|storexchg_2addr|s_waitcnt_(vm|exp|lgkm)cnt).*|v_cmpx?_(f|t|tru)_.*"
)
# Of what RDNA 3 lacks, only these get rows.
WANTED = (
    r"s_(ceil|floor|trunc|rndne|add|sub|mul|fmac|min|max|cmp_.*)_f32|s_cvt_(f32_...|..._f32)|s_(add_nc|sub_nc|mul)_u64"
    r"|s_load_(b96|[iu]8|[iu]16)|s_wait_(load|store|sample|ds|km)cnt.*|s_barrier_(signal|wait)|s_setreg_imm32_b32"
    r"|v_s_.*_f32|v_(minimum|maximum)3?_f(32|64)|v_cvt_(pk_)?f32_..8|v_cvt_(pk|sr)_..8_f32|v_cvt_pk_b?f16_f32"
    r"|v_fmac_f64|v_mov_b64"
    r"|v_lshl_add_u64|v_pk_(fma|mul|add)_f32|v_pk_mov_b32|v_accvgpr_.*|v_dot[248]_[iu]32_.*|v_dot4_f32_.*"
    r"|v_(mfma|wmma)_.*|v_permlane.*_var_b32|ds_cmpst_rtn_b..|ds_(pk_)?add_.*|ds_load_.*_tr_.*|global_load_tr_.*"
    r"|image_atomic_(add_flt|fmin|fmax)|image_sample_(c_)?cd.*|image_gather4_.*|s_wait_expcnt|v_prng_b32"
    r"|v_(smfmac|swmmac|cvt_scalef32|ashr_pk)_.*|v_cvt_sr_b?f16_f32|v_permlane.._swap_b32|s_mem(real)?time"
    r"|(global|buffer)_load_lds_[ub].*|buffer_atomic_cond_sub_u32|s_sleep_var|s_set_gpr_idx_o.*"
    r"|.*_atomic_(pk_add_.*|(add|min|max)_f64)|buffer_(inv|wbl2|invl2|wbinvl1_vol)|global_(inv|wb)"
)

SIGNS, SIZES = {"u": "u", "s": "i"}, {"byte": 8, "short": 16}
Rename = tuple[str, str | Callable[[re.Match[str]], str]]
# How the other names become RDNA 3's, or CDNA 3's where RDNA 3 has no such instruction.
CDNA_NAMES: list[Rename] = [
    (r"_dword(?:x(\d+))?$", lambda match: f"_b{32 * int(match[1] or 1)}"),
    (r"(_load_(?:lds_)?)([us])(byte|short)$", lambda match: f"{match[1]}{SIGNS[match[2]]}{SIZES[match[3]]}"),
    (r"_load_([us])byte_(d16.*)", lambda match: f"_load_{match[2]}_{SIGNS[match[1]]}8"),
    (r"_(load|store)_(byte|short)(_d16.*)?$", lambda match: f"_{match[1]}{match[3] or ''}_b{SIZES[match[2]]}"),
    (r"_atomic_(swap|cmpswap|and|or|xor)(_x2)?$", lambda match: f"_atomic_{match[1]}_b{64 if match[2] else 32}"),
    (r"_atomic_(add|sub|inc|dec)(_x2)?$", lambda match: f"_atomic_{match[1]}_u{64 if match[2] else 32}"),
    (r"_atomic_([us])(min|max)(_x2)?$", lambda match: f"_atomic_{match[2]}_{SIGNS[match[1]]}{64 if match[3] else 32}"),
    ("_format_(d16(_hi)?)", r"_\1_format"),
    (r"^ds_(read|write)2st64", r"ds_\1_2addr_stride64"),
    (r"^ds_(read|write)2", r"ds_\1_2addr"),
    ("^ds_read", "ds_load"),
    ("^ds_write", "ds_store"),
    ("^ds_wrxchg", "ds_storexchg"),
    (r"^s_(and|or)n([12])", lambda match: f"s_{match[1]}_not{int(match[2]) - 1}"),
    ("^s_ff1", "s_ctz"),
    (r"^s_flbit_i32_b", "s_clz_i32_u"),
    ("^s_flbit", "s_cls"),
    ("^v_ffbh_u32", "v_clz_i32_u32"),
    ("^v_ffbl_b32", "v_ctz_i32_b32"),
    ("^v_ffbh_i32", "v_cls_i32"),
    (r"^v_(add|sub|subrev)_([iu]\d\d)$", r"v_\1_nc_\2"),
    (r"^v_(add|sub)[bc](rev)?_co", r"v_\1\2_co_ci"),
    ("^v_cvt_pk(norm|rtz)", r"v_cvt_pk_\1"),
    ("^v_cvt_rpi", "v_cvt_nearest"),
    ("^v_cvt_flr", "v_cvt_floor"),
    ("^v_mul_legacy", "v_mul_dx9_zero"),
]
RDNA2_NAMES: list[Rename] = [
    (
        r"^(?!image)(.*_atomic)_f(min|max|cmpswap)(_x2)?$",
        lambda match: f"{match[1]}_{match[2]}_f{64 if match[3] else 32}",
    ),
    ("_atomic_csub$", "_atomic_csub_u32"),
    (r"^v_(fmac?)_legacy", r"v_\1_dx9_zero"),
    ("^v_dot2c_f32", "v_dot2acc_f32"),
    *CDNA_NAMES,
]
CDNA2_NAMES: list[Rename] = [
    (r"^(v_mfma_...)_((\d+)x\d+x(\d+))(f32|f16|bf16_1k|f64|i8)$", lambda match: cdna3_product_name(*match.groups())),
    *CDNA_NAMES,
]
RDNA4_NAMES: list[Rename] = [
    ("_num_", "_"),
    ("^buffer_atomic_sub_clamp", "buffer_atomic_csub"),
    (r"^s_(add|sub)_co_ci", lambda match: "s_addc" if match[1] == "add" else "s_subb"),
    (r"^(s_addk?|s_sub|v_mad)_co_", r"\1_"),
    (
        r"^(image_atomic)_(min|max)_(int|uint|flt)",
        lambda match: f"{match[1]}_{match[3][0].replace('i', 's')}{match[2]}",
    ),
    (r"^(image_atomic_.*)_uint", r"\1"),
    ("^export", "exp"),
    ("^s_wait_alu", "s_waitcnt_depctr"),
]


def cdna3_product_name(stem: str, shape: str, side: str, depth: str, factors: str) -> str:
    """CDNA 3 names how many blocks a product has, and has no single blocks of so few bytes."""
    has_blocks = side == "4" or depth == {"f32": "1", "f64": ""}.get(factors, "4")
    if factors == "i8" and not has_blocks:
        return f"{stem}_{shape}i8"
    blocks = "_4b" if factors == "f64" else f"_{64 // int(side)}b"
    return f"{stem}_{shape}{blocks * has_blocks}_{factors.removesuffix('_1k')}"


@dataclass(frozen=True)
class Isa:
    chip: str
    generation: int
    renames: Sequence[Rename] = ()
    gives_scratch_base: bool = True  # those that do not also send a global load to LDS by a bit
    runs_on: Sequence[str] = ()  # of a generic target

    def common_name(self, name: str) -> str:
        if name.startswith("image_") and self.generation < 11:
            return name
        for pattern, replacement in self.renames:
            name = re.sub(pattern, replacement, name)
        return name


# In the order of InstructionSet in opcodes.h. The first that has an instruction gives its row a name.
ISAS = [
    Isa("gfx1100", 11),
    Isa("gfx1201", 12, RDNA4_NAMES),
    Isa("gfx942", 9, CDNA_NAMES),
    Isa("gfx950", 9, CDNA_NAMES),
    Isa("gfx1030", 10, RDNA2_NAMES, gives_scratch_base=False),
    Isa("gfx90a", 9, CDNA2_NAMES, gives_scratch_base=False),
    Isa("gfx9-4-generic", 9, CDNA_NAMES, runs_on=("gfx942", "gfx950")),
]

CONVERSIONS_INTO_PARTS = r"v_cvt_(scalef32_)?(pk|sr|sr_pk)_..[48]_b?f..|v_cvt_(scalef32|sr)_b?f16_.*"
TRAITS = {
    "WritesScc": r"s_(addk?|addc|sub|subb|abs|absdiff|lshl\d?|lshr|ashr|min|max|and|or|xor|nand|nor|xnor|not|bfe"
    r"|bcnt.|quadmask|wqm)_(?!f\d|nc_).*|s_(cmpk?|bitcmp.)_.*",
    "ReadsScc": r"s_(addc|subb|cselect|cmovk?)_.*|s_cbranch_scc.",
    "ReadsVcc": r"v_div_fmas_.*|s_cbranch_vccn?z",
    "WritesExec": r"v_cmpx_.*|s_.*_(save|wr)exec_.*",
    "Transcendental": r"v_(s_)?(exp|log|rcp|rsq|sqrt|sin|cos)_.*",
    "Load": r"(s|ds|flat|global|scratch|(s_|t)?buffer)_load.*|image_(?!store|atomic).*",
    "Store": r"(ds|flat|global|scratch|t?buffer|image)_store.*",
    "Atomic": r".*_atomic_.*|ds_(?!load_|store_|swizzle|b?permute).*",
    "Branch": r"s_c?branch.*",
    "EarlyClobber": r"v_mad_[iu]64_.*|v_(m?qsad|wmma|mfma|smfmac|swmmac)_.*|v_cvt_scalef32_(.*[fb][pf]6|sr_pk_).*",
    "Matrix": r"v_(wmma|mfma|smfmac|swmmac)_.*",
    "Sparse": r"v_(smfmac|swmmac)_.*",
    "ToLds": r".*_load_lds_.*",
    "Samples": r"image_(sample|gather|get_lod|msaa_load).*",
    "Reversed": r"v_(sub|lshl|lshr|ashr)rev_.*",
    "Permutes": r"v_permlane.*",
    "Dot": r"v_dot.*",
    "DotOfPairs": r"v_dot2.*",
    "OfDoubles": r"v_mfma_.*_f64",
    "OfSingles": r"v_mfma_.*_f32",
    "OfAnyFormat": r"v_mfma_.*_f8f6f4",
    "ConvertsIntoPart": CONVERSIONS_INTO_PARTS,
    "TwoAddresses": r"ds_.*_2addr_.*",
    "Typed": r"tbuffer_.*",
    "MovesAccumulator": r"v_accvgpr_.*",
    "UsesProgramCounter": r"s_.*pc_b64",
    "SingleBus": r"v_(lshl|lshr|ashr)rev_.64",
    "ReadsResult": r"[sv]_(pk_)?fmac_.*|v_dot2acc_.*|v_writelane_b32|v_permlanex?16_(var_)?b32|v_swap_b32"
    rf"|{CONVERSIONS_INTO_PARTS}|v_fma_mix(lo|hi)_f16"
    r"|v_(smfmac|swmmac)_.*|v_permlane.._swap_b32"
    r"|s_(addk|mulk|cmovk?|bitset.)_.*|.*_load.*_d16.*",
}

COMMUTATIVE = (
    r"s_(add|addc|absdiff|min|max|and|or|xor|nand|nor|xnor|mul)_.*"
    r"|[sv]_cmpx?_(eq|ne|lg|neq|nlg|o|u)_.*"
    r"|v_(add|add3|mul|mad|fma|fmac|fmaak|min|max|min3|max3|minmax|maxmin|and|or|or3|xor|xor3|xnor|xad|sad)_.*"
)
INTEGER_INVERSES = [("lt", "ge"), ("le", "gt"), ("eq", "ne")]
FLOAT_INVERSES = [("o", "u"), *((relation, "n" + relation) for relation in ("lt", "le", "gt", "ge", "eq", "lg"))]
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
    spelling: str = ""  # in the instruction set that was probed
    selects_halves: bool = False
    passes: int = 0

    def is_half(self) -> bool:
        return any(operand in ("B16", "F16") for operand in self.results + self.sources)

    def shape(self) -> list[list[int]]:
        """The bits of register that each result and source takes."""

        def bits(name: str) -> int:
            return max(int(name[1:]), 32) if name[1:].isdigit() else 64 if name == "F32x2" else 32

        return [[bits(name) for name in names if name != "None"] for names in (self.results, self.sources)]


PSEUDO = [
    Row("p_copy", "Pseudo", 0),
    Row("p_symbol", "Pseudo", 0, ["B64"], traits=["WritesScc"]),
    Row("p_assembly", "Pseudo", 0, traits=["WritesScc", "EarlyClobber"]),
    Row("p_wait", "Pseudo", 0),
    Row("p_barrier", "Pseudo", 0),
    Row("p_indexed", "Pseudo", 0),
]
# Their operands depend on M0, so a probe cannot tell what they touch.
RDNA_INDEXING = [
    Row("v_movreld_b32", "Vop1", 66, ["B32"], ["B32"], ["ShortOnly"], vector_sources=1),
    Row("v_movrels_b32", "Vop1", 67, ["B32"], ["B32"], ["ShortOnly"], vector_sources=1),
]
CDNA_INDEXING = [Row("s_set_gpr_idx_on", "Sopc", 17, [], ["B32"]), Row("s_set_gpr_idx_off", "Sopp", 28)]


@dataclass(frozen=True)
class Register:
    bank: str
    number: int
    bits: int


def registers(text: str) -> list[Register]:
    found = re.findall(r"\b([sva])(?:(\d+)(\.l)?|\[(\d+):(\d+)\])", text.partition(" ")[2])
    return [
        Register(bank, int(one or first), 16 if half else 32 if one else 32 * (int(last) - int(first) + 1))
        for bank, one, half, first, last in found
    ]


def llvm_mc(isa: Isa, lines: Iterable[str], *flags: str) -> subprocess.CompletedProcess[str]:
    command = [LLVM_MC, "-triple=amdgcn-amd-amdhsa", f"-mcpu={isa.chip}", "-show-encoding", *flags]
    return subprocess.run(command, input="\n".join(lines), text=True, capture_output=True, check=False)


def accepted(isa: Isa, lines: list[str]) -> list[bool]:
    refused = {int(number) for number in re.findall(r"<stdin>:(\d+):\d+: error", llvm_mc(isa, lines).stderr)}
    return [number not in refused for number in range(1, len(lines) + 1)]


def decode(isa: Isa, words: Iterable[int], size: int) -> dict[str, tuple[int, list[str]]]:
    """For each instruction, by its common name: one of its encodings, and the texts that the assembler takes back."""
    lines = (str(list(word.to_bytes(size, "little"))) for word in words)
    pairs = dict(re.findall(r"\t(\S.*?) *; encoding: \[(.*)\]", llvm_mc(isa, lines, "--disassemble").stdout))
    found: dict[str, tuple[int, list[str]]] = {}
    for text in itertools.compress(pairs, accepted(isa, list(pairs))):
        name = isa.common_name(mnemonic(text))
        word = int.from_bytes(bytes(int(byte, 16) for byte in pairs[text].split(",")), "little")
        if not re.fullmatch(OMITTED, name) or name == "s_setreg_imm32_b32" and isa.generation == 9:
            found.setdefault(name, (word, []))[1].append(text)
    return found


def mnemonic(text: str) -> str:
    return re.sub(r"_e(32|64)$", "", text.split()[0])


def fullest(texts: list[str]) -> str:
    return max(texts, key=lambda text: len({register.number for register in registers(text)} - {0}))


def plain_rows(isa: Isa, kind: str, words: Iterable[int], size: int, place: int, bits: int) -> list[Row]:
    """Instructions whose operands are untyped bits. Their number is in `bits` bits from `place` on."""
    rows = []
    for name, (word, texts) in decode(isa, words, size).items():
        row = Row(name, kind, word >> place & (1 << bits) - 1, spelling=mnemonic(texts[0]))
        for register in registers(fullest(texts)):
            (row.results if register.number == RESULT else row.sources).append(f"B{register.bits}")
        rows.append(row)
    return rows


def scalar_rows(isa: Isa) -> list[Row]:
    a, b, _ = SOURCES
    sop1 = (0x17D << 23 | d << 16 | op << 8 | s for op in range(128) for d in (RESULT, 0) for s in (a, 0, 193))
    sop2 = (2 << 30 | op << 23 | RESULT << 16 | b << 8 | a for op in range(96))
    sopk = (0xB << 28 | op << 23 | d << 16 | 1 for op in range(29) for d in (RESULT, NULL, RDNA2_NULL))
    sopc = (0x17E << 23 | op << 16 | b << 8 | a for op in range(128))
    sopp = (0x17F << 23 | op << 16 for op in range(128))
    fixed, place, bits, count = {
        9: (0x30 << 26 | b << 32, 18, 8, 13),
        10: (0x3D << 26 | b << 57, 18, 8, 13),
        11: (0x3D << 26 | b << 57, 18, 8, 13),
        12: (0x3D << 26 | b << 57, 13, 6, 21),
    }[isa.generation]
    smem = [fixed | op << place | RESULT << 6 | a >> 1 for op in range(count)]
    smem += [fixed & 0x3F << 26 | op << place | RESULT << 6 for op in CLOCKS if isa.generation < 11]
    rows = [
        *plain_rows(isa, "Sop1", sop1, 4, 8, 8),
        *plain_rows(isa, "Sop2", sop2, 4, 23, 7),
        *plain_rows(isa, "Sopk", sopk, 4, 23, 5),
        *plain_rows(isa, "Sopk", [0xB << 28 | 20 << 23 | 1 | 1000 << 32] * (isa.generation == 9), 8, 23, 5),
        *plain_rows(isa, "Sopc", sopc, 4, 16, 7),
        *plain_rows(isa, "Sopp", sopp, 4, 16, 7),
        *plain_rows(isa, "Smem", smem, 8, place, bits),
    ]
    for row in rows:
        if re.match(
            "s_(cmpk_|setreg_|waitcnt_vscnt|barrier_signal)", row.name
        ):  # all but the last read the result field
            row.results, row.sources = [], ["B32"]
        types = re.findall(r"_([fiu])(16|32)", row.name)
        if any(letter == "f" for letter, _ in types):
            named = [("F" if letter == "f" else "B") + bits for letter, bits in types]
            row.results = [("B32" if "_pk_" in row.name else named[0]) for _ in row.results]
            row.sources = [("B32" if "_hi_" in row.name else named[-1]) for _ in row.sources]
    return rows


def lds_rows(isa: Isa) -> list[Row]:
    a, b, c = SOURCES
    place = 17 if isa.generation == 9 else 18
    fields = list(itertools.product((b, 0), (c, 0), (RESULT, 0)))
    words = [
        0x36 << 26 | op << place | (a | x << 8 | y << 16 | d << 24) << 32 for op in range(256) for x, y, d in fields
    ]
    words += [0x36 << 26 | op << place | RESULT << 56 for op in LDS_COUNTERS[isa.generation == 9]]
    return plain_rows(isa, "Ds", words, 8, place, 8)


def flat_rows(isa: Isa) -> list[Row]:
    a, b, _ = SOURCES
    rows = []
    for segment, kind in enumerate(("Flat", "Scratch", "Global")):
        scratch = kind == "Scratch"
        fixed, size, place, data, result = {
            9: (
                0x37 << 26
                | segment << 14
                | 1 << 16
                | (scratch and isa.gives_scratch_base) << 13
                | a << 32
                | (segment and 127) << 48,
                8,
                18,
                40,
                56,
            ),
            10: (0x37 << 26 | segment << 14 | 1 << 16 | a << 32 | RDNA2_NULL << 48, 8, 18, 40, 56),
            11: (0x37 << 26 | segment << 16 | 1 << 14 | a << 32 | NULL << 48 | scratch << 55, 8, 18, 40, 56),
            12: (0xEC + segment << 24 | NULL | scratch << 49 | 1 << 52 | a << 64, 12, 14, 55, 32),
        }[isa.generation]
        words = (
            fixed | op << place | x << data | d << result for op in range(128) for x in (b, 0) for d in (RESULT, 0)
        )
        for row in plain_rows(isa, kind, words, size, place, 7):
            if row.sources:
                address, stored = (row.sources + ["None"])[:2]
                row.sources = [address, stored, "None" if kind == "Flat" else address]
                rows.append(row)
    return rows


def buffer_rows(isa: Isa) -> list[Row]:
    a, b, c = SOURCES
    before_rdna3 = 0x38 << 26 | 1 << 14 | 1 << 12 | (a | RESULT << 8 | b >> 2 << 16 | c << 24) << 32, 8, 18
    fixed, size, place = {
        9: before_rdna3,
        10: before_rdna3,
        11: (0x38 << 26 | 1 << 14 | (a | RESULT << 8 | b >> 2 << 16 | 1 << 22 | c << 24) << 32, 8, 18),
        12: (0x31 << 26 | c | RESULT << 32 | b << 41 | 1 << 52 | 1 << 55 | 1 << 62 | a << 64, 12, 14),
    }[isa.generation]
    bits = 8 if isa.generation == 10 else 7
    found = plain_rows(isa, "Buffer", (fixed | op << place for op in range(1 << bits)), size, place, bits)
    # Typed accesses are numbered as in RDNA 4. The others give them an encoding of their own.
    typed, place = (FIRST_TYPED << place, place) if isa.generation == 12 else (2 << 26 | 1 << 19, 15)
    if isa.generation == 10:  # the top bit of the number stands apart
        for top in (0, 1):
            for row in plain_rows(
                isa, "Buffer", (fixed | typed | top << 53 | op << 16 for op in range(8)), size, 16, 3
            ):
                found.append(replace(row, code=FIRST_TYPED + 8 * top + row.code))
    else:
        for row in plain_rows(isa, "Buffer", (fixed | typed | op << place for op in range(16)), size, place, 4):
            found.append(replace(row, code=FIRST_TYPED + row.code))
    rows = []
    for row in found:
        if row.results:  # one field holds both the data and the result
            row.sources = ["B128", "B32", "B32", "None" if "load" in row.name else row.results[0]]
            row.results = [] if "store" in row.name else row.results
            rows.append(row)
    return rows


def cache_rows(isa: Isa) -> list[Row]:
    if isa.generation == 12:
        return plain_rows(isa, "Cache", (0xEE << 24 | op << 14 | NULL for op in (43, 44)), 12, 14, 8)
    codes = {9: (40, 41) if isa.gives_scratch_base else (40, 41, 63), 10: (113, 114), 11: (43, 44)}[isa.generation]
    return plain_rows(isa, "Cache", (0x38 << 26 | op << 18 for op in codes), 8, 18, 7)


def image_rows(isa: Isa) -> list[Row]:
    a, b, c = SOURCES
    shapes = ((1, 0), (3, 0), (1, 6))  # channels and dimension: most take the first, but not cmpswap or msaa_load
    if isa.generation < 11:
        fixed = 0x3C << 26 | (a | RESULT << 8 | b >> 2 << 16) << 32
        kinds = [sampler << 53 | mask << 8 for sampler in (c >> 2, 0) for mask in (1, 3)]
        size, place = 8, 18
    elif isa.generation == 11:
        fixed = 0x3C << 26 | (a | RESULT << 8 | b >> 2 << 16) << 32
        kinds = [sampler << 58 | mask << 8 | dim << 2 for sampler in (c >> 2, 0) for mask, dim in shapes]
        size, place = 8, 18
    else:
        fixed = RESULT << 32 | b << 41 | a << 64
        encodings = (0x34 << 26, 0x39 << 26 | c << 55, 0x39 << 26)
        kinds = [encoding | mask << 22 | dim for encoding in encodings for mask, dim in shapes]
        size, place = 12, 14
    bits = 7 if isa.generation < 11 else 8
    words = [fixed | op << place | kind for op in range(1 << bits) for kind in kinds]
    rows = plain_rows(isa, "Image", words, size, place, bits)
    if isa.generation == 10:  # the top bit of the number stands apart, and image_msaa_load does something else
        upper = plain_rows(isa, "Image", (word | 1 for word in words), size, place, bits)
        rows += [replace(row, code=128 + row.code) for row in upper if row.name != "image_msaa_load"]
    for row in rows:
        stores = "store" in row.name
        has_second = re.match("image_(store|atomic|sample|gather|get_lod)", row.name)
        row.results = [] if stores else ["B128"]
        row.sources = ["B256", "B128" if has_second else "None", "B32"]
    return rows


def export_rows(isa: Isa) -> list[Row]:
    sources = sum(number << 8 * index for index, number in enumerate((*SOURCES, 1)))
    return plain_rows(isa, "Export", [0x3E << 26 | 15 | sources << 32] * (isa.generation > 10), 8, 0, 0)


def vector_type(name: str, bits: int, is_float: bool) -> str:
    if name.startswith("v_pk_"):
        return "F32x2" if bits == 64 else "F16x2" if name.endswith("f16") else "B16x2"
    return ("F" if is_float and bits <= 64 and "bf16" not in name else "B") + str(bits)


def vector_row(name: str, kind: str, code: int, texts: list[str]) -> Row:
    """`texts` are in the long encoding, with each legal mix of scalar and vector sources."""
    row = Row(name, kind, code, spelling=mnemonic(texts[0]))
    operands = registers(texts[0])
    written = [register for register in operands if register.number not in SOURCES]
    first_type = re.search(r"_(b?f|[biu])\d", name)
    is_float = first_type is not None and first_type[1] == "f" and not re.match("v_(cvt_pk|pack)_", name)
    is_scalar = "lane" in name or name.startswith("v_s_")
    for register in written:
        is_mask = register.bank == "s" and not is_scalar
        row.results.append("LaneMask" if is_mask else vector_type(name, register.bits, is_float))
    if is_scalar and written[0].bank == "s":
        row.traits.append("ScalarResult")
    for index, register in enumerate(operands[len(written) :]):
        banks = {registers(text)[len(written) + index].bank for text in texts}
        row.scalar_sources |= (banks == {"s"}) << index
        row.vector_sources |= ("s" not in banks) << index
        is_mask = banks == {"s"} and not is_scalar
        row.sources.append("LaneMask" if is_mask else vector_type(name, register.bits, False))
    return row


def matrix_passes(isa: Isa, text: str) -> int:
    if isa.runs_on:
        return max(matrix_passes(Isa(chip, isa.generation), text) for chip in isa.runs_on)
    command = [LLVM_MC.replace("llvm-mc", "llvm-mca"), "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={isa.chip}", "--json"]
    report = subprocess.run([*command, "--instruction-tables"], input=text, text=True, capture_output=True, check=True)
    return (
        int(json.loads(report.stdout)["CodeRegions"][0]["InstructionInfoView"]["InstructionList"][0]["Latency"])
        - MATRIX_LATENCY
    )


def probe_modifiers(isa: Isa, rows: list[tuple[Row, str]]) -> None:
    """Finds which of neg and abs, clamp and omod each row takes. Sources that take the first two are floats."""
    trials = []
    for _, text in rows:
        trials += [re.sub(rf"(v{n}(\.l)?\b|v\[{n}:\d+\])", r"-|\1|", text) for n in SOURCES]
        trials += [text + " clamp", text + " mul:2", text + " op_sel:[1,0]"]
    verdicts = iter(zip(trials, accepted(isa, trials), strict=True))
    for row, text in rows:
        for index, (trial, takes) in enumerate(itertools.islice(verdicts, len(SOURCES))):
            if takes and "|" in trial and not re.match("v_(mov|permlane)", row.name):
                row.modifier_sources |= 1 << index
                if "cndmask" not in row.name and "bf16" not in row.name:
                    row.sources[index] = "F" + row.sources[index][1:]
        row.traits += [trait for trait in ("Clamp", "Omod") if next(verdicts)[1]]
        row.selects_halves = next(verdicts)[1]
        if re.fullmatch("v_dot2_f(16|32)_f16", row.name):
            row.sources = ["F16x2", "F16x2", row.results[0]]
        if row.name.startswith("v_wmma") and isa.generation == 11:
            row.results[0] = row.sources[2] = "Tile256"
        elif re.match("v_(wmma|swmmac)", row.name):  # RDNA 4 no longer holds each factor twice
            row.name += "_once" * row.name.startswith("v_wmma")
            row.results, row.sources = (
                ["B32" if each == "B32" else f"Tile{each[1:]}" for each in types]
                for types in (row.results, row.sources)
            )
        if re.match("v_(mfma|smfmac)", row.name):
            row.results[0], row.sources[2] = ("B" + each[1:] for each in (row.results[0], row.sources[2]))
            row.passes = matrix_passes(isa, text)
        if re.match("v_cvt_(scalef32|sr_b?f16)", row.name):  # a constant would be read in the first source's format
            row.results, row.sources = (["B" + each[1:] for each in types] for types in (row.results, row.sources))
            row.modifier_sources, row.vector_sources = 0, row.vector_sources | 1
        if re.fullmatch("v_permlane.._swap_b32", row.name):  # its two registers are taken as one pair
            row.results, row.sources, row.vector_sources, row.traits = ["B64"], [], 0, ["ShortOnly"]
        if row.name.startswith("v_div_scale"):  # its mask takes the place of the abs bits
            row.modifier_sources = 0
        if re.fullmatch("v_cvt_pk_f32_..8", row.name):
            row.sources, row.selects_halves = ["B16"], False
        if row.name.endswith("class_f16"):
            row.sources[1], row.modifier_sources = "B16", 1


def vector_rows(isa: Isa) -> list[Row]:
    mixes = [
        sum((number + bank) << 9 * index for index, (number, bank) in enumerate(zip(SOURCES, banks, strict=False)))
        for count in (1, 2, 3)
        for banks in itertools.product((VGPR, 0), repeat=count)
    ]
    mixes.append(SOURCES[0] * (1 + (1 << 9)))  # the only two scalars that one place on the constant bus holds
    is_cdna = isa.generation == 9
    long, packed, first_vop1 = (0x34 << 26, 0x1A7 << 23, 320) if is_cdna else (0x35 << 26, 0xCC << 24, 384)
    to_exec = {9: 0, 10: 16}.get(isa.generation, 128)  # the bit of a compare's number that makes it a v_cmpx
    results = [EXEC if op < 256 and op & to_exec else RESULT for op in range(896 if is_cdna else 1024)]
    vop3 = [long | op << 16 | result | mix << 32 for op, result in enumerate(results) for mix in mixes]
    high_halves = [
        0 if is_cdna and op >= 45 and op not in (48, 49, 50, 51, 88, 89) else 1 << 14 | 3 << 59 for op in range(128)
    ]
    vop3p = [packed | op << 16 | high | RESULT | mix << 32 for op, high in enumerate(high_halves) for mix in mixes]
    rows = []
    for name, (word, texts) in decode(isa, vop3 + vop3p, 8).items():
        # An unset field shows as register 0, which is right only for a carry.
        shape = r"(32 (0 )?)?8( 16( 64)?)?" if name != "v_writelane_b32" else "32 8 (8|16)"
        texts = [t for t in texts if re.fullmatch(shape, " ".join(str(r.number) for r in registers(t)))]
        if not texts:
            continue
        texts.sort(key=lambda text: [register.bank == "s" for register in registers(text)])
        code = word >> 16 & 1023
        starts = (("Vop3", first_vop1 + 128), ("Vop1", first_vop1), ("Vop3", 320), ("Vop2", 256), ("Vopc", 0))
        kind, first = next(start for start in starts if code >= start[1])
        if word >> 23 & 511 == packed >> 23:
            kind, first = "Vop3p", code & ~127
        rows.append((vector_row(name, kind, code if kind == "Vop3" else code - first, texts), texts[0]))
    probe_modifiers(isa, rows)
    return [row for row, _ in rows]


def scaled_rows(rows: list[Row]) -> list[Row]:
    """A prefix gives these matrix products a scale for each factor. The accumulator stays the last source."""
    scaled = []
    for row in rows:
        if row.name.endswith("f8f6f4"):
            name = row.name.replace("mfma", "mfma_scale")
            sources = [*row.sources[:2], "B32", "B32", row.sources[2]]
            scaled.append(replace(row, name=name, spelling=name, sources=sources, vector_sources=31))
    return scaled


def lds_filling_rows(isa: Isa, rows: list[Row]) -> list[Row]:
    """A bit sends a buffer load to LDS, in the sizes for which a global load can go there. That may take a bit too."""

    def to_lds(row: Row) -> Row:
        return replace(row, name=row.name.replace("load", "load_lds"), results=[])

    by_bit = () if isa.gives_scratch_base else ("global_load_u8", "global_load_u16", "global_load_b32")
    filling = [to_lds(row) for row in rows if row.name in by_bit]
    names = {row.name for row in rows + filling}
    return filling + [
        to_lds(row)
        for row in rows
        if row.name.startswith("buffer_load") and row.name.replace("buffer_load", "global_load_lds") in names
    ]


def short_rows(isa: Isa, known: set[str]) -> list[Row]:
    """Vector instructions with no long encoding."""
    a, b, _ = SOURCES
    vop1 = [0x3F << 25 | d << 17 | op << 9 | s for op in range(128) for d, s in ((RESULT, VGPR + a), (0, 0))]
    vop2 = [op << 25 | RESULT << 17 | b << 9 | VGPR + a for op in range(1, 62)]
    rows = []
    for name, (word, texts) in {
        **decode(isa, vop1 + vop2, 4),
        **decode(isa, (w | 1000 << 32 for w in vop2), 8),
    }.items():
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
        row.spelling = mnemonic(texts[0])
        rows.append(row)
    return rows


def dual_codes(isa: Isa) -> dict[str, int]:
    """Each instruction's number as the second of a dual issue."""
    first = 0x32 << 26 | 8 << 22 | VGPR + 1  # v_dual_mov_b32 v0, v1
    words = [first | op << 17 | (VGPR + 2 | b << 9 | 4 << 17) << 32 for op in range(32) for b in (3, 0)]
    codes = {}
    for size, literal in ((8, 0), (12, 1000 << 64)):
        lines = (str(list((word | literal).to_bytes(size, "little"))) for word in words)
        pattern = r":: v_dual_(\w+) .*encoding: \[\w+,\w+,(\w+),"
        for name, byte in re.findall(pattern, llvm_mc(isa, lines, "--disassemble").stdout):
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


def inverse(name: str) -> str:
    if match := re.fullmatch(r"v_cmp_([a-z]+)_(.\d\d)", name):
        for pair in FLOAT_INVERSES if match[2][0] == "f" else INTEGER_INVERSES:
            if match[1] in pair:
                return f"v_cmp_{pair[1 - pair.index(match[1])]}_{match[2]}"
    return "none"


def probe(isa: Isa) -> list[Row]:
    vector = vector_rows(isa)
    vector += scaled_rows(vector) + short_rows(isa, {row.name for row in vector})
    memory = [
        row for rows in (lds_rows, flat_rows, buffer_rows, cache_rows, image_rows, export_rows) for row in rows(isa)
    ]
    indexing = CDNA_INDEXING if isa.generation == 9 else RDNA_INDEXING
    return [*PSEUDO, *scalar_rows(isa), *vector, *memory, *lds_filling_rows(isa, memory), *indexing]


def spelling(row: Row, own: Row | None) -> str:
    """How an instruction set writes a row. An instruction of that name with other operands is not the same."""
    if not own or len(own.results) != len(row.results):
        return "NO"
    if own.shape() != row.shape() and "LaneMask" not in row.results + row.sources:
        return "NO"
    name = "" if own.spelling in ("", row.name) else own.spelling
    halves = own.selects_halves and row.is_half() and own is not row  # RDNA 3 has a name for each half
    if (name, own.format, halves, own.passes) == ("", row.format, False, 0):
        return f"AT({own.code})"
    return f'AS({own.code}, {own.format}, "{name}", {int(halves)}, {own.passes})'


def main() -> None:
    probed = [{row.name: row for row in probe(isa)} for isa in ISAS]
    rows = {"none": Row("none", "Pseudo", 0), **probed[0]}
    for others in probed[1:]:
        rows |= {name: row for name, row in others.items() if name not in rows and re.fullmatch(WANTED, name)}
    duals = dual_codes(ISAS[0])
    print("// Made by tools/probe_opcodes.py; do not edit. The columns are those of OpcodeInfo in opcodes.h:")
    print("// OPCODE(name, format, dual code, (results), (sources), traits, modifier sources, scalar sources,")
    print("//        vector sources, swapped, inverse, to EXEC, and a Spelling for each InstructionSet)")
    print("// The last are NO, AT(code), or AS(code, format, name, whether it selects halves, passes).")
    for row in rows.values():
        traits = row.traits + [trait for trait, pattern in TRAITS.items() if re.fullmatch(pattern, row.name)]
        columns = [
            *(row.name, row.format, duals.get(row.name, -1)),
            *(f"({', '.join(types)})" for types in (row.results, row.sources)),
            *(" | ".join(traits) or 0, row.modifier_sources, row.scalar_sources, row.vector_sources),
            swapped(row.name, set(rows)),
            inverse(row.name),
            row.name.replace("v_cmp_", "v_cmpx_") if row.name.startswith("v_cmp_") else "none",
            *(spelling(row, own.get(row.name)) for own in probed),
        ]
        print(f"OPCODE({', '.join(map(str, columns))})")


if __name__ == "__main__":
    main()
