"""OpenCL C to LLVM bitcode, for the tests and the benchmark."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path


def to_bitcode(source: Path, target: str, output: Path, flags: Sequence[str] = ()) -> bool:
    """False for a file that is no program by itself. `target` is spirv64, spirv32 or an AMD chip.

    Only the kernels stay visible, so that no back end gains by dropping functions that another must keep. For an AMD
    chip, ROCm's device libraries are in ROCM_DEVICE_LIB_PATH, which scripts/with-judges sets.
    """
    triple = [f"--target={target}"] if target.startswith("spirv") else ["--target=amdgcn-amd-amdhsa", f"-mcpu={target}"]
    if not target.startswith("spirv"):
        triple.append(f"--rocm-device-lib-path={os.environ['ROCM_DEVICE_LIB_PATH']}")
    lenient = ["-w", "-Wno-error=incompatible-pointer-types"]
    command = ["clang-22", "-x", "cl", "-cl-std=CL1.2", "-O2", *triple, *lenient, *flags, "-emit-llvm", "-S", "-o-"]
    ir = subprocess.run(
        [*command, f"-I{source.parent}", str(source)], capture_output=True, text=True, check=False
    ).stdout
    kernels = re.findall(r"^define .*_kernel void @([\w.]+)", ir, re.MULTILINE)
    if not kernels:
        return False
    hide = ["opt-22", "-passes=internalize,globaldce", "-internalize-public-api-list=" + ",".join(kernels)]
    subprocess.run([*hide, "-o", str(output)], input=ir, text=True, check=True)
    return True
