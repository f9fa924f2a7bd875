"""By hand: scripts/with-judges /usr/lib/llvm-22/bin/lit -sv tests/lit[/FOLDER]

The build folder and LLVM's tools are on the path. A test that needs spirv-val, spirv-dis, spirv-as or PoCL says
`REQUIRES: judges`. `%refused COMMAND` succeeds only if the command exits 1, and gives its messages as output.
`%same-as-llc MODULE` succeeds if each kernel writes the same bits from burin's code as from llc's.
"""

import os
from pathlib import Path

import lit.formats

here = Path(__file__).resolve().parent
root = here.parent.parent
build = Path(lit_config.params.get("build", root / "build")).resolve()
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-22/bin")

OPENCL_TO_IR = "clang --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -cl-no-stdinc -w -S -emit-llvm"

config.name = "burin"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".cl", ".bir", ".bmc", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(build / "tests" / "lit")
config.environment["PATH"] = os.pathsep.join([str(build), llvm, os.environ["PATH"]])
config.substitutions += [
    ("%refused", f"sh {here / 'Inputs' / 'refused.sh'}"),
    ("%check-amdgpu-output", f"{root / 'tools' / 'check_amdgpu_output.py'} --tools={llvm} burin"),
    ("%same-as-llc", f"{root / 'tools' / 'compare_with_llc.py'} --build={build} --identical --llc-level=1"),
    ("%opencl", f"{OPENCL_TO_IR} -include {here / 'Inputs' / 'kernels.clh'}"),
    ("%root", str(root)),
    ("%build", str(build)),
]
if "BURIN_HAS_JUDGES" in os.environ:
    config.available_features.add("judges")
    config.environment |= {name: os.environ[name] for name in ("OCL_ICD_VENDORS", "ROCM_DEVICE_LIB_PATH")}
