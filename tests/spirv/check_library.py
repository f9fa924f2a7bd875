#!/usr/bin/env python3
"""Call the functions that Clang's opencl-c.h declares, and check that the SPIR-V is valid and imports none of them."""

import argparse
import random
import re
import sys
from collections import defaultdict

import driver

DECLARATION = re.compile(r"([\w\s*]+?)\b(\w+)\s*\(([^()]*)\)\s*;")
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)")
# Vendors' own extensions, which docs/spirv.md lists as not supported.
VENDOR = re.compile(r"intel_(?!sub_group_shuffle)|amd_|arm_")
ALLOWED = [
    "SPV_INTEL_subgroups",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_shader_clock",
    "SPV_KHR_subgroup_rotate",
    "SPV_KHR_uniform_group_instructions",
]
TYPE_WORDS = re.compile(r"(?:u?(?:char|short|int|long)|half|float|double)\d*|\w+_t|atomic_\w+|memory_\w+|clk?_\w+|bool")


def caller(number, result, name, parameters):
    types = []
    for parameter in [] if parameters.strip() in ("", "void") else parameters.split(","):
        last = re.search(r"\w*$", parameter := parameter.strip())[0]
        types.append(parameter if TYPE_WORDS.fullmatch(last) else parameter.removesuffix(last))
    types = [each.replace("[", "").replace("]", "") for each in types]
    formal = ", ".join(f"{each} a{place}" for place, each in enumerate(types))
    actual = [f"a{place}" for place in range(len(types))]
    if "clustered" in name:
        actual[-1] = "4"  # must be a constant
    return f"{result} call{number}({formal}) {{ return {name}({', '.join(actual)}); }}\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("burin")
    parser.add_argument("--overloads", type=int, default=3, help="to try of each name")
    parser.add_argument("--target", default="spirv64")
    args = parser.parse_args()
    driver.skip_without_judges()
    clang = ["clang-22", "-x", "cl", "-cl-std=CL2.0", f"--target={args.target}", "-cl-no-stdinc", "-w", "-", "-o", "-"]
    prologue = "#include <opencl-c.h>\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    header = ATTRIBUTE.sub("", driver.output_of(*clang, "-E", "-P", given=prologue.encode()).decode())
    overloads = defaultdict(list)
    for line in re.sub(r"^#.*", "", header, flags=re.M).split(";"):
        found = DECLARATION.fullmatch(f"{line};")
        if found and "..." not in found[3] and "[" not in found[3] and not VENDOR.match(found[2]):
            if found[2].startswith("write_image") and found[3].count(",") == 3:
                continue  # a write to a mipmap level is refused
            overloads[found[2]].append(found.groups())
    rng = random.Random(1)
    chosen = [each for same in overloads.values() for each in rng.sample(same, min(len(same), args.overloads))]
    source = prologue + "".join(caller(number, *each) for number, each in enumerate(chosen))
    ir = driver.output_of(*clang, "-O0", "-c", "-emit-llvm", given=source.encode())
    code = driver.valid_spirv(args.burin, ir, "--spirv-ext=" + ",".join(f"+{name}" for name in ALLOWED))
    listing = driver.output_of("spirv-dis", "--raw-id", "-", given=code).decode()
    imports = re.findall(r'LinkageAttributes "(?!__spirv_BuiltIn)([^"]*)" Import', listing)
    print(f"{len(chosen)} overloads of {len(overloads)} functions; left as imports: {' '.join(imports) or 'none'}")
    return bool(imports) or len(overloads) < 500


if __name__ == "__main__":
    sys.exit(main())
