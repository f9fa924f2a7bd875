#!/usr/bin/env python3
"""Write src/import/source/intrinsics.def from the definitions that come with LLVM's headers.

intrinsic_table.py LLVM_PREFIX > src/import/source/intrinsics.def
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Record = dict[str, Any]

TARGETS = ("", "amdgcn", "spv")
OVERLOADS = {"Any": "any", "iAny": "anyint", "fAny": "anyfloat", "vAny": "anyvector", "pAny": "anyptr"}
WORDS = {"token": "token", "MetadataVT": "metadata", "isVoid": "..."}
# LLVM 23 lets these take a pointer to any space.
ANY_POINTER = ("llvm.masked.compressstore", "llvm.masked.expandload")

HEAD = """\
// The intrinsics of LLVM {version} for all targets, AMDGPU and SPIR-V, sorted by name.
// Written by tools/intrinsic_table.py from LLVM's definitions: do not edit.
//
// INTRINSIC(Id, name, signature, traits). A signature is "results <- parameters", and its words are:
//   i32, v4f16, p3, token, metadata            that type
//   any, anyint, anyfloat, anyvector, anyptr   an overload; they count from 0, and their types end the name
//   pointers.N                                 an overload: a vector of pointers as long as overload N
//   same.N, element.N                          overload N, or its element
//   lanes.N.TYPE                               as many lanes of TYPE as overload N has
//   part.N.K                                   a Kth of the lanes of overload N
//   const.TYPE, below.N.TYPE                   the argument must be a number, or one below N
//   ...                                        any further arguments"""


def spell(records: Record, use: Record) -> str:
    record = records[use["def"]]
    kind = record["!superclasses"][-1]
    number = record["Number"]
    if kind == "LLVMScalarOrSameVectorWidth":
        scalars = (f"llvm_{name}_ty" for name in ("i1", "i16", "i32", "i64", "float", "double"))
        element = next((each for each in scalars if records[each]["Sig"] == record["Sig"][2:]), None)
        # The others have the overload's own element.
        return f"lanes.{number}.{spell(records, {'def': element})}" if element else f"same.{number}"
    if kind == "LLVMOneNthElementsVectorType":
        return f"part.{number}.{record['Sig'][2]}"
    if number is not None:
        word = {"LLVMMatchType": "same", "LLVMVectorElementType": "element", "LLVMVectorOfAnyPointersToElt": "pointers"}
        return f"{word[kind]}.{number}"
    if "LLVMQualPointerType" in record["!superclasses"]:
        return f"p{record['Sig'][1] if len(record['Sig']) > 1 else 0}"
    name: str = record["VT"]["def"]
    return (OVERLOADS | WORDS).get(name, name)


def row(records: Record, key: str) -> tuple[str, str]:
    record = records[key]
    name = record["LLVMName"] or "llvm." + key.removeprefix("int_").replace("_", ".")
    properties = [records[each["def"]] for each in record["IntrProperties"]]
    results = [spell(records, each) for each in record["RetTypes"]]
    parameters = [spell(records, each) for each in record["ParamTypes"]]
    if name in ANY_POINTER:
        parameters[parameters.index("p0")] = "anyptr"
    for index in {each["ArgNo"] - 1 for each in properties if "ImmArg" in each["!superclasses"]}:
        ranges = [each for each in properties if "Range" in each["!superclasses"] and each["ArgNo"] - 1 == index]
        is_bounded = ranges and ranges[0]["Lower"] == 0
        parameters[index] = (f"below.{ranges[0]['Upper']}." if is_bounded else "const.") + parameters[index]
    has = {each["!name"] for each in properties}
    is_pure = "IntrNoMem" in has and "IntrHasSideEffects" not in has
    traits = {
        "Reads": not is_pure and "IntrWriteMem" not in has,
        "Writes": not is_pure and "IntrReadMem" not in has,
        "Convergent": "IntrConvergent" in has,
    }
    listed = " | ".join(trait for trait, holds in traits.items() if holds) or "0"
    signature = " ".join([*results, "<-", *parameters])
    return name, f'INTRINSIC({key.removeprefix("int_")}, "{name}", "{signature}", {listed})'


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    prefix = Path(sys.argv[1])
    include = prefix / "include"
    tblgen, definitions = prefix / "bin/llvm-tblgen", include / "llvm/IR/Intrinsics.td"
    records = json.loads(subprocess.check_output([tblgen, "--dump-json", "-I", include, definitions]))
    version = subprocess.check_output([prefix / "bin/llvm-config", "--version"], text=True).partition(".")[0]
    keys = [key for key in records["!instanceof"]["Intrinsic"] if records[key]["TargetPrefix"] in TARGETS]
    print(HEAD.format(version=version), *(line for _, line in sorted(row(records, key) for key in keys)), sep="\n")


if __name__ == "__main__":
    main()
