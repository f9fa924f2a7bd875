"""Turns AMDGPU assembly into LLVM's machine IR, so that llc's late passes can run on it."""

import re
import subprocess
from dataclasses import dataclass, field

TRIPLE = "amdgcn-amd-amdhsa"
FAMILY = re.compile(r"_(vi|gfx9|gfx90a|gfx940|gfx950|gfx10|gfx11|gfx12|gfx9plus|gfx11plus)$")
# The assembler names an opcode as its family does. The passes know the pseudo-opcode, which mostly has the oldest name.
RENAMES = [
    (r"^V_\w+?(?=V_\w+_(t16|fake16|gfx9)_)", ""),
    (r"(?<=LOAD)_B32_", "_DWORD_"),
    (r"(?<=LOAD)_B(\d+)_", lambda bits: f"_DWORDX{int(bits[1]) // 32}_"),
    (r"_VE$", ""),
    (r"_gfx9(0a|40)_vcd$", "_vgprcd"),
    (r"_gfx9(0a|40)_acd$", ""),
    (r"^V_ADD_CO_CI|^V_ADDC_CO", "V_ADDC"),
    (r"^V_SUB_CO_CI|^V_SUBB_CO", "V_SUBB"),
    (r"^V_SUBREV_CO_CI|^V_SUBBREV_CO", "V_SUBBREV"),
    (r"_NC_|_NUM_|(?<=V_MAD)_CO_", "_"),
    (r"(?<=LANE_B32)_e64", ""),
]
KNOWN_BY_NAME = "MFMA|MMA|LANE|CNDMASK|_CO_|FMAS"


@dataclass
class Opcode:
    name: str
    is_pseudo: bool
    results: int
    operands: int
    implicit: list


@dataclass
class Block:
    label: str
    lines: list = field(default_factory=list)
    targets: list = field(default_factory=list)
    falls_through: bool = True


def read_opcodes(lister):
    rows = (line.split(",") for line in subprocess.check_output([lister], text=True).splitlines())
    return {
        name: Opcode(name, pseudo == "1", int(results), int(count), implicit)
        for name, pseudo, results, count, *implicit in rows
    }


def pseudo_opcode(real, opcodes):
    """Dual issues and images have none, and plain arithmetic needs none: the passes go by its flags."""
    name = renamed = FAMILY.sub("", real)
    for pattern, replacement in RENAMES:
        renamed = re.sub(pattern, replacement, renamed)
    for candidate in (name, f"{name}_e64", renamed, f"{renamed}_e64"):
        if candidate in opcodes and opcodes[candidate].is_pseudo:
            return opcodes[candidate]
    is_plain = re.match("V_|S_(?!WAIT|BUFFER|LOAD|[GS]ETREG|SEND)", real) and not re.search(KNOWN_BY_NAME, real)
    assert is_plain or real.startswith(("V_DUAL_", "IMAGE_")), f"{real} needs a row in RENAMES"
    return opcodes[real]


def operand_text(kind, value):
    if kind == "Reg":
        return "$" + FAMILY.sub("", re.sub(r"_gfx9plus(?=_)", "", value)).lower()
    return value if kind == "Imm" else "12345"  # an address, which is a literal like any other


def instruction_text(opcode, operands):
    # In a packed instruction this bit is op_sel_hi. llc takes it for the bit that moves a result into the high half.
    if opcode.name.startswith(("V_PK_", "V_DOT", "V_FMA_MIX_F32", "V_FMA_MIXLO")) and operands[1].isdigit():
        operands[1] = str(int(operands[1]) & ~8)
    # A modifier that the chip lacks is left out of its instructions.
    operands += ["0"] * (opcode.operands - len(operands))
    results, sources = operands[: opcode.results], operands[opcode.results :] + opcode.implicit
    text = f"{', '.join(results)}{' = ' * bool(results)}{opcode.name} {', '.join(sources)}"
    # Only so does llc see that it may read what a load to LDS brings.
    return text + " :: (load (s32), addrspace 3)" * opcode.name.startswith("DS_READ")


def read_functions(assembly, flags, opcodes):
    """Each function's blocks. A branch's target stays a label, in braces."""
    command = ["llvm-mc-22", f"-triple={TRIPLE}", *flags, "-show-inst"]
    listing = subprocess.run(command, input=assembly, stdout=subprocess.PIPE, text=True, check=True).stdout
    names = set(re.findall(r"\.type\s+(\S+),@function", listing))
    functions, blocks = {}, []
    for item in re.finditer(r"^(\S+):|<MCInst #\d+ (\w+)((?:\s*;\s+<MCOperand .*)*)", listing, re.MULTILINE):
        label, real, operands = item.groups()
        if label in names:
            blocks = functions[label] = []
        if label:
            blocks.append(Block(label))
            continue
        opcode, block = pseudo_opcode(real, opcodes), blocks[-1]
        parts = re.findall(r"<MCOperand (\w+):(.*?)>", operands)
        texts = [operand_text(*part) for part in parts]
        branches = opcode.name.startswith(("S_BRANCH", "S_CBRANCH"))
        if branches:
            block.targets.append(parts[0][1])
            texts[0] = f"{{{parts[0][1]}}}"
        block.lines.append(instruction_text(opcode, texts))
        block.falls_through = opcode.name not in ("S_BRANCH", "S_ENDPGM", "S_SETPC_B64")
        if branches or not block.falls_through:
            blocks.append(Block(""))
    return functions


def function_text(name, blocks):
    numbers = {block.label: number for number, block in enumerate(blocks)}
    # What the assembler accepts need not pass LLVM's verifier, which failedISel turns off. As an entry function, it
    # gets none of the waits of llc's calling convention.
    lines = ["---", f"name: {name}", "failedISel: true", "machineFunctionInfo: {isEntryFunction: true}", "body: |"]
    for number, block in enumerate(blocks):
        # The edge to a last, empty block leaves no loop a preheader, where llc would wait early only to save time.
        following = {*(numbers[label] for label in block.targets), *[number + 1] * block.falls_through, len(blocks)}
        lines += [f"  bb.{number}:", "    successors: " + ", ".join(f"%bb.{each}" for each in sorted(following))]
        lines += ["    " + re.sub(r"\{(.*)\}", lambda label: f"%bb.{numbers[label[1]]}", line) for line in block.lines]
    return "\n".join([*lines, f"  bb.{len(blocks)}:", "...", ""])


def module_text(functions):
    """The functions are named f0, f1 and so on."""
    kernels = "".join(f"  define amdgpu_kernel void @f{i}() {{ ret void }}\n" for i in range(len(functions)))
    return f"--- |\n{kernels}...\n" + "".join(function_text(f"f{i}", each) for i, each in enumerate(functions))
