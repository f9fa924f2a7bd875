"""A kernel as SPIR, which is LLVM's bitcode: Intel's runtime then compiles it with no burin in between."""

import re
import subprocess

SPIR_OPTIONS = b"-x spir -spir-std=1.2 -cl-std=CL2.0"
TYPE_NAMES = {"ptr": "char*", "i32": "int", "i64": "long"}


def describe_arguments(header):
    """The runtime crashes on a kernel that lacks this metadata."""
    types = re.findall(r"(?:@kernel\(|, )(ptr|i32|i64) ", header[0])
    names = [f'!"{TYPE_NAMES[each]}"' for each in types]
    lists = {
        "addr_space": [f"i32 {int(each == 'ptr')}" for each in types],
        "access_qual": ['!"none"'] * len(types),
        "type": names,
        "base_type": names,
        "type_qual": ['!""'] * len(types),
    }
    return header[0] + "".join(f" !kernel_arg_{kind} !{{{', '.join(items)}}}" for kind, items in lists.items())


def as_spir(ir):
    described = re.sub(r"(?m)^define spir_kernel .*(?= \{$)", describe_arguments, ir)
    versions = "!opencl.ocl.version = !{!9000}\n!opencl.spir.version = !{!9000}\n!9000 = !{i32 2, i32 0}\n"
    return subprocess.run(["llvm-as-22"], input=(described + versions).encode(), capture_output=True, check=True).stdout
