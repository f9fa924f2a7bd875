"""The intrinsics that LLVM declares for AMDGPU and for every target, read from its own Intrinsics.td.

Types are text here, as in IR. Names lack their leading "llvm.".
"""

import json
import os
import re
import subprocess
from functools import cache
from typing import NamedTuple

FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128}
VALUE_TYPES = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}


def vector(count, element):
    return element if count == 1 else f"<{count} x {element}>"


@cache
def shape(type_):
    """The number of elements, and their type."""
    match = re.fullmatch(r"<(\d+) x (.*)>", type_)
    return (int(match[1]), match[2]) if match else (1, type_)


def with_element(type_, element):
    return f"{type_.split(' x ')[0]} x {element}>" if type_.startswith("<") else element


def is_float(type_):
    return shape(type_)[1] in FLOAT_BITS


@cache
def bits(type_):
    """0 for what is not made of numbers."""
    count, element = shape(type_)
    return count * (int(element[1:]) if re.fullmatch(r"i\d+", element) else FLOAT_BITS.get(element, 0))


def members(type_):
    """Of an array or a struct with no struct in it; otherwise none."""
    if match := re.fullmatch(r"\[(\d+) x (.*)]", type_):
        return [match[2]] * int(match[1])
    return type_[1:-1].split(", ") if type_.startswith("{") else []


class Call(NamedTuple):
    """One overload of an intrinsic."""

    name: str
    result: str
    parameters: list
    immediates: list  # the places of the parameters that must be constants
    is_variadic: bool

    def __str__(self):
        return f"{self.result} {self.name}({', '.join(self.parameters)})"


class Signature(NamedTuple):
    """A type is its text, a kind that the caller chooses from ("anyint"), or how it follows from a chosen one."""

    name: str
    results: list
    parameters: list
    immediates: list

    @property
    def kinds(self):
        return [each for each in self.results + self.parameters if isinstance(each, str) and each.startswith("any")]

    def overload(self, chosen):
        """Takes a type for each of `kinds`."""
        left = iter(chosen)

        def resolve(type_):
            if isinstance(type_, str):
                return next(left) if type_.startswith("any") else type_
            relation, place, parts = type_
            count, element = shape(other := chosen[place])
            return {
                "LLVMMatchType": other,
                "LLVMScalarOrSameVectorWidth": with_element(other, "i1"),
                "LLVMVectorElementType": element,
                "LLVMVectorOfAnyPointersToElt": with_element(other, "ptr addrspace(1)"),
                "LLVMOneNthElementsVectorType": f"<{max(count // parts, 1)} x {element}>",
            }[relation]

        results, parameters = ([resolve(each) for each in types] for types in (self.results, self.parameters))
        result = "{" + ", ".join(results) + "}" if len(results) > 1 else results[0] if results else "void"
        fixed = [each for each in parameters if each != "vararg"]
        return Call(self.name, result, fixed, self.immediates, fixed != parameters)


def type_of(records, reference):
    record = records[name := reference["def"]]
    if record["Number"] is not None:
        return record["!superclasses"][-1], record["Number"], record["Sig"][-1]
    if "LLVMQualPointerType" in record["!superclasses"]:
        return f"ptr addrspace({record['Sig'][1]})" if len(record["Sig"]) > 1 else "ptr"
    if "LLVMAnyPointerType" in record["!superclasses"]:
        return "anyptr"
    if match := re.fullmatch(r"(?:v(\d+))?(i\d+|b?f\d+)", record["VT"]["def"]):
        return vector(int(match[1] or 1), VALUE_TYPES.get(match[2], match[2]))
    return name.removeprefix("llvm_").removesuffix("_ty")


def read_declarations():
    folder = subprocess.check_output(["llvm-config-22", "--includedir"], text=True).strip()
    command = ["llvm-tblgen-22", "--dump-json", "-I", folder, f"{folder}/llvm/IR/Intrinsics.td"]
    records = json.loads(subprocess.check_output(command))
    for key in records["!instanceof"]["Intrinsic"]:
        record = records[key]
        if record["TargetPrefix"] in ("", "amdgcn"):
            name = record["LLVMName"].removeprefix("llvm.") or key.removeprefix("int_").replace("_", ".")
            types = ([type_of(records, each) for each in record[field]] for field in ("RetTypes", "ParamTypes"))
            properties = [records[each["def"]] for each in record["IntrProperties"]]
            yield name, *types, [each["ArgNo"] - 1 for each in properties if "ImmArg" in each["!superclasses"]]


@cache
def load_signatures(build):
    """TableGen takes seconds, so its answer is kept in the build folder."""
    kept = build / "llvm-22-intrinsics.json"
    if not kept.exists():
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(list(read_declarations())))
        draft.rename(kept)
    return [Signature(*each) for each in json.loads(kept.read_text())]
