#!/usr/bin/env python3
"""Turn the SPIR-V grammar into C++: the enumerations and the tables that src/spirv/grammar.h declares.

spirv_grammar.py SPIRV_HEADERS/include/spirv/unified1 src/spirv
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ALWAYS_DECLARED = {"Kernel", "Addresses"}
# A `__spirv_` call may name an instruction of these classes: they stand in a block, and do not end it.
UNCALLABLE_CLASSES = {
    "Annotation",
    "Constant-Creation",
    "Control-Flow",
    "Debug",
    "Extension",
    "Function",
    "Mode-Setting",
    "Type-Declaration",
}
CATEGORIES = {"BitEnum": "Mask", "ValueEnum": "Choice", "Id": "Id", "Literal": "Literal"}
NEVER = 0xFF
NOTICE = "// Written by tools/spirv_grammar.py from Khronos's SPIR-V grammar (see NOTICE): do not edit.\n"


def number(value: int | str) -> int:
    return int(value, 0) if isinstance(value, str) else value


def as_entries(instructions: list[Json], prefix: str) -> list[Json]:
    return [
        {
            **each,
            "enumerant": each["opname"].removeprefix(prefix),
            "aliases": [alias.removeprefix(prefix) for alias in each.get("aliases", [])],
            "value": each["opcode"],
            "parameters": each.get("operands", []),
        }
        for each in instructions
    ]


def expanded(addition: Json) -> Json:
    """An addition names its operands in one string, such as "IdRef MemoryAccess?", and by default is in no version."""
    parameters = [
        {"kind": word.rstrip("?"), **({"quantifier": "?"} if word.endswith("?") else {})}
        for word in addition.get("operands", "").split()
    ]
    return {"version": "None", **addition, "parameters": parameters}


def load(headers: Path, additions: Path) -> dict[str, Json]:
    """Every kind of operand, with the opcodes and the instructions of OpenCL.std and GLSL.std.450 as three more."""
    core = json.loads((headers / "spirv.core.grammar.json").read_text())
    kinds: dict[str, Json] = {kind["kind"]: kind for kind in core["operand_kinds"]}
    kinds["Opcode"] = {"category": "ValueEnum", "enumerants": as_entries(core["instructions"], "Op")}
    for name, stem in {"Library": "opencl.std.100", "Glsl": "glsl.std.450"}.items():
        library = json.loads((headers / f"extinst.{stem}.grammar.json").read_text())
        kinds[name] = {"category": "ValueEnum", "enumerants": as_entries(library["instructions"], "")}
    for name, entries in json.loads(additions.read_text()).items():
        kinds[name]["enumerants"] = [*map(expanded, entries), *kinds[name]["enumerants"]]
    return kinds


def identifier(name: str) -> str:
    words = name.split("_")
    joined = "".join(word[:1].upper() + word[1:] for word in words)
    return f"Is{joined}" if joined[0].isdigit() else joined


def enumeration(name: str, kind: Json) -> str:
    values: dict[str, int] = {}
    for entry in kind["enumerants"]:
        for spelling in [entry["enumerant"], *entry.get("aliases", [])]:
            values.setdefault(identifier(spelling), number(entry["value"]))
    members = "".join(f"  {spelling} = {value},\n" for spelling, value in values.items())
    return f"struct {name} {{\n enum Value : uint32_t {{\n{members} }};\n}};\n"


def row(entry: Json, kinds: dict[str, Json], operands: list[str]) -> str:
    first = len(operands)
    for operand in entry.get("parameters", []):
        parts = kinds[operand["kind"]].get("bases", [operand["kind"]])
        repeats, optional = operand.get("quantifier") == "*", "quantifier" in operand
        operands += [f"{{Kind::{part}, {str(repeats).lower()}, {str(optional).lower()}}}" for part in parts]
    # Any one will do: best is one that kernels have without an extension.
    capabilities = sorted(entry.get("capabilities", []), key=lambda name: (name == "Shader", name[-1].isupper()))
    needed = capabilities[0] if capabilities and not ALWAYS_DECLARED & set(capabilities) else None
    capability = f"Capability::{identifier(needed)}" if needed else "kNoCapability"
    extensions = entry.get("extensions", [])
    version = entry.get("version", "None" if extensions else "1.0")
    minor = NEVER if version == "None" else int(version[2:])
    callable_ = "class" in entry and entry["class"] not in UNCALLABLE_CLASSES
    callable_ &= not entry["enumerant"].startswith("Type")  # some vendors' types have another class
    extension = f'"{" ".join(extensions)}"' if extensions else "nullptr"
    fields = [f'"{entry["enumerant"]}"', extension, number(entry["value"]), capability, first, len(operands) - first]
    return f"  {{{', '.join(map(str, fields))}, {minor}, {str(callable_).lower()}}},\n"


def tables(kinds: dict[str, Json]) -> str:
    operands: list[str] = []
    entries: list[str] = []
    ranges: list[str] = []
    aliases: list[str] = []
    for name, kind in kinds.items():
        by_value: dict[int, Json] = {}
        for entry in kind.get("enumerants", []):
            by_value.setdefault(number(entry["value"]), entry)
            aliases += [
                f'  {{Kind::{name}, "{alias}", {number(entry["value"])}}},\n' for alias in entry.get("aliases", [])
            ]
        category = CATEGORIES.get(kind["category"], "Literal")
        ranges.append(f"  {{Category::{category}, {len(entries)}, {len(by_value)}}},\n")
        entries += [row(by_value[value], kinds, operands) for value in sorted(by_value)]
    lines = "".join(f"  {', '.join(operands[at : at + 4])},\n" for at in range(0, len(operands), 4))
    return (
        f"constexpr Operand kOperands[] = {{\n{lines}}};\n"
        f"constexpr Alias kAliases[] = {{\n{''.join(aliases)}}};\n"
        f"constexpr Entry kEntries[] = {{\n{''.join(entries)}}};\n"
        f"constexpr KindInfo kKinds[] = {{\n{''.join(ranges)}}};\n"
    )


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    headers, output = map(Path, sys.argv[1:])
    kinds = load(headers, output / "grammar_additions.json")
    enumerations = "".join(enumeration(name, kind) for name, kind in kinds.items() if kind.get("enumerants"))
    names = "".join(f"  {name},\n" for name in kinds)
    (output / "grammar_enums.def").write_text(f"{NOTICE}enum class Kind : uint8_t {{\n{names}}};\n{enumerations}")
    (output / "grammar_tables.def").write_text(NOTICE + tables(kinds))


if __name__ == "__main__":
    main()
