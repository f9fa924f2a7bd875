#!/usr/bin/env python3
"""ROCm's comgr, through which the HIP and OpenCL runtimes read code objects, must read burin's as it reads llc's.

comgr.py BURIN      Run this under scripts/with-judges.
"""

import ctypes as c
import json
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

SKIPPED = 77
MODULE = Path(__file__).with_name("two_kernels.ll")
DATA_KINDS = {"obj": 7, "hsaco": 8}
STRING, MAP, LIST = 1, 2, 3
SYMBOL_TYPE, SYMBOL_SIZE, SYMBOL_IS_UNDEFINED = 2, 3, 4
OBJECT, FUNCTION = 1, 2
SYMBOLS = ["look_up", "look_up.kd", "stack", "stack.kd", "table"]
LIKE_LLC = ".name .symbol .kernarg_segment_size .kernarg_segment_align .max_flat_workgroup_size .wavefront_size"
AS_REPORTED = {
    ".vgpr_count": "vgprs",
    ".sgpr_count": "sgprs",
    ".group_segment_fixed_size": "lds_bytes",
    ".private_segment_fixed_size": "scratch_bytes",
}
# Each of comgr's handles is a struct of one such word.
Handle = c.c_uint64


class ComgrError(Exception):
    pass


def call(name, *arguments):
    if status := getattr(library, f"amd_comgr_{name}")(*arguments):
        raise ComgrError(f"amd_comgr_{name} gives status {status}")


def ask(name, *arguments, kind=Handle):
    answer = kind()
    call(name, *arguments, c.byref(answer))
    return answer


def ask_text(name, handle):
    size = c.c_size_t()
    call(name, handle, c.byref(size), None)
    text = c.create_string_buffer(size.value)
    call(name, handle, c.byref(size), text)
    return text.value.decode()


def known_chips():
    count = ask("get_isa_count", kind=c.c_size_t).value
    return {ask("get_isa_name", c.c_size_t(i), kind=c.c_char_p).value.decode().split("--")[1] for i in range(count)}


def metadata(node):
    kind = ask("get_metadata_kind", node, kind=c.c_int).value
    if kind == STRING:
        return ask_text("get_metadata_string", node)
    if kind == LIST:
        size = ask("get_metadata_list_size", node, kind=c.c_size_t).value
        return [metadata(ask("index_list_metadata", node, c.c_size_t(i))) for i in range(size)]
    assert kind == MAP
    entries = {}

    @c.CFUNCTYPE(c.c_int, Handle, Handle, c.c_void_p)
    def visit(key, value, _):
        entries[metadata(Handle(key))] = metadata(Handle(value))
        return 0

    call("iterate_map_metadata", node, visit, None)
    return entries


def symbol(data, name):
    """Its type, and its size unless it is code."""
    found = ask("symbol_lookup", data, name.encode())
    assert not ask("symbol_get_info", found, SYMBOL_IS_UNDEFINED, kind=c.c_bool).value, name
    kind, size = (ask("symbol_get_info", found, what).value for what in (SYMBOL_TYPE, SYMBOL_SIZE))
    assert kind in (OBJECT, FUNCTION) and size > 0, name
    return kind, size if kind == OBJECT else None


def read(code, form):
    """What must be the same in burin's code and llc's, and each kernel's whole entry."""
    data = ask("create_data", DATA_KINDS[form])
    call("set_data", data, c.c_size_t(len(code)), code)
    note = metadata(ask("get_data_metadata", data))
    kernels = note["amdhsa.kernels"]
    shared = {
        "isa": ask_text("get_data_isa_name", data),
        "symbols": {name: symbol(data, name) for name in SYMBOLS},
        "target": note["amdhsa.target"],
        "version": note["amdhsa.version"],
        "kernels": [{key: kernel[key] for key in LIKE_LLC.split()} for kernel in kernels],
        "arguments": [[each for each in kernel[".args"] if "hidden" not in each[".value_kind"]] for kernel in kernels],
    }
    call("release_data", data)
    return shared, kernels


def compare(chip, version, folder):
    module, flags = folder / "module.ll", [f"-mcpu={chip}"]
    flag = f'!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !"amdhsa_code_object_version", i32 {version}00}}\n'
    module.write_text(MODULE.read_text() + flag)
    subprocess.run(["llc-22", *flags, "-filetype=obj", module, "-o", folder / "llc.obj"], check=True)
    subprocess.run(["ld.lld-22", "-shared", folder / "llc.obj", "-o", folder / "llc.hsaco"], check=True)
    for form in DATA_KINDS:
        command = [burin, *flags, f"-filetype={form}", "--resources=json", module, "-o", folder / "burin.out"]
        reported = json.loads(subprocess.check_output(command))["kernels"]
        ours, kernels = read((folder / "burin.out").read_bytes(), form)
        theirs, _ = read((folder / f"llc.{form}").read_bytes(), form)
        assert ours["isa"] == f"amdgcn-amd-amdhsa--{chip}", ours["isa"]
        for key in theirs:
            assert ours[key] == theirs[key], f"{chip}, {form}: {key} is {ours[key]}, and llc's {theirs[key]}"
        for kernel, report in zip(kernels, reported, strict=True):
            for key, field in AS_REPORTED.items():
                assert int(kernel[key]) == report[field], f"{chip}, {form}: {key} is not what --resources says"
    return (folder / "burin.out").read_bytes()


def rejects(code):
    try:
        read(code, "hsaco")
    except ComgrError:
        return True
    return False


if "BURIN_COMGR" not in os.environ:
    print("skipped: comgr comes from scripts/with-judges")
    sys.exit(SKIPPED)
library, burin = c.CDLL(os.environ["BURIN_COMGR"]), sys.argv[1]
refusal = subprocess.run([burin, "-mcpu=none", MODULE, "-o", "-"], capture_output=True, text=True, check=False).stderr
chips, known = refusal.split("burin compiles for")[1].splitlines()[0].split(), known_chips()
judged = [chip for chip in chips if chip in known]
assert {"gfx942", "gfx1100", "gfx1201"} <= set(judged), judged
with tempfile.TemporaryDirectory() as scratch:
    for chip, version in product(judged, (5, 6)):
        if version == 6 or "generic" not in chip:
            last = compare(chip, version, Path(scratch))
assert rejects(last.replace(b"AMDGPU\0", b"AMDGPV\0")), "a damaged note is read"
assert rejects(last.replace(b"stack.kd\0", b"stack.ke\0")), "a missing descriptor is found"
print("comgr reads", *judged, "and does not know", *(chip for chip in chips if chip not in known))
